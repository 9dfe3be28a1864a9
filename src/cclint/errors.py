"""The one exception that reaches users, and the words for any other."""

import os


class CclintError(Exception):
    """cclint could not do its job. The message names the cause, and is shown without a traceback."""


def own_fault(what: str, error: BaseException) -> str:
    """One line for an exception that nothing expected, with where it was raised."""
    from traceback import extract_tb

    place = "".join(f" at {os.path.basename(at.filename)}:{at.lineno}" for at in extract_tb(error.__traceback__)[-1:])
    cause = f"{type(error).__name__}{place}: {str(error)[:200]}"
    return f"{what} crashed ({cause}). This is a fault of cclint: please report it."
