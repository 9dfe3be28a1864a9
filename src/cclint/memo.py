"""Remembers what is derived from an object for as long as that object lives."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Rest = ParamSpec("Rest")

# Called between small pieces of work. It may raise, to end work that an editor no longer wants.
checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)


def remembered(derive: Callable[Concatenate[Owner, Rest], Result]) -> Callable[Concatenate[Owner, Rest], Result]:
    """Caches results on the first argument, so an editor that drops a stale text drops its parse too."""

    @wraps(derive)
    def recall(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        memo: dict[object, Result] = owner.__dict__.setdefault("_memo", {})
        key = (derive, args, *kwargs.items()) if kwargs else (derive, args)
        if key not in memo:
            checkpoint.get()()
            memo[key] = derive(owner, *args, **kwargs)
        return memo[key]

    return recall
