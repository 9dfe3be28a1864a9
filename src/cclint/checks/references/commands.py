"""Commands that instructions give, or that a rule allows, and that do not run as written."""

import re
from collections.abc import Iterator

from cclint.checks.references.allow_rules import AllowRule, allow_rules
from cclint.checks.references.instructions import Instructions, around, instructions, is_relied_on, removed_by
from cclint.checks.references.lost_paths import paths_in
from cclint.checks.references.passages import instructs
from cclint.checks.references.path_words import path_words, places_of
from cclint.checks.references.tasks import MANIFESTS, Call, calls, is_defined, is_phony, new_name, removal_of, tasks_of
from cclint.checks.rule import ADVICE, SUSPECTED, WARNING, Context, project_rule
from cclint.claude.facts.skills import READ_ONLY_PROGRAMS, READ_ONLY_USES
from cclint.claude.permissions.rules import parse_rule
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.files.history import Removal
from cclint.finding import Finding, Impact, Related
from cclint.phrases import closest, quoted
from cclint.source import Span
from cclint.syntax.markdown import is_code

_LACKS = {
    "make": "No Makefile has a target",
    "just": "No justfile has a recipe",
    "package": "No `package.json` has a script",
}
# Without history, a line that may speak of another place, or of what could be, is passed over.
_DOUBT = (
    r"(?i)\b(?:not|never|no|instead|avoid|example|available|exists?|present|cd|or|equivalent|if)\b|n[\u2019']t\b|~/"
)
_STARTS_A_SCRIPT = r"Bash\((?:(?:(?:ba|z)?sh|python3?|node|bun|tsx|npx tsx|uv run(?: python)?|ruby|pwsh|deno run) )?"
_DEAD_RULE = "Remove the rule, or name what took its place."


@project_rule("reference-script-missing", WARNING)
def reference_script_missing(context: Context) -> Iterator[Finding]:
    project = context.project
    for file in instructions(project):
        if file.is_for_this_project:
            yield from _missing_tasks(project, file)
    for rule in allow_rules(project):
        yield from _allows_lost_task(project, rule)
        yield from _allows_lost_script(project, rule)


def _missing_tasks(project: Project, file: Instructions) -> Iterator[Finding]:
    workspace = project.workspace
    missing: dict[tuple[str, str], list[Call]] = {}
    for call in calls(file.body):
        if not is_defined(workspace, call) and is_relied_on(call.span) and _is_command(call):
            missing.setdefault((call.runner, call.span.text), []).append(call)
    for first, *later in missing.values():
        removal = removal_of(project, first)
        if not removal and not _was_never_there(project, file, first):
            continue
        if given := [call for call in (first, *later) if instructs(workspace, file, call.span)]:
            call, *others = given
            message = f"{_lack(call, removal)}, so this command {_outcome(project, call)} when Claude runs it."
            related = [Related(other.span, "also here") for other in others]
            yield Finding(SUSPECTED, call.span, message, _remedy(project, call, removal), related=related)


def _outcome(project: Project, call: Call) -> str:
    return "does nothing" if is_phony(project.workspace, call) else "fails"


def _remedy(project: Project, call: Call, removal: Removal | None) -> str:
    """A task that was there is not misspelt, so a like name says nothing of what replaced it."""
    if removal:
        now = new_name(project, call.runner, call.span.text, removal)
        return f"It is now {quoted(now)}." if now else "Name what took its place, or delete the line."
    meant = closest(call.span.text, tasks_of(project.workspace, call.runner).names)
    return f"Did you mean {quoted(meant)}?" if meant else "Add it, or correct the name."


def _is_command(call: Call) -> bool:
    """A line of prose may begin with "make sure" or "just run"."""
    return call.runner == "package" or is_code(call.span.source, call.span.start)


def _was_never_there(project: Project, file: Instructions, call: Call) -> bool:
    """Only memory beside the file that defines tasks is sure to speak of it. Skills and agents are often copied in."""
    workspace = project.workspace
    is_beside = any(workspace.files.is_file(paths.child(file.folder, name)) for name in MANIFESTS[call.runner])
    if not (file.is_memory and is_beside and call.is_explicit and tasks_of(workspace, call.runner).is_complete):
        return False
    before, after = around(call.span)
    may_be_a_file = call.runner == "make" and ("." in call.span.text or call.span.text in ("sure", "it", "the"))
    is_alone = re.match(r"`|\s*$|\s+#|\s+--? |\s+[A-Z_]+=|\s+&&", after)
    return bool(is_alone) and not may_be_a_file and not re.search(_DOUBT, f"{before} {after}")


def _lack(call: Call, removal: Removal | None) -> str:
    since = f" since {removed_by(removal.commit)}" if removal else ""
    return f"{_LACKS[call.runner]} `{call.span.text}`{since}"


