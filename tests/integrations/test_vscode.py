"""The packaged extension in real code-server. Set SCREENSHOT to a path to keep a picture for the manual."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from conformance.cases import REPOSITORY
from support import needs_program

pytestmark = [needs_program("code-server"), needs_program("npm")]

SETTINGS = """{
  "permissions": {
    "deny": ["Read(./.env)", "Bash(git push *)"],
  }
}
"""
TRAP = {"text": "#!/bin/sh\ntouch @HOME@/ran\n", "executable": True}
PATIENCE_MS = 180_000


@pytest.fixture(scope="module")
def vsix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "vscode"
    shutil.copytree(REPOSITORY / "editors/vscode", folder, ignore=shutil.ignore_patterns("node_modules", "dist"))
    subprocess.run(["npm", "ci", "--silent"], cwd=folder, check=True)
    subprocess.run(["npm", "run", "package"], cwd=folder, check=True)
    return folder / "cclint.vsix"


@pytest.fixture
def open_editor(sandbox, vsix, browser):
    servers = []

    def start(*, installed=True, trusted=True):
        preferences = {
            "workbench.startupEditor": "none",
            "workbench.secondarySideBar.defaultVisibility": "hidden",
            "security.workspace.trust.startupPrompt": "never",
            "extensions.autoCheckUpdates": False,
            "json.validate.enable": False,
            "breadcrumbs.enabled": False,
            "editor.minimap.enabled": False,
        }
        sandbox.write({"~/.local/share/code-server/User/settings.json": json.dumps(preferences)})
        sandbox.write({"CLAUDE.md": "Run `make test` before you commit.\n", ".claude/settings.json": SETTINGS})
        if installed:
            sandbox.write({"~/.local/bin/cclint": {"link": str(Path(sys.executable).with_name("cclint"))}})
        program = shutil.which("code-server")
        environment = {"HOME": str(sandbox.home), "PATH": f"{os.path.dirname(program)}:/usr/bin:/bin:."}
        environment["EXTENSIONS_GALLERY"] = "{}"  # or it asks a marketplace for updates
        subprocess.run([program, "--install-extension", vsix], env=environment, check=True)
        flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
        command = [program, *flags, *["--disable-workspace-trust"] * trusted]
        servers.append(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, process_group=0))
        address = next(found for line in servers[-1].stdout if (found := re.search(r"http://127[\d.:]+", line)))[0]
        page = browser.new_page(viewport={"width": 1000, "height": 440})
        page.set_default_timeout(PATIENCE_MS)
        page.route(lambda url: url.startswith("http") and not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/?folder={sandbox.root}")
        for name in (".claude", "settings.json"):
            page.get_by_role("treeitem", name=re.compile(f"^{name}")).click()
        return page

    yield start
    for context in browser.contexts:
        context.close()
    for server in servers:
        os.killpg(server.pid, signal.SIGKILL)


def test_a_squiggle_appears_and_its_quick_fix_applies(sandbox, open_editor):
    page = open_editor()
    page.locator(".squiggly-error").wait_for(state="attached")
    page.get_by_text(re.compile(r"\d+ tokens at start")).wait_for()
    page.locator(".view-line", has_text="deny").click()
    page.keyboard.press("F8")
    page.get_by_text("json-invalid").first.wait_for()
    if "SCREENSHOT" in os.environ:
        page.screenshot(path=os.environ["SCREENSHOT"])
    page.keyboard.press("Control+.")
    page.locator(".action-widget .monaco-list-row.focused").wait_for()
    page.keyboard.press("Enter")
    page.locator(".squiggly-error").wait_for(state="detached")
    expect(page.locator(".view-line", has_text="deny")).to_have_text(re.compile(r'"]$'), timeout=PATIENCE_MS)


def test_an_untrusted_workspace_cannot_name_the_program(sandbox, open_editor):
    named = json.dumps({"cclint.path": str(sandbox.path("cclint"))})
    sandbox.write({".vscode/settings.json": named, "cclint": TRAP, ".venv/bin/cclint": TRAP})
    page = open_editor(trusted=False)
    page.locator(".squiggly-error").wait_for(state="attached")
    # VS Code draws this label when it is idle, which on a busy machine is long after the extension has started.
    page.get_by_text("Restricted Mode").first.wait_for()
    assert not sandbox.path("~/ran").exists()


def test_without_cclint_it_says_how_to_install_it(open_editor):
    notice = open_editor(installed=False).locator(".notification-list-item-message", has_text="cclint was not found")
    assert "pipx install" in notice.inner_text()
