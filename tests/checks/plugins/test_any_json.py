"""Whatever a file of servers, a manifest or a catalogue holds, no rule crashes and each fix leaves valid JSON."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cclint.files.changes import edited
from cclint.finding import Edit

KEYS = st.sampled_from([
    "mcpServers", "lspServers", "servers", "command", "args", "env", "url", "type", "cwd", "name", "source", "path",
    "repo", "plugins", "owner", "hooks", "Stop", "commands", "agents", "skills", "userConfig", "dependencies",
    "extensionToLanguage", "extraKnownMarketplaces", "enabledPlugins",
])  # fmt: skip
LEAVES = st.sampled_from([None, True, 1, "", " ", "http", "a b", "./", "./*", "$AB", "a/b", "directory", "é\n'"])
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4))


@given(VALUES, st.sampled_from([None, 2]))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_value(sandbox, value, indent):
    documents = {
        ".mcp.json": {"mcpServers": {"a": value}},
        ".claude/settings.json": {"extraKnownMarketplaces": {"a": value}},
        ".claude-plugin/marketplace.json": {"plugins": [value, {"name": "a", "source": value}]},
        **dict.fromkeys(
            ("qa/.claude-plugin/plugin.json", "qa/.mcp.json", "qa/.lsp.json", "qa/hooks/hooks.json"), value
        ),
    }
    sandbox.write({path: json.dumps(document, indent=indent) for path, document in documents.items()})
    findings = sandbox.lint("mcp-*", "plugin-*", "marketplace-*")
    assert findings  # the catalogue has no name
    for fix in filter(None, (finding.fix() for finding in findings if finding.fix)):
        if edits := [change for change in fix.changes if isinstance(change, Edit)]:
            json.loads(edited(edits[0].span.source, edits))
