import re
import sys
from types import SimpleNamespace

import pytest

from cclint.checks.rule import PROVEN, WARNING, Modules, project_rule
from cclint.engine import registry
from cclint.finding import Edit, Finding, Fix


@pytest.fixture
def add_rule(monkeypatch):
    """Adds a rule that reports a pattern. `rewrite` takes its span to a text or to changes."""

    def add(id, pattern, rewrite=None, level=WARNING, safe=True):
        def fix(span):
            changes = rewrite(span)
            return Fix(f"Fix {id}", [Edit(span, changes)] if isinstance(changes, str) else changes, safe)

        def check(context):
            for source in context.project.sources_and_scripts:
                for span in (source.span(*match.span()) for match in re.finditer(pattern, source.text)):
                    yield Finding(PROVEN, span, id, "", rewrite and (lambda span=span: fix(span)))

        rule, modules = project_rule(id, level)(check), [*registry.rule_modules(), Modules([id])]
        monkeypatch.setitem(registry.all_rules(), id, rule)
        monkeypatch.setitem(sys.modules, id, SimpleNamespace(rule=rule))
        monkeypatch.setattr(registry, "rule_modules", lambda: modules)

    return add
