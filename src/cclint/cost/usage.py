"""Where tokens and money went. `cost/transcripts/` fills this in. It holds names and figures."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from operator import add
from typing import Literal, NamedTuple, TypeVar

from cclint.claude.facts.models import context_window
from cclint.cost.prices import Prices, Rates, Tokens, listed_name

Key = TypeVar("Key", bound=Hashable)
Kind = Literal["skill", "agent", "server"]  # commands count as skills
Origin = Literal["conversation", "subagent", "compaction", "other"]
# A text's time in the context: its tokens, the first row of the trail that carried it and the row after the last, and
# 1 if it was new in the first.
Stay = tuple[int, int, int, int]
OPENING = -1  # in place of the pause before the first request of a context window


class Line(NamedTuple):
    """What a set of requests has in common: one line of the bill."""

    day: date
    model: str  # as recorded
    origin: Origin
    agent: str  # the subagent's type, where it is recorded
    plugin: str  # whose skill or agent was at work
    searching: bool  # the response only asked to read or search files
    is_after_split: bool  # of the period
    rates: Rates | None  # None for a model without a price


class Spend(NamedTuple):
    requests: int
    tokens: Tokens
    dollars_by_kind: Mapping[str, float]  # by the fields of Tokens, and `web_search`
    unpriced_requests: int

    @property
    def dollars(self) -> float:
        return sum(self.dollars_by_kind.values())

    @property
    def is_priced(self) -> bool:
        """At least in part."""
        return self.unpriced_requests < self.requests or not self.unpriced_requests

    @property
    def cost(self) -> float | None:
        """To show: None is unpriced."""
        return self.dollars if self.is_priced else None

    def plus(self, other: Spend) -> Spend:
        tokens = Tokens(*map(add, self.tokens, other.tokens))
        dollars = {kind: amount + other.dollars_by_kind[kind] for kind, amount in self.dollars_by_kind.items()}
        return Spend(self.requests + other.requests, tokens, dollars, self.unpriced_requests + other.unpriced_requests)


class Trail:
    """A row of numbers for each request of a conversation, in order, for `cost.replay` to price again.

    A row has the tokens read from the cache, those sent again although the request before had them, the new ones and
    the output; the price of a million tokens not read from the cache, and the share of them written for five minutes;
    and the seconds since the request before, where the cache may have expired in them.
    """

    _COLUMNS = 7

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._numbers = array("d")

    def add(self, line: Line, row: tuple[float, ...]) -> None:
        self.lines.append(line)
        self._numbers.extend(row)

    def columns(self) -> list[array[float]]:
        """Copies."""
        return [self._numbers[column :: self._COLUMNS] for column in range(self._COLUMNS)]


class SessionUsage:
    """The sizes, in tokens, are those of the main conversation's requests. The dollars include subagents."""

    def __init__(self, is_cut: bool = False) -> None:
        self.is_cut = is_cut  # some of its requests lie outside the period
        self.started = 0.0
        self.ended = 0.0
        self.requests = 0
        self.unpriced_requests = 0
        self.model = ""  # of the largest request
        self.first_request = 0  # 0 where the period does not hold the session's start, as for a fork
        self.peak = 0
        self.compactions = 0
        self.dollars = 0.0
        self.dollars_past_handoff = 0.0  # what the tokens beyond the hand-off point cost

    @property
    def cost(self) -> float | None:
        """To show: None is unpriced."""
        return None if self.requests and self.requests == self.unpriced_requests else self.dollars

    @property
    def window_share(self) -> float:
        """A transcript does not say whether a long window was asked for, but a request that needed one does."""
        window = max(context_window(self.model), context_window(listed_name(self.model)))
        return self.peak / (window if self.peak <= window else context_window(f"{self.model}[1m]"))


class Emitter(NamedTuple):
    """Something that puts text into the context."""

    kind: Literal["tool", "hook", "skill"]
    name: str  # the tool, the hook's event or the skill
    detail: str = ""  # the program that was run, the name of the file that was read, or the hook's command or prompt
    folder: str = ""  # of the file that was read


