"""What a hook's output adds to the model's context."""

from functools import reduce
from operator import and_

from cclint.claude.facts import hook_io
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Workspace
from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.model import Write
from cclint.scripts.values import HOLE, Text, as_text, values_at
from cclint.source import utf16_length


def context_of_every_run(workspace: Workspace, hook: Hook) -> tuple[str, bool]:
    """The text that every run of the hook adds to the context, and whether it adds nothing else."""
    does = hook_behaviour(workspace, hook, f"context of {hook.event}")
    if not does.endings or any(ending.code not in (0, None) for ending in does.endings):
        return "", False
    always = reduce(and_, (ending.flow.surely for ending in does.endings))
    added = [(write, context_in(write, hook.event)) for write in does.writes]
    constant = [texts[0] for write, texts in added if write.bit & always and len(texts) == 1]
    text = "".join(one.text for one in constant)
    complete = HOLE not in text and does.is_exact and len(constant) == sum(len(texts) for _, texts in added)
    text = text.replace(HOLE, "").strip()
    is_cut = utf16_length(text) > hook_io.MAX_CONTEXT_CHARACTERS
    return text[: hook_io.PREVIEW_CHARACTERS] if is_cut else text, complete


def context_in(write: Write, event: str) -> list[Text]:
    """What that write may add to the context."""
    if write.stream != "stdout" or event not in hook_io.CONTEXT_EVENTS:
        return []
    if write.json is None:
        return [write.value] if event in hook_io.PLAIN_CONTEXT_EVENTS and write.text else []
    return [as_text(value) for value in values_at(write.json, *hook_io.CONTEXT)]
