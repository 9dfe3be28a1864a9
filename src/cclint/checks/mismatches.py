"""A JSON value of the wrong shape, in a server, a manifest or a catalogue: how to say it."""

from cclint.claude.plugins.manifest import COMPONENTS, NAME, PROGRAM, URL
from cclint.claude.plugins.marketplaces import COMMIT, LOCAL_SOURCE, MARKETPLACE_NAME
from cclint.finding import Evidence
from cclint.phrases import listed, quoted
from cclint.syntax.data import Node
from cclint.syntax.shapes import FILLED, ListOf, Mismatch, OneOf, Record, Shape, Text

_CONSTRAINTS = {
    "reserved-name": "its name is reserved for one of Claude Code's own servers",
    "option-name": "an option's name may hold only letters, digits and `_`",
    "no-wrapper": "the servers must not be inside this extra key",
    "some-extension": "`extensionToLanguage` names no extension",
    "extension-dot": "an extension must begin with a dot",
    "source-or-content": "a command needs either `source` or `content`",
}
_TEXTS = {
    FILLED: "a string that is not empty",
    NAME: "a name with no space, `@`, `:` or slash",
    MARKETPLACE_NAME: "a name with no space or slash",
    URL: "a URL",
    PROGRAM: "a program alone, with its arguments in `args`",
    COMMIT: "a whole commit hash, in lower case",
    LOCAL_SOURCE: "a path that begins with `./` and has no `..`, or an object",
    **{
        part.path: "a path that begins with `./`" + (f" and ends with `{part.suffix}`" if part.suffix else "")
        for part in COMPONENTS.values()
    },
}
_EXAMPLES = {
    "args": '"args": ["-y", "notes"]',
    "author": '"author": {"name": "Dana"}',
    "env": '"env": {"NAME": "value"}',
    "owner": '"owner": {"name": "Dana"}',
    "source": '"source": "./plugins/qa"',
    "timeout": '"timeout": 30000',
}
_TYPES = {"count": "a whole number above 0", "boolean": "`true` or `false`", "object": "an object"}


def evidence_of(mismatch: Mismatch) -> Evidence:
    """A newer release may know a key that cclint does not."""
    return Evidence.proven_if(not mismatch.is_unknown_key)


def explained(mismatch: Mismatch) -> str:
    node = mismatch.node
    if mismatch.constraint:
        return _CONSTRAINTS[mismatch.constraint]
    if mismatch.missing:
        return f"{_dotted(node, mismatch.missing)} is missing"
    if mismatch.wanted is None:
        return f"{quoted(node.name)} is not a known key"
    holder = f"an item of {_dotted(node.parent)}" if node.parent and node.parent.key else "this"
    return f"{_dotted(node) if node.key else holder} must be {_described(mismatch.wanted)}"


def remedy_for(mismatch: Mismatch) -> str:
    node, wanted = mismatch.node, mismatch.wanted
    if mismatch.missing == "source" and node.name == "source" and node.get("type"):
        return "Inside `source`, rename `type` to `source`."
    if mismatch.missing:
        return f"Add `{mismatch.missing}`{_example(node, mismatch.missing)}."
    if mismatch.is_unknown_key:
        return "Remove the key, unless a later release reads it."
    if wanted is None:
        return "Remove the extra key, and keep what it holds." if mismatch.constraint == "no-wrapper" else "Correct it."
    if wanted == "string" and node.kind in ("number", "boolean"):
        return "Put it in double quotes."
    if wanted == COMPONENTS["agents"].path:
        return "List each file, as in `./agents/a.md`. Without the key, all of `agents` loads."
    return f"Write {_described(wanted)}{_example(node.parent, node.name)}."


def _example(holder: Node | None, key: str) -> str:
    is_inner_source = key == "source" and holder and holder.name == "source"
    return f", as in `{_EXAMPLES[key]}`" if key in _EXAMPLES and not is_inner_source else ""


def _dotted(node: Node, *more: str) -> str:
    """`userConfig.team.type`: the keys from the top of the file, or from the nearest item of a list."""
    return _dotted(node.parent, node.name, *more) if node.key and node.parent else quoted(".".join(more))


def _described(shape: Shape) -> str:
    if isinstance(shape, Text):
        return _TEXTS[shape]
    if isinstance(shape, OneOf):
        return listed([f"`{word}`" for word in shape.words], "or", most=len(shape.words))
    if isinstance(shape, str):
        return _TYPES.get(shape, f"a {shape}")
    if isinstance(shape, Record) and shape.required:
        return f"an object with {listed([f'`{key}`' for key in shape.required])}"
    return "a list" if isinstance(shape, ListOf) else "an object"
