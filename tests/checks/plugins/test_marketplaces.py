import json

import pytest

CATALOGUE, SETTINGS = ".claude-plugin/marketplace.json", ".claude/settings.json"
RULES = ("marketplace-*", "plugin-*")
GITHUB = {"source": "github", "repo": "example/qa"}
REMOTE = "https://git.example.com/qa.git"
LOCAL = {"source": {"source": "directory", "path": "."}}


def with_entry(sandbox, fields, **top):
    catalogue = {"name": "team", "owner": {"name": "Dana"}, "plugins": [{"name": "qa", "source": "./qa", **fields}]}
    return sandbox.write({CATALOGUE: json.dumps(catalogue | top), "qa/.claude-plugin/plugin.json": '{"name": "qa"}'})


@pytest.mark.parametrize(
    "source",
    [
        "qa",
        "./plugins/qa",
        "./qa/.claude-plugin/plugin.json",
        {"source": "local", "path": "./qa"},
        "plugins/gone",
        "https://github.com/example/qa.git",
        {"type": "github", "repo": "example/qa"},
        {"source": "git", "url": REMOTE, "ref": "v1"},
        {**GITHUB, "sha": "abc"},
        "../qa",
    ],
)
def test_source_is_reported(sandbox, source):
    assert [(f.rule, f.level) for f in with_entry(sandbox, {"source": source}).lint(*RULES)] == [
        ("marketplace-entry-invalid", "error")
    ]


@pytest.mark.parametrize(
    ("fields", "top", "found"),
    [
        ({"tags": "a"}, {}, [("error", '"a"')]),
        ({"hooks": "./qa.json"}, {}, [("error", '"./qa.json"')]),
        ({}, {"name": "our team"}, [("error", '"our team"')]),
        ({}, {"name": "agent-skills"}, [("warning", '"agent-skills"')]),
        ({}, {"plugins": [{"name": "qa", "source": "./qa"}, {"name": "qa", "source": GITHUB}]}, [("error", '"qa"')]),
        ({"strict": False, "later": 1}, {}, []),
        ({"source": {"source": "newer-kind"}}, {}, []),
        ({"source": "."}, {}, []),
    ],
)
def test_fields(sandbox, fields, top, found):
    assert with_entry(sandbox, fields, **top).found("marketplace-*") == found


@pytest.mark.parametrize(
    "declared",
    [
        GITHUB,
        {"source": "github:example/qa"},
        {"source": {"type": "directory", "path": "."}},
    ],
)
def test_declaration_is_reported(sandbox, declared):
    sandbox.write({SETTINGS: json.dumps({"extraKnownMarketplaces": {"team": declared}})})
    assert [(f.rule, f.level) for f in sandbox.lint(*RULES)] == [("marketplace-source-invalid", "error")]


@pytest.mark.parametrize(
    ("declared_as", "key", "meant"),
    [
        ("team", "qa", "qa@team"),
        ("ours", "qa@ours", "qa@team"),
        ("team", "team@qa", "qa@team"),
        ("ours", "qa@team", None),
        ("team", "x@claude-plugins-official", None),
    ],
)
def test_enabled_plugin_is_named_as_its_marketplace_does(sandbox, declared_as, key, meant):
    settings = {"extraKnownMarketplaces": {declared_as: LOCAL}, "enabledPlugins": {key: True}}
    with_entry(sandbox, {}).write({SETTINGS: json.dumps(settings)})
    assert sandbox.found(*RULES) == [("error", f'"{key}"')] * bool(meant)
    assert [f.help for f in sandbox.lint(*RULES)] == [f"Write `{meant}`."] * bool(meant)


@pytest.mark.parametrize(
    ("declared", "switches"),
    [(LOCAL, {"QA@team": True}), ({"source": GITHUB}, {"qa": True}), (LOCAL, {"qa": True, "qa@team": False})],
)
def test_key_that_enables_no_plugin(sandbox, declared, switches):
    settings = {"extraKnownMarketplaces": {"team": declared}, "enabledPlugins": switches}
    assert len(with_entry(sandbox, {}).write({SETTINGS: json.dumps(settings)}).lint(*RULES)) == 1
