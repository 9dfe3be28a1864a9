"""WorktreeCreate hooks that do not say where the worktree is."""

import re

from cclint.checks.hook_scripts.runs import Found, Run, runs, script_rule
from cclint.checks.rule import ERROR, Context
from cclint.finding import Evidence, Finding
from cclint.scripts.model import Ending, Site, Write
from cclint.scripts.values import HOLE
from cclint.syntax.code import Code, Place

_PRINTS_NO_PATH = (
    r"git (?:-C \S+ )?(?:worktree add|fetch|checkout|pull)|(?:npm|pnpm|yarn|bun|pip|uv) (?:install|ci|sync)"
)
_SENTENCE = rf"[^/.~{HOLE} ][^/ ]* "  # as in "Created /tmp/tree"


@script_rule("hook-worktree-path-missing", ERROR)
def worktree_path_missing(run: Run, context: Context) -> Found:
    command = run.handler.get("command")
    if run.event != "WorktreeCreate" or command is None:
        return
    hooks = [other for other in runs(context.project) if other.event == run.event]
    if any(not other.does.endings or any(map(_may_give_path, other.does.endings)) for other in hooks):
        return
    # A hook that only fails is there to forbid worktrees.
    if any(not ending.code for ending in run.does.endings):
        site = Site(Place(code := Code.of_string(command), 0, len(code.text)), "shell", behind_dispatch=False)
        message = "This hook takes the place of `git worktree`, and its output ends with no path, so no worktree opens."
        remedy = "Make the worktree, print its path last, and send other output to standard error. Or remove the hook."
        is_silent = not any(write.stream == "stdout" for other in hooks for write in other.does.writes)
        yield site, Finding(Evidence.proven_if(is_silent), command.span, message, remedy)


def _may_give_path(ending: Ending) -> bool:
    """Claude Code takes the last line that is not empty."""
    for write in reversed([] if ending.code else ending.maybe):
        if write.stream == "stdout" and write.text:
            if _may_be_path(write):
                return True
            if write in ending.surely:
                break
    return False


def _may_be_path(write: Write) -> bool:
    if write.foreign:
        return not re.match(_PRINTS_NO_PATH, write.site.place.text)
    if write.json:
        return write.json.open or "hookSpecificOutput" in write.json.members
    return not re.match(_SENTENCE, write.text.splitlines()[-1])
