"""The report, as a real browser shows it."""

import json
import subprocess
import sys

import pytest

from scripts.demo import stage
from support import needs_posix

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
LONG = "Use it for all kinds of work. " * 12

# The least contrast, by WCAG's formula, between any text outside the charts and the solid colour behind it.
LEAST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => ((c / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour.startsWith("rgb(") ? colour : behind(node.parentElement);
  };
  return Math.min(...[...document.querySelectorAll("body :not(svg, svg *, :empty)")].map(node => {
    const ratio = light(getComputedStyle(node).color) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture
def show(browser):
    """Opens a report, and holds that it asks for nothing else and that its own policy refuses none of it."""
    surprises = []

    def open_page(path, width=1200, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        page.on("console", lambda message: surprises.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or surprises.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert surprises == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    staged = stage(tmp_path_factory.mktemp("demo"))
    command = [sys.executable, "-m", "cclint", "report", "--user", "--output", "../report.html"]
    subprocess.run(command, cwd=staged.project, env=staged.environment, check=True)
    return staged.project.parent / "report.html"


def report(sandbox, *arguments):
    assert sandbox.cli("report", "--output", str(sandbox.path("~/report.html")), *arguments).exit_code == 0
    return sandbox.path("~/report.html")


def test_has_every_part_and_traces_each_point(show, demo):
    page = show(demo)
    lost = sum(int(text[1:]) for text in page.locator("article .points").all_text_contents())
    assert lost > 0 and page.get_by_role("img", name=f"{100 - lost} out of 100").is_visible()
    assert page.locator(".savings li").count() == 3
    assert "budget = 4000" in page.locator("mark").all_text_contents()
    assert "CLAUDE.md" in page.locator(".map text").all_text_contents()
    assert (page.locator("#growth circle").count(), page.locator("#usage .plot g").count()) == (11, 8)


def test_is_legible_in_light_and_dark(show, demo):
    pages = [show(demo, color_scheme=scheme) for scheme in ("light", "dark")]
    assert len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages}) == 2
    assert min(page.evaluate(LEAST_CONTRAST) for page in pages) >= 4.5


def test_fits_a_small_phone_with_everything_unfolded(show, demo):
    page = show(demo, width=320)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_works_by_keyboard(show, demo):
    page = show(demo)
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):  # to the link "Context", and then open its first fold
        page.keyboard.press(key)
    assert page.locator("#context").get_by_text("imported by CLAUDE.md").is_visible()
    page.locator("#score a").last.press("Enter")
    assert page.locator("details:has(:target) article").first.is_visible()


def test_hundreds_of_findings_fold(show, sandbox):
    sandbox.write({f".claude/skills/s{n}/SKILL.md": f"---\ndescription: {n} {LONG}\n---\nGo.\n" for n in range(700)})
    page = show(report(sandbox))
    fold = page.locator("details:has(> #warning-description-too-long)")
    assert fold.locator("article").count() > 3 == fold.locator("article:visible").count()
    assert page.locator(".map rect").count() < 200 and page.evaluate("document.body.scrollHeight") < 5000


@needs_posix
def test_users_text_stays_text_and_secrets_are_masked(show, sandbox):
    markup = "\"'><img src=x onerror=alert(1)>"
    hook = {"type": "command", "command": f"notify {TOKEN} {markup}"}
    sandbox.commit({"CLAUDE.md": "A.\n"}, f"{markup} {TOKEN}").commit(
        {
            f".claude/skills/{markup}/SKILL.md": f"---\ndescription: a {TOKEN} </style>{markup} {LONG}\n---\nGo.\n",
            ".claude/settings.json": json.dumps({"model": markup, "hooks": {"SessionStart": [{"hooks": [hook]}]}}),
        }
    )
    page = show(report(sandbox))
    assert page.locator("img, script").count() == 0 and TOKEN not in sandbox.read("~/report.html")
    assert all(markup in page.locator(part).text_content() for part in ("#findings", "#context", "#growth"))


def test_policy_refuses_scripts(browser, demo):
    page = browser.new_page()
    page.set_content(demo.read_text("utf-8").replace("<main>", "<main><script>document.title = 'ran'</script>"))
    assert page.title().startswith("orchard")


def test_covers_the_project_alone_unless_asked(sandbox):
    sandbox.write({"CLAUDE.md": "A.\n", "~/.claude/skills/diary/SKILL.md": f"---\ndescription: {LONG}\n---\nGo.\n"})
    assert "diary" not in report(sandbox).read_text("utf-8")
    assert "diary" in report(sandbox, "--user").read_text("utf-8")


def test_an_empty_folder_outside_git_gets_a_page(sandbox):
    text = report(sandbox, str(sandbox.home)).read_text("utf-8")
    assert "Grade A, 100 out of 100" in text and "no history" in text
