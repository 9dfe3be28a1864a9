"""The forms here were observed on Claude Code 2.1.358."""

import pytest

from support import needs_exact_case

DOC = {"docs/git.md": "Name every branch after a river.\n"}


def loaded(sandbox):
    target = sandbox.target()
    return [target.workspace.shown(file.path) for file in target.project.sessions[0].memory.at_start]


@pytest.mark.parametrize(
    "form",
    [
        "X", "**X**", "_X_", "**See:**X", "`a`X", "a<br>X", "[X](http://a)", ">X", "# X", "1. X", "| X | b |", "X...",
        "X#part.", "a\\*X", "<!-- a --> X", "<rules>X</rules>", "a\n<rules>\nX\n</rules>", "a\n    X", "- `see X now`",
    ],
)  # fmt: skip
def test_form_that_imports(sandbox, form):
    sandbox.write({**DOC, "CLAUDE.md": form.replace("X", "@docs/git.md") + "\n"})
    assert loaded(sandbox) == ["CLAUDE.md", "docs/git.md"]
    assert sandbox.found("import-missing", "import-not-read") == []


@pytest.mark.parametrize(
    ("rule", "level", "before", "span", "after"),
    [
        ("missing", "error", "@/docs/git.md\n", "@/docs/git.md", "@docs/git.md\n"),
        ("missing", "warning", "See @docs/git first.\n", "@docs/git", None),
        ("missing", "error", "@Docs/Git.md\n", "@Docs/Git.md", "@docs/git.md\n"),
        ("missing", "error", "@docs\\git.md\n", "@docs\\git.md", "@docs/git.md\n"),
        ("missing", "error", '@"docs/git.md"\n', '@"docs/git.md"', "@docs/git.md\n"),
        ("missing", "error", "@include docs/git.md\n", "@include docs/git.md", "@docs/git.md\n"),
        ("missing", "error", "@import(docs/git.md)\n", "@import(docs/git.md)", "@docs/git.md\n"),
        ("missing", "error", "@ docs/git.md\n", "@ docs/git.md", "@docs/git.md\n"),
        ("missing", "error", "@${PWD}/docs/git.md\n", "@${PWD}/docs/git.md", "@docs/git.md\n"),
        ("missing", "error", "@docs/git.md's rules\n", "@docs/git.md", None),
        ("missing", "error", "@docs/git.mdを参照\n", "@docs/git.md", None),
        ("missing", "error", "- @docs/\n", "@docs/", None),
        ("missing", "error", "@docs/**/*.md\n", "@docs/**/*.md", None),
        ("missing", "error", "@old/git.md\r\nmore\r\n", "@old/git.md", None),
        ("missing", "warning", "Browse @docs/ at will.\n", "@docs/", None),
        *(
            ("missing", "warning", f"{form}\n", form, None)
            for template in (
                "!include X", "import 'X'", "{{include X}}", "![[X]]", "\uff20X", "@@X", "@[git](X)",
                "@\u200bX", "@../X", "@~/X", "@/Users/ann/app/X", "@C:\\app\\docs\\git.md",
            )
            for form in [template.replace("X", "docs/git.md")]
        ),
        ("not-read", "error", "See:@docs/git.md\n", "@docs/git.md", "See: @docs/git.md\n"),
        ("not-read", "error", "参照@docs/git.md\n", "@docs/git.md", "参照 @docs/git.md\n"),
        ("not-read", "error", "See (@docs/git.md).\n", "@docs/git.md", None),
        ("not-read", "warning", 'See "@docs/git.md".\n', "@docs/git.md", None),
        ("not-read", "error", "|@docs/git.md|\n", "@docs/git.md", None),
        ("not-read", "error", "<a>\n  @docs/git.md\n</a>\n", "@docs/git.md", "<a>\n\n@docs/git.md\n\n</a>\n"),
        ("not-read", "warning", "a\n\n    @docs/git.md\n", "@docs/git.md", None),
        ("not-read", "warning", "- `@docs/git.md`\n", "@docs/git.md", None),
        ("not-read", "warning", "```\n\n@docs/git.md\n", "@docs/git.md", None),
        ("not-read", "warning", "\\@docs/git.md\n", "@docs/git.md", None),
    ],
)  # fmt: skip
@needs_exact_case
def test_failed_import_is_found_and_fixed_where_that_is_no_guess(sandbox, rule, level, before, span, after):
    sandbox.write({**DOC, "CLAUDE.md": before})
    assert loaded(sandbox) == ["CLAUDE.md"]
    assert [(f.rule, f.level, f.span.text) for f in sandbox.lint("import-*")] == [(f"import-{rule}", level, span)]
    sandbox.fix("import-*")
    assert sandbox.read("CLAUDE.md") == (after or before)
    assert ("docs/git.md" in loaded(sandbox)) == bool(after)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("Ärger.md", "@Ärger.md\n", "@./Ärger.md\n"),
        ("a b.md", "@a%20b.md\n", "@a\\ b.md\n"),
    ],
)
def test_name_that_needs_care(sandbox, name, before, after):
    sandbox.write({name: "text\n", "CLAUDE.md": before}).fix("import-*")
    assert sandbox.read("CLAUDE.md") == after
    assert loaded(sandbox) == ["CLAUDE.md", name]


