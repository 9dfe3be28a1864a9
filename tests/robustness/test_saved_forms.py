"""Replays each rule's Bad example and each conformance case as people really save files."""

import codecs
import os
import re

import pytest

from cclint.engine.fixing import plan_fixes
from cclint.engine.registry import all_rules
from cclint.engine.run import lint
from conformance.cases import Tree, all_cases
from page_examples import lay_out
from support import Sandbox

CASES = {case.id: case for case in all_cases()}


def with_tabs(name, data):
    is_json = name.endswith(".json")
    return re.sub(rb"(?m)^ +", lambda indent: b"\t" * len(indent[0]), data) if is_json else data


def as_on_windows(name, data):
    for form in ("no final newline", "tabs", "crlf", "bom"):
        data = FORMS[form](name, data)
    return data


FORMS = {
    "bom": lambda name, data: codecs.BOM_UTF8 + data,
    "crlf": lambda name, data: data.replace(b"\n", b"\r\n"),
    "no final newline": lambda name, data: data.removesuffix(b"\n"),
    "tabs": with_tabs,
}


def write(sandbox, example):
    if example in all_rules():
        return lay_out(sandbox, all_rules()[example], "Bad")
    if os.name != "posix":
        pytest.skip("cases need POSIX file modes and links")
    case = CASES[example.removeprefix("case:")]
    sandbox.write(case.files)
    return {"user": True, **({"claude_version": case.release} if case.release else {})}


def clean_files(sandbox, outcome):
    """Not those that are saved in some form on purpose, nor where the form is the finding.

    That is so in what a shell reads, and in a plugin's hooks and servers.
    """
    for_a_shell = any(finding.rule in ("hook-interpreter-wrong", "hook-shebang-broken") for finding in outcome.findings)
    plugins = outcome.target.project.plugins
    plugin_parts = {source.path for plugin in plugins for source in plugin.hook_files}
    plugin_parts |= {file.source.path for plugin in plugins for file in plugin.mcp_files if file.is_plugin_part}
    paths = (path for path in sandbox.root.parent.rglob("*") if ".git" not in path.parts and not path.is_symlink())
    found = {path: path.read_bytes() for path in paths if path.is_file() and path.as_posix() not in plugin_parts}
    return {
        path: data
        for path, data in found.items()
        if data and not re.search(rb"\r|\0|^\xef\xbb\xbf|^#!", data) and path.suffix != ".sh"
        if path.suffix == ".json" or not for_a_shell
    }


def save(path, data):
    before = path.stat()
    path.write_bytes(data)
    os.utime(path, (before.st_atime, before.st_mtime))


def plain(text):
    return text.replace("\r\n", "\n").removeprefix("\ufeff").replace("\t", " ").rstrip("\n")


def findings(outcome):
    assert outcome.crashes == []
    shown = outcome.target.workspace.shown
    return [(f.rule, f.level, shown(f.span.path), *f.span.position, plain(f.span.text)) for f in outcome.findings]


def fixed(outcome):
    plan = plan_fixes(outcome, unsafe=True)
    assert plan.crashes == []
    return {path: content and content.data for path, content in plan.contents.items()}


def words(contents):
    return {path: plain(data.decode(errors="replace")).split() for path, data in contents.items() if data is not None}


@pytest.mark.parametrize("example", [*sorted(all_rules().keys() - {"limit-reached"}), *(f"case:{id}" for id in CASES)])
def test_a_saved_form_changes_neither_findings_nor_fixes(example, sandbox):
    options = write(sandbox, example)
    outcome = lint(sandbox.target(**options))
    clean, expected, expected_fixes = clean_files(sandbox, outcome), findings(outcome), fixed(outcome)
    for form, saved in FORMS.items() if example in all_rules() else [("all at once", as_on_windows)]:
        changed = {path: new for path, data in clean.items() if (new := saved(path.name, data)) != data}
        for path, data in changed.items():
            save(path, data)
        outcome = lint(sandbox.target(**options))
        assert findings(outcome) == expected, form
        after = fixed(outcome)
        assert words(after) == words(expected_fixes), form
        for path in changed:
            data = after.get(path.as_posix())
            if data and form == "crlf":
                assert not re.search(rb"(?<!\r)\n|\r(?!\n)", data), form
            elif data and form == "bom":
                assert data.startswith(codecs.BOM_UTF8) and data.count(codecs.BOM_UTF8) == 1, form
            save(path, clean[path])


@pytest.mark.parametrize("example", sorted(all_rules().keys() - {"hook-path-unquoted"}))  # that one is about spaces
def test_the_name_of_the_folder_changes_nothing(example, tmp_path, monkeypatch):
    results = []
    for name in ("plain", "Mön projet 漢字"):
        sandbox = Sandbox(Tree.create(tmp_path / name))
        for variable in ("HOME", "USERPROFILE"):
            monkeypatch.setenv(variable, str(sandbox.home))
        outcome = lint(sandbox.target(**write(sandbox, example)))
        results.append([(rule, level, line) for rule, level, _, line, _, _ in findings(outcome)])
    assert results[0] == results[1]
