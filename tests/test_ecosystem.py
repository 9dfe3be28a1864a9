from scripts.ecosystem import CHECKOUT, changes, findings_of


def test_findings_that_came_and_went_are_listed_by_rule(sandbox):
    def found(files):
        return findings_of(CHECKOUT / "src", [sandbox.write(files).root], [])

    before = found({".mcp.json": "{,}", ".claude/settings.json": "{,}"})
    after = found({".mcp.json": "{}", ".cclint.toml": "budget = 1", "CLAUDE.md": "Use tabs.\n"})
    reworded = {place: ["In other words."] for place in after}
    name = sandbox.root.name
    assert [line.split(": ")[0] for line in changes(before, reworded)] == [
        "context-over-budget",
        f"  + error {name}/.cclint.toml:1",
        "",
        "json-invalid",
        f"  - error {name}/.mcp.json:1",
        "",
    ]


def test_a_run_that_fails_is_listed(sandbox):
    (place,) = findings_of(CHECKOUT / "src", [sandbox.write({".cclint.toml": "="}).root], [])
    assert place.rule == "(cclint failed)"
