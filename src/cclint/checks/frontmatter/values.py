"""Values of skills, commands and agents that do not come to what is written."""

import json
import re
from collections.abc import Iterator

from cclint.checks.frontmatter.block import valid_yaml
from cclint.checks.frontmatter.documents import Document, definitions, documents
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.claude.facts.frontmatter import GRANTING_KEYS, Key
from cclint.claude.facts.tools import TOOLS
from cclint.claude.skills.files import as_text, true_words
from cclint.claude.workspace import Scope
from cclint.edits.yaml import double_quoted, replace_value, scalar
from cclint.finding import Edit, Finding, Fix, Level
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node

_NO = ("false", "no", "off", "0", "n", "never", "none", "disabled")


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
    for key, field in document.frontmatter.root.fields.items() if cause else ():
        if cause and has_comment_in_value(document, field):
            value, _, comment = field.span.text.partition(" #")
            # A list of tools only gains some names, which mostly name nothing.
            is_harmless = (
                not any(tool in comment for tool in TOOLS) if key.lower().endswith("tools") else value.strip() in _NO
            )
            message = (
                f"Line {cause.span.position.line} is not valid YAML. Claude Code's repair of it also puts this line "
                f"in quotes, so `{key}` is {quoted(field.span.text)}."
            )
            remedy = f"Put the value on line {cause.span.position.line} in quotes."
            yield Finding(NOTE if is_harmless else ERROR, field.span, message, remedy, lambda: valid_yaml(document))


@file_rule("frontmatter-value-cut", ERROR, definitions, fix="unsafe")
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
        message = f"YAML takes {quoted(mark[0])} for a mark of its own, and drops it from `{field.name}`."
        yield Finding(ERROR, whole._replace(end=whole.start + mark.end()), message, "Put it in quotes.", lambda: fix)
    elif comment and (level := _level_of_loss(written, comment[0])):
        message = f"A space and `#` start a YAML comment, so `{field.name}` loses {quoted(comment[1])}."
        yield Finding(level, source.span(*comment.span(1)), message, "Put the value in quotes.", lambda: fix)


def _level_of_loss(value: str, comment: str) -> Level | None:
    """None for what reads as a real comment."""
    if re.match(r" #(?!TODO|FIXME|NOTE)\S", comment):
        return ERROR
    return WARNING if not value.endswith(".") and re.fullmatch(r" # [a-z0-9].*\.", comment) else None


@file_rule("frontmatter-value-invalid", ERROR, definitions, fix="safe")
def frontmatter_value_invalid(document: Document, context: Context) -> Iterator[Finding]:
    keys = document.keys
    for name, field in document.frontmatter.root.fields.items():
        key = keys.get(name)
        if key is None or key.type == "map" or has_comment_in_value(document, field):
            continue
        if key.type == "boolean":
            truths = ("true",) if document.kind == "agent" else true_words(context.workspace.release)
            yield from _switch(field, truths)
        elif key.type == "list":
            yield from _servers(field, document) if name == "mcpServers" else _list(field)
        elif key.type == "number":
            if field.value is not None and not re.match(r"0*[1-9]", as_text(field)):
                yield _finding(ERROR, field, "is ignored: it is not a whole number above 0", "Write one, or remove it.")
        elif field.members:
            yield from _text(document, field)
        elif key.choices:
            yield from _choice(field, key)


def _finding(level: Level, field: Node, effect: str, remedy: str, value: str = "", safe: bool = False) -> Finding:
    fix = Fix(f"Write {quoted(value)}", [replace_value(field, value)], safe and field.name not in GRANTING_KEYS)
    span = field.span if field.span.text else field.key_span
    return Finding(level, span, f"`{field.name}` {effect}.", remedy, (lambda: fix) if value else None)


def _switch(field: Node, truths: tuple[str, ...]) -> Iterator[Finding]:
    word = as_text(field).strip().lower()
    is_blank = not word and field.name != "user-invocable"  # the one that is true unless it is written
    if not is_blank and (word not in truths or field.items) and word.strip(",;. ") not in _NO:
        yield _finding(ERROR, field, "counts as false with this value", "Write `true` or `false`.", "true")


def _list(field: Node) -> Iterator[Finding]:
    effect = "gives the agent no tools at all" if field.name == "tools" else "is ignored"
    maps = [item for item in field.items if item.fields]
    if field.fields or field.kind in ("boolean", "number"):
        names = [name for name, switch in field.fields.items() if switch.value is True]
        remedy = "Write names with commas between them."
        yield _finding(ERROR, field, f"{effect}: it is not a list", remedy, scalar(", ".join(names)) if names else "")
    elif maps:
        pairs = [
            (item, member) for item in maps for member in item.members[:1] if member.string and member.name in TOOLS
        ]
        edits = [Edit(item.span, double_quoted(f"{member.name}({member.string})")) for item, member in pairs]
        message = f"An entry of `{field.name}` that holds `: ` is a map, and is ignored."
        remedy = "Write each entry as text, such as `Bash(git log *)`."
        yield Finding(ERROR, maps[0].span, message, remedy, lambda: Fix("Write rules", edits) if edits else None)


def _servers(field: Node, document: Document) -> Iterator[Finding]:
    remedy = "Write a list, each item with the server's name as its one key and the definition below it."
    if document.scope is Scope.PLUGIN:  # which ignores the key
        return
    if field.fields:
        servers = json.dumps([{name: server.plain()} for name, server in field.fields.items()], ensure_ascii=False)
        yield _finding(ERROR, field, "starts no server: it is a map, and not a list", remedy, servers)
    elif flat := next((item for item in field.items if item.string_at("command") or item.string_at("url")), None):
        yield Finding(ERROR, flat.span, "This server is not started: its fields are not below a name.", remedy)


def _text(document: Document, field: Node) -> Iterator[Finding]:
    is_joined = field.name in ("argument-hint", "name") or (field.name == "when_to_use" and field.items)
    skips_agent = document.kind == "agent" and field.name == "description" and document.scope is not Scope.PLUGIN
    if not is_joined:
        effect = (
            f"is a {'list' if field.items else 'map'}, so {'the agent is skipped' if skips_agent else 'it is lost'}"
        )
        words = " ".join(map(as_text, field.items)) if not any(item.members for item in field.items) else ""
        text = words if words and (len(field.items) == 1 or field.span.text[0] != "[") else field.span.text
        yield _finding(ERROR, field, effect, "Write it as text, in quotes.", scalar(" ".join(text.split())))


def _choice(field: Node, key: Key) -> Iterator[Finding]:
    word = as_text(field).strip()
    is_effort = field.name == "effort" and (word.isdigit() or word.lower() in key.choices)
    if not word or word in key.choices or word.lower() in _NO or is_effort:
        return
    guess = (
        key.choices[0] if field.value is True and field.name in ("context", "isolation") else closest(word, key.choices)
    )
    guess = guess or next((choice for choice in key.choices if len(word) > 3 and choice.startswith(word)), None)
    level = NOTE if field.name == "color" else ERROR if guess else WARNING
    remedy = f"Write {listed([f'`{choice}`' for choice in ([guess] if guess else key.choices)], 'or', most=9)}."
    is_safe = (guess or "").lower() == word.lower()
    yield _finding(
        level, field, f"is ignored: {quoted(word, 30)} is not one of its values", remedy, guess or "", is_safe
    )
