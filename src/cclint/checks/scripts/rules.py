"""The rules about what a hook does when it runs.

Their checks are in the modules beside this one. Those need the whole model of scripts, so they are loaded only for a
project that has a command to read.
"""

from collections.abc import Iterable
from importlib import import_module

from cclint.checks.rule import ERROR, WARNING, Context, FixKind, Rule, project_rule
from cclint.finding import Finding, Level


def _rule(
    id: str,
    check: str,
    level: Level = ERROR,
    *,
    fix: FixKind | None = "unsafe",
    security: float | None = None,
    in_every_use: bool = False,
) -> Rule:
    """With `in_every_use`, a line is blamed only if it is wrong for each hook that reaches it."""

    def run(context: Context) -> Iterable[Finding]:
        project = context.project
        if not project.hooks and not any(file.root.get("statusLine") for file in project.settings_files):
            return ()
        from cclint.checks.scripts._runs import judge_all

        module, _, function = check.partition(".")
        return judge_all(getattr(import_module(f"{__package__}.{module}"), function), context, in_every_use)

    return project_rule(id, level, fix=fix, security=security)(run)


GUARD_EXIT_CODE = _rule("hook-guard-exit-code", "_guards.guard_exit_code")
BLOCK_SWALLOWED = _rule("hook-block-swallowed", "_guards.block_swallowed")
CANNOT_BLOCK = _rule("hook-cannot-block", "_guards.cannot_block", in_every_use=True)
STOP_LOOP = _rule("hook-stop-loop", "_guards.stop_loop")

REASON_LOST = _rule("hook-reason-lost", "_text.reason_lost", fix="safe")
OUTPUT_UNSEEN = _rule("hook-output-unseen", "_text.output_unseen", in_every_use=True)
OUTPUT_OVER_CAP = _rule("hook-output-over-cap", "_text.output_over_cap")

JSON_INVALID = _rule("hook-json-invalid", "_answers.json_invalid", in_every_use=True)
JSON_FIELD_IGNORED = _rule("hook-json-field-ignored", "_answers.json_field_ignored", in_every_use=True)
JSON_MIXED = _rule("hook-json-mixed", "_answers.json_mixed")
JSON_OVERRIDDEN = _rule("hook-json-overridden", "_answers.json_overridden")

INPUT_FIELD_ABSENT = _rule("hook-input-field-absent", "_inputs.input_field_absent", in_every_use=True)
VARIABLE_UNSET = _rule("hook-variable-unset", "_inputs.variable_unset", in_every_use=True)
ARGUMENT_MISSING = _rule("hook-argument-missing", "_inputs.argument_missing", in_every_use=True)
STDIN_CONSUMED = _rule("hook-stdin-consumed", "_inputs.stdin_consumed")
STREAM_BY_PATH = _rule("hook-stream-opened-by-path", "_inputs.stream_opened_by_path")
COMPARISON_NEVER_TRUE = _rule("hook-comparison-never-true", "_inputs.comparison_never_true")

RUNS_DOWNLOAD = _rule("hook-runs-download", "_injection.runs_download", WARNING, fix=None, security=8.1)
RUNS_INPUT = _rule("hook-runs-input", "_injection.runs_input", WARNING, fix=None, security=8.8)
