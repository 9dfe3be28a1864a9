"""What loads at start and on demand, for a terminal or as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from click import style

from cclint.cost.footprint import Footprint
from cclint.cost.startup import Item, Kind
from cclint.phrases import counted, listed, money
from cclint.report.excerpt import columns
from cclint.report.safe import safe

AT_START = {
    Kind.MEMORY: "Memory",
    Kind.RULE: "Rules",
    Kind.SKILL: "Skill and command listing",
    Kind.AGENT: "Agent listing",
    Kind.STYLE: "Output style",
    Kind.PERMISSIONS: "Deny rules, which auto mode quotes",
    Kind.HOOK: "Start-up hooks",
    Kind.SERVER: "MCP servers",
}
ON_DEMAND = {
    Kind.MEMORY: "Memory, when it or its folder is read",
    Kind.RULE: "Rules, when a file that they cover is read",
    Kind.SKILL: "Skills and commands, when used",
    Kind.AGENT: "Agents, each in its own context",
    Kind.HOOK: "Hooks, with each prompt",
}
_NAME_WIDTH = 48


class Budget(NamedTuple):
    allowed: int
    tokens: int

    @property
    def exceeded(self) -> bool:
        return self.tokens > self.allowed

    def __str__(self) -> str:
        verdict = "over" if self.exceeded else "under"
        return f"{self.tokens:,} tokens, {abs(self.tokens - self.allowed):,} {verdict} the budget of {self.allowed:,}"


class Group(NamedTuple):
    kind: Kind
    title: str
    items: list[Item]  # the largest first

    @property
    def tokens(self) -> int:
        return sum(item.tokens for item in self.items)

    @property
    def measured(self) -> bool:
        return all(item.measured for item in self.items)


def groups(items: Sequence[Item], titles: dict[Kind, str]) -> list[Group]:
    ordered = sorted(items, key=lambda item: -item.tokens)
    found = (Group(kind, title, [item for item in ordered if item.kind is kind]) for kind, title in titles.items())
    return [group for group in found if group.items]


def figure(tokens: int, measured: bool = True) -> str:
    """`?` stands for what only running something would tell."""
    return f"{tokens:,}" if measured else f"{tokens:,}+?" if tokens else "?"


def blind_spots(footprint: Footprint) -> str:
    unmeasured = {item.kind for item in footprint.startup.items if not item.measured}
    spots = {Kind.HOOK: "what hooks print from commands", Kind.SERVER: "the tools and instructions of MCP servers"}
    always = ["git's status", "your account's connectors", "managed settings"]
    return listed([*(text for kind, text in spots.items() if kind in unmeasured), *always], "or")


def context_json(footprint: Footprint) -> dict[str, object]:
    loaded = footprint.startup

    def rows(items: Sequence[Item], key: str = "name") -> list[dict[str, object]]:
        return [{key: safe(item.name), "tokens": item.tokens, "measured": item.measured} for item in items]

    return {
        "total_tokens": loaded.total_tokens,
        "files": rows(loaded.files, "path"),
        "skills": rows(loaded.of(Kind.SKILL)),
        "agents": rows(loaded.of(Kind.AGENT)),
        "output_styles": rows(loaded.of(Kind.STYLE)),
        "permissions": rows(loaded.of(Kind.PERMISSIONS)),
        "hooks": rows(loaded.of(Kind.HOOK)),
        "mcp_servers": rows(loaded.of(Kind.SERVER)),
        "on_demand": [{"kind": item.kind, **rows([item])[0]} for item in footprint.on_demand],
        "claude_code_tokens": footprint.own_tokens,
        "first_request_tokens": footprint.first_request,
        "model": safe(footprint.model),
        "window_tokens": footprint.window,
        "usd_per_1000_requests": footprint.dollars_per_thousand(loaded.total_tokens),
    }


def context_text(footprint: Footprint) -> str:
    total = footprint.startup.total_tokens
    scale = max(total, footprint.own_tokens)
    lines = [
        style("At start, and again on every request", bold=True, underline=True),
        _row("", "Claude Code itself", footprint.own_tokens, scale, "white", bold=True),
        *_tree("Your configuration", groups(footprint.startup.items, AT_START), scale, "cyan", most=8),
    ]
    if later := groups(footprint.on_demand, ON_DEMAND):
        scale = max(scale, sum(group.tokens for group in later))
        lines += "", style("On demand", bold=True, underline=True), *_tree("If all were used", later, scale, "blue", 3)
    facts = (f"{style(f'{label:<12}', bold=True)}{text}" for label, text in _facts(footprint))
    return "\n".join([*lines, "", *facts])


def bar(value: float, scale: float, width: int = 20) -> str:
    whole, eighths = divmod(max(round(8 * width * value / (scale or 1)), value > 0), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def padded(name: str, width: int) -> str:
    """A long name loses its middle, since a path says most at its ends."""
    name, kept = safe(name), width
    shown = name
    while columns(shown) > width and kept > 3:
        kept -= 1
        shown = f"{name[: kept // 3]}…{name[kept // 3 - kept :]}"
    return shown + " " * (width - columns(shown))


def _facts(footprint: Footprint) -> Iterator[tuple[str, str]]:
    tokens, model = footprint.request_tokens, safe(footprint.model)
    share = f"{tokens / footprint.window:.1%} of the {footprint.window:,}-token window of {model}"
    yield "Estimate", f"{tokens:,} tokens before your first word: {share}"
    if first_request := footprint.first_request:
        yield "Measured", f"{first_request:,} tokens in the first request of the latest session, its prompt included"
    yours, whole = map(footprint.dollars_per_thousand, (footprint.startup.total_tokens, tokens))
    if yours is None or whole is None:
        yield "Cost", f"{model} is unpriced. Add it to `prices` in the settings."
    else:
        yield "Cost", f"{money(yours)} per 1,000 requests ({money(whole)} with Claude Code), at the cache's list price"
    yield "Not counted", f"Files cannot show {blind_spots(footprint)}"


def _tree(title: str, branches: Sequence[Group], scale: int, colour: str, most: int) -> Iterator[str]:
    def below(items: Sequence[Item], importer: str, indent: str) -> Iterator[str]:
        names = {item.name for item in items}
        level = [item for item in items if (item.importer if item.importer in names else "") == importer]
        shown, rest = (level, []) if len(level) <= most + 1 else (level[:most], level[most:])
        for item in shown:
            twig, trunk = _twig(item is shown[-1] and not rest)
            row = _row(indent + twig, item.name, item.tokens, scale, colour, measured=item.measured)
            yield f"{row} {style(item.note, dim=True)}" if item.note else row
            if item.kind in (Kind.MEMORY, Kind.RULE):
                yield from below(items, item.name, indent + trunk)
        if rest:
            folded = _with_imports(rest, items)
            name = counted(len(folded), "other")
            yield _row(indent + _twig(True)[0], name, sum(item.tokens for item in folded), scale, colour)

    yield _row("", title, sum(group.tokens for group in branches), scale, colour, bold=True)
    for group in branches:
        twig, trunk = _twig(group is branches[-1])
        yield _row(twig, group.title, group.tokens, scale, colour, measured=group.measured, bold=True)
        yield from below(group.items, "", trunk)


def _with_imports(importers: list[Item], items: Sequence[Item]) -> list[Item]:
    names = {item.name for item in importers}
    return importers and importers + _with_imports([item for item in items if item.importer in names], items)


def _twig(last: bool) -> tuple[str, str]:
    """What goes before a row, and before the rows below it."""
    return ("└─ ", "   ") if last else ("├─ ", "│  ")


def _row(
    indent: str, name: str, tokens: int, scale: int, colour: str, *, measured: bool = True, bold: bool = False
) -> str:
    text = style(f"{padded(name, _NAME_WIDTH - len(indent))} {figure(tokens, measured):>9}", bold=bold)
    return style(indent, dim=True) + text + (style(f" {bar(tokens, scale)}", fg=colour) if tokens else "")
