"""The measured size of a session's start, which only the heads of the transcripts are read for."""

from contextlib import suppress

from cclint.claude.session import Session
from cclint.cost.transcripts.find import find_transcripts
from cclint.files import paths
from cclint.files.stream import stream_lines


def first_request(session: Session) -> int | None:
    """The tokens that the latest session started in that folder opened with, its prompt included."""
    own_files = (found.path for found in reversed(find_transcripts(session.workspace, False)))
    sizes = (_opening(path, session.cwd) for path in own_files if "/subagents/" not in path)
    return next(filter(None, sizes), None)


def _opening(path: str, cwd: str) -> int | None:
    from cclint.cost.transcripts.records import Message, parse_record

    with suppress(OSError):
        for record in filter(None, map(parse_record, stream_lines(path))):
            if record.cwd and paths.absolute(record.cwd) != cwd:
                break
            bill = record.message.usage if isinstance(record.message, Message) else None
            if bill and (tokens := bill.tokens().context):
                is_fork = record.request_session_id not in (None, record.session_id)
                return None if is_fork or record.is_sidechain else tokens
    return None
