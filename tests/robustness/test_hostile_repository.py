"""What docs/limits.md guarantees about a repository that is not trusted."""

import json
import os
import re

import pytest

from cclint.files.view import Files
from support import needs_posix

pytestmark = needs_posix

CANARY, NAME = "canary", "goldfinch"
PLAIN_CONTEXT = [["context"], ["context", "--format", "json"]]
READING = [
    *(["check", "--format", name] for name in ("text", "json", "sarif", "github")),
    ["check", "--diff", "--unsafe-fixes"],
    *PLAIN_CONTEXT,
    ["context", "--format", "markdown"],
    ["context", "--since", "HEAD~1"],
    ["context", "--since", "HEAD~1", "--format", "markdown"],
    ["context", "--history"],
    ["report", "--output", "-"],
    ["hook"],
    ["usage"],
    ["restore"],
]
WRITING = [["check", "--fix", "--unsafe-fixes"], ["init", "--pre-commit", "--workflow"]]
MARKDOWN = (
    f"---\nname: {NAME}\ndescription: {CANARY * 60}\nmodle: {CANARY}\n---\n" + f"# {CANARY}\n@./{CANARY}.md\n" * 150
)
OUTSIDE = {
    "../outside/a.md": MARKDOWN,
    "../outside/CLAUDE.md": MARKDOWN,
    "../outside/a/SKILL.md": MARKDOWN,
    "../outside/a.json": f'{{"{CANARY}": 1, "hooks": {{"{CANARY}": []}},}}',
    "../outside/servers.json": json.dumps({"mcpServers": {NAME: {"command": CANARY}}}),
    "../outside/settings.json": json.dumps({"model": NAME, "outputStyle": CANARY, CANARY: 1}),
    "../outside/baseline.json": json.dumps(
        {"version": 1, "findings": [dict.fromkeys(("path", "rule", "fingerprint", "level"), CANARY)]}
    ),
    "../outside/a.toml": f"{CANARY} = 1\n",
    "../outside/a.sh": f"#!/bin/sh\ngrep -q {CANARY} && echo {CANARY} && exit 1\n",
}


def link(name):
    return {"link": f"@PROJECT@/../outside/{name}"}


def hook(command):
    return {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": command}]}]}}


PLUGIN = {"name": "p", "agents": "./../outside/a.md", "skills": "./../outside", "hooks": "./../outside/a.json"}
WAYS_OUT = {
    "memory": {"CLAUDE.md": link("a.md"), ".claude/rules/a.md": link("a.md"), "sub": link("")},
    "import": {"CLAUDE.md": "@../outside/a.md\n@@PROJECT@/../outside/CLAUDE.md\n@b.md\n", "b.md": link("a/SKILL.md")},
    "skills": {".claude/skills": link(""), ".claude/agents/a.md": link("a.md"), ".claude/commands": link("")},
    "folder": {".claude": link(""), ".github": link(""), "CLAUDE.md": "# A\n" + "## B\nSome words.\n" * 200},
    "json": {".claude/settings.json": link("a.json"), ".mcp.json": link("servers.json")},
    "script": {".claude/settings.json": json.dumps(hook("$CLAUDE_PROJECT_DIR/../outside/a.sh"))},
    "linked script": {".claude/settings.json": json.dumps(hook("$CLAUDE_PROJECT_DIR/a.sh")), "a.sh": link("a.sh")},
    "plugin": {".claude-plugin/plugin.json": json.dumps(PLUGIN), "hooks/hooks.json": link("a.json")},
    "marketplace": {
        ".claude-plugin/marketplace.json": json.dumps({"name": "m", "plugins": [{"name": "p", "source": "./p"}]}),
        "p": link(""),
    },
    "auto memory": {".claude/settings.local.json": '{"autoMemoryDirectory": "@PROJECT@/../outside"}'},
    "baseline": {".cclint.toml": 'baseline = "../outside/baseline.json"\n'},
    "own settings": {".cclint.toml": link("a.toml"), ".pre-commit-config.yaml": link("new.yaml")},
    "move": {".claude/skill/a/SKILL.md": "---\ndescription: A.\n---\nA\n", ".claude/skills": link("")},
}


def outputs(sandbox, commands):
    for command in commands:
        result = sandbox.cli(*command, input="{}", env={"NO_COLOR": "1"}, color=True)
        assert "fault of cclint" not in result.stderr
        yield command, result.output


def outside(sandbox):
    paths = [path for top in (sandbox.path("../outside"), sandbox.home) for path in top.rglob("*")]
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in paths}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_nothing_outside_is_printed_or_written(sandbox, way):
    sandbox.write(OUTSIDE).commit({}).commit(WAYS_OUT[way]).commit({})
    before = outside(sandbox)
    said = list(outputs(sandbox, READING + WRITING))
    assert [command for command, output in said if CANARY in output] == []
    # Plain `context` is for one's own eyes, and names all that Claude Code would load.
    assert [command for command, output in said if NAME in output and command not in PLAIN_CONTEXT] == []
    assert outside(sandbox) == before


