"""The time that figures cover."""

from __future__ import annotations

import math
import re
from datetime import datetime, timedelta
from typing import NamedTuple

from cclint.errors import CclintError
from cclint.files import git

_LIKE_A_DATE = re.compile(r"\d{4}-\d|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}$")
_DATE_FORMS = "Write a date as 2026-12-31 or 2026-12-31T18:30."


class Period(NamedTuple):
    """Times are seconds since the epoch. `until` is the first moment that is left out."""

    since: float = 0.0
    until: float = math.inf
    split: float | None = None  # what came before is compared with the rest

    def holds(self, time: float) -> bool:
        return self.since <= time < self.until


ALL_TIME = Period()


def moment(written: str, root: str, *, end_of_day: bool = False) -> float:
    """The time of a local date, or of a commit of the repository at `root`."""
    fault = ""
    if _LIKE_A_DATE.match(written):
        try:
            is_day = len(written) == len("2026-12-31")
            return (datetime.fromisoformat(written) + timedelta(is_day and end_of_day)).timestamp()
        except (ValueError, OverflowError, OSError) as error:
            reason = "" if "isoformat" in str(error) else f": {error}"
            fault = f"`{written}` is not a date{reason}."
    # A tag may look like a date, as 1.2.3 does.
    if committed := git.run(root, "log", "-1", "--format=%ct", "--end-of-options", f"{written}^{{commit}}", "--"):
        return float(committed)
    if not fault and git.find_root(root) is None:
        fault = f"`{written}` is not a date, and cannot be a commit, since the project is not a git repository."
    elif not fault and (obstacle := git.obstacle(root)):
        fault = f"`{written}` is not a date, and cannot be looked up as a commit: {obstacle}"
    fault = fault or f"`{written}` is neither a date nor a commit of this repository."
    raise CclintError(f"{fault} {_DATE_FORMS}")
