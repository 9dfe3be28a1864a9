"""Values of skills, commands and agents that do not come to what is written."""

import re
from collections.abc import Iterator

from cclint.checks.frontmatter.block import valid_yaml
from cclint.checks.frontmatter.documents import Document, definitions, documents, loaded_definitions
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.facts.frontmatter import Key
from cclint.claude.facts.tools import TOOLS
from cclint.claude.skills.files import as_text, true_words
from cclint.claude.workspace import Scope
from cclint.edits.yaml import double_quoted, replace_value
from cclint.finding import Edit, Evidence, Finding, Fix, Impact
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node

_NO = ("false", "no", "off", "0", "n", "never", "none", "disabled")
_YES = ("true", "yes", "on", "1")
# Approvals count in some modes only, and a skill with no `paths` is always there.
_IMPACTS = {"color": ADVICE, "allowed-tools": REDUCED, "permissionMode": REDUCED, "paths": REDUCED}
_HASH_IN_A_WORD = re.compile(r" #(?!TODO|FIXME|NOTE)\S")  # ` #12` and ` #incidents`
_END_OF_A_SENTENCE = re.compile(r" # [a-z0-9].*\.")  # ` # of open tickets.`


def has_comment_in_value(document: Document, field: Node) -> bool:
    """The repair of one line quotes them all, each with its comment."""
    is_prose = field.name not in document.keys or document.keys[field.name].type == "prose"
    return (
        bool(document.frontmatter.repaired)
        and not is_prose
        and field.string == field.span.text
        and " #" in field.span.text
    )


@file_rule("frontmatter-comment-in-value", ERROR, documents, fix="safe")
def frontmatter_comment_in_value(document: Document, context: Context) -> Iterator[Finding]:
    cause = document.frontmatter.repaired
    if cause is None:
        return
    for key, field in document.frontmatter.root.fields.items():
        if has_comment_in_value(document, field):
            value, _, comment = field.span.text.partition(" #")
            # A list of tools only gains some names, which mostly name nothing.
            is_harmless = (
                not any(tool in comment for tool in TOOLS) if key.lower().endswith("tools") else value.strip() in _NO
            )
            message = (
                f"Because line {cause.span.position.line} is not valid YAML, the comment here becomes part of the "
                f"value, and `{key}` is {quoted(field.span.text)}."
            )
            remedy = f"Leave this line, and put the value on line {cause.span.position.line} in quotes."
            impact = ADVICE if is_harmless else Impact.FULL
            yield Finding(PROVEN, field.span, message, remedy, lambda: valid_yaml(document), impact=impact)


@file_rule("frontmatter-value-cut", ERROR, loaded_definitions, fix="unsafe")
def frontmatter_value_cut(document: Document, context: Context) -> Iterator[Finding]:
    for key in ("description", "when_to_use"):
        field = document.frontmatter.root.fields.get(key)
        if field and key in document.keys and not field.members and not document.frontmatter.repaired:
            yield from _cut(field)


def _cut(field: Node) -> Iterator[Finding]:
    source, written = field.source, field.span.text
    comment = re.compile(r"[ \t]+(#[^\r\n]*[^\s])").match(source.text, field.span.end)
    mark = re.match(r"!(?!!)\S+|&\S+", written)
    if written.startswith(("'", '"', "|", ">")) or not (comment or mark):
        return
    whole = field.span._replace(end=comment.end() if comment else field.span.end)
    in_quotes = double_quoted(" ".join(whole.text.split()))
    fix = Fix("Put it in quotes", [Edit(whole._replace(start=field.key_span.end), f": {in_quotes}")])
    if mark and f"*{mark[0][1:]}" not in source.text:
        message = f"YAML takes {quoted(mark[0])} for a tag or an anchor, and drops it from `{field.name}`."
        span = whole._replace(end=whole.start + mark.end())
        yield Finding(PROVEN, span, message, "Put the value in quotes.", lambda: fix)
    elif comment:
        span = source.span(*comment.span(1))
        message = f"A space and `#` start a YAML comment, so `{field.name}` loses {quoted(comment[1])}."
        if _HASH_IN_A_WORD.match(comment[0]):
            yield Finding(PROVEN, span, message, "Put the value in quotes.", lambda: fix)
        elif not written.endswith(".") and _END_OF_A_SENTENCE.fullmatch(comment[0]):
            yield Finding(SUSPECTED, span, message, "If that belongs to the value, put the whole value in quotes.")


@file_rule("frontmatter-value-invalid", ERROR, definitions, fix="unsafe")
def frontmatter_value_invalid(document: Document, context: Context) -> Iterator[Finding]:
    keys = document.keys
    for name, field in document.frontmatter.root.fields.items():
        key = keys.get(name)
        if document.is_skipped and name != "description":
            continue
        if key is None or key.type == "map" or has_comment_in_value(document, field):
            continue
        if key.type == "boolean":
            truths = ("true",) if document.kind == "agent" else true_words(context.workspace.release)
            yield from _switch(field, truths)
        elif key.type == "list":
            yield from _servers(field, document) if name == "mcpServers" else _list(field, document)
        elif key.type == "number":
            yield from _number(field)
        elif field.members:
            yield from _text(document, field)
        elif key.choices:
            yield from _choice(field, key)


