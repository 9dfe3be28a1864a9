"""Finds and runs the modules that a Python script imports from its own project."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Callable
from functools import partial

from cclint.scripts.python.library import is_library
from cclint.scripts.python.program import Program
from cclint.scripts.runtime import Scope
from cclint.scripts.values import Name, Record, Reference, Value, known, literal
from cclint.source import Source
from cclint.syntax.code import Code, Place

Run = Callable[[Program, Code, Scope], object]


class Importer:
    def __init__(self, program: Program, run: Run, scope: Scope, place: Place) -> None:
        self.program, self.run, self.scope, self.place = program, run, scope, place
        self.files = program.machine.workspace.files

    def plain(self, node: ast.Import) -> None:
        for alias in node.names:
            modules = self.load(alias.name, self.program.search_path)
            self.scope.declare(alias.asname or alias.name.partition(".")[0], modules[-1 if alias.asname else 0])

    def members(self, node: ast.ImportFrom) -> None:
        program, own = self.program, known(self.scope.find("__file__"))
        if node.level and own and known(self.scope.find("__name__")) != "__main__":
            package = posixpath.normpath(posixpath.join(own, *[".."] * node.level))
            dotted = ".".join(filter(None, [posixpath.basename(package), node.module]))
            module = self.load(dotted, [posixpath.dirname(package)])[-1]
        else:
            module = self.unread() if node.level else self.load(node.module or "", program.search_path)[-1]
        inner = program.scopes.get(module.key) if isinstance(module, Reference) else None
        for alias in node.names:
            if alias.name == "*":
                self.everything(inner)
            elif inner:
                value = inner.own(alias.name) or self.part(inner, alias.name) or self.unread()
                self.scope.declare(alias.asname or alias.name, value)
            else:
                self.scope.declare(alias.asname or alias.name, program.attribute(module, alias.name, self.place))

    def everything(self, module: Scope | None) -> None:
        """`import *`. The names that it takes from a library stay unknown."""
        listed = module and module.own("__all__")
        names = [known(one) for one in self.program.inside(listed)] if listed else []
        for name in sorted(module.names) if module else ():
            if module and (name in names if names else name[0] not in "_#") and (value := module.own(name)):
                self.scope.declare(name, value)

    def load(self, dotted: str, folders: list[str]) -> list[Value]:
        """Each of the packages in a name, and then the module."""
        names = dotted.split(".")
        paths = [posixpath.join(folder, names[0]) for folder in folders]
        path = next(filter(self.source, paths), None)
        if is_library(names[0]) and folders is self.program.search_path:
            self.program.may_raise()
            if path:
                self.program.machine.not_understood(self.place, "a module that has the name of a library")
            return [Name(names[0]), Name(dotted)]
        path = path or next(filter(self.files.is_folder, paths), None)
        modules = [self.module(path) if path else self.unread()]
        for name in names[1:]:
            package = self.program.scopes.get(modules[-1].key) if isinstance(modules[-1], Reference) else None
            modules.append((self.part(package, name) or self.unread()) if package else modules[-1])
        return modules

    def part(self, package: Scope, name: str) -> Value | None:
        folder = known(package.own("#folder"))
        if not folder or not (self.source(f"{folder}/{name}") or self.files.is_folder(f"{folder}/{name}")):
            return None
        package.declare(name, module := self.module(f"{folder}/{name}"))
        return module

    def source(self, path: str) -> Source | None:
        found = (self.files.read(one) for one in (f"{path}/__init__.py", f"{path}.py") if self.files.is_file(one))
        return next(found, None)

    def module(self, path: str) -> Value:
        program, source = self.program, self.source(path)
        scope = Scope(program.machine)
        if source is None:  # a folder is a package without any code
            return self.create(scope, path, None)
        if source.is_cut:
            return self.unread()
        create = partial(self.create, scope, path, source)
        return program.module(source, create, lambda code, _: self.run(program, code, scope))

    def create(self, scope: Scope, path: str, source: Source | None) -> Value:
        scope.declare("__name__", literal(posixpath.basename(path)))
        scope.declare("__file__", literal(source.path if source else path))
        if source is None or source.path.endswith("/__init__.py"):
            scope.declare("#folder", literal(path))
        module = self.program.new(Record({}, self.place, open=True), [])
        self.program.scopes[module.key] = scope
        return module

    def unread(self) -> Value:
        module = self.program.machine.not_understood(self.place, "a module that was not read", unread=True)
        self.program.may_raise()
        return Name("a module that was not read") if self.program.machine.alive else module
