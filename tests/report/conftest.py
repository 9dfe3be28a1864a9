import subprocess
import sys

import pytest

from scripts.demo import stage


@pytest.fixture
def show(browser):
    """Opens a report, and holds that it asks for nothing else and that its own policy refuses none of it."""
    surprises = []

    def open_page(path, width=1200, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        page.on("console", lambda message: surprises.append(message.text))
        page.on("pageerror", surprises.append)
        page.on("request", lambda request: request.url == path.as_uri() or surprises.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert surprises == []


@pytest.fixture
def report(sandbox):
    """Writes the sandbox's report, and gives its path."""

    def write(*arguments):
        assert sandbox.cli("report", "--output", str(sandbox.path("~/report.html")), *arguments).exit_code == 0
        return sandbox.path("~/report.html")

    return write


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    staged = stage(tmp_path_factory.mktemp("demo"))
    command = [sys.executable, "-m", "cclint", "report", "--user", "--output", "../report.html"]
    subprocess.run(command, cwd=staged.project, env=staged.environment, check=True)
    return staged.project.parent / "report.html"
