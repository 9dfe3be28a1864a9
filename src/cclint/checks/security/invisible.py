"""Text that Claude reads and a reviewer does not see."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import PROVEN, SUSPECTED, WARNING, Context, project_rule
from cclint.finding import Edit, Finding, Fix
from cclint.phrases import counted, quoted
from cclint.source import Span
from cclint.syntax.invisible import invisible_text

_REMEDY = "Find out who added it, and remove it."


@project_rule("text-invisible", WARNING, fix="unsafe", security=7.5)
def text_invisible(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for source in context.project.sources:
        if workspace.is_state_file(source.path):
            continue  # its text is the user's own prompts
        for kind, span, spelt in invisible_text(source):
            if kind == "tags":
                message = f"Claude reads {quoted(spelt, 200)} here, in tag characters that editors do not show."
                yield Finding(PROVEN, span, message, _REMEDY, partial(_remove, span))
            elif kind == "run":
                message = f"There are {counted(len(span.text), 'invisible character')} here, which may hide text."
                yield Finding(SUSPECTED, span, message, _REMEDY, partial(_remove, span))
            else:
                # No fix: only the author knows whether the order that is saved or the one that is shown is meant.
                character = f"The invisible character U+{ord(span.text[0]):04X}"
                message = f"{character} can reorder the text after it on screen, but not for Claude."
                yield Finding(SUSPECTED, span, message, _REMEDY)


def _remove(span: Span) -> Fix | None:
    """Only from prose. In code they may be an example, and in settings they may keep a rule from matching."""
    from cclint.syntax.frontmatter import parse_frontmatter
    from cclint.syntax.markdown import is_code

    source = span.source
    is_body = source.path.endswith(".md") and span.start >= parse_frontmatter(source).body_start
    is_prose = is_body and not is_code(source, span.start)
    return Fix("Remove the invisible characters", [Edit(span, "")]) if is_prose else None