class Output:
    """All that one emitter put into the context, and its share of every request that then carried it."""

    def __init__(self) -> None:
        self.count = 0
        self.tokens = 0
        self.largest = 0
        self.carried_tokens = 0
        self.dollars = 0.0
        self.packed_stays = array("I")

    @property
    def stays(self) -> Iterator[Stay]:
        """In the trail of its own project."""
        numbers = iter(self.packed_stays)
        return zip(numbers, numbers, numbers, numbers, strict=True)

    def add(self, other: Output) -> None:
        self.count += other.count
        self.tokens += other.tokens
        self.largest = max(self.largest, other.largest)
        self.carried_tokens += other.carried_tokens
        self.dollars += other.dollars


class Offer:
    """Where something was listed to the model."""

    def __init__(self) -> None:
        self.sessions: set[str] = set()
        self.dollars_per_token = 0.0  # over all the requests that carried the listing
        self.stays: list[tuple[int, int, bool]] = []  # each a Stay without its tokens


class Usage:
    def __init__(self, prices: Prices, handoff_tokens: int) -> None:
        self.prices = prices
        self.handoff_tokens = handoff_tokens
        self.lines: dict[Line, list[int]] = {}  # requests, web searches, and then the fields of Tokens
        self.sessions: dict[str, SessionUsage] = {}  # by id
        self.own_totals: dict[str, float] = {}  # by session: the dollars that Claude Code itself has counted
        self.outputs: dict[Emitter, Output] = {}
        self.offers: dict[tuple[Kind, frozenset[str]], Offer] = {}  # by listing
        self.server_tokens: dict[str, dict[str, int]] = {}  # by server, and then by listing: tools or instructions
        self.used: set[tuple[Kind, str]] = set()
        self.touched: dict[str, float] = {}  # a Markdown file's path, to when a tool last read or wrote it
        self.dollars_per_token = 0.0  # what one more token in every main conversation would have cost
        self.skipped: Counter[Literal["torn", "unknown", "unreadable"]] = Counter()  # lines, lines and files
        self.trail = Trail()

    def together_with(self, others: Sequence[Usage]) -> Usage:
        """The figures of several projects as one. Each keeps its own trail."""
        if not others:
            return self
        whole = Usage(self.prices, self.handoff_tokens)
        for part in (self, *others):
            for line, counts in part.lines.items():
                whole.lines[line] = list(map(add, counts, whole.lines.get(line, [0] * len(counts))))
            for id, session in part.sessions.items():  # one may be resumed in another project
                whole.sessions[f"{id} {len(whole.sessions)}" if id in whole.sessions else id] = session
            for emitter, output in part.outputs.items():
                whole.outputs.setdefault(emitter, Output()).add(output)
            for listing, offer in part.offers.items():
                known = whole.offers.setdefault(listing, Offer())
                known.sessions |= offer.sessions
                known.dollars_per_token += offer.dollars_per_token
            whole.touched |= {path: max(time, whole.touched.get(path, 0)) for path, time in part.touched.items()}
            whole.own_totals |= {id: total for id, total in part.own_totals.items() if id not in whole.own_totals}
            whole.server_tokens |= part.server_tokens
            whole.used |= part.used
            whole.dollars_per_token += part.dollars_per_token
            whole.skipped += part.skipped
        return whole

    def spend(self, wanted: Callable[[Line], object] = lambda line: True) -> Spend:
        return self._sum([line for line in self.lines if wanted(line)])

    def by(self, key: Callable[[Line], Key]) -> dict[Key, Spend]:
        """The dearest first."""
        groups: dict[Key, list[Line]] = {}
        for line in self.lines:
            groups.setdefault(key(line), []).append(line)
        sums = [(name, self._sum(lines)) for name, lines in groups.items()]
        return dict(sorted(sums, key=lambda pair: -pair[1].dollars))

    @property
    def total(self) -> Spend:
        return self.spend()

    @property
    def by_model(self) -> dict[str, Spend]:
        return self.by(lambda line: line.model)

    @property
    def by_day(self) -> dict[date, Spend]:
        """In order, by local time."""
        return dict(sorted(self.by(lambda line: line.day).items()))

    @property
    def by_week(self) -> dict[date, Spend]:
        """In order, by their Monday."""
        return dict(sorted(self.by(lambda line: line.day - timedelta(line.day.weekday())).items()))

    @property
    def by_agent(self) -> dict[str, Spend]:
        groups = self.by(lambda line: line.agent if line.origin == "subagent" else None)
        return {agent: spend for agent, spend in groups.items() if agent is not None}

    @property
    def model_mix(self) -> dict[str, float]:
        """Each model's share of all tokens."""
        tokens = {model: sum(spend.tokens) for model, spend in self.by_model.items()}
        return {model: count / (sum(tokens.values()) or 1) for model, count in tokens.items()}

    @property
    def unpriced_models(self) -> list[str]:
        return sorted({line.model for line in self.lines if line.rates is None})

    @property
    def unitemised_dollars(self) -> float:
        """What Claude Code counted for requests that leave no record. A lower bound.

        Its total is at list prices, and a fork inherits it, so only sessions that are here from start to end can tell.
        """
        whole = {
            id: session
            for id, session in self.sessions.items()
            if session.first_request and not (session.is_cut or session.unpriced_requests)
        }
        gaps = (max(self.own_totals.get(id, 0) - session.dollars, 0) for id, session in whole.items())
        return 0 if self.prices != Prices() else round(sum(gaps), 6)

    @property
    def window_shares(self) -> tuple[float, float]:
        """How full the window ran at its fullest: in the median session, and in the fullest."""
        shares = sorted(session.window_share for session in self.sessions.values() if session.peak) or [0.0]
        return shares[len(shares) // 2], shares[-1]

    @property
    def long_sessions(self) -> list[SessionUsage]:
        return [session for session in self.sessions.values() if session.peak > self.handoff_tokens]

    def first_requests(self, most: int = 10) -> list[int]:
        """The measured tokens at the start of the latest sessions, their first prompt included, newest first."""
        newest = sorted(self.sessions.values(), key=lambda session: -session.started)
        return [session.first_request for session in newest if session.first_request][:most]

    def costliest_outputs(self) -> list[tuple[Emitter, Output]]:
        """For rules, which match them with hooks. To print them, use `named_outputs`."""
        return _costliest(self.outputs)

    def named_outputs(self, hook_commands: Container[str]) -> list[tuple[Emitter, Output]]:
        """The costliest first, with a hook's command only where it is one of these.

        A transcript has the text of `/goal`, and of a prompt or agent hook, in the place of a command.
        """
        outputs: dict[Emitter, Output] = {}
        for emitter, output in self.outputs.items():
            may_be_prompt = emitter.kind == "hook" and emitter.detail not in hook_commands
            named = Emitter(emitter.kind, emitter.name, "" if may_be_prompt else emitter.detail)
            outputs.setdefault(named, Output()).add(output)
        return _costliest(outputs)

    def saving_on(self, model: str, wanted: Callable[[Line], object]) -> float:
        """The dollars that these requests would have cost less on another model."""
        spend = self.spend(lambda line: line.rates and wanted(line))
        rates = self.prices.rates(model, spend.tokens.context // (spend.requests or 1))
        return max(spend.dollars - spend.dollars_by_kind["web_search"] - rates.dollars(spend.tokens), 0) if rates else 0

    def _sum(self, lines: Iterable[Line]) -> Spend:
        counts, dollars, unpriced = [0] * (2 + len(Tokens._fields)), dict.fromkeys(Tokens._fields, 0.0), 0
        for line in lines:
            row = self.lines[line]
            counts = [total + count for total, count in zip(counts, row, strict=True)]
            unpriced += 0 if line.rates else row[0]
            for kind, rate, tokens in zip(Tokens._fields, line.rates or (), row[2:], strict=False):
                dollars[kind] += rate * tokens / 1e6
        dollars["web_search"] = counts[1] * self.prices.web_search
        return Spend(counts[0], Tokens(*counts[2:]), dollars, unpriced)


def _costliest(outputs: Mapping[Emitter, Output]) -> list[tuple[Emitter, Output]]:
    counted = [pair for pair in outputs.items() if pair[1].count]
    return sorted(counted, key=lambda pair: (-pair[1].dollars, -pair[1].carried_tokens, pair[0]))
