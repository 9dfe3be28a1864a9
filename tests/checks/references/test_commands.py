import json

import pytest

from cclint.syntax.recipes import just_names, make_names

BEFORE = {
    "Makefile": "test:\n\tpytest\nlint:\n\truff\n",
    "justfile": "test:\n  pytest\nlint path='a:b':\n  ruff\n",
    "package.json": json.dumps({"scripts": {"test": "x", "lint": "y"}, "dependencies": {"tsc": "^5"}}, indent=1),
    "bin/lint.sh": "ruff\n",
}
AFTER = {
    "Makefile": "test:\n\tpytest\n",
    "justfile": "test:\n  pytest\n",
    "package.json": json.dumps({"scripts": {"test": "x"}}, indent=1),
    "bin/lint.sh": None,
}


def allowing(*rules, **others):
    return {".claude/settings.json": json.dumps({"permissions": {"allow": rules, **others}})}


def found(sandbox):
    return [text for _, text in sandbox.found("reference-*")]


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize("command", ["make lint", "just lint", "npm run lint", "pnpm lint", "CI=1 yarn lint --fix"])
def test_removed_task_in_a_skill(sandbox, command, is_committed):
    sandbox.commit({**BEFORE, ".claude/commands/a.md": f"Run `{command}`, `make test`, `make other` and `pnpm tsc`."})
    (finding,) = (sandbox.commit if is_committed else sandbox.write)(AFTER).lint("reference-*")
    assert finding.span.text == "lint"
    assert ("since commit " if is_committed else "since an uncommitted change") in finding.message


@pytest.mark.parametrize(
    ("makefile", "text", "missing"),
    [
        ("test:", "```sh\r\nmake lint  # slow\r\nmake lint\r\n```", ["lint"]),
        ("test:", "Before you push,\nmake sure\nthat it builds.", []),
        ("test:", "`make lint -C web`", []),
        ("test:", "`cd web && make lint`", []),
        ("test lint: deps", "`make lint`", []),
        ("lint-%:", "`make lint-go`", []),
        ("%:", "`make lint`", []),
        ("$(TOOLS):", "`make lint`", []),
        ("include more.inc", "`make lint` and `make more`", ["lint"]),
        ("include $(SDK)/rules", "`make lint`", []),
    ],
)
def test_memory_needs_no_history_where_all_targets_are_known(sandbox, makefile, text, missing):
    assert found(sandbox.write({"Makefile": makefile, "more.inc": "more:", "CLAUDE.md": text})) == missing


def test_target_that_moved_to_another_file(sandbox):
    sandbox.commit({**BEFORE, "CLAUDE.md": "`make lint`"}).commit({"Makefile": "include mk/*.mk", "mk/a.mk": "lint:"})
    assert found(sandbox) == []


def test_names_in_recipes():
    assert make_names("A := b:c\nB ::= d\na b \\\n c: d\n\techo e: f\n# g: h\ni: X = 1\r\n") == ["a", "b", "c", "i"]
    assert just_names('a := "b"\nset c := true\n@d e="f:g" *h: i\n  j:\nalias k := d\nmod l\n') == ["d", "k", "l"]


@pytest.mark.parametrize(
    ("rule", "missing"),
    [
        ("Bash(make lint)", "lint"),
        ("Bash(npm run lint:*)", "lint"),
        ("Bash(just lint *)", "lint"),
        ("Bash(./bin/lint.sh:*)", "./bin/lint.sh"),
        ("Bash(bash bin/lint.sh *)", "bin/lint.sh"),
        ("Bash(git rm bin/lint.sh)", None),
        ("Bash(make test)", None),
        ("Bash(make never)", None),
    ],
)
@pytest.mark.parametrize("in_skill", [False, True])
def test_allow_rule(sandbox, rule, missing, in_skill):
    files = {".claude/commands/a.md": f"---\nallowed-tools: Read, {rule}\n---\nGo."} if in_skill else allowing(rule)
    assert found(sandbox.commit({**BEFORE, **files}).commit(AFTER)) == [missing] * bool(missing)


