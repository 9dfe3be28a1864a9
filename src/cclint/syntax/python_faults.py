"""Text that no Python 3 can parse. Nothing is run or imported."""

import ast
import re
import warnings

from cclint.source import Fault, Source

# What a Python newer than the one that runs cclint may accept.
_NEWER = r"""(?i)\b(?:r?[ft]|[ft]r)["']|^\s*(?:type \w|lazy |except\b.*,)|\b(?:def|class) \w+\[|[\[({] *\*.* for """
_NEWER_ABOVE = r"""(?i)\br?[ft]r?(?:"{3}|'{3})|coding[:=] *(?!utf|\s)"""


def python_fault(source: Source) -> Fault | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source.text)
    except SyntaxError as error:
        line = source.line(min(error.lineno or 1, len(source.line_starts)))
        in_doubt = re.search(_NEWER, line.text[:500]) or re.search(_NEWER_ABOVE, source.text[: line.end])
        if isinstance(error, IndentationError) or not (in_doubt or "f-string" in error.msg):
            return Fault("python-syntax", line, error.msg.partition(". ")[0].rstrip(".?"))
    except (ValueError, MemoryError, RecursionError):  # undecodable, or too deep to tell
        pass
    return None
