"""When a tool or a shell command last named each memory, in any project's sessions.

A git worktree shares the main checkout's memory, but keeps its transcripts under its own name. They outlast the
worktree, so git cannot say which they are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase

from cclint.claude.memory.auto import AutoMemory
from cclint.cost.transcripts.find import Transcript, find_transcripts
from cclint.cost.transcripts.records import Arguments, Message, parse_record
from cclint.files import paths
from cclint.files.stream import stream_lines
from cclint.source import Source

_NAME_OR_GLOB = r"[\w.*?-]+"


def last_uses(auto: AutoMemory, topics: list[Source], since: float) -> dict[Source, float]:
    """A command that may have read a memory counts, since it is worse to archive one that is in use."""
    workspace = auto.workspace
    # A command may write the home folder as `~` or `$HOME`, and may reach the rest in steps with `cd`.
    folder_names = auto.folder.removeprefix(f"{workspace.home.folder}/").split("/")[-2:]
    uses: dict[Source, float] = {}
    for transcript in find_transcripts(workspace, True):
        if transcript.modified < since:
            continue
        for time, cwd, text in _calls(transcript, folder_names[-1].encode()):
            if all(_has_name(f"{cwd} {text}", name) for name in folder_names):
                globs = [word for word in re.findall(_NAME_OR_GLOB, text) if "*" in word or "?" in word]
                for topic in topics:
                    name = paths.name(topic.path)
                    if _has_name(text, name) or any(fnmatchcase(name, glob) for glob in globs):
                        uses[topic] = max(time, uses.get(topic, 0))
    return uses


def _calls(transcript: Transcript, hint: bytes) -> Iterator[tuple[float, str, str]]:
    """The time, the shell's folder, and the command or path of each tool call on a line that holds `hint`."""
    with suppress(OSError):
        for line in stream_lines(transcript.path):
            record = parse_record(line) if hint in line and b'"tool_use"' in line else None
            if record is None or not isinstance(record.message, Message):
                continue
            blocks = record.message.content if isinstance(record.message.content, list) else []
            for arguments in (block.input for block in blocks if isinstance(block.input, Arguments)):
                if isinstance(text := arguments.command or arguments.file_path, str):
                    yield record.time or transcript.modified, record.cwd or "", text


def _has_name(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text) is not None
