"""Text that Claude reads and a reviewer does not see."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import WARNING, Context, project_rule
from cclint.finding import Finding
from cclint.fixes.security import remove_invisible
from cclint.phrases import counted, quoted
from cclint.syntax.invisible import invisible_text


@project_rule("text-invisible", WARNING, fix="unsafe", security=7.5)
def text_invisible(context: Context) -> Iterator[Finding]:
    for source in context.project.sources:
        for kind, span, spelt in invisible_text(source):
            if kind == "tags":
                message = f"Tag characters, which editors do not show, spell out {quoted(spelt, 200)} here."
            elif kind == "run":
                message = f"{counted(len(span.text), 'character')} of no width stand here, and may carry hidden text."
            else:
                message = f"U+{ord(span.text[0]):04X} reorders what follows, so people read other text than Claude."
            remedy = "Find out who added it, and remove it."
            yield Finding(WARNING, span, message, remedy, partial(remove_invisible, span))
