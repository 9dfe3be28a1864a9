"""Claude's models: their names, sizes and context windows."""

import re

DEFAULT_MODEL = "claude-opus-5-6"

FAMILIES = ("haiku", "sonnet", "opus", "fable")  # smallest first
LARGE_FAMILIES = ("opus", "fable")

# What each resolves to with an API key. `opusplan` is Opus in plan mode only.
ALIASES = {
    "haiku": "claude-haiku-5-5",
    "sonnet": "claude-sonnet-5-6",
    "opus": "claude-opus-5-6",
    "fable": "claude-fable-5-2",
    "best": "claude-opus-5-6",
    "opusplan": "claude-sonnet-5-6",
    "default": DEFAULT_MODEL,
}
INHERIT = "inherit"  # for agents and skills: the model of the conversation

SHORT_WINDOW = 200_000  # tokens
_LONG_WINDOW_SUFFIX = "[1m]"
_LONG_WINDOW_SINCE = {"haiku": (5, 5), "sonnet": (5, 0), "opus": (4, 7), "fable": (5, 0)}
_SHORT_PROMPT_SINCE = {"haiku": (5, 5), "sonnet": (5, 0), "opus": (4, 8)}

# The id inside a provider's name for it: `us.anthropic.claude-haiku-4-5-20251001-v1:0`, `claude-3-5-haiku@20241022`.
_ID = r"claude-(?:[a-z]+(?:-[0-9]{1,2}(?![0-9])){1,2}|[0-9](?:-[0-9])?-[a-z]+)"

_ANY_ID = r"(?:[\w.-]+[./])*claude-(?:[a-z]+-\d|\d[\d-]*-[a-z])[a-z\d-]*(?:[:@][\w-]+)?|arn:.*"


def has_form_of_id(name: str) -> bool:
    """Whether it could name a Claude model, past or future, at Anthropic or at a cloud provider."""
    return re.fullmatch(_ANY_ID, name) is not None


def canonical(name: str) -> str:
    """The id that an alias or a provider's name stands for, without a date. Any other name stays as it is."""
    lower = name.strip().lower().removesuffix(_LONG_WINDOW_SUFFIX)
    found = re.search(rf"{_ID}(?=$|@|-[0-9]{{8}}|-v[0-9]|-latest)", lower)
    return found[0].removesuffix("-0") if found else ALIASES.get(lower, name)


def family(name: str) -> str | None:
    return next((word for word in FAMILIES if word in canonical(name).split("-")), None)


def is_large(name: str) -> bool:
    return family(name) in LARGE_FAMILIES


def is_older(name: str, firsts: dict[str, tuple[int, int]]) -> bool:
    """Whether it comes before the version that is given for its family."""
    first = firsts.get(family(name) or "")
    return first is not None and _version(name) < first


def has_long_prompt(name: str) -> bool:
    """Claude Code gives older models longer instructions, and the tools for a checklist."""
    return is_older(name, _SHORT_PROMPT_SINCE)


def _version(name: str) -> tuple[int, ...]:
    return (*map(int, re.findall(r"[0-9]{1,4}", canonical(name))), 0)


def context_window(name: str) -> int:
    """In tokens."""
    version, since = _version(name), _LONG_WINDOW_SINCE.get(family(name) or "")
    return 1_000_000 if name.lower().endswith(_LONG_WINDOW_SUFFIX) or (since and version >= since) else SHORT_WINDOW


def characters_per_token(name: str) -> int:
    """As Claude Code reckons them. The models that came with the long window cut text into smaller tokens."""
    return 3 if context_window(canonical(name)) > SHORT_WINDOW else 4
