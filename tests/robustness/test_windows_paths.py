"""A whole run under Windows' rules for paths, on files that exist only in memory."""

import json
import ntpath
from types import SimpleNamespace

import pytest

from cclint.claude.project import Project
from cclint.claude.workspace import Home, Workspace
from cclint.config import Config
from cclint.engine.fixing import plan_fixes
from cclint.engine.run import lint
from cclint.engine.targets import Target
from cclint.files import paths
from cclint.files.overlay import Content, Overlay
from cclint.files.view import Files
from cclint.report.sarif import render_sarif

HOME = Home("C:/Users/Zoë B", "C:/Users/Zoë B/.claude")
BROKEN = '{"model": "opus",}\r\n'


class Nothing:
    """A store with no files, which notes what it is asked."""

    def __init__(self):
        self.asked = []

    def entry(self, path):
        self.asked.append(path)

    def listing(self, *_):
        return None


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(paths, "os", SimpleNamespace(path=ntpath, sep="\\"))


def linted(root, texts, *, user=False, disk=None):
    store = Overlay(disk or Nothing(), {paths.join(root, name): Content.new(t.encode()) for name, t in texts.items()})
    files = Files(store, None if user else root, anchors=(root, HOME.folder))
    outcome = lint(Target(Project(Workspace(files, root, HOME, named=(root,))), Config()))
    assert outcome.crashes == []
    return outcome


def test_paths_keep_forward_slashes_and_stop_at_the_drive():
    assert paths.absolute("C:\\work\\app\\..\\api") == "C:/work/api"
    assert paths.lineage("C:/work/api") == ["C:/", "C:/work", "C:/work/api"]
    written = ("docs\\a.md", "..\\..\\a.md", "D:\\a.md", "/a.md")
    assert [paths.join("C:/work", path) for path in written] == ["C:/work/docs/a.md", "C:/a.md", "D:/a.md", "C:/a.md"]
    assert [paths.relative(path, "C:/work/api") for path in ("C:/work/a.md", "D:/a.md")] == ["../a.md", "D:/a.md"]


@pytest.mark.parametrize("root", ["D:/My work/app", "D:/", "//server/share/app"])
def test_a_project_is_linted_and_fixed_wherever_it_lies(root):
    texts = {".claude/settings.json": BROKEN, "CLAUDE.md": "@docs/a.md\r\n", "docs/a.md": "@./gone.md\r\n"}
    outcome = linted(root, texts)
    found = [(finding.rule, outcome.target.workspace.shown(finding.span.path)) for finding in outcome.findings]
    assert found == [("json-invalid", ".claude/settings.json"), ("import-missing", "docs/a.md")]
    fixed = {path: content.data for path, content in plan_fixes(outcome, unsafe=False).contents.items()}
    assert fixed == {paths.join(root, ".claude/settings.json"): b'{"model": "opus"}\r\n'}


def test_the_home_scope_may_be_on_another_drive():
    outcome = linted("D:/app", {"CLAUDE.md": "A\r\n", f"{HOME.config}/settings.json": BROKEN}, user=True)
    assert outcome.target.workspace.shown(outcome.findings[0].span.path) == "~/.claude/settings.json"
    (result,) = json.loads(render_sarif([outcome]))["runs"][0]["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "file:///C:/Users/Zo%C3%AB%20B/.claude/settings.json"


def test_a_folder_is_not_met_twice_where_letter_case_is_ignored(monkeypatch):
    def folding(operation):
        return lambda store, path: operation(store, path.replace("/.Claude", "/.claude"))

    for name in ("entry", "names", "read"):
        monkeypatch.setattr(Overlay, name, folding(getattr(Overlay, name)))
    assert linted("D:/app", {".claude/settings.json": '{"permissions": {"deny": ["Read(./.env)"]}}'}).findings == []


def test_a_share_that_a_file_names_is_never_opened():
    disk = Nothing()
    linted("D:/app", {"CLAUDE.md": "@//example.invalid/share/a.md\n"}, user=True, disk=disk)
    assert "/example.invalid" in disk.asked
    assert [path for path in disk.asked if path.startswith("//")] == []
