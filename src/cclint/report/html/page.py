"""Fills in the templates. Every value that they print is masked and escaped on its way out."""

from __future__ import annotations

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from importlib.resources import files
from typing import NamedTuple

import jinja2
from markupsafe import Markup, escape

from cclint import __version__
from cclint.cost.drift import Point
from cclint.cost.figures import Figures, Step
from cclint.cost.footprint import Footprint
from cclint.engine.access.summary import Summary
from cclint.engine.pages import page
from cclint.engine.run import Outcome
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import counted, money
from cclint.report import context, usage_text
from cclint.report.context_drift import day
from cclint.report.excerpt import excerpt
from cclint.report.html import charts, score
from cclint.report.html.explanations import explanation
from cclint.report.html.verdict import Verdict
from cclint.report.personal import left_out_notice
from cclint.report.plugins import by_plugin, in_short
from cclint.report.safe import safe
from cclint.report.usage import session_name

_CODE_SPAN = r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)"


class Contents(NamedTuple):
    """What the other commands show, for one project."""

    outcome: Outcome
    verdict: Verdict
    footprint: Footprint
    points: Sequence[Point]
    figures: Figures
    token_steps: Sequence[Step]  # in place of a plan, where `figures` has none
    access: Summary


def render_html(contents: Contents) -> str:
    outcome, tallies = contents.outcome, contents.verdict.score.tallies
    workspace = outcome.target.workspace
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(prose=_prose, dollars=_dollars, moment=_moment, fingerprint=_fingerprint, day=day)
    environment.filters.update(figure=context.figure, counted=counted, fix_kind=_fix_kind)
    environment.filters.update(in_short=in_short)
    # These two are masked where they are made. Masking them again would star out an id, or a setting's value.
    environment.filters.update(session=lambda id: escape(session_name(id)), snippet=escape)
    environment.globals.update(charts=charts, context=context, scoring=score, usage_text=usage_text)
    environment.globals.update(excerpt=excerpt, page=page, explanation=explanation)
    own = [charge.finding for tally in tallies for charge in tally.charges]
    return environment.get_template("page.html").render(
        **contents._asdict(),
        styles=_asset("page.css"),
        script=_asset("page.js"),
        version=__version__,
        workspace=workspace,
        name=paths.name(workspace.root),
        left_out=left_out_notice(workspace),
        budget=outcome.target.config.budget,
        score=contents.verdict.score,
        usage=contents.figures.usage,
        levels=Counter(finding.level for finding in own),
        fixes=Counter(map(_fix_kind, own)),  # before any of the page is made, since a fix that crashes is named on top
        by_file=Counter(workspace.shown(finding.span.path) for finding in own),
        anchors={tally.rule: f"{tally.level}-{tally.rule}" for tally in reversed(tallies)},
        by_plugin=by_plugin(outcome.findings, outcome),
        cclint="cclint --user" if workspace.includes_user else "cclint",
    )


def _fix_kind(finding: Finding) -> str:
    fix = finding.fix() if finding.fix else None
    return "none" if fix is None else "safe" if fix.safe else "unsafe"


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text("utf-8"))


def _fingerprint(asset: str) -> Markup:
    """How a content security policy names the one style sheet or script that it allows."""
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()}'")


def _printable(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.2f}"
    return safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """A message, with what it has in backticks as code."""
    parts = re.split(_CODE_SPAN, safe(text))  # text, backticks and code, by turns
    del parts[1::3]
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


def _dollars(amount: float | None) -> str:
    return "unpriced" if amount is None else money(amount)


def _moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}" if seconds else "No date"
