"""A JSON value of the wrong shape, in a server, a manifest or a catalogue: how to say it."""

from cclint.claude.plugins.manifest import COMPONENTS, NAME, PROGRAM, URL
from cclint.claude.plugins.marketplaces import COMMIT, LOCAL_SOURCE, MARKETPLACE_NAME
from cclint.finding import Evidence
from cclint.phrases import listed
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
_TYPES = {"count": "a whole number above 0", "boolean": "`true` or `false`", "object": "an object"}


def evidence_of(mismatch: Mismatch) -> Evidence:
    """A newer release may know a key that cclint does not."""
    return Evidence.proven_if(not mismatch.is_unknown_key)


def explained(mismatch: Mismatch) -> str:
    node, owner = mismatch.node, mismatch.node.parent
    if mismatch.constraint:
        return _CONSTRAINTS[mismatch.constraint]
    if mismatch.missing:
        return f"`{mismatch.missing}` is missing"
    if mismatch.wanted is None:
        return f"`{node.name}` is not a known key"
    holder = f"an item of `{owner.name}`" if owner and owner.key else "this"
    return f"{f'`{node.name}`' if node.key else holder} must be {_described(mismatch.wanted)}"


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
