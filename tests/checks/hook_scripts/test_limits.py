"""A long guard is followed to its end, and where a script is not, the run says so."""

import pytest
from checks.hook_scripts.samples import RULES, hook
from checks.hooks.tables import SETTINGS, command, table

from cclint.scripts import behaviour

SHELL = "c=$(jq -r .tool_input.command)\n"
PYTHON = 'import json, sys\nc = json.load(sys.stdin)["tool_input"]["command"]\n'
NODE = "const c = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input.command;\n"
# The language, the start, one check, and the end.
GUARDS = {
    "if": ("sh", SHELL, 'if echo "$c" | grep -q bad@N; then echo Blocked >&2; exit @CODE; fi\n', ""),
    "case": ("sh", f"{SHELL}case $c in\n", "*bad@N*) echo Blocked >&2; exit @CODE;;\n", "esac\n"),
    "variable": ("sh", f"{SHELL}n=0\n", "if [[ $c == *bad@N* ]]; then echo Blocked >&2; n=@CODE; fi\n", "exit $n\n"),
    "elif": (
        "py",
        f"{PYTHON}if not c: pass\n",
        'elif "bad@N" in c: print("Blocked", file=sys.stderr); exit(@CODE)\n',
        "",
    ),
    "node": ("js", NODE, "if (c.includes('bad@N')) { console.error('Blocked'); process.exit(@CODE); }\n", ""),
}


@pytest.mark.parametrize("style", GUARDS)
def test_fault_after_two_hundred_checks_is_found(style, sandbox):
    language, start, check, end = GUARDS[style]
    checks = [check.replace("@N", str(n)).replace("@CODE", "2" if n < 200 else "1") for n in range(201)]
    sandbox.write(hook(start + "".join(checks) + end, how=language))
    assert sandbox.found(*RULES, "limit-reached") == [("warning", "1")]


@pytest.mark.parametrize(
    ("language", "script", "reason"),
    [
        ("sh", "f0() { echo a; }\n" + "".join(f"f{n + 1}() {{ f{n}; f{n}; }}\n" for n in range(60)) + "f60\n", "steps"),
        ("sh", "a=xx\n" + "a=$a$a\n" * 200 + "echo $a\n", "builds text"),
        ("sh", "$(echo " * 3_000 + ")" * 3_000, "nested too deeply"),
        ("sh", 'bash "$0"; . "$0"\n', "starts itself"),
        ("py", "import sys\n" + "if sys.flags.x: exit(2)\n" * 1_001, "more than 1,000 ways"),
        ("py", "x = [" + "'é'," * 10_000 + "]", "a line of more than"),
        ("py", "import os\nos.dup2(2, 1)\n", "output streams"),
        ("sh", '. "$LIBRARY/checks.sh"\n', "a sourced file whose path is not known"),
        ("js", "\0\ufffd{{{", "cannot parse"),
        ("js", "[" * 5_000 + "]" * 5_000, "nested too deeply"),
    ],
    ids=range(10),
)
def test_each_limit_is_said(language, script, reason, sandbox):
    (finding,) = sandbox.write(hook(script, how=language)).lint(*RULES, "limit-reached")
    assert (finding.rule, finding.level) == ("limit-reached", "note")
    assert reason in finding.message


def test_limit_on_all_hooks_is_said(sandbox, monkeypatch):
    monkeypatch.setattr(behaviour._Budget, "steps", 100)
    handlers = [command("true"), command("true; " * 100)]
    (finding,) = sandbox.write({SETTINGS: table({"Stop": [{"hooks": handlers}]})}).lint("limit-reached")
    assert "hooks together" in finding.message


def test_list_that_doubles_gives_nothing(sandbox):
    assert sandbox.write(hook("a = [1]\n" + "a = [a, a]\n" * 100, how="py")).lint(*RULES, "limit-reached") == []
