"""Answers a question, with what a rule knows beyond the model: whether a server that loads can start."""

from cclint.engine.registry import find_rule
from cclint.engine.run import run_rules
from cclint.engine.targets import Target
from cclint.finding import Level
from cclint.questions import Answer, answer
from cclint.questions.answers import Line


def checked_answer(target: Target, question: str, mode: str | None) -> Answer:
    session = target.session
    found = answer(session, question, mode)
    if found.kind != "server" or not found.takes_effect:
        return found
    entry = next(server.node.span for server in session.mcp_servers if server.node.key_span == found.span)
    for fault in run_rules(target, [find_rule("mcp-server-cannot-start")], []):
        if fault.span.path == entry.path and entry.start <= fault.span.start < entry.end:
            found = found._replace(lines=[*found.lines, Line("note", fault.message, fault.span)])
            if fault.level is Level.ERROR:
                return found._replace(
                    outcome="does not load", reason=fault.message, span=fault.span, takes_effect=False
                )
    return found
