"""What one state of a project lets through that another does not. `cclint access --since` and the fix engine ask it."""

from __future__ import annotations

from functools import cached_property

from cclint.engine.access.changes import WIDENED, Change, code
from cclint.engine.access.hooks import Pair, hook_changes, paired_jobs
from cclint.engine.access.programs import credential_changes, program_changes
from cclint.engine.access.rules import rule_changes
from cclint.engine.access.settings import setting_changes
from cclint.engine.access.sides import Sides
from cclint.source import Span


class Comparison(Sides):
    """Wording, order, spelling and the file that a line is in make no difference."""

    @cached_property
    def changes(self) -> list[Change]:
        found = [
            *rule_changes(self),
            *(change for changes in self.of_hooks.values() for change in changes),
            *setting_changes(self),
            *program_changes(self),
            *credential_changes(self),
        ]
        distinct: dict[str, Change] = {}
        for change in found:
            distinct.setdefault(change.sentence, change)
        return [self._with_cause(change) if change.is_gone else change for change in distinct.values()]

    @cached_property
    def of_hooks(self) -> dict[Pair, list[Change]]:
        return {pair: list(hook_changes(self, pair)) for pair in paired_jobs(self)}

    def widened(self, *kinds: str) -> list[Change]:
        return [change for change in self.changes if change.direction is WIDENED and change.kind in kinds]

    def _with_cause(self, change: Change) -> Change:
        """What is gone may still be written, which is the easiest loss for a reviewer to miss."""
        workspace, path = self.after.workspace, change.span.path
        if fault := self._void.get(path):
            reason = f"Claude Code now ignores all of {code(workspace.shown(path))}, for a fault on line"
            return change._replace(sentence=f"{change.sentence} {reason} {fault.position.line}.", cause=fault)
        if change.kind in ("guard", "hook") and (switch := self.after.project.session_for(path).hooks_switch):
            return change._replace(sentence=f"{change.sentence} `disableAllHooks` is on.", cause=switch.key_span)
        return change

    @cached_property
    def _void(self) -> dict[str, Span]:
        return {file.source.path: file.voided_by[0] for file in self.after.project.settings_files if file.voided_by}
