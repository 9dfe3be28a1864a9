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
    ("source", "mended"),
    [
        ("qa", "./qa"),
        ("./plugins/qa", "./qa"),
        ("./qa/.claude-plugin/plugin.json", "./qa"),
        ({"source": "local", "path": "./qa"}, "./qa"),
        ("example/qa", GITHUB),
        ("https://github.com/example/qa.git", GITHUB),
        ({"type": "github", "repo": "example/qa"}, GITHUB),
        ({"source": "git", "url": REMOTE, "ref": "v1"}, {"source": "url", "url": REMOTE, "ref": "v1"}),
        ({**GITHUB, "sha": "abc"}, {**GITHUB, "sha": "abc"}),
        ("../qa", "../qa"),
    ],
)
def test_source_is_reported_and_mended(sandbox, source, mended):
    assert [(f.rule, f.level) for f in with_entry(sandbox, {"source": source}).lint(*RULES)] == [
        ("marketplace-entry-invalid", "error")
    ]
    sandbox.fix(*RULES)
    assert json.loads(sandbox.read(CATALOGUE))["plugins"][0]["source"] == mended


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
    ("declared", "mended"),
    [
        (GITHUB, GITHUB),
        ("example/qa", GITHUB),
        ({"source": REMOTE}, {"source": "git", "url": REMOTE}),
        ({"source": {"source": "local", "path": "."}}, LOCAL["source"]),
    ],
)
def test_declaration_is_mended(sandbox, declared, mended):
    sandbox.write({SETTINGS: json.dumps({"extraKnownMarketplaces": {"team": declared}})}).fix(*RULES)
    assert json.loads(sandbox.read(SETTINGS))["extraKnownMarketplaces"]["team"] == {"source": mended}


@pytest.mark.parametrize(
    ("declared_as", "key", "mended"),
    [
        ("team", "qa", "qa@team"),
        ("ours", "qa@ours", "qa@team"),
        ("team", "QA@team", "qa@team"),
        ("ours", "qa@team", None),
        ("team", "x@other", None),
    ],
)
def test_enabled_plugin_is_named_as_its_marketplace_does(sandbox, declared_as, key, mended):
    settings = {"extraKnownMarketplaces": {declared_as: LOCAL}, "enabledPlugins": {key: True}}
    with_entry(sandbox, {}).write({SETTINGS: json.dumps(settings)})
    assert sandbox.found(*RULES) == [("error", f'"{key}"')] * bool(mended)
    sandbox.fix(*RULES)
    assert json.loads(sandbox.read(SETTINGS))["enabledPlugins"] == {mended or key: True}
