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
    ("source", "fixed"),
    [
        ("qa", "./qa"),
        ("./plugins/qa", "./plugins/qa"),
        ("./qa/.claude-plugin/plugin.json", "./qa/.claude-plugin/plugin.json"),
        ({"source": "local", "path": "./qa"}, "./qa"),
        ("plugins/gone", "plugins/gone"),  # and not a stranger's repository of that name
        ("https://github.com/example/qa.git", GITHUB),
        ({"type": "github", "repo": "example/qa"}, GITHUB),
        ({"source": "git", "url": REMOTE, "ref": "v1"}, {"source": "url", "url": REMOTE, "ref": "v1"}),
        ({**GITHUB, "sha": "abc"}, {**GITHUB, "sha": "abc"}),
        ("../qa", "../qa"),
    ],
)
def test_source_is_reported_and_fixed(sandbox, source, fixed):
    assert [(f.rule, f.level) for f in with_entry(sandbox, {"source": source}).lint(*RULES)] == [
        ("marketplace-entry-invalid", "error")
    ]
    sandbox.fix(*RULES)
    assert json.loads(sandbox.read(CATALOGUE))["plugins"][0]["source"] == fixed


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
    ("declared", "fixed"),
    [
        (GITHUB, GITHUB),
        ({"source": "github:example/qa"}, GITHUB),
        ({"source": {"type": "directory", "path": "."}}, LOCAL["source"]),
    ],
)
def test_declaration_is_fixed(sandbox, declared, fixed):
    sandbox.write({SETTINGS: json.dumps({"extraKnownMarketplaces": {"team": declared}})}).fix(*RULES)
    assert json.loads(sandbox.read(SETTINGS))["extraKnownMarketplaces"]["team"] == {"source": fixed}


@pytest.mark.parametrize(
    ("declared_as", "key", "fixed"),
    [
        ("team", "qa", "qa@team"),
        ("ours", "qa@ours", "qa@team"),
        ("team", "team@qa", "qa@team"),
        ("ours", "qa@team", None),
        ("team", "x@other", None),
    ],
)
def test_enabled_plugin_is_named_as_its_marketplace_does(sandbox, declared_as, key, fixed):
    settings = {"extraKnownMarketplaces": {declared_as: LOCAL}, "enabledPlugins": {key: True}}
    with_entry(sandbox, {}).write({SETTINGS: json.dumps(settings)})
    assert sandbox.found(*RULES) == [("error", f'"{key}"')] * bool(fixed)
    sandbox.fix(*RULES)
    assert json.loads(sandbox.read(SETTINGS))["enabledPlugins"] == {fixed or key: True}


@pytest.mark.parametrize(
    ("declared", "switches"),
    [(LOCAL, {"QA@team": True}), ({"source": GITHUB}, {"qa": True}), (LOCAL, {"qa": True, "qa@team": False})],
)
def test_no_plugin_is_enabled_by_a_guess(sandbox, declared, switches):
    settings = {"extraKnownMarketplaces": {"team": declared}, "enabledPlugins": switches}
    assert len(with_entry(sandbox, {}).write({SETTINGS: json.dumps(settings)}).lint(*RULES)) == 1
    assert sandbox.fix(*RULES) == []
