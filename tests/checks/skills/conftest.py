import pytest


@pytest.fixture(params=[("\n", ""), ("\r\n", "\ufeff")], ids=["lf", "crlf-bom"])
def expect(request, sandbox):
    """Holds the findings of this family on one file, and its exact text once they are fixed."""
    newline, bom = request.param
    rules = ("skill-*", "agent-*", "frontmatter-*")

    def check(path, before, findings, after=None):
        sandbox.write({path: bom + before.replace("\n", newline)})
        faults = [f for f in sandbox.lint(*rules, user=True) if f.rule != "skill-allows-any-command"]
        found = [f"{f.level} {f.rule} {f.span.text}".replace("\r", "") for f in faults]
        assert found == findings
        sandbox.fix(*rules, user=True)
        assert sandbox.read(path) == bom + (after or before).replace("\n", newline)

    return check
