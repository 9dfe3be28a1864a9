import datetime

import pytest

from support import needs_posix

MEMORY = "~/.claude/projects/@SLUG@/memory/"
INDEX, OLD = f"{MEMORY}MEMORY.md", f"{MEMORY}freeze.md"
TEXT = "Nothing is merged until 2.0 is out.\n"


def aged(text=TEXT, days=30):
    return {"text": text, "days_old": days}


def stale(sandbox):
    return sandbox.lint("stale-memory", user=True)


@pytest.mark.parametrize(
    ("files", "is_stale"),
    [
        ({OLD: aged(days=14.1)}, True),
        ({OLD: aged(days=13.9)}, False),
        ({OLD: aged(f"---\nmetadata:\n  modified: {datetime.date.today()}\n---\n")}, False),
        ({OLD: aged("---\nmodified: 2999-01-01\ndate: soon\n---\n")}, True),
        ({OLD: aged(), f"{MEMORY}new.md": "See [[freeze]].\n"}, False),
        ({OLD: aged(), "CLAUDE.md": f"Read [this]({OLD}).\n"}, False),
        ({INDEX: aged(), "CLAUDE.md": aged()}, False),
    ],
)
def test_what_counts_as_stale(sandbox, files, is_stale):
    assert len(stale(sandbox.write(files))) == is_stale


def test_recent_commit_counts_as_a_touch(sandbox):
    sandbox.write({".claude/settings.json": '{"autoMemoryDirectory": "@PROJECT@/notes"}', "notes/a.md": aged()})
    assert len(stale(sandbox)) == 1
    assert stale(sandbox.commit({})) == []


def test_worktree_shares_the_memory_of_its_repository(sandbox):
    sandbox.write({"~/tree/.git": "gitdir: @PROJECT@/.git/worktrees/tree\n", OLD: aged()})
    assert len(sandbox.lint("stale-memory", user=True, paths=["~/tree"])) == 1


def test_only_the_index_line_is_a_cost(sandbox):
    sandbox.write({INDEX: "- [Freeze](freeze.md)\n", OLD: aged(TEXT * 100), f"{MEMORY}unlisted.md": aged()})
    listed, unlisted = stale(sandbox)
    assert 0 < listed.tokens < 15
    assert unlisted.tokens == 0


@pytest.mark.parametrize(
    ("before", "entry", "after"),
    [
        ("# Memory\n", "- [Freeze](freeze.md) — 凍結\n", ""),
        ("", "- [Freeze](./freeze.md)\n", "- Be brief.\n"),
        ("# A\n\n- Be brief.\n", "- [Freeze](freeze.md)\n  until 2.0\n", "\n# B\n\n- Be kind.\n"),
        ("# A\n\n- Be brief.\n\n# B\n\n", "- See `freeze.md`.\n", "- Be kind.\n"),
        ("\ufeff- Be brief.\n", "- [[freeze]]\n", ""),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_archive_and_restore_give_the_same_bytes(sandbox, before, entry, after, newline):
    sandbox.write({INDEX: {"text": before + entry + after, "newline": newline}, OLD: aged()})
    sandbox.fix("stale-memory", user=True)
    assert sandbox.read(INDEX) == (before + after).replace("\n", newline)
    assert sandbox.read(f"{MEMORY}.archive/freeze.md") == TEXT
    assert sandbox.lint(user=True) == []
    assert sandbox.cli("restore").stdout == f"freeze  {datetime.date.today()}\n"

    assert sandbox.cli("restore", "freeze").exit_code == 0
    assert sandbox.read(INDEX) == (before + entry + after).replace("\n", newline)
    assert sandbox.read(OLD) == TEXT
    assert not sandbox.path(f"{MEMORY}.archive").exists()
    assert stale(sandbox) == []


def test_only_entry_comes_back_to_an_empty_index(sandbox):
    sandbox.write({INDEX: "- [Freeze](freeze.md)\n", OLD: aged()}).fix("stale-memory", user=True)
    assert sandbox.read(INDEX) == ""
    sandbox.cli("restore", "freeze")
    assert sandbox.read(INDEX) == "- [Freeze](freeze.md)\n"


def test_line_that_lists_another_memory_stays(sandbox):
    sandbox.write({INDEX: "- [Freeze](freeze.md), [New](new.md)\n", OLD: aged(), f"{MEMORY}new.md": "Text.\n"})
    sandbox.fix("stale-memory", user=True)
    assert sandbox.read(INDEX) == "- Freeze, [New](new.md)\n"


def test_neither_archive_nor_restore_overwrites(sandbox):
    for text in ("First.\n", "Second.\n"):
        sandbox.write({OLD: aged(text)}).fix("stale-memory", user=True)
    assert sandbox.cli("restore", "freeze-2.md").exit_code == 0
    refused = sandbox.cli("restore", "freeze")
    assert (refused.exit_code, sandbox.read(OLD)) == (2, "Second.\n")
    assert "is there again" in refused.stderr


@pytest.mark.parametrize(
    ("name", "record", "complaint"),
    [
        ("freez", "", "Did you mean `freeze`?"),
        ("freeze", '{"version": 2}', "Upgrade it."),
        ("freeze", "{", "is damaged"),
        ("freeze", '{"version": 1, "path": "../../a.md"}', "is damaged"),
    ],
)
def test_restore_refuses(sandbox, name, record, complaint):
    sandbox.write({f"{MEMORY}.archive/freeze.md": TEXT, f"{MEMORY}.archive/freeze.md.json": record})
    result = sandbox.cli("restore", name)
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert sandbox.read(f"{MEMORY}.archive/freeze.md") == TEXT


@pytest.mark.parametrize(
    ("index", "rule", "advice"),
    [
        ("- [Freeze](freezes.md)\n", "memory-index-dead-link", "Did you mean `freeze.md`?"),
        ("- freeze.md\n- [Gone](gone.md) — x\n", "memory-index-dead-link", "Remove the entry, or its link."),
        ("# Memory", "memory-unlisted", "Add `- [freeze](freeze.md) — no merges` to MEMORY.md."),
        ("- freeze.md, [a](https://a.b/c.md), [b](README.md)\n", None, None),
    ],
)
def test_index_against_its_memories(sandbox, index, rule, advice):
    sandbox.write({INDEX: index, OLD: "---\ndescription: no merges\n---\n", "README.md": ""})
    assert [(f.rule, f.help) for f in sandbox.lint("memory-*", user=True)] == ([(rule, advice)] if rule else [])


def test_memory_that_a_kept_one_links_to_is_not_archived(sandbox):
    sandbox.write({OLD: aged(), f"{MEMORY}plan.md": aged("See [[freeze]].\n"), f"{MEMORY}new.md": "See [[plan]].\n"})
    assert len(stale(sandbox)) == 1
    assert sandbox.fix("stale-memory", user=True) == []


@needs_posix
def test_line_of_a_private_index_stays_private_in_the_archive(sandbox):
    sandbox.write({INDEX: "- [Freeze](freeze.md)\n", OLD: aged()}).path(INDEX).chmod(0o600)
    sandbox.fix("stale-memory", user=True)
    assert sandbox.path(f"{MEMORY}.archive/freeze.md.json").stat().st_mode & 0o777 == 0o600


def test_ignored_memory_is_not_archived_where_git_would_take_it(sandbox):
    settings = {".claude/settings.json": '{"autoMemoryDirectory": "@PROJECT@/notes"}'}
    sandbox.write({**settings, "notes/a.md": aged(), ".gitignore": "/notes/*.md\n"})
    assert len(stale(sandbox)) == 1
    assert sandbox.fix("stale-memory", user=True) == []
