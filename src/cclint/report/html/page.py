"""Fills in the templates. Every value that they print is masked and escaped on its way out."""

from __future__ import annotations

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

import jinja2
from markupsafe import Markup

from cclint import __version__
from cclint.cost.drift import Point
from cclint.cost.footprint import Footprint
from cclint.cost.usage import Usage
from cclint.engine.figures import figures_of
from cclint.engine.pages import page
from cclint.engine.run import Outcome
from cclint.files import paths
from cclint.phrases import counted, money
from cclint.report import context
from cclint.report.context_drift import day
from cclint.report.excerpt import excerpt
from cclint.report.html import charts, score
from cclint.report.personal import left_out_notice
from cclint.report.safe import safe
from cclint.report.usage_text import emitter_name


def render_html(outcome: Outcome, footprint: Footprint, points: Sequence[Point], usage: Usage) -> str:
    workspace = outcome.target.workspace
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(prose=_prose, figure=context.figure, dollars=_dollars, counted=counted, day=day)
    environment.globals.update(
        charts=charts, context=context, scoring=score, excerpt=excerpt, page=page, emitter_name=emitter_name
    )
    styles = (files(__package__) / "templates/page.css").read_text("utf-8")
    return environment.get_template("page.html").render(
        styles=Markup(styles),
        styles_hash=Markup(base64.b64encode(hashlib.sha256(styles.encode()).digest()).decode()),
        version=__version__,
        workspace=workspace,
        name=paths.name(workspace.root),
        left_out=left_out_notice(workspace),
        budget=outcome.target.config.budget,
        crashes=outcome.crashes,
        levels=Counter(finding.level for finding in outcome.findings),
        score=score.score(outcome.findings),
        footprint=footprint,
        points=points,
        usage=usage,
        outputs=figures_of(outcome.target, {workspace.main_checkout: usage}).outputs,
    )


def _printable(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.2f}"
    return safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """A message, with what it has in backticks as code."""
    parts = re.split("`([^`]+)`", safe(text))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


def _dollars(amount: float | None) -> str:
    return "unpriced" if amount is None else money(amount)