@pytest.mark.parametrize(
    "text",
    [
        "Ask @maria, @docs, @git or @acme/platform-team, or write to a@docs.md.",
        "Tag @claude in a comment.",
        "Pin @types/node, @next/font and @vue/reactivity.js.",
        "Import from @/components/Button.tsx, @lib/utils.ts and @src/api.",
        "Mark with @pytest.mark.slow, @app.config, @john.r and @deprecated.",
        "Use actions/checkout@v4 and react@18.2.",
        "- Run `curl -d @missing.json localhost`.",
        "Write @path/to/file.md or @<name>.md or @docs/{topic}.md.",
        "@import url(theme.css);",
        "```css\n@import 'docs/git.md';\na {}\n```",
        "<!-- @docs/git.md -->",
        "Write \\@docs/git.md to name it.",
        "@private.md",
        "Import it from @/src/api/a.ts, as the alias says.",
        "- @src/api/*",
        "Name a file as @filename.md, @your-notes.md or @docs/YYYY-MM-DD.md.",
        "Run gh api -F body=@docs/git.md, or curl -d @missing.json.",
        "Begin with @file src/api/a.ts in a comment.",
        "```js\nimport 'docs/git.md'\n```",
        "Include docs/git.md in the review.",
        "@~/.claude/my-notes.md",
        "@docs/git.md\n\nAs said (@docs/git.md).",
    ],
)
def test_at_sign_that_is_no_fault(sandbox, text):
    sandbox.write({**DOC, "CLAUDE.md": f"# Notes\n\n{text}\n", ".gitignore": "private.md\n", "src/api/a.ts": ""})
    assert sandbox.found("import-*", user=True) == []


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("See @docs/api/gone.md.", "error"),
        ("@docs/gone.py", "error"),
        ("- @gone.json", "error"),
        ("See @acme/sdk/helpers.md.", "warning"),
        ("- @vue/reactivity.js", "warning"),
        ("- @app.log", "warning"),
        ("In JSDoc, @see docs/git.md is a link.", "warning"),
        ("- @see docs/git.md", "warning"),
    ],
)
def test_only_what_is_surely_an_import_is_an_error(sandbox, text, level):
    assert [finding.level for finding in sandbox.write({**DOC, "CLAUDE.md": text}).lint("import-*")] == [level]


def test_brackets_in_a_path_are_literal(sandbox):
    sandbox.write({"CLAUDE.md": "See [@a.md](b) and @app/[id]/a.md\n", "a.md": "A.\n", "app/[id]/a.md": "B.\n"})
    assert loaded(sandbox) == ["CLAUDE.md", "a.md", "app/[id]/a.md"]
    assert sandbox.found("import-*") == []


@pytest.mark.parametrize(("form", "level"), [("X", "error"), ("As in X now.", "warning")])
def test_address_is_not_fetched(sandbox, form, level):
    address = "@https://example.com/a.md"
    assert sandbox.write({"CLAUDE.md": form.replace("X", address)}).found("import-*") == [(level, address)]


def test_start_in_a_subfolder_loses_the_imports_of_the_root(sandbox):
    sandbox.write({**DOC, "CLAUDE.md": "@docs/git.md\n", "web/.claude/settings.json": "{}"})
    assert sandbox.found("import-*") == [("note", "@docs/git.md")]
    assert sandbox.found("import-*", user=True) == [("warning", "@docs/git.md")]


def test_imported_source_code_is_not_judged(sandbox):
    assert sandbox.write({"CLAUDE.md": "@a.ts\n", "a.ts": "// @see missing.md\n"}).found("import-*") == []


