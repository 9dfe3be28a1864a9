"""Lints and fixes the hooks in `faulty.txt` and `working.txt`."""

import pytest
from scripts.samples import RULES, samples

FAULTY, WORKING = samples("faulty.txt"), samples("working.txt")
# Only their author can say what they should be, or no edit of one place would do.
NO_FIX = (
    "line-break-in-string",
    "program-in-document",
    "relative-path",
    "content-of-edit",
    "file-on-stop",
    "exit-code-of-bash",
    "exit-code-taken-for-zero",
    "old-environment-file",
    "pattern-in-quotes",
    "wildcard-in-quotes",
    "choice-for-plain-grep",
    "bracket-left-open",
    "only-exported",
    "shell-refusal-returned-to-no-one",
    "refusal-in-a-branch-without-braces",
    "refusal-on-a-continued-line",
    "python-asks-the-user",
    "shell-asks-the-user",
)


def each(found):
    return pytest.mark.parametrize("sample", found, ids=lambda sample: sample.name)


@each([*FAULTY, *WORKING])
def test_findings(sample, sandbox):
    assert [(f.rule, f.level) for f in sandbox.write(sample.files).lint(*RULES)] == sample.expected


@each([sample for sample in FAULTY if not sample.expected[0][0].startswith("hook-runs")])
def test_fix(sample, sandbox):
    sandbox.write(sample.files).fix(*RULES)
    assert [(f.rule, f.level) for f in sandbox.lint(*RULES)] == (sample.expected if sample.name in NO_FIX else [])


@each([sample for sample in FAULTY if any(name.endswith((".py", ".js")) for name in sample.files)])
def test_script_saved_on_windows_is_fixed_alike(sample, sandbox):
    (name,) = (name for name in sample.files if name.endswith((".py", ".js")))
    sandbox.write(sample.files).fix(*RULES)
    fixed = sandbox.read(name)
    sandbox.write({**sample.files, name: {**sample.files[name], "newline": "\r\n", "encoding": "utf-8-sig"}})
    sandbox.fix(*RULES)
    assert sandbox.read(name) == "\ufeff" + fixed.replace("\n", "\r\n")