def _allows_lost_task(project: Project, rule: AllowRule) -> Iterator[Finding]:
    """A rule for what never was is a template's, and nothing took its place."""
    workspace = project.workspace
    for call in calls(rule.span):
        # `Bash(npm run test:*)` may be meant for `test:unit`, which is another rule's business.
        is_stem = any(name.startswith(f"{call.span.text}:") for name in tasks_of(workspace, call.runner).names)
        is_meant_as_stem = is_stem and around(call.span)[1].startswith(":*")
        if not is_defined(workspace, call) and not is_meant_as_stem and (removal := removal_of(project, call)):
            message = f"{_lack(call, removal)}, so this rule approves only a command that {_outcome(project, call)}."
            yield Finding(SUSPECTED, call.span, message, _DEAD_RULE, impact=_impact(project, rule, call.span.text))


def _impact(project: Project, rule: AllowRule, lost: str) -> Impact:
    """A wider rule, which does not name what is lost, also approves whatever took its place."""
    own = parse_rule(rule.span.text)
    shared = (file for file in project.session_for(rule.folder).settings.in_force if file.scope is Scope.PROJECT)
    texts = (node.string or "" for file in shared for node in file.root.items_at("permissions", "allow"))
    others = filter(None, (parse_rule(text) for text in texts if lost not in text))
    return ADVICE if own and any(other.covers(own) for other in others) else Impact.FULL


def _allows_lost_script(project: Project, rule: AllowRule) -> Iterator[Finding]:
    start = re.match(_STARTS_A_SCRIPT, rule.span.text)
    lookup, file = paths_in(project), Instructions(rule.span, rule.folder, Scope.PROJECT, is_memory=False)
    for span in places_of(rule.span, path_words(rule.span.text)):
        is_started = start and re.fullmatch(
            r"(?:\S*DIR\S*/)?", rule.span.text[start.end() : span.start - rule.span.start]
        )
        lost = lookup.lost(file, span.text) if is_started and not lookup.is_present(file, span.text) else None
        if lost and lookup.losses:
            now = lookup.losses.successors([lost.removal]).get(lost.removal)
            message = (
                f"{quoted(span.text)} is gone: {removed_by(lost.removal.commit, 'moved' if now else 'removed')}. "
                "This rule approves only a command that fails."
            )
            remedy = f"It is now {quoted(now, most=200)}." if now else _DEAD_RULE
            yield Finding(SUSPECTED, span, message, remedy, impact=_impact(project, rule, span.text))


@project_rule("reference-command-not-allowed", WARNING)
def reference_command_not_allowed(context: Context) -> Iterator[Finding]:
    project = context.project
    for session in project.sessions:
        memory = [file for file in instructions(project) if file.is_memory and file.folder == session.cwd]
        shared = (file for file in session.settings.in_force if file.scope is Scope.PROJECT)
        for node in (node for file in shared for node in file.root.items_at("permissions", "allow")):
            rule = parse_rule(node.string or "")
            if not rule or rule.tool != "Bash" or not rule.content or "*" in rule.content or " " not in rule.content:
                continue
            given = [span for file in memory for span in _commands_from(rule.content, file)]
            # Where the instructions also give the command as it is allowed, the rule may be exact on purpose.
            if any(span.text == rule.content for span in given) or _needs_no_rule(rule.content):
                continue
            if missed := next((span for span in given if is_relied_on(span) and not _has_rule(session, span)), None):
                message = (
                    f"This rule allows only the exact command, and the instructions give {quoted(missed.text)}. "
                    "That needs a prompt, or auto mode's safety check."
                )
                remedy = (
                    f"Allow {quoted(f'Bash({missed.text})')}, or {quoted(f'Bash({rule.content} *)')} for any arguments."
                )
                yield Finding(SUSPECTED, node.span, message, remedy, related=[Related(missed, "given here")])


def _commands_from(start: str, file: Instructions) -> Iterator[Span]:
    """The simple commands in code that begin with these words."""
    if start in file.source.text:
        argument = r" (?![#&|;>\\]|\d>)[^\s`;]+"
        pattern = re.compile(rf"(?m)(?:^[ \t]*(?:\$ )?|`|&& )({re.escape(start)}(?:{argument})*+)(?![^\s`;])")
        for match in pattern.finditer(file.source.text, file.body.start):
            if is_code(file.source, match.start(1)):
                yield file.source.span(*match.span(1))


def _needs_no_rule(command: str) -> bool:
    program, first, *_ = (*command.split(), "", "")
    return program in READ_ONLY_PROGRAMS or first in READ_ONLY_USES.get(program, ())


def _has_rule(session: Session, command: Span) -> bool:
    """A deny or ask rule also shows that the author has decided."""
    nodes = (node for effect in ("allow", "ask", "deny") for node in session.settings.items("permissions", effect))
    rules = filter(None, (parse_rule(node.string or "") for node in nodes))
    return any(rule.matches("Bash", command.text) for rule in rules)