def _invalid(evidence: Evidence, field: Node, effect: str, remedy: str, fixed: str | None = None) -> Finding:
    """`fixed` is the same value, spelt as Claude Code reads it."""
    fix = Fix(f"Write `{fixed}`", [replace_value(field, fixed)]) if fixed else None
    span = field.span if field.span.text else field.key_span
    return Finding(
        evidence, span, f"`{field.name}` {effect}.", remedy, lambda: fix, impact=_IMPACTS.get(field.name, Impact.FULL)
    )


def _switch(field: Node, truths: tuple[str, ...]) -> Iterator[Finding]:
    word = as_text(field).strip().lower()
    is_blank = not word and field.name != "user-invocable"  # the one that is true unless it is written
    if not is_blank and (word not in truths or field.items) and word.strip(",;. ") not in _NO:
        fixed = "true" if word.strip(",;. ") in _YES else None
        yield _invalid(PROVEN, field, "counts as false with this value", "Write `true` or `false`.", fixed)


def _number(field: Node) -> Iterator[Finding]:
    if field.value is not None and not re.match(r"0*[1-9]", as_text(field)):
        remedy = "Write a whole number, or remove the key."
        yield _invalid(
            Evidence.proven_if(as_text(field) not in ("0", "-1", "unlimited")),
            field,
            "is ignored: it is not a whole number above 0",
            remedy,
        )


def _list(field: Node, document: Document) -> Iterator[Finding]:
    if field.name == "arguments" and (field.fields or any(item.fields for item in field.items)):
        names = list(field.fields) or [item.string_at("name") or next(iter(item.fields), "") for item in field.items]
        is_used = any(name and f"${name}" in document.frontmatter.body.text for name in names)
        finding = _invalid(
            PROVEN, field, "declares no names in this form", f"Write `[{', '.join(filter(None, names))}]`."
        )
        # If the body uses none of them, it is a list for the reader.
        yield finding._replace(
            span=next((item.span for item in field.items if item.fields), finding.span),
            impact=Impact.FULL if is_used else ADVICE,
        )
    elif field.fields or field.kind in ("boolean", "number"):
        effect = "gives the agent no tools at all" if field.name == "tools" else "is ignored"
        yield _invalid(PROVEN, field, f"{effect}: it is not a list", "Write the names with commas between them.")
    elif first_map := next((item for item in field.items if item.fields), None):
        message = f"YAML reads this entry of `{field.name}` as a map, because it holds `: `, so it is ignored."
        yield Finding(
            PROVEN,
            first_map.span,
            message,
            "Write each entry as text, such as `Bash(git log *)`.",
            impact=_IMPACTS.get(field.name, Impact.FULL),
        )


def _servers(field: Node, document: Document) -> Iterator[Finding]:
    remedy = "Write each server as a line `- NAME:`, with its fields indented further than its name."
    if document.scope is Scope.PLUGIN:  # which ignores the key
        return
    if field.fields:
        yield _invalid(PROVEN, field, "starts no server: it is a map, and not a list", remedy)
    elif flat := next((item for item in field.items if item.string_at("command") or item.string_at("url")), None):
        yield Finding(PROVEN, flat.span, "This server is not started: its fields are not below a name.", remedy)


def _text(document: Document, field: Node) -> Iterator[Finding]:
    is_joined = field.name in ("argument-hint", "name") or (field.name == "when_to_use" and field.items)
    skips_agent = document.kind == "agent" and field.name == "description" and document.scope is not Scope.PLUGIN
    if not is_joined:
        loss = "the agent is skipped" if skips_agent else "it is ignored"
        effect = f"is read as a {'list' if field.items else 'map'}, so {loss}"
        # A list or map below `context`, `agent` or `memory` may be another program's.
        is_proven = field.name in ("description", "when_to_use")
        yield _invalid(Evidence.proven_if(is_proven), field, effect, "Write it as text, in quotes.")


def _choice(field: Node, key: Key) -> Iterator[Finding]:
    word = as_text(field).strip()
    is_effort = field.name == "effort" and (word.isdigit() or word.lower() in key.choices)
    if not word or word in key.choices or word.lower() in _NO or is_effort:
        return
    is_switched_on = field.value is True and field.name in ("context", "isolation")
    guess = key.choices[0] if is_switched_on else closest(word, key.choices)
    guess = guess or next((choice for choice in key.choices if len(word) > 3 and choice.startswith(word)), None)
    respelt = closest(word, key.choices, cutoff=1)
    remedy = f"Write {listed([f'`{choice}`' for choice in ([respelt] if respelt else key.choices)], 'or', most=9)}."
    remedy = "If the model should get this text, move it to the body." if " " in word and not guess else remedy
    effect = f"is ignored: {quoted(word, 30)} is not one of its values"
    yield _invalid(Evidence.proven_if(guess), field, effect, remedy, respelt)