@pytest.mark.parametrize("way", WAYS_OUT)
def test_user_opens_no_way_for_a_fix_to_leave_the_project_and_the_home_scope(sandbox, way):
    before = outside(sandbox.write({**OUTSIDE, **WAYS_OUT[way]}))
    sandbox.cli("--user", "--fix", "--unsafe-fixes")
    assert outside(sandbox) == before


@pytest.mark.parametrize("flag", [["check", "--output"], ["check", "--write-baseline"], ["context", "--snapshot"]])
@pytest.mark.parametrize("target", ["../outside/new", ".git/new"])
def test_output_follows_no_link_out(sandbox, flag, target):
    result = sandbox.write({**OUTSIDE, "result": {"link": target}}).cli(*flag, "result")
    assert (result.exit_code, sandbox.path(target).exists()) == (2, False)
    assert sandbox.cli(*flag, "../outside/named").exit_code == 0 and sandbox.path("../outside/named").exists()


def test_restore_follows_no_link_out(sandbox):
    files = {
        ".claude/settings.local.json": '{"autoMemoryDirectory": "@PROJECT@/memory"}',
        "memory/.archive/a.md": "A\n",
        "memory/.archive/a.md.json": '{"version": 1, "path": "out/new.md"}',
        "memory/out": link(""),
    }
    before = outside(sandbox.write({**OUTSIDE, **files}))
    result = sandbox.cli("restore", "a")
    assert (result.exit_code, outside(sandbox)) == (2, before) and "was not restored" in result.stderr


def test_dots_in_a_path_from_git_lead_nowhere(sandbox):
    root = sandbox.write(OUTSIDE).root.as_posix()
    assert Files(boundary=root).read(f"{root}/../outside/a.md") is None


def test_no_program_of_the_repository_runs(sandbox, monkeypatch):
    trap = {"text": '#!/bin/sh\ntouch "@HOME@/ran"\nexit 1\n', "executable": True}
    modules = dict.fromkeys(("yaml.py", "click.py", "conftest.py"), 'open("@HOME@/ran", "w")\n')
    files = {"git": trap, ".gitattributes": "* filter=x diff=x\n", "CLAUDE.md": "A\n", **modules}
    sandbox.commit({**files, ".claude/settings.json": json.dumps(hook("./git"))}).commit({"CLAUDE.md": "A B\n"})
    sandbox.write(
        {"CLAUDE.md": "A B C\n", **{f".git/hooks/{name}": trap for name in ("post-index-change", "pre-auto-gc")}}
    )
    programs = ["core.fsmonitor", "core.pager", "pager.log", "core.sshCommand", "diff.external", "gpg.program"]
    for key in (*programs, "diff.x.textconv", "filter.x.clean", "filter.x.smudge", "filter.x.process"):
        sandbox.git("config", key, str(sandbox.path("git")))
    sandbox.git("config", "log.showSignature", "true")
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", os.environ["PATH"]]))
    said = {" ".join(command): output for command, output in outputs(sandbox, READING + WRITING)}
    assert "CLAUDE.md" in said["context --since HEAD~1"] and not sandbox.path("~/ran").exists()


@pytest.mark.parametrize("code", ["\x1b]0;x\x07\x1b[2J", "\x9b2J\r\u202e"])
@pytest.mark.parametrize("settings", ["", "{} = 1", "select = [{}]", "baseline = {}", "claude-version = {}"])
def test_no_escape_code_reaches_the_terminal(sandbox, code, settings):
    quoted = json.dumps(code)
    files = {
        "CLAUDE.md": f"@./{code}.md\n@./a.md\n" + f"# {code}\n{code} some words\n" * 150,
        f".claude/rules/{code}.md": f"---\npaths: {quoted}\n---\nA\n",
        f".claude/rules/b{code}.md": "A\n",
        f".claude/skills/{code}/SKILL.md": f"---\nname: {quoted}\ndescription: {'Use it. ' * 50}\n{quoted}: 1\n---\n",
        f".claude/skill/a{code}/SKILL.md": "---\ndescription: A.\n---\nA\n",
        ".claude/agents/a.md": f"---\nname: {quoted}\ndescription: A.\nmodel: {quoted}\ntools: {quoted}\n---\n",
        ".claude/settings.json": json.dumps({**hook(f"./{code}"), "model": code, "outputStyle": code, code: 1}),
        ".mcp.json": json.dumps({"mcpServers": {code: {"command": f"./{code}"}}}),
        ".cclint.toml": settings.format(quoted),
    }
    sandbox.commit({}).commit(files, subject=f"Add {code}")
    unsafe = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
    assert [command for command, output in outputs(sandbox, READING + WRITING) if unsafe.search(output)] == []
