"""The parts of a transcript's lines that cclint reads. The format is internal, so every field is optional."""

from __future__ import annotations

import json
from datetime import datetime
from typing import Annotated

import msgspec

from cclint.cost.prices import Tokens

# The other kinds of line. They hold copies and bookkeeping, and nothing that was billed.
BOOKKEEPING = frozenset((
    "agent-color", "agent-name", "agent-setting", "ai-title", "api-request", "api-request-blob", "api-request-route",
    "api-request-shape", "atis-latch", "call-started", "custom-title", "file-history-delta", "file-history-snapshot",
    "last-prompt", "mode", "permission-mode", "pr-link", "progress", "queue-operation", "summary", "tag", "tools-used",
))  # fmt: skip

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)] | None


class _Part(msgspec.Struct, gc=False):
    """Spelt as the API spells it."""


class _OwnPart(_Part, rename="camel"):
    """Spelt as Claude Code spells its own keys."""


class CacheWrites(_Part):
    ephemeral_1h_input_tokens: Count = 0


class ServerTools(_Part):
    web_search_requests: Count = 0


class Bill(_Part):
    """The `usage` of a response, or of one of its iterations."""

    input_tokens: Count = 0
    output_tokens: Count = 0
    cache_read_input_tokens: Count = 0
    cache_creation_input_tokens: Count = 0
    cache_creation: CacheWrites | None = None
    server_tool_use: ServerTools | None = None
    speed: str | None = None
    inference_geo: str | None = None
    iterations: list[Bill] | None = None
    type: str | None = None
    model: str | None = None

    def tokens(self) -> Tokens:
        written = self.cache_creation_input_tokens or 0
        long = min(self.cache_creation.ephemeral_1h_input_tokens or 0, written) if self.cache_creation else 0
        read = self.cache_read_input_tokens or 0
        return Tokens(self.input_tokens or 0, self.output_tokens or 0, read, written - long, long)


class Arguments(_Part):
    """Any tool may use these names, for values of any type."""

    command: object = None
    file_path: object = None
    skill: object = None
    subagent_type: object = None
    server: object = None


class Block(_Part):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Arguments | str | None = None
    tool_use_id: str = ""
    content: str | list[Block] | Block | None = None


class Message(_Part):
    id: str | None = None
    model: str | None = None
    usage: Bill | None = None
    content: str | list[Block] | None = None


class Attachment(_OwnPart):
    type: str = ""
    names: list[str] | None = None
    added_types: list[str] | None = None
    added_names: list[str] | None = None
    added_blocks: list[str] | None = None
    hook_event: str = ""
    command: object = None
    stdout: object = None
    blocking_error: Arguments | str | None = None
    source: object = None
    sent: Message | None = None
    came: Message | None = None


class Record(_OwnPart):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    parent_uuid: str | None = None
    timestamp: datetime | None = None
    cwd: str | None = None
    session_id: str | None = None
    request_session_id: str | None = None  # on a response that a fork has copied
    is_sidechain: bool = False
    is_meta: bool = False
    message: Message | str | None = None
    attachment: Attachment | None = None
    rendered: list[Block] | None = None
    attribution_agent: str | None = None
    attribution_skill: str | None = None
    attribution_plugin: str | None = None
    own_total: float = msgspec.field(default=0.0, name="totalCostUSD")
    has_unknown_model_cost: bool = False

    @property
    def time(self) -> float | None:
        """None for a date that not every platform can convert."""
        return self.timestamp.timestamp() if self.timestamp and 2000 < self.timestamp.year < 3000 else None


_decode = msgspec.json.Decoder(Record).decode


def parse_record(line: bytes) -> Record | None:
    """None for a line that is torn, or of a shape that is not known."""
    try:
        return _decode(line)
    except (ValueError, RecursionError):
        pass
    try:  # JavaScript may cut a string inside a surrogate pair, which only the lenient parser takes
        return msgspec.convert(json.loads(line.decode("utf-8-sig", "replace")), Record)
    except (ValueError, RecursionError):
        return None


def text_length(content: str | list[Block] | Block | None) -> int:
    """In characters. Images count for nothing, since their length says nothing about their tokens."""
    if isinstance(content, list):
        return sum(len(block.text) + text_length(block.content) for block in content)
    return len(content) if isinstance(content, str) else 0
