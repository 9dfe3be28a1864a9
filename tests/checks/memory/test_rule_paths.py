"""What matches here was observed on Claude Code 2.1.358."""

import pytest

from cclint.claude.globs import matches_whole_path, path_matcher

RULE = ".claude/rules/api.md"
FILES = dict.fromkeys(["src/api/a.ts", "src/api/a.test.ts", "lib/b.ts", "app/[id]/page.tsx", "My Docs/a.md"], "")


def rule(frontmatter):
    return f"---\n{frontmatter}\n---\n\nValidate each request.\n"


@pytest.mark.parametrize(
    "patterns",
    [
        "src", "/src/**", "SRC/**", "api/", "*.ts", "**.ts", "**/", "src/*", "src/***/a.ts", "*.{tsx,ts}",
        "src/[a-c]pi", "src/api/a\\.ts", "src/** !**/a.ts", "src/**/* !**/a.ts", "**/*.ts !src/api/**",
        "!**/a.ts **/*.ts",
    ],
)  # fmt: skip
def test_patterns_that_match(patterns):
    assert path_matcher(patterns.split())("src/api/a.ts")


@pytest.mark.parametrize(
    "patterns",
    [
        "./src/**", "src/**.ts", ".ts", "api/a.ts", "src//api", "src/api/a.ts/", "src/[!b]pi/**", "src/[^b]pi/**", "/",
        "*.{ts", "src/**/*.ts !**/a.ts", "**/*.ts !src/api/**/*", "src/* !src/api/**", "!lib/**",
    ],
)  # fmt: skip
def test_patterns_that_do_not_match(patterns):
    assert not path_matcher(patterns.split())("src/api/a.ts")


@pytest.mark.parametrize(
    ("glob", "excludes"),
    [
        *((glob, True) for glob in ("**/a/*", "**.md", "./**/a/**", "*/**/a/**", "**\\a\\*", "**/@(a|b)/*", "!**/b/*")),
        *((glob, False) for glob in ("a/CLAUDE.md", "**/a", "**/a/", "**/A/*", "*.md", "*/a/*", "**a/CLAUDE.md")),
    ],
)
def test_exclusion(glob, excludes):
    assert matches_whole_path(glob, "/work/project/a/CLAUDE.md") is excludes


