"""A plan as it is being made: the configuration and the requests, as the steps so far have left them."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from cclint.claude.session import Session
from cclint.cost.figures import Step
from cclint.cost.replay import Replay
from cclint.cost.startup import startup
from cclint.cost.usage import Usage
from cclint.edits.data import plain
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.overlay import Content, Overlay
from cclint.syntax.json import parse_json
from cclint.syntax.secrets import masked

LOCAL_SETTINGS = ".claude/settings.local.json"
_RULES = ".claude/rules/cost.md"
_LEAST_DOLLARS, _LEAST_SHARE = 0.01, 0.005  # a step must save one or the other


class Change(NamedTuple):
    """What a step tells its reader to do, and the configuration once that is done."""

    edit: str
    after: Target
    snippet: str = ""
    file: str = ""
    tokens: int = 0  # fewer at start, where its author has to choose what goes and `after` cannot show it


class Draft:
    def __init__(self, target: Target, usage: Usage) -> None:
        self.usage = usage
        self.replay = Replay(usage.trail)
        self.thresholds = target.config.thresholds
        self.steps: list[Step] = []
        self.least = min(_LEAST_DOLLARS, _LEAST_SHARE * usage.total.dollars)
        self._go_to(target)

    def wants(self, kind: str) -> bool:
        """The plan leaves out the rules that the settings ignore."""
        return not any(fnmatchcase(kind, pattern) for pattern in self.target.config.ignore)

    def add(self, kind: str, title: str, evidence: str, change: Change, saving: Callable[[int], float]) -> None:
        """`saving` replays the change. It is given the tokens that `cclint context` would show fewer.

        A change that adds tokens, such as a new instruction, pays for them.
        """
        if not self.wants(kind):
            return
        fewer = self.tokens_saved(change)
        dollars = saving(max(fewer, 0)) + min(fewer, 0) * self.usage.dollars_per_token
        if dollars > 0 and dollars >= self.least:
            self.take(Step(kind, title, evidence, change.edit, change.snippet, change.file, dollars, fewer), change)

    def tokens_saved(self, change: Change) -> int:
        return change.tokens if change.after is self.target else self.startup.total_tokens - _start_tokens(change.after)

    def take(self, step: Step, change: Change) -> None:
        self.steps.append(step._replace(projects=[self.target.workspace.root]))
        self._go_to(change.after)

    def by_hand(self, edit: str, tokens: int = 0) -> Change:
        return Change(edit, self.target, tokens=tokens)

    def setting(self, values: Mapping[str, Any]) -> Change:
        """In the personal file, which all worktrees read and which binds nobody else."""
        path = self.path(LOCAL_SETTINGS)
        source = self.target.workspace.files.read(path)
        written = plain(parse_json(source).root) if source else {}
        after = self.with_files({path: json.dumps(_merged(written, values))})
        is_void = any(file.voided_by for file in self.session.settings.files if file.source is source)
        first = ", once you have fixed the error that `cclint` shows there" if is_void else ""
        return Change(f"Merge this into `{LOCAL_SETTINGS}`{first}:", after, json.dumps(_masked(values)), LOCAL_SETTINGS)

    def instruction(self, line: str) -> Change:
        line = "".join(character if character.isprintable() else "?" for character in masked(line))
        source = self.target.workspace.files.read(self.path(_RULES))
        after = self.with_files({self.path(_RULES): f"{source.text if source else ''}{line}\n"})
        return Change(f"Add this line to `{_RULES}`:", after, line, _RULES)

    def is_instructed(self, words: str) -> bool:
        return any(words in file.text for file in self.session.memory.at_start)

    def with_files(self, texts: Mapping[str, str | None]) -> Target:
        """None deletes a file."""
        workspace = self.target.workspace
        contents = {
            workspace.files.real(path): None if text is None else Content.new(text.encode(errors="replace"))
            for path, text in texts.items()
        }
        return self.target.over(Overlay(workspace.files.store, contents))

    def path(self, name: str) -> str:
        return paths.child(self.target.workspace.root, name)

    def _go_to(self, target: Target) -> None:
        self.target = target
        self.session: Session = target.session
        self.startup = startup(self.session)


def _start_tokens(target: Target) -> int:
    return startup(target.session).total_tokens


def _masked(value: Any) -> Any:
    """Each name by itself. As a whole, it would lose the value of any key that sounds like a secret's."""
    if isinstance(value, dict):
        return {masked(key): _masked(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_masked(item) for item in value]
    return masked(value) if isinstance(value, str) else value


def _merged(written: Any, added: Any) -> Any:
    if isinstance(written, dict) and isinstance(added, dict):
        return written | {key: _merged(written.get(key), value) for key, value in added.items()}
    return written + added if isinstance(written, list) and isinstance(added, list) else added
