"""The report as a whole, its map and its safety, as a real browser shows them."""

import json

import pytest

from cclint.syntax.secrets import masked
from support import needs_posix
from transcripts import Talk, attachment, installed_plugin, response, transcript

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
MARKUP = "\"'><img src=x onerror=alert(1)>"
LONG = "Use it for all kinds of work. " * 12

# The least contrast, by WCAG's formula, between any text but that of a plot and the solid colour behind it.
LEAST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => ((c / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour.startsWith("rgb(") ? colour : behind(node.parentElement);
  };
  return Math.min(...[...document.querySelectorAll("body :not(svg, svg *, :empty), .tile *")].map(node => {
    const ratio = light(getComputedStyle(node).color) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


# For each tile that is shown: its share of the map, whether its label is shown, and whether that spills out of it.
TILES = """map => [...map.querySelectorAll(".tile")].map(tile => {
  const area = box => box.width * box.height, own = tile.getBoundingClientRect();
  const parts = [...tile.querySelectorAll("b, span")].filter(part => part.checkVisibility());
  const boxes = parts.map(part => part.getBoundingClientRect());
  return {
    share: area(own) / area(map.getBoundingClientRect()),
    labelled: boxes.some(box => area(box) > 300) && parseFloat(getComputedStyle(tile).fontSize) >= 12,
    spills: boxes.some(box => box.right > own.right + 1 || box.bottom > own.bottom + 1),
  };
})"""


def test_has_every_part_and_traces_each_point(show, demo):
    page = show(demo)
    lost = sum(int(text[1:]) for text in page.locator("article .points").all_text_contents())
    assert lost > 0 and page.get_by_role("img", name=f"{100 - lost} out of 100").is_visible()
    assert "budget = 4000" in page.locator("mark").all_text_contents()
    assert "CLAUDE.md" in page.locator(".map.wide b").all_text_contents()
    assert (page.locator("#growth circle").count(), page.locator("#usage .plot g").count()) == (12, 8)


def test_every_link_leads_to_one_place_on_the_page(show, demo):
    page = show(demo)
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(node => '#' + node.id)")
    links = page.evaluate("[...document.querySelectorAll('a')].map(node => node.getAttribute('href'))")
    assert len(links) > 20 and set(links) <= set(ids) and len(set(ids)) == len(ids)


def test_is_legible_in_light_and_dark(show, demo):
    pages = [show(demo, color_scheme=scheme) for scheme in ("light", "dark")]
    assert len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages}) == 2
    assert min(page.evaluate(LEAST_CONTRAST) for page in pages) >= 4.5


def test_fits_a_small_phone_with_everything_unfolded(show, demo):
    page = show(demo, width=320)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("width", [390, 768, 1200])
def test_the_map_is_readable(show, demo, sandbox, report, width):
    rules = {f".claude/rules/a-rule-with-a-long-name-{n}.md": f"Do {n}. " * (20 + 15 * n) for n in range(25)}
    skills = {f".claude/skills/s{n}/SKILL.md": f"---\ndescription: {n} {LONG[:99]}\n---\nGo.\n" for n in range(60)}
    sandbox.write(rules | skills)
    for path in (demo, report()):
        tiles = show(path, width=width, color_scheme="dark").locator(".map:visible").evaluate(TILES)
        assert sum(tile["share"] for tile in tiles if tile["labelled"]) > 0.95
        assert not any(tile["spills"] for tile in tiles)


@pytest.mark.parametrize("width", [390, 768])
def test_the_map_works_by_keyboard(show, demo, width):
    page = show(demo, width=width, color_scheme="dark")
    page.get_by_role("link", name="Context", exact=True).press("Enter")
    page.keyboard.press("Tab")
    assert page.locator(".caption:visible p").inner_text().startswith("CLAUDE.md: 3,")
    page.keyboard.press("Tab")
    assert page.locator(".caption:visible p").inner_text().startswith("docs/architecture.md: ")
    assert page.locator("a:focus .tile").evaluate("tile => getComputedStyle(tile).outlineStyle") == "solid"
    page.keyboard.press("Enter")
    assert "imported by CLAUDE.md" in page.locator("tr:target:visible").inner_text()


def test_says_what_claude_may_do_as_the_command_does(show, sandbox, report):
    permissions = {"allow": ["Bash(npm test)", "WebFetch(domain:example.com)"], "deny": ["Read(./.env)"]}
    sandbox.write({".claude/settings.json": json.dumps({"permissions": permissions})})
    page, told = show(report()), sandbox.cli("access").stdout.replace("`", "")
    for title, rule in (("May run", "npm test"), ("May reach", "example.com"), ("What protects", "./.env")):
        assert rule in page.locator("#access details", has_text=title).inner_text()
    assert all(row in told for row in page.locator("#access li > span").all_text_contents())


@needs_posix
def test_users_text_stays_text_and_secrets_are_masked(show, sandbox, report):
    hook = {"type": "command", "command": f"notify {TOKEN} {MARKUP}"}
    settings = {"model": MARKUP, "hooks": {"SessionStart": [{"hooks": [hook]}]}}
    sandbox.commit({"CLAUDE.md": "A.\n"}, f"{MARKUP} {TOKEN}").commit(
        {
            f".claude/skills/{MARKUP}/SKILL.md": f"---\ndescription: a {TOKEN} </style>{MARKUP} {LONG}\n---\nGo.\n",
            f".claude/rules/{TOKEN} {MARKUP}.md": f"---\nglobs: src\n---\n{LONG}\n",
            ".claude/settings.json": json.dumps(settings),
        }
    )
    page = show(report())
    assert page.locator("img, main script").count() == 0 and TOKEN not in sandbox.read("~/report.html")
    for part in ("#savings", "#findings", "#context", "#access", "#growth"):
        assert MARKUP in page.locator(part).text_content(), part


@needs_posix
def test_so_does_the_text_of_transcripts_and_of_the_plan(show, sandbox, report):
    name = f"{TOKEN} {MARKUP}\u202e\x1b"
    talk = Talk(attachment("hook_success", "x" * 900, hookEvent=name))
    for _ in range(4):
        talk.read(f"src/{name}.ts", 30_000)
    sandbox.write(talk.ask().file(name=name) | transcript(response(model=name, attributionPlugin=name)))
    page = show(report("--user"))
    assert page.locator("img, main script").count() == 0
    assert not any(text in sandbox.read("~/report.html") for text in (TOKEN, "\u202e", "\x1b"))
    for part in ("#savings pre", "#by-model", "#by-session", "#by-output"):
        assert MARKUP in page.locator(part).text_content(), part


def test_a_snippet_hides_a_secret_and_keeps_its_own_values(show, sandbox, report):
    sandbox.write({f".claude/skills/{TOKEN}/SKILL.md": f"---\ndescription: {LONG[:200]}\n---\nGo.\n"})
    for number in range(12):
        sandbox.write(transcript(response(read=2_000), name=f"s{number}"))
    (snippet,) = show(report("--user")).locator("#savings pre").all_text_contents()
    assert json.loads(snippet) == {"skillOverrides": {masked(TOKEN): "user-invocable-only"}}
    assert TOKEN not in sandbox.read("~/report.html")


def test_policy_refuses_any_other_script(browser, demo):
    page = browser.new_page()
    added = "<script>document.title = 'ran'</script><svg onload=\"document.title = 'ran'\"></svg>"
    page.set_content(demo.read_text("utf-8").replace("<main>", f"<main>{added}"))
    assert page.title().startswith("orchard") and page.locator("#filter").is_visible()


def test_covers_the_project_alone_unless_asked(sandbox, report):
    skill = f"---\ndescription: {LONG}\n---\nGo.\n"
    sandbox.write({"CLAUDE.md": "A.\n", "~/.claude/skills/diary/SKILL.md": skill} | transcript(response(model="glm")))
    sandbox.write(installed_plugin("private-kit", {"skills/a/SKILL.md": skill}))
    sandbox.write({".claude/settings.local.json": '{"permissions": {"allow": ["Bash(my-own-tool)"]}}'})
    shared, own = report().read_text("utf-8"), report("--user").read_text("utf-8")
    for personal in ("diary", "private-kit", "my-own-tool", ">glm"):
        assert personal in own and personal not in shared
