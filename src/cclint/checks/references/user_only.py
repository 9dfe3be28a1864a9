"""An order to call a skill that only the user can invoke."""

import re
from collections.abc import Iterator

from cclint.checks.references.instructions import Instructions, around, instructions
from cclint.checks.references.passages import instructs
from cclint.checks.rule import SUSPECTED, WARNING, Context, project_rule
from cclint.claude.project import Project
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Related
from cclint.source import Span
from cclint.syntax.markdown import covers, fences

_NAME = r"[a-z][\w:-]*\w"
# A verb in the imperative: at the start of a sentence, or after a condition or a word that leads on.
_ORDER = (
    r"(?im)(?:^[ \t]*+(?:[-*]|\d+\.)?|[.,:]|\b(?:then|always|must|first|now))[ \t*]*+\b"
    rf"(?:(?:run|invoke|call|execute) (?:the )?[`*]*/(?P<command>{_NAME})(?![\w/:-]|\.\w)"
    rf"|(?:run|invoke|call|use|load) the [`*]*/?(?P<skill>{_NAME})[`*]* skill\b)"
    rf"""|\bSkill\((?:skill ?[:=] ?)?["'`]?/?(?P<call>{_NAME})"""
)
# Words that are meant for the user, or for Claude to pass on.
_FOR_THE_USER = (
    r"(?i)\b(?:users?|humans?|operator|tell|ask|suggest\w*|recommend\w*|offer|remind|say|print|report|output|display"
    r"|stop|abort|exit|manually|you(?:r|'ll)?|next|later|instead|when ready)\b|^\s*[>|]|[\"“]"
)


@project_rule("reference-skill-user-only", WARNING)
def reference_skill_user_only(context: Context) -> Iterator[Finding]:
    project = context.project
    held_back = {skill.name.rpartition(":")[2] for skill in project.skills if not skill.model_may_invoke}
    for file in instructions(project):
        if not any(name in file.source.text for name in held_back):
            continue
        first: dict[Skill, Span] = {}
        for span, is_call in _orders(file):
            skill = _skill_called(project, file, span.text)
            if skill is None or skill.model_may_invoke or skill.source is file.source:
                continue
            if instructs(project.workspace, file, span) and (is_call or _is_for_claude(span)):
                first.setdefault(skill, span)
        for skill, span in first.items():
            message = (
                f"Only the user can invoke `{skill.name}`, since it has `disable-model-invocation`. "
                "Claude cannot run it."
            )
            remedy = f"Tell Claude to ask the user to run it, or remove that key from the {skill.noun}."
            if not skill.flag("user-invocable", default=True):
                message = (
                    f"Claude cannot run `{skill.name}`, since it has `disable-model-invocation`. "
                    "Nor can the user, since it has `user-invocable: false`."
                )
                remedy = f"Remove `disable-model-invocation` from the {skill.noun}, or tell Claude to read its file."
            related = [Related(skill.fields.fields["disable-model-invocation"].key_span, "set here")]
            yield Finding(SUSPECTED, span, message, remedy, related=related)


def _orders(file: Instructions) -> Iterator[tuple[Span, bool]]:
    """Each name, and whether it stands in a call of the Skill tool."""
    for match in re.compile(_ORDER).finditer(file.source.text, file.body.start):
        yield file.source.span(*match.span(match.lastgroup or 0)), match.lastgroup == "call"


def _is_for_claude(span: Span) -> bool:
    """What stands in a block of code or under such a heading is most often text for Claude to print."""
    if re.search(_FOR_THE_USER, " ".join(around(span))) or covers(fences(span.source), span.start):
        return False
    lead_ins = re.findall(r"(?m)^#+ .*|^.*:\**\s*$", span.source.text[max(span.start - 1000, 0) : span.start])
    return not (lead_ins and re.search(_FOR_THE_USER, lead_ins[-1]))


def _skill_called(project: Project, file: Instructions, name: str) -> Skill | None:
    if file.scope is Scope.PLUGIN:
        own = (skill for skill in project.skills if skill.folder == file.folder and skill.scope is Scope.PLUGIN)
        return next((skill for skill in own if name in (skill.name, skill.name.partition(":")[2])), None)
    if file.scope is Scope.LOOSE:
        return next((skill for skill in project.skills if skill.scope is Scope.LOOSE and skill.name == name), None)
    return project.session_for(file.folder).skills.get(name)