@pytest.mark.parametrize(
    ("text", "settings", "is_missed"),
    [
        ("`make test V=1`", allowing("Bash(make test)"), True),
        ("```\nmake test V=1  # loud\n```", allowing("Bash(make test)"), True),
        ("```\nmake test  # quiet\nmake test V=1\n```", allowing("Bash(make test)"), False),
        ("`make test V=1`", allowing("Bash(make test)", "Bash(make *)"), False),
        ("`make test V=1`", allowing("Bash(make test)", ask=["Bash(make test V=*)"]), False),
        ("`make tests`, `make test 2>&1`", allowing("Bash(make test)"), False),
        ("Never run `make test V=1`.", allowing("Bash(make test)"), False),
        ("`git status -s`", allowing("Bash(git status)"), False),
    ],
)
def test_exact_rule_beside_a_documented_command(sandbox, text, settings, is_missed):
    sandbox.write({"CLAUDE.md": text, **settings})
    assert sandbox.found("reference-command-not-allowed") == [("warning", '"Bash(make test)"')] * is_missed


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize("command", ["make lint", "just lint", "npm run lint"])
def test_help_names_the_task_with_the_same_commands_and_not_a_like_name(sandbox, command, is_committed):
    recipes = "lints:\n\tother\nstyle:\n\truff\n"
    scripts = json.dumps({"scripts": {"lints": "other", "style": "y"}}, indent=1)
    sandbox.commit({**BEFORE, "CLAUDE.md": f"Run `{command}`."})
    change = sandbox.commit if is_committed else sandbox.write
    (finding,) = change({"Makefile": recipes, "justfile": recipes, "package.json": scripts}).lint("reference-*")
    assert finding.help == "It is now `style`."


def test_like_name_is_not_offered_for_a_removed_task(sandbox):
    sandbox.commit({**BEFORE, "CLAUDE.md": "Run `make lint`."}).commit({"Makefile": "lints:\n\tother\n"})
    (finding,) = sandbox.lint("reference-*")
    assert finding.help == "Name what took its place, or delete the line."


def test_command_in_a_comment_that_is_not_sent(sandbox):
    assert found(sandbox.commit({**BEFORE, "CLAUDE.md": "Hello.\n\n<!-- Run `make lint`. -->\n"}).commit(AFTER)) == []


@pytest.mark.parametrize("makefile", ["include absent.mk\n", "%:\n\tmise run $@\n", ".DEFAULT:\n\tmise run $@\n"])
def test_removed_target_that_may_be_defined_out_of_sight(sandbox, makefile):
    sandbox.commit({**BEFORE, "CLAUDE.md": "Run `make lint`.", **allowing("Bash(make lint)")})
    assert found(sandbox.commit({"Makefile": makefile})) == []


def test_target_that_is_still_phony_does_not_fail(sandbox):
    sandbox.commit({**BEFORE, "CLAUDE.md": "Run `make lint`.", **allowing("Bash(make lint)")})
    findings = sandbox.commit({"Makefile": ".PHONY: test \\\n lint\ntest:\n"}).lint("reference-*")
    assert ["does nothing" in finding.message for finding in findings] == [True, True]


@pytest.mark.parametrize(
    ("other", "levels"),
    [("Bash(make:*)", ["note"]), ("Bash(just:*)", ["warning"]), ("Bash(make lint:*)", ["warning", "warning"])],
)
def test_stale_rule_beside_a_wider_one(sandbox, other, levels):
    sandbox.commit({**BEFORE, **allowing("Bash(make lint)", other)}).commit(AFTER)
    assert [level for level, _ in sandbox.found("reference-*")] == levels


def test_rule_for_every_name_in_another_folder_hides_nothing(sandbox):
    sandbox.commit({**BEFORE, "CLAUDE.md": "Run `make lint`.", "docs/Makefile": "%:\n\tsphinx-build -M $@\n"})
    assert found(sandbox.commit(AFTER)) == ["lint"]
