"""Steps that keep large outputs out of the context."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from cclint.checks.cost.growth import flooding_commands, flooding_hooks, flooding_skills
from cclint.claude.workspace import Scope
from cclint.cost.tokens import count_tokens
from cclint.cost.transcripts.find import checkouts
from cclint.cost.usage import Output, Stay
from cclint.engine.savings.draft import Change, Draft
from cclint.files import paths
from cclint.phrases import counted, quoted
from cclint.source import Span

_KIND = "large-file-reread"
# Files that a program writes, and that Claude has no need to read or edit.
_GENERATED = re.compile(
    r"[\w.-]*(?:[.-]lock\.(?:json|yaml|hcl)|\.lock|\.lockfile|\.min\.(?:js|css)|\.(?:js|css)\.map)"
    r"|go\.sum|npm-shrinkwrap\.json|Package\.resolved"
)
_LARGE_FILE = 2.5  # times the threshold for an output: about 400 lines of code
_A_HABIT = 3  # reads of a file that people write
_MOST_NAMED = 5  # files or commands, since each takes an instruction
_TOKENS_A_LINE = 13


def add_steps(draft: Draft) -> None:
    limit, usage = draft.thresholds.output_tokens, draft.usage
    _add_reads(draft, limit)
    for program, output in islice(flooding_commands(usage, limit), _MOST_NAMED):
        if not draft.is_instructed(opening := f"Keep the output of `{program}` under"):
            lines = max(limit // _TOKENS_A_LINE // 10 * 10, 10)
            change = draft.instruction(f"- {opening} {lines} lines: filter it, or send it to a file and search that.")
            title = f"Keep the output of `{program}` short"
            _add(draft, "command-floods-context", title, [output], change, _beyond(limit, output.stays))
    for skill, span, output in list(flooding_skills(usage, draft.session, limit)):
        if skill.scope is not Scope.PLUGIN:
            edit = f"Have the inline commands at {_place(draft, span)} print a summary (`--stat`, `| tail -n 100`)."
            stays = _beyond(limit + count_tokens(skill.frontmatter.body.text), output.stays)
            _add(
                draft, "command-floods-context", f"Have /{skill.name} print less", [output], draft.by_hand(edit), stays
            )
    for hook, output in list(flooding_hooks(usage, draft.session, limit)):
        if hook.scope is not Scope.PLUGIN:
            each = limit * min(output.count, len(usage.sessions)) // output.count
            edit = (
                f"Have the hook at {_place(draft, hook.handler.span)} print at most {counted(each, 'token')} a run. "
                "Write the rest to a file, and print its path."
            )
            title, stays = f"Have a {hook.event} hook print less", _beyond(each, output.stays)
            _add(draft, "hook-floods-context", title, [output], draft.by_hand(edit), stays)


def _add_reads(draft: Draft, limit: int) -> None:
    generated: dict[str, list[Output]] = {}  # by name, which one rule denies in every folder
    written: dict[str, list[Output]] = {}  # by path, the same in every worktree
    roots = sorted(checkouts(draft.target.workspace), key=len, reverse=True)
    for emitter, output in draft.usage.outputs.items():
        if emitter.name == "Read" and emitter.detail:
            path = paths.join(roots[-1], f"{emitter.folder or '.'}/{emitter.detail}")
            root = next((root for root in roots if paths.is_within(path, root)), None)
            if root and _GENERATED.fullmatch(emitter.detail):
                generated.setdefault(emitter.detail, []).append(output)
            elif root:
                written.setdefault(paths.relative(path, root), []).append(output)
    denied = [rule.string or "" for rule in draft.session.settings.items("permissions", "deny")]
    # The sandbox holds every program to a deny rule, the package manager too.
    is_sandboxed = (sandbox := draft.session.settings.value("sandbox", "enabled")) and sandbox.value
    for name, outputs in generated.items():
        line = f"- Never read `{name}`: a program writes it. Search it for the lines that you need."
        is_denied = any(rule.startswith("Read(") and rule.endswith(f"{name})") for rule in denied)
        if _is_reread(outputs, 2, limit) and not is_denied and not draft.is_instructed(line):
            change = (
                draft.instruction(line) if is_sandboxed else draft.setting({"permissions": {"deny": [f"Read({name})"]}})
            )
            _add(draft, _KIND, f"Stop Claude reading {name}", outputs, change, _beyond(0, _stays(outputs)))
    large = [path for path, outputs in written.items() if _is_reread(outputs, _A_HABIT, _LARGE_FILE * limit)]
    large = [path for path in large if not draft.is_instructed(f"{quoted(path, 300)} whole")]
    for path in sorted(large, key=lambda path: -sum(output.dollars for output in written[path]))[:_MOST_NAMED]:
        change = draft.instruction(f"- Do not read {quoted(path, 300)} whole: search it, and read only those lines.")
        _add(
            draft,
            _KIND,
            f"Have Claude read {path} in parts",
            written[path],
            change,
            _beyond(limit, _stays(written[path])),
        )


def _is_reread(outputs: Sequence[Output], times: int, tokens: float) -> bool:
    count = sum(output.count for output in outputs)
    return count >= times and sum(output.tokens for output in outputs) > count * tokens


def _add(draft: Draft, kind: str, title: str, outputs: Sequence[Output], change: Change, cut: list[Stay]) -> None:
    whole = Output()
    for output in outputs:
        whole.add(output)
    evidence = (
        f"It came into the context {counted(whole.count, 'time')}, with about {whole.tokens // whole.count:,} tokens "
        f"each. Later requests carried {whole.carried_tokens:,} tokens of it."
    )
    draft.add(kind, title, evidence, change, lambda _: draft.replay.remove(cut))


def _stays(outputs: Iterable[Output]) -> list[Stay]:
    return [stay for output in outputs for stay in output.stays]


def _beyond(kept: int, stays: Iterable[Stay]) -> list[Stay]:
    """Of each text, what is past its first `kept` tokens."""
    return [(tokens - kept, start, end, arrived) for tokens, start, end, arrived in stays if tokens > kept]


def _place(draft: Draft, span: Span) -> str:
    return f"`{draft.target.workspace.shown(span.path)}:{span.position.line}`"
