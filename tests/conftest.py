import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import is_hypothesis_test, settings

from conformance.cases import Tree
from support import SHARED, Sandbox

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


# These drive other programs, or try every example in many forms.
SLOW_FOLDERS = {"integrations", "lsp", "robustness"}
SLOW_FIXTURES = {"browser", "corpus", "program_count"}


def pytest_addoption(parser):
    parser.addoption("--programs", type=int, default=40, help="how many generated programs a differential test runs")
    parser.addoption("--rows", type=int, help="run only that many rows of each table, but every rule's page")


@pytest.fixture
def program_count(request):
    return request.config.getoption("--programs")


def pytest_collection_modifyitems(config, items):
    for item in items:
        is_slow = item.path.parent.name in SLOW_FOLDERS or SLOW_FIXTURES.intersection(item.fixturenames)
        if is_slow or is_hypothesis_test(item.function):
            item.add_marker(pytest.mark.slow)
    if most := config.getoption("--rows"):
        items[:] = first_rows(items, most)


def first_rows(items, most):
    rows = Counter()
    for item in items:
        rows[item.function] += 1
        if rows[item.function] <= most or item.path.name == "test_rule_pages.py":
            yield item


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    """No test sees the real home folder, or the settings of whoever runs it."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "CLAUDE_", "GITHUB_")) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path.resolve() / "home"))


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    tree = Tree.create(tmp_path)
    monkeypatch.chdir(tree.project)
    return Sandbox(tree)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A folder with each repository of the corpus as OWNER+NAME. Copy one before changing it. Needs `needs_shared`."""
    folder = tmp_path_factory.mktemp("corpus")
    archives = sorted((SHARED / "corpus").glob("*.json.xz"))
    subprocess.run([sys.executable, SHARED / "corpus/unpack.py", folder, *archives], check=True)
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
