"""Auto memory that has gone out of use."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.cost.record import recorded
from cclint.checks.memory.archive import archive
from cclint.checks.rule import SUSPECTED, WARNING, Context, project_rule
from cclint.claude.memory.auto import AutoMemory
from cclint.cost.tokens import count_tokens
from cclint.cost.usage_unused import last_touched
from cclint.finding import Finding
from cclint.phrases import counted
from cclint.source import Source

_DAY = 86_400


@project_rule("stale-memory", WARNING, fix="unsafe")
def stale_memory(context: Context) -> Iterator[Finding]:
    auto = context.project.sessions[0].auto_memory
    if auto is None:
        return
    days = {topic: int((context.workspace.now - time) // _DAY) for topic, time in _last_touched(auto, context).items()}
    idle = [topic for topic in auto.topics if days[topic] >= context.config.thresholds.stale_days]
    if not idle:
        return
    current = (days.keys() - idle) | {file.source for file in context.project.memory_files}
    in_use = current.union(*(auto.mentions(source) for source in current if source is not auto.index))
    # Archiving one of these would leave a dead link in a memory that stays.
    linked = auto.reached_from(*(source for source in in_use if source is not auto.index))
    for topic in (topic for topic in idle if topic not in in_use):
        tokens = count_tokens(auto.text_sent_for(topic))
        start = f"Its line in MEMORY.md costs about {counted(tokens, 'token')} on every request" if tokens else ""
        message = (
            f"Nothing has touched this memory for {counted(days[topic], 'day')}. "
            f"{start or 'It costs nothing at start, as the part of MEMORY.md that loads does not list it'}. "
            f"Its text ({counted(count_tokens(topic.text), 'token')}) loads only when Claude reads it."
        )
        unlist = ", and remove its line from MEMORY.md" if auto.index_lines(topic) else ""
        remedy = f"Update it if it still holds. Otherwise move it to `.archive/` in its folder{unlist}."
        fix = None if topic in linked else partial(archive, auto, topic)
        yield Finding(SUSPECTED, topic.head, message, remedy, fix, tokens=tokens)


def _last_touched(auto: AutoMemory, context: Context) -> dict[Source, float]:
    """For each memory, the latest sign that anything wrote or used it."""
    usage, session = recorded(context), context.project.sessions[0]
    times = {topic: max(auto.last_written(topic), last_touched(usage, session, topic)) for topic in auto.topics}
    cutoff = context.workspace.now - context.config.thresholds.stale_days * _DAY
    # Only an old memory is worth a search through every project's transcripts.
    if old := [topic for topic, time in times.items() if time <= cutoff]:
        from cclint.cost.transcripts.memory_uses import last_uses

        for topic, time in last_uses(auto, old, since=min(times.values())).items():
            times[topic] = max(times[topic], time)
    return times
