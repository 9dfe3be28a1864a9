"""Frontmatter that is lost whole, or from some point on."""

import re
from collections.abc import Iterator

from cclint.checks.frontmatter.documents import Document, documents
from cclint.checks.frontmatter.near_misses import early_end, near_frontmatter, swallows_body, written_keys
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.finding import Evidence, Finding, Fix
from cclint.phrases import quoted

_QUOTE_IT = "Put the whole value in quotes."
_AS_A_BLOCK = "For text of several lines, write only `|` after the key, and indent every line of the text below it."
_BACKSLASH = ("in double quotes, a backslash starts an escape", "Use single quotes, or double each backslash.")
# From a sign in the parser's words to what is wrong, and what to do.
_IN_PLAIN_WORDS = {
    "mapping values": (
        "a value that is not in quotes holds `: `, or a key is indented too far",
        f"{_QUOTE_IT} {_AS_A_BLOCK}",
    ),
    "expected ':'": ("this line is neither a field nor indented below one", _AS_A_BLOCK),
    "unknown escape": _BACKSLASH,
    "hexdecimal": _BACKSLASH,
    "expected key": (
        "text goes on after the value has ended",
        f"Put the whole value in a kind of quotes that it does not hold. {_AS_A_BLOCK}",
    ),
    "alphabetic or numeric": ("a value or line begins with `*` or `&`", f"{_QUOTE_IT} {_AS_A_BLOCK}"),
    "end of stream": ("a quote is never closed", "Close the quote."),
    "tab character": ("a tab cannot indent", "Indent with spaces."),
    "'-' indicator": (
        "this line is indented as part of the list above",
        "Line it up with the other fields, or begin it with `- `.",
    ),
    "sequence entries": (
        "a value cannot begin with `- `",
        "Put the value in quotes, or each item on a line of its own.",
    ),
    "cannot start any token": (
        "a value or line begins with a tab, a backtick, `@` or `%`",
        f"Indent with spaces. {_QUOTE_IT}",
    ),
    "document start": ("text follows the end of the fields", "Move it below the closing `---`."),
}


def valid_yaml(document: Document) -> Fix | None:
    from cclint.checks.frontmatter.block_fixes import make_valid

    return make_valid(document.frontmatter.block, document) if document.frontmatter.block else None


@file_rule("frontmatter-invalid", ERROR, documents, fix="safe")
def frontmatter_invalid(document: Document, context: Context) -> Iterator[Finding]:
    frontmatter, source = document.frontmatter, document.source
    if frontmatter.fault is None or frontmatter.block is None or early_end(frontmatter):
        return
    # The repair may fail on a sound line. The first failure is the one to fix.
    fault = frontmatter.repaired or frontmatter.fault
    keys = written_keys(frontmatter.block.text, document.keys)
    if fault.kind == "limit":
        message = f"The frontmatter was not checked: {fault.detail}."
        yield Finding(PROVEN, fault.span, message, "Make it shorter or less nested.", impact=REDUCED)
    elif keys and swallows_body(frontmatter):
        message = f"The closing `---` is missing, so the frontmatter runs on to a later one. {document.loss(keys)}"
        yield Finding(PROVEN, source.head, message, "Add `---` below the last field.")
    elif keys:
        explained = (words for sign, words in _IN_PLAIN_WORDS.items() if sign in fault.detail)
        why, remedy = next(explained, (fault.detail, f"{_QUOTE_IT} {_AS_A_BLOCK}"))
        message = f"The frontmatter is not valid YAML: {why}. {document.loss(keys)}"
        yield Finding(PROVEN, fault.span, message, remedy, lambda: valid_yaml(document))
    elif document.kind in ("skill", "command"):
        message = "The text between the first two `---` is taken for frontmatter, and never reaches the model."
        yield Finding(SUSPECTED, source.head, message, "If the model should read it, remove the first `---`.")


@file_rule("frontmatter-not-read", ERROR, documents, fix="safe")
def frontmatter_not_read(document: Document, context: Context) -> Iterator[Finding]:
    near = None if document.frontmatter.block else near_frontmatter(document.source, document.keys)
    if near is None:
        source = document.source
        if source.is_utf16 and document.kind in ("skill", "command"):
            message = "This file is saved as UTF-16, so the model gets a NUL character after each letter."
            yield Finding(PROVEN, source.head, message, "Save it as UTF-8.")
        return

    def fix() -> Fix | None:
        from cclint.checks.frontmatter.block_fixes import set_at_top

        return set_at_top(near, document)

    keys = written_keys(near.fields.text.replace("\r", "\n"), document.keys)
    message = f"These fields are not read as frontmatter: {near.detail}. {document.loss(keys)}"
    remedy = "Begin the file with `---`, the fields and `---`, each on lines of their own."
    if document.source.is_utf16 or document.source.newline == "\r" or "byte order" in near.detail:
        remedy = "Save it as UTF-8 without a byte order mark, and with LF line ends."
    # With no line round it, `name: …` may be the first line of a prompt.
    evidence = Evidence.proven_if(near.whole != near.fields or len(keys) > 1)
    yield Finding(evidence, near.span, message, remedy, fix)


@file_rule("frontmatter-ends-early", ERROR, documents)
def frontmatter_ends_early(document: Document, context: Context) -> Iterator[Finding]:
    rest, block = early_end(document.frontmatter), document.frontmatter.block
    if rest is None or block is None:
        return
    broken = written_keys(block.text + rest.text, document.keys) if document.frontmatter.fault else []
    cut = None if block.text.rpartition("\n")[2].lstrip().startswith("#") else block.text
    last = written_keys("\n".join(re.findall(r"(?m)^\S.*", cut)[-1:]), document.keys) if cut else []
    if not (broken or last or written_keys(rest.text, document.keys)):
        return
    loss = document.loss(broken) if broken else f"The rest becomes body text: {quoted(rest.text.lstrip('-'))}"
    dashes = rest._replace(end=rest.end - len(rest.text.lstrip("-")))
    message = f"Any `---` ends the frontmatter, even inside a line. {loss}"
    yield Finding(PROVEN, dashes, message, "Write it without three hyphens in a row, for example as `--`.")
