"""`cclint hook` skips the lint only where no change can have brought an error."""

import json

import pytest

from cclint.engine.untouched import is_untouched
from cclint.files import paths

HOOK = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "python3 tools/guard.py"}]}]}}
PROJECT = {
    "CLAUDE.md": "See @docs/style.md\n\nThe server is in `src/server.ts`.\n",
    "docs/style.md": "Write like @src/sample.ts\n",
    ".claude/settings.json": json.dumps(HOOK),
    ".gitignore": "settings.local.json\n",
    "tools/guard.py": "import helpers\n",
    "tools/helpers/__init__.py": "",
    "src/sample.ts": "",
    "src/server.ts": "",
    "package.json": "{}",
}


def untouched(sandbox):
    return is_untouched(paths.absolute(str(sandbox.root)))


@pytest.mark.parametrize(
    "change", [{}, {"src/server.ts": "1"}, {"src/new.ts": "1"}, {".claude/settings.local.json": "{}"}]
)
def test_personal_files_and_source_code_that_nothing_leads_to_may_change(sandbox, change):
    assert untouched(sandbox.commit(PROJECT).write(change))


@pytest.mark.parametrize(
    "path",
    [*sorted(PROJECT.keys() - {"src/server.ts"}), "api/CLAUDE.md", ".cclint.toml"],
)
def test_a_change_to_anything_that_is_read_counts(sandbox, path):
    assert not untouched(sandbox.commit(PROJECT).write({path: "changed\n"}))


def test_a_deletion_counts(sandbox):
    sandbox.commit(PROJECT).path("src/server.ts").unlink()
    assert not untouched(sandbox)


def test_everything_counts_before_the_first_commit(sandbox):
    assert not untouched(sandbox.write({"src/server.ts": ""}))


def test_a_filter_of_the_repository_is_not_run(sandbox):
    sandbox.commit({**PROJECT, ".gitattributes": "*.ts filter=mark\n"})
    sandbox.git("config", "filter.mark.clean", "touch ran; cat")
    assert untouched(sandbox.write({"src/server.ts": ""}))
    assert not sandbox.path("ran").exists()
