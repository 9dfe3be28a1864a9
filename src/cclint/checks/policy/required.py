"""The settings and the frontmatter keys that a policy requires."""

import json
from collections.abc import Iterator

from cclint.checks.frontmatter.documents import documents
from cclint.checks.policy.judged import judged_sessions, shared, started_in
from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.finding import Finding, Related
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node


@project_rule("policy-setting-unmet", ERROR)
def setting_unmet(context: Context) -> Iterator[Finding]:
    policy = context.config.policy
    if policy is None or not policy.settings:
        return
    from cclint.config.places import place_of
    from cclint.questions.settings import answer_setting, values_in_force

    for session in judged_sessions(context):
        for key, wanted in policy.settings.items():
            values = values_in_force(session, key)
            if isinstance(wanted, list):
                present = [item for value in values for item in value.items]
                lacking = [_shown(one) for one in wanted if not any(_is_same(item, one) for item in present)]
                demand = f"to hold {listed(lacking)}" if lacking else ""
            else:
                demand = "" if values and _is_same(values[0], wanted) else f"to be {_shown(wanted)}"
            if demand:
                answer = answer_setting(session, key, key)
                span = place_of(context.config.sources, f"policy.settings.{key}")
                message = f"The policy requires {quoted(key)} {demand}{started_in(session)}. {answer.reason}"
                related = [Related(answer.span, "this decides it")] if answer.span else []
                remedy = "Set it so in `.claude/settings.json`, or in managed settings if a project cannot set it."
                yield Finding(PROVEN, span, message, remedy, related=related)


@project_rule("policy-frontmatter-missing", ERROR)
def frontmatter_missing(context: Context) -> Iterator[Finding]:
    policy = context.config.policy
    if policy is None or not policy.frontmatter:
        return
    for document in documents(shared(context.project)):
        fields, required = document.frontmatter.root, policy.frontmatter.get(document.kind.replace(" ", "-"), ())
        if lacking := [quoted(key) for key in required if _is_empty(fields.get(key) or fields.get(*key.split(".")))]:
            message = f"This {document.kind} lacks {listed(lacking)}, which the policy requires."
            remedy = "Give each a value in the frontmatter."
            yield Finding(PROVEN, document.source.head, message, remedy, measure=len(lacking))


def _is_same(node: Node, wanted: object) -> bool:
    """To Python, `true` equals 1."""
    return node.plain() == wanted and (node.kind == "boolean") == isinstance(wanted, bool)


def _is_empty(field: Node | None) -> bool:
    return field is None or field.value in (None, "")


def _shown(value: object) -> str:
    return quoted(json.dumps(value, ensure_ascii=False))
