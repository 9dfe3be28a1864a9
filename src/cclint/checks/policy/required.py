"""The settings and the frontmatter keys that a policy requires."""

import json
from collections.abc import Iterator

from cclint.checks.frontmatter.documents import documents
from cclint.checks.policy.judged import judged_sessions, shared, started_in
from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.claude.permissions.lists import listed_entries
from cclint.claude.permissions.rules import parse_rule
from cclint.claude.session import Session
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
                unwritten = (one for one in wanted if not any(_is_same(item, one) for item in present))
                lacking = [_shown(one) for one in unwritten if not _is_covered(session, key, one)]
                demand = f"to hold {listed(lacking)}" if lacking else ""
            else:
                demand = "" if values and _is_same(values[0], wanted) else f"to be {_shown(wanted)}"
            if demand:
                answer = answer_setting(session, key, key)
                span = place_of(context.config.sources, f"policy.settings.{key}")
                is_partial = isinstance(wanted, list) and values
                cause = "The list lacks that." if is_partial else answer.reason
                message = f"The policy requires {quoted(key)} {demand}{started_in(session)}. {cause}"
                related = [Related(answer.span, "this decides it")] if answer.span else []
                remedy = "Write that in `.claude/settings.json`, or in managed settings if a project cannot set it."
                variant = demand if is_partial or not values else json.dumps(values[0].plain())
                yield Finding(PROVEN, span, message, remedy, related=related, variant=variant)


@project_rule("policy-frontmatter-missing", ERROR)
def frontmatter_missing(context: Context) -> Iterator[Finding]:
    policy = context.config.policy
    if policy is None or not policy.frontmatter:
        return
    for document in documents(shared(context.project)):
        fields, required = document.frontmatter.root, policy.frontmatter.get(document.kind.replace(" ", "-"), ())
        if lacking := [quoted(key) for key in required if _is_empty(fields.get(key) or fields.get(*key.split(".")))]:
            message = f"This {document.kind} lacks {listed(lacking)}, which the policy requires."
            remedy = f"Add {listed(lacking)} to the frontmatter, with a value."
            yield Finding(PROVEN, document.source.head, message, remedy, measure=len(lacking))


def _is_covered(session: Session, key: str, wanted: object) -> bool:
    """A permission rule counts by the calls that it matches, however it is spelt."""
    rule = parse_rule(wanted) if isinstance(wanted, str) else None
    entries = (entry for entry in listed_entries(session) if key == f"permissions.{entry.effect}")
    return rule is not None and any(entry.rule.covers(rule) for entry in entries)


def _is_same(node: Node, wanted: object) -> bool:
    """To Python, `true` equals 1."""
    return node.plain() == wanted and (node.kind == "boolean") == isinstance(wanted, bool)


def _is_empty(field: Node | None) -> bool:
    return field is None or field.value in (None, "")


def _shown(value: object) -> str:
    return quoted(json.dumps(value, ensure_ascii=False))
