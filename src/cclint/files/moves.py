"""Where a commit took files and folders, as far as git's pairing of old and new files leaves no doubt."""

from __future__ import annotations

from typing import NamedTuple

from cclint.files import paths

_EMPTY_BLOBS = ("e69de29bb2d1", "473a0f4c3be8")  # by SHA-1 and by SHA-256
_BARELY_CHANGED = 90  # per cent alike. git pairs from 50 on, which a part of a split file or mere boilerplate reaches.


class Arrival(NamedTuple):
    """A path that a commit added."""

    path: str
    blob: str
    origin: str  # the deleted file that git pairs it with, if any
    likeness: int  # to that file, in per cent


def arrivals_by_commit(fields: list[str]) -> dict[str, list[Arrival]]:
    """From git's raw format. What the index adds has no commit. All empty files look alike, so they prove no move."""
    found: dict[str, list[Arrival]] = {}
    commit, rest = "", iter(fields)
    for field in rest:
        if not field.startswith(":"):
            commit = field
            continue
        *_, blob, status = field.split()
        origin = next(rest) if status.startswith("R") else ""
        arrival = Arrival(next(rest), blob, origin, int(status[1:] or 0))
        if not blob.startswith(_EMPTY_BLOBS):
            found.setdefault(commit, []).append(arrival)
    return found


def new_file(old: str, arrivals: list[Arrival]) -> str:
    """It has kept its content or its name, and no other new file has as good a claim. Empty if there is none."""
    paired = next((one for one in arrivals if one.origin == old), None)
    if paired is None:
        return ""
    if paired.likeness >= _BARELY_CHANGED:
        rivals = [one for one in arrivals if one.blob == paired.blob]
    elif paths.stem(paired.path) == paths.stem(old):
        rivals = [one for one in arrivals if paths.name(one.path) == paths.name(paired.path)]
    else:
        return ""
    claim = _shared_steps(old, paired.path)
    return "" if any(one != paired and _shared_steps(old, one.path) >= claim for one in rivals) else paired.path


def new_folder(old: str, arrivals: list[Arrival], files_taken: int, files_ever: int) -> str:
    """Most of the files that the commit took from it went to one place, under the same names. Empty if they did not."""
    tails = {one.origin[len(old) :]: one.path for one in arrivals if one.origin.startswith(f"{old}/")}
    places = [new.removesuffix(tail) for tail, new in tails.items() if new.endswith(tail)]
    if len(set(places)) != 1:
        return ""
    place = places[0]
    if paths.name(place) == paths.name(old):
        return place if 2 * len(places) > files_taken else ""
    # Under another name, neither the larger part nor the last few files of a folder that was broken up stand for it.
    is_whole = all(paths.is_within(new, place) for new in tails.values())
    return place if is_whole and 2 * len(places) > files_ever else ""


def _shared_steps(one: str, other: str) -> int:
    return len(set(one.split("/")) & set(other.split("/")))
