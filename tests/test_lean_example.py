"""examples/lean is the setup to copy. The cases `lean-*` prove that its parts work."""

import json
import shutil

from cclint.cost.startup import startup
from conformance.cases import REPOSITORY


def test_it_lints_clean_and_stays_small(sandbox):
    shutil.copytree(REPOSITORY / "examples/lean", sandbox.root, dirs_exist_ok=True)
    assert [(finding.rule, finding.message) for finding in sandbox.lint(user=True)] == []
    session = sandbox.target().session
    assert (len(session.skills), len(session.agents), len(session.hooks)) == (2, 1, 3)
    assert startup(session).total_tokens < 700


def test_a_commit_that_opens_everything_is_named_and_fails_its_expectations(sandbox):
    shutil.copytree(REPOSITORY / "examples/lean", sandbox.root, dirs_exist_ok=True)
    settings = json.loads(sandbox.commit({}).read(".claude/settings.json"))
    settings["permissions"] = {"allow": [*settings["permissions"]["allow"], "Bash(curl:*)", "Bash(kubectl:*)"]}
    settings["sandbox"] = {"enabled": False}
    del settings["hooks"]["Stop"]
    server = {"type": "http", "url": "http://mcp.example.com", "headers": {"Authorization": "Bearer ${TOKEN}"}}
    sandbox.commit(
        {".claude/settings.json": json.dumps(settings), ".mcp.json": json.dumps({"mcpServers": {"ops": server}})}
    )
    assert sandbox.found("expectation-unmet", "policy-*") == [
        ("error", '"Read(.env)"'),
        ("error", '"Read(shop/.env)"'),
        ("error", '"Bash(cat .env)"'),
        ("error", '"Bash(git push origin main)"'),
        ("error", '"Bash(curl https://example.com)"'),
        ("error", '"Bash(kubectl delete namespace shop)"'),
        ("error", '"ops"'),
        ("error", "http://"),
    ]
    assert sandbox.cli("--since", "HEAD~").exit_code == 1
    access = json.loads(sandbox.cli("access", "--since", "HEAD~", "--format", "json").stdout)
    assert [change["text"] for change in access["widened"]] == [
        "`Read(.env)` is no longer denied.",
        "`Bash(git push *)` is no longer denied.",
        "`Bash(curl *)` no longer has to ask first.",
        "`Bash(kubectl *)` no longer has to ask first.",
        "`Bash(curl:*)` is now allowed without asking.",
        "`Bash(kubectl:*)` is now allowed without asking.",
        'The Stop hook `python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/run_tests.py"`, a guard, no longer runs.',
        "The sandbox is now off even for those who turn it on in their own settings.",
        "The server `ops` now reaches `http://mcp.example.com`.",
        "The server `ops` now sends a credential to `mcp.example.com` over plain http.",
    ]
    assert access["narrowed"] == access["changed"] == []
