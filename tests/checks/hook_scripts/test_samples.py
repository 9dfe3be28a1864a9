"""Lints the hooks in `faulty.txt` and `working.txt`."""

import re

import pytest
from checks.hook_scripts.samples import RULES, hook, samples

from cclint.checks.hook_scripts.wording import without_comments

each_sample = pytest.mark.parametrize(
    "sample", [*samples("faulty.txt"), *samples("working.txt")], ids=lambda sample: sample.name
)
MESSAGE = r"""(?<=["'])[A-Z][\w,:.]*(?: [\w,:.]+)+(?=\\?["'])"""
COMMENT = (
    "TODO: don't exit 2 if stop_hook_active is True or hook_event_name, tool_input and new_string come from Cursor, "
    'Codex or Gemini; TOOL_INPUT=x command=y CLAUDE_FILE_PATH=z; shopt -s nocasematch; [ -n "$1" ] > /dev/tty // 0'
)
HARSH = "Blocked. Claude: this is not allowed, and you must run the tests."
MILD = "Warning: jq not found, so skipping the override of stop_hook_active for Cursor. Pretty harmless."


def commented(sample):
    """With a comment at each end, and after each line where no line can be part of a longer string."""
    if sample.how == "inline":
        return f"{sample.text.strip()} # {COMMENT}"
    comment = f"{'//' if sample.how.startswith('js') else '#'} {COMMENT}"
    first, *lines = sample.text.splitlines() if sample.text.startswith("#!") else [comment, *sample.text.splitlines()]
    if not any("<<" in line or line.count("'") % 2 or line.count('"') % 2 for line in lines):
        lines = [f"{line}  {comment}" for line in lines]
    return "\n".join([first, *lines, comment, ""])


@each_sample
def test_findings(sample, sandbox):
    findings = sandbox.write(sample.files).lint(*RULES)
    assert [(finding.rule, finding.level) for finding in findings] == sample.expected


@each_sample
def test_comments_and_wording_change_no_error(sample, sandbox):
    expected = [rule for rule, level in sample.expected if level == "error"]
    for message in (HARSH, MILD):
        text = commented(sample._replace(text=re.sub(MESSAGE, message, sample.text)))
        findings = sandbox.write(hook(text, sample.on, sample.how)).lint(*RULES)
        assert [finding.rule for finding in findings if finding.level == "error"] == expected


@pytest.mark.parametrize(
    ("code", "rest"),
    [
        ("a=1 # it's b\n# c\n", "a=1 \n\n"),
        ('[ $# = 0 ] && grep "a # b" /tmp/x\n', '[ $# = 0 ] && grep "a # b" /tmp/x\n'),
        ("jq '.a // .b' # c", "jq '.a // .b' "),
        ("/** a\n * b */\nf(); // c", "\nf(); "),
        ('def f():\n    """a"""\n    b = """\nc\n"""\n', 'def f():\n\n    b = """\nc\n"""\n'),
        ("case $a in\n  /*) b ;;\nesac", "case $a in\n  /*) b ;;\nesac"),
    ],
)
def test_without_comments(code, rest):
    assert without_comments(code) == rest
