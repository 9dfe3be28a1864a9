"""The same text, loaded twice."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import WARNING, Context, project_rule
from cclint.claude.memory.repeats import Repeat, repeats
from cclint.cost.tokens import count_tokens
from cclint.finding import Edit, Finding, Fix, Related

_SHORTEST = 200  # characters
_SHORTEST_FILE = 60


@project_rule("memory-loaded-twice", WARNING, fix="unsafe")
def memory_loaded_twice(context: Context) -> Iterator[Finding]:
    for session in context.project.sessions:
        for repeat in repeats(session.memory.at_start):
            if len(repeat.span.text) >= (_SHORTEST_FILE if repeat.is_whole_file else _SHORTEST):
                tokens, other = count_tokens(repeat.span.text), context.workspace.shown(repeat.original.path)
                yield Finding(
                    WARNING,
                    repeat.span,
                    f"This text also loads from `{other}`, so every request pays about {tokens:,} tokens twice.",
                    "Keep one copy.",
                    partial(_remove, repeat),
                    [Related(repeat.original, "the other copy")],
                    tokens,
                )


def _remove(repeat: Repeat) -> Fix | None:
    # An import is a path from its own file, so the same words may load something else here.
    return None if "@" in repeat.span.text else Fix("Remove this copy", [Edit(repeat.span, "")])