@pytest.mark.parametrize(
    ("level", "before", "span", "after"),
    [
        ("error", "paths: ./src/**, ./lib/**", "./src/**", 'paths: "src/**, lib/**"'),
        ("error", "paths:\n  - 'src\\api\\**' # a\n  - lib", "src\\api\\**", "paths:\n  - 'src/api/**' # a\n  - lib"),
        ("error", "paths: @PROJECT@/src/**", "@PROJECT@/src/**", None),
        ("error", "paths: ../../src/**", "../../src/**", None),
        ("error", "paths: '^src/.*\\.tsx?$'", "^src/.*\\.tsx?$", None),
        ("error", "paths: src/**; lib/**", "src/**; lib/**", 'paths: "src/**,lib/**"'),
        ("error", "paths: |\n  src/**\n  lib/**", "src/**\n  lib/**", 'paths: "src/**,lib/**"'),
        ("error", "paths:\n  -src/**", "-src/**", None),
        ("error", "paths: “src/**”", "“src/**”", 'paths: "src/**"'),
        ("error", "paths: [src/**/*.{ts,tsx}]", "[src/**/*.{ts,tsx}]", 'paths: "src/**/*.{ts,tsx}"'),
        ("error", "paths: ['*.{ts']", "*.{ts", None),
        ("warning", "paths: .ts", ".ts", None),
        ("error", "paths: src/**.ts", "src/**.ts", 'paths: "src/**/*.ts"'),
        ("error", "paths: src/**\npaths: lib/**", "paths", None),
        ("warning", "paths: api/*.ts", "api/*.ts", None),
        ("warning", "paths: ts", "ts", None),
        ("warning", "paths: ['lib/**', 'scr/**']", "scr/**", None),
        ("warning", "paths: 'src/[!_]*/**'", "src/[!_]*/**", None),
        ("warning", "paths: src/**\nalwaysApply: true", "alwaysApply", None),
        ("error", "paths: '*.ts/'", "*.ts/", "paths: '*.ts'"),
        ("error", "paths: 'src/{a..c}pi'", "src/{a..c}pi", "paths: 'src/[a-c]pi'"),
        ("error", "paths: '**/!(*.test).ts'", "**/!(*.test).ts", None),
        ("error", "paths: ['src/**/*.[ch']", "src/**/*.[ch", None),
        ("warning", "scope: src/**", "scope", None),
        ("error", "meta:\n  paths: lib", "paths", None),
        ("error", "applyTo: '**/*.ts'", "applyTo", "paths: '**/*.ts'"),
        ("error", "globs: ['src/**', '.git/**']", "globs", None),
        ("error", "paths: ./*.ts", "./*.ts", None),
        ("error", "paths: ./lib", "./lib", 'paths: "/lib"'),
        ("error", "Paths: [lib]", "Paths", "paths: [lib]"),
        ("error", "paths:\n  include: [src/**]", "paths", None),
        ("error", "paths: ['!*.test.ts', '*.ts']", "!*.test.ts", None),
        ("error", "paths: src, !*.test.ts", "!*.test.ts", None),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fault_is_found_and_fixed_where_that_is_no_guess(sandbox, level, before, span, after, newline):
    sandbox.write({**FILES, RULE: {"text": rule(before), "newline": newline}})
    assert sandbox.found("rule-*") == [(level, sandbox.tree.expand(span).replace("\n", newline))]
    sandbox.fix("rule-*")
    assert sandbox.read(RULE) == sandbox.tree.expand(rule(after or before)).replace("\n", newline)
    assert (sandbox.found("rule-*") == []) == bool(after)


@pytest.mark.parametrize(
    "frontmatter",
    [
        "paths: My Docs/**",
        "paths: 'app/\\[id\\]/**'",
        "paths: ['src/**', '.env', '.*rc', 'app/(auth)/**', '*.[jt]sx', 'Other Docs/**']",
        "paths: [[src/**]]",
        "paths: dist/**",
        "paths: ['src/**', 'srcs/**', 'test/**', '*.jsx']",
        "enabled: true\ninclusion: always\nexclude: []",
        "paths: ['*.ts', '!*.test.ts', 'src/api/*.test.ts']",
        "paths: src/**\nglobs: src/**",
        "globs: src/**\nalwaysApply: true",
        "globs: '**/*'",
        "globs:\nscope: project\nwhen: editing src/ or lib/",
    ],
)
def test_what_works_is_not_reported(sandbox, frontmatter):
    assert sandbox.write({**FILES, ".gitignore": "dist/\n", RULE: rule(frontmatter)}).found("rule-*") == []


@pytest.mark.parametrize(
    ("level", "frontmatter", "span"),
    [
        ("error", 'paths = ["src/**"]', "paths ="),
        ("warning", "exclude: [src/**]", "exclude"),
        ("warning", "enabled: false", "enabled"),
        ("warning", "inclusion: 'manual'", "inclusion"),
    ],
)
def test_other_way_to_hold_a_rule_back(sandbox, level, frontmatter, span):
    assert sandbox.write({**FILES, RULE: rule(frontmatter)}).found("rule-*") == [(level, span)]


def test_files_that_are_yet_to_be_written_are_no_fault(sandbox):
    assert sandbox.write({**FILES, RULE: rule("paths: '*.go'")}).found("rule-*") == []


def test_personal_rule_need_not_match_this_project(sandbox):
    sandbox.write(
        {**FILES, "~/.claude/rules/a.md": rule("paths: '*.go'"), "~/.claude/rules/b.md": rule("paths: ./cmd")}
    )
    assert sandbox.found("rule-*", user=True) == [("error", "./cmd")]


@pytest.mark.parametrize("patterns", ["['!src/**']", "['!*.test.ts', '*.ts']", "src, !*.test.ts"])
def test_help_for_an_exclusion_works(sandbox, patterns):
    (finding,) = sandbox.write({**FILES, RULE: rule(f"paths: {patterns}")}).lint("rule-*")
    assert sandbox.write({RULE: rule(f"paths: {finding.help.split('`')[-2]}")}).found("rule-*") == []


@pytest.mark.parametrize(("groups", "count"), [(9, 0), (10, 1)])
def test_run_says_when_braces_give_more_patterns_than_are_tried(sandbox, groups, count):
    assert len(sandbox.write({RULE: rule(f"paths: '{'{a,b}' * groups}'")}).found("limit-reached")) == count


def test_ignored_dot_file_is_not_taken_for_an_extension(sandbox):
    assert sandbox.write({RULE: rule("paths: .env"), "docker.env": "", ".gitignore": ".env\n"}).found("rule-*") == []


def test_fix_does_not_rest_on_an_untracked_file(sandbox):
    assert sandbox.commit({RULE: rule("paths: ./src/**")}).write(FILES).fix("rule-*") == []
    assert [fix.safe for fix in sandbox.commit({}).fix("rule-*")] == [True]
