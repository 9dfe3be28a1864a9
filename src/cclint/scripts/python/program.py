"""What the files of one Python program share: its modules, its classes, and the attributes of both."""

from __future__ import annotations

import builtins
import posixpath
from collections.abc import Iterator, Sequence

from cclint.scripts.machine import Machine
from cclint.scripts.objects import on_path
from cclint.scripts.paths import NOTHING
from cclint.scripts.runtime import LIBRARY_ERROR, SPREAD, Named, Runtime, Scope
from cclint.scripts.values import (
    Function,
    Input,
    Member,
    Name,
    Record,
    Reference,
    Value,
    each,
    is_unknown,
    known,
    possible,
    unknown,
)  # fmt: skip
from cclint.syntax.code import Place

# Bases from libraries that call none of the script's methods, and neither print nor exit.
_PLAIN_BASES = ("object", "dict", "ABC", "BaseModel", "NamedTuple", "TypedDict", "Protocol", "Error", "Exception")


class Program(Runtime):
    def __init__(self, machine: Machine, folder: str | None) -> None:
        super().__init__(machine, is_python=True)
        self.search_path = [folder] if folder else []
        self.scopes: dict[str, Scope] = {}  # of each module, by its key
        self.fields: dict[str, Sequence[str]] = {}  # the annotated names of each class, by its key
        self.bindings: dict[Value, str] = {}  # the static methods and class methods
        # The options given to argparse, and whether each takes any text. None is for one that it may insist on.
        self.options: dict[str | None, bool] = {}
        self.exits_caught = 0  # by how many of the `try` statements that are open

    def attribute(self, owner: Value, name: str, place: Place) -> Value:
        def read(one: Value) -> Value:
            if isinstance(one, Name):
                return self.named(f"{one.dotted}.{name}")
            if isinstance(one, Reference) and one.key in self.scopes and (found := self.scopes[one.key].own(name)):
                return found
            if isinstance(one, Reference) and one.key in self.parents and (found := self.member(one, name)):
                is_own = any(name in getattr(form, "members", ()) for form in possible(self.content(one)))
                if isinstance(found, Function) and found in self.getters:
                    return found.call([one], {})
                return found if is_own and one.key not in self.fields else each(found, lambda f: self.bound(f, one))
            self.may_raise()
            if name in self.lost_methods and is_unknown(one):
                return self.machine.not_understood(place, "a method of an unknown object")
            return on_path(posixpath.dirname, one) if name in ("parent", "parents") and known(one) else self.vague(one)

        runs_code = any(isinstance(one, Reference) and one.key in self.parents for one in possible(owner))
        return self.split(owner, read) if runs_code else each(owner, read)

    def bound(self, function: Value, owner: Value) -> Value:
        """A method, which gets its instance or its class first."""
        binding = self.bindings.get(function) if isinstance(function, Function) else None
        is_class = isinstance(owner, Reference) and owner.key in self.fields
        if not isinstance(function, Function) or binding == "staticmethod" or (is_class and not binding):
            return function
        first = owner if is_class or not binding else [*self.lineage(owner), unknown()][1]
        return Function(lambda arguments, named: function.call([first, *arguments], named))

    def inherited(self, scope: Scope, name: str) -> Value:
        """`super().name`, in a method."""
        own, instance = scope.find("#class"), scope.find("#self")
        line = list(self.lineage(instance)) if instance else []
        if own not in line or not instance or any(line.count(one) > 1 for one in line):
            return unknown()
        found = (self.member(base, name) for base in line[line.index(own) + 1 :] if isinstance(base, Reference))
        return self.bound(next(filter(None, found), Name("object")), instance)

    def instance(self, cls: Value, arguments: Sequence[Value], named: Named, place: Place) -> Value:
        line = list(self.lineage(cls))
        bases = [base.dotted if isinstance(base, Name) else "" for base in line if not isinstance(base, Reference)]
        if any(base.endswith("Enum") for base in bases):
            self.may_raise()
            return self.vague(cls, *arguments)
        if not all(base.endswith(_PLAIN_BASES) for base in bases) or self.member(cls, "#special"):
            return self.unfollowed(place, "a class with special methods or an unknown base", *arguments)
        start = self.member(cls, "__init__")
        names = [name for base in line[::-1] if isinstance(base, Reference) for name in self.fields.get(base.key, ())]
        given = dict.fromkeys(names, named[SPREAD]) if SPREAD in named else {}
        given |= {**dict(zip(dict.fromkeys(names), arguments, strict=False)), **named}
        members = {} if start else {name: Member(value, place, None) for name, value in given.items()}
        made = self.new(Record(members, place, open=True), [cls])
        if not start:
            self.may_raise()
            start, arguments, named = self.member(cls, "__post_init__"), (), {}
        if isinstance(start, Function):
            start.call([made, *arguments], named)
        elif start:
            self.unfollowed(place, "a call of an unknown function", *arguments)
        return made

    def catches(self, wanted: Sequence[Value], kind: Value) -> bool | None:
        """Whether `except` with those classes takes an error of that one, if that is known."""
        line = [name for one in self.lineage(kind) for name in _with_bases(one)]
        if any(one in (*line, Name("Exception"), Name("BaseException")) and not is_unknown(one) for one in wanted):
            return True
        if kind is LIBRARY_ERROR:
            return False if all(isinstance(one, Reference) or one == Name("SystemExit") for one in wanted) else None
        is_known = all(isinstance(one, Reference) or _built_in(one) for one in line)
        return False if is_known and all(isinstance(one, Reference | Name) for one in wanted) else None

    def get_or_default(self, owner: Value, arguments: Sequence[Value], key_place: Place, place: Place) -> Value:
        """`dict.get`."""
        key, default = arguments[0], arguments[1] if arguments[1:] else NOTHING
        self.may_raise()
        value = self.get(owner, key, key_place, place, known(default) not in (None, "", "{}"), default)

        def or_default(one: Value) -> Value:
            if isinstance(one, Input):
                self.lose(default)
            return self.vague(one, default) if is_unknown(one) else one

        return each(value, or_default)


def _built_in(kind: Value) -> type | None:
    found = getattr(builtins, kind.dotted, None) if isinstance(kind, Name) else None
    return found if isinstance(found, type) else None


def _with_bases(kind: Value) -> Iterator[Value]:
    yield kind
    yield from (Name(base.__name__) for base in getattr(_built_in(kind), "__mro__", ()))
