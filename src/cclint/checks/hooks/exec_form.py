"""A handler with `args`, which gets no shell, that still counts on one."""

import re
from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.rule import ERROR, PROVEN, Context, file_rule
from cclint.claude.commands.launch import language_of
from cclint.claude.commands.started import Started
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.syntax.data import Node

_CODE_FOLLOWS = r"-\w*[ce]|(?i:/c|-command)"  # as in `sh -c`, `node -e` and `cmd /c`


@file_rule("hook-args-need-shell", ERROR, loaded.commands, is_slow=True)
def hook_args_need_shell(started: Started, context: Context) -> Iterator[Finding]:
    if finding := need_of_shell(context.workspace, started):
        yield finding


def need_of_shell(workspace: Workspace, started: Started) -> Finding | None:
    if started.args is None:
        return None
    command, args = started.launch.command, started.args.items
    program, space, _ = (command.string or "").strip().partition(" ")
    is_interpreter = language_of(paths.name(program)) is not None
    # Otherwise the space may be in the name of a folder.
    is_whole_program = is_interpreter or not re.search(r"[/\\]", program) or re.search(r"\.\w+$", program)
    if space and is_whole_program and not any(workspace.files.exists(one.path) for one in started.launch.scripts):
        return _finding(command, "all of `command` is taken for the name of one program, spaces included")
    has_own_shell = any(re.fullmatch(_CODE_FOLLOWS, arg.string or "") for arg in args)
    for node in [command] if has_own_shell else [command, *args]:
        is_script = node is not command and node is args[0] and is_interpreter
        if why := _shell_syntax(node.string or "", is_program=node is command, is_script=is_script):
            # A later argument may be meant as it stands, as in `cut -d "|"` or a filter for jq.
            is_doubtful = node is not command and not is_script and (node.string or "").startswith(("|", '"', "'"))
            return _finding(node, why, Evidence.proven_if(not is_doubtful))
    return None


def _shell_syntax(word: str, *, is_program: bool, is_script: bool) -> str | None:
    """What comes of the shell syntax in one word, if it has any."""
    if re.match(r"""["'].*(?:/|CLAUDE_)""", word):
        return "the quotes become part of the path"
    home = re.match(r"~(?=/)|\$\{?HOME\}?", word) if is_program or is_script else None
    if variable := re.match(r"\$CLAUDE_\w+", word) or home:
        return f"`{variable[0]}` is not expanded. Only a form such as `${{CLAUDE_PROJECT_DIR}}` is"
    if is_script and re.match(r"(?:-\w+|run) +\S+/", word):
        return "this is one argument, spaces included"
    return f"`{word}` is just an argument" if word in ("&&", "||", "|", ">", ">>", "2>&1") else None


def _finding(node: Node, why: str, evidence: Evidence = PROVEN) -> Finding:
    help = "Put the whole command line in `command`, and remove `args`."
    return Finding(evidence, node.span, f"With `args` there is no shell, so {why}.", help)
