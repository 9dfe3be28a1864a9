"""Follows one transcript from line to line."""

from __future__ import annotations

import re
from collections import Counter

from cclint.claude.mcp.servers import name_in_tools
from cclint.cost.transcripts import calls
from cclint.cost.transcripts.ledger import Ledger, Request
from cclint.cost.transcripts.records import BOOKKEEPING, Arguments, Attachment, Block, Message, Record, text_length
from cclint.cost.transcripts.window import CHARACTERS_PER_TOKEN, Window
from cclint.cost.usage import Emitter, Origin

_LOCAL_MODEL = "<synthetic>"  # of messages that Claude Code makes itself
# A typed command, or a skill that an agent preloads. One with `context: fork` has no tags.
_COMMAND = re.compile(r"(?:<command-message>[^<]*</command-message>\s*)?<command-name>/?([^<\s]+)</|/([\w:.-]+)(?!\S)")
_HOOK_FEEDBACK = re.compile(r"(\w+) hook feedback:\n(?:\[(.*?)\]: )?")


class Conversation:
    """`session` and `time` stand in for what the lines leave out."""

    def __init__(self, ledger: Ledger, session: str, time: float) -> None:
        self._ledger = ledger
        self._usage = ledger.usage
        self._session = session
        self._time = time
        self._window = Window(ledger.usage)
        self._request: Request | None = None  # held until the last line of its response has come
        self._results: list[tuple[Emitter, int, bool]] = []  # came after it, so it did not carry them
        self._searches: list[bool] = []  # for each of its tool calls
        self._at_start = True
        self._calls: dict[str, Emitter] = {}  # by id, until the result comes
        self._skill = ""  # whose body comes next
        self._hook_commands: dict[str, str] = {}  # by event, until their added context comes
        self._models: dict[str | None, str] = {}  # by line, for Claude Code's own requests, such as a compaction's

    def follow(self, record: Record) -> None:
        if record.type in BOOKKEEPING:
            return
        self._time = record.time or self._time
        self._session = record.session_id or self._session
        if self._models and record.parent_uuid in self._models:
            self._models[record.uuid] = self._models[record.parent_uuid]
        if record.type == "assistant" and isinstance(record.message, Message):
            self._response(record, record.message)
        elif record.type == "user" and isinstance(record.message, Message):
            self._user_turn(record, record.message.content or "")
        elif record.type == "attachment" and record.attachment:
            self._attachment(record, record.attachment)
        elif record.subtype == "compact_boundary":
            self.close()
            self._at_start = False
            if not record.is_sidechain and self._ledger.is_new(record.uuid, self._time):
                self._ledger.session(self._session).compactions += 1
        elif record.type == "cost-state":
            self._usage.own_totals[self._session] = 0.0 if record.has_unknown_model_cost else record.own_total
        elif record.type != "system":
            self._usage.skipped["unknown"] += 1

    def close(self) -> None:
        self._book()
        self._window.empty(self._session)

    def _book(self) -> None:
        if request := self._request:
            searching = bool(self._searches) and all(self._searches)
            self._window.send(request, self._ledger.book(request._replace(searching=True) if searching else request))
        for result in self._results:
            self._window.add(*result)
        self._request, self._results, self._searches = None, [], []

    def _response(self, record: Record, message: Message) -> None:
        held, bill = self._request, message.usage
        if bill is None or message.model == _LOCAL_MODEL:
            return
        if held and message.id and held.id == message.id:
            if (bill.output_tokens or 0) > (held.bill.output_tokens or 0):
                self._request = held._replace(bill=bill)
        else:
            self._book()
            self._request = Request(
                message.id,
                self._session,
                self._time,
                message.model or "unnamed",
                bill,
                "subagent" if record.is_sidechain else "conversation",
                record.attribution_agent or "",
                record.attribution_plugin or "",
                opens_session=self._at_start and record.request_session_id in (None, self._session),
            )
            self._at_start, self._skill = False, ""
            if record.attribution_skill and self._ledger.period.holds(self._time):
                self._usage.used.add(("skill", record.attribution_skill))
        blocks = message.content if isinstance(message.content, list) else []
        for block in blocks:
            if block.type == "tool_use" and isinstance(block.input, Arguments):
                self._call(block, block.input)

    def _call(self, block: Block, arguments: Arguments) -> None:
        call = self._calls[block.id] = calls.emitter_of(block.name, arguments)
        self._searches.append(calls.is_search(call))
        thing, path = calls.thing_used(block.name, arguments), arguments.file_path
        if thing and thing[0] == "skill":
            self._skill = thing[1]
        if self._ledger.period.holds(self._time):
            if thing:
                self._usage.used.add(thing)
            if isinstance(path, str) and path.endswith(".md"):
                path = path.replace("\\", "/")
                self._usage.touched[path] = max(self._time, self._usage.touched.get(path, 0))

    def _user_turn(self, record: Record, content: str | list[Block]) -> None:
        if isinstance(content, list) and content[0:1] and content[0].type == "tool_result":
            for block in content:
                if call := self._calls.pop(block.tool_use_id, None):
                    self._emit(call, text_length(block.content), block.tool_use_id)
            return
        opening = (content if isinstance(content, str) else content[0].text)[:1000]
        if command := _COMMAND.match(opening):
            self._skill = command[1] if command[1] and not record.is_meta else ""
            if self._ledger.period.holds(self._time):
                self._usage.used.add(("skill", command[1] or command[2]))
        elif record.is_meta and (feedback := _HOOK_FEEDBACK.match(opening)):
            self._emit(Emitter("hook", feedback[1], feedback[2] or ""), text_length(content), record.uuid)
        else:
            if record.is_meta and self._skill and isinstance(content, list):
                self._emit(Emitter("skill", self._skill), text_length(content), record.uuid)
            self._skill = ""

    def _attachment(self, record: Record, attachment: Attachment) -> None:
        if attachment.hook_event:
            self._hook(record, attachment)
        elif attachment.sent and attachment.sent.model:
            self._models[record.uuid] = attachment.sent.model
        elif attachment.came and attachment.came.usage:
            model, bill = self._models.get(record.uuid, "unnamed"), attachment.came.usage
            origin: Origin = "compaction" if attachment.source == "compact" else "other"
            self._ledger.book(Request(record.uuid, self._session, self._time, model, bill, origin))
        elif attachment.type == "skill_listing" and attachment.names:
            self._book()
            self._window.offer("skill", attachment.names)
        elif attachment.type == "agent_listing_delta" and attachment.added_types:
            self._book()
            self._window.offer("agent", attachment.added_types)
        elif attachment.type in ("deferred_tools_delta", "mcp_instructions_delta"):
            self._servers(attachment)

    def _hook(self, record: Record, attachment: Attachment) -> None:
        event, error = attachment.hook_event, attachment.blocking_error
        command = error.command if isinstance(error, Arguments) else attachment.command
        command = command if isinstance(command, str) else ""
        if attachment.type == "hook_additional_context":
            command = self._hook_commands.pop(event, "")
        elif isinstance(attachment.stdout, str) and '"additionalContext"' in attachment.stdout:
            # The context of several hooks comes as one text, which cannot be laid to any of them.
            self._hook_commands[event] = "" if event in self._hook_commands else command
        if record.rendered:
            self._emit(Emitter("hook", event, command), text_length(record.rendered), record.uuid)

    def _servers(self, attachment: Attachment) -> None:
        names, characters = attachment.added_names or [], Counter[str]()
        for name, block in zip(names, attachment.added_blocks or (), strict=False):
            characters[name_in_tools(name)] += len(block)
        for tool in names:
            if tool.startswith("mcp__"):
                characters[calls.server_of(tool)] += len(tool) + 1
        self._book()
        for server, length in characters.items():
            self._window.offer("server", [server])
            self._usage.server_tokens.setdefault(server, {})[attachment.type] = length // CHARACTERS_PER_TOKEN

    def _emit(self, emitter: Emitter, characters: int, id: str | None) -> None:
        self._results.append((emitter, characters, self._ledger.is_new(id, self._time)))
