"""What no fix may do. It is held by comparing the model before and after, so a rule's own word is not enough."""

from collections.abc import Iterator

from cclint.engine.contract import access, errors, guards, privacy, references
from cclint.engine.contract.trial import Harm, Trial


def harms(trial: Trial, unsafe: bool) -> Iterator[Harm]:
    """Safe fixes are judged together, since they can add up to more, as when one makes a file parse by the way."""
    yield from errors.broken_files(trial)
    yield from access.widened(trial)
    yield from guards.weakened(trial)
    yield from references.left_dead(trial)
    yield from privacy.changed_readers(trial)
    yield from errors.new_errors(trial)
    if not unsafe:
        yield from access.granted_or_started(trial)