def test_missing_import_in_the_home_scope_is_an_error(sandbox):
    sandbox.write({"~/.claude/CLAUDE.md": "@~/gone.md\n"})
    assert sandbox.found("import-*", user=True) == [("error", "@~/gone.md")]


def test_approved_import_from_outside_loads(sandbox):
    approval = '{"projects": {"@PROJECT@": {"hasClaudeMdExternalIncludesApproved": true}}}'
    sandbox.write({"CLAUDE.md": "@~/a.md\n", "~/a.md": "text\n"})
    assert sandbox.found("import-*", user=True) == [("warning", "@~/a.md")]
    assert sandbox.write({"~/.claude.json": approval}).found("import-*", user=True) == []


@pytest.mark.parametrize("place", ["built", "sparse", "submodule"])
def test_right_import_of_a_file_that_is_not_here_is_left_alone(sandbox, place):
    sandbox.commit({**DOC, "web/CLAUDE.md": "@docs/git.md\n"})
    if place == "built":
        sandbox.write({".gitignore": "web/docs/\n"})
    elif place == "sparse":
        sandbox.commit({"web/docs/git.md": "Other text.\n"}).git(
            "sparse-checkout", "set", "--no-cone", "/*", "!web/docs"
        )
    else:
        sandbox.path("web/docs").mkdir()
        sandbox.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},web/docs")
    assert sandbox.found("import-*") == []


@pytest.mark.parametrize(
    ("importer", "text", "safe"),
    [
        (".claude/CLAUDE.md", "@docs/git.md\n", [True]),
        (".claude/CLAUDE.md", "More is in @docs/git.md today.\n", [False]),
        ("web/CLAUDE.md", "@docs/git.md\n", []),
        (".claude/rules/a.md", "---\npaths: docs/**\n---\n@docs/git.md\n", []),
        ("CLAUDE.md", "@/built/git.md\n", []),
    ],
)
def test_import_is_fixed_only_where_it_can_mean_one_shared_file(sandbox, importer, text, safe):
    sandbox.write({**DOC, importer: text, "built/git.md": "Text.\n", ".gitignore": "built/\n"})
    assert len(sandbox.found("import-missing")) == 1
    assert [fix.safe for fix in sandbox.fix("import-missing")] == safe


def test_every_failed_import_of_a_long_list_is_reported(sandbox):
    sandbox.write({"CLAUDE.md": "".join(f"@gone/{n}.md\n" for n in range(250))})
    assert len(sandbox.found("import-missing")) == 250


@pytest.mark.parametrize(
    "text",
    ["Questions? ping @ion.md.", "Run javac @args.txt.", "Run python tool.py @args.txt, too.", "@CLAUDE.local.md"],
)
def test_handles_argument_files_and_personal_files_are_not_reported(sandbox, text):
    assert sandbox.write({"CLAUDE.md": text, "args.txt": "-g"}).found("import-*") == []


@pytest.mark.parametrize(
    ("text", "span"), [("Maintained by @ion.md", "@ion.md"), ("- @docs", "@docs"), ("- @/lib/db.ts", "@/lib/db.ts")]
)
def test_what_may_be_a_handle_or_an_alias_is_no_error(sandbox, text, span):
    files = {"CLAUDE.md": text, "docs/a.md": "Text", "lib/db.ts": "export {};"}
    assert sandbox.write(files).found("import-*") == [("warning", span)]


@pytest.mark.parametrize(
    ("text", "level"), [("@app.prisma\n", "error"), ("The tables are in @app.prisma now.\n", "warning")]
)
def test_other_file_type_in_a_sentence_may_be_a_pointer(sandbox, text, level):
    assert sandbox.write({"CLAUDE.md": text, "app.prisma": "model A {}"}).found("import-*") == [(level, "@app.prisma")]


def test_file_in_the_workspace_around_the_project_is_a_note(sandbox):
    assert sandbox.write({"CLAUDE.md": "@../CLAUDE.md\n"}).found("import-*") == [("note", "@../CLAUDE.md")]


def test_fix_does_not_rest_on_an_untracked_file(sandbox):
    assert sandbox.commit({".claude/CLAUDE.md": "@docs/git.md\n"}).write(DOC).fix("import-missing") == []
    assert [fix.safe for fix in sandbox.commit({}).fix("import-missing")] == [True]
