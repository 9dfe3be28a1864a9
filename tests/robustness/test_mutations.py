"""The fuzz targets on seeded mutations of the conformance cases, and on what fuzzing has found."""

import random
import re

import pytest

from conformance.cases import all_cases
from fuzz import targets
from support import needs_posix

PIECES = [
    *(b"", b"null", b"[]", b"{}", b'""', b"0", b"-1", b"1e999", b"true", b'[""]', b"[[1]]", b'{"a":1}', b'"\\ud800"'),
    *(b"\n", b"\r", b"\r\n", b"\t", b" ", b"\0", b"\xff", b"\xef\xbb\xbf", "é😀\u2028²".encode(), b"\\", b"\\u0000"),
    *(b"---\n", b"```\n", b"<!--", b"@", b"$(", b"${", b"#", b"*", b"&a ", b"../", b"~/", b"/", b": ", b"- ", b"|\n"),
    *(bytes([mark]) for mark in b"\"'`()[]{},;="),
]


def mutated(data, chance):
    """Whole strings and words are replaced more often than parts, so that most results still parse."""
    for _ in range(chance.randint(1, 2)):
        pattern = chance.choice([rb'"[^"\n]*"', rb"\w+", rb"\w+", rb"\S", rb".*\n", rb"(?<=: ).*[^,\n]", rb"\b"])
        found = list(re.finditer(pattern, data)) or [re.match(b"", data)]
        at = chance.choice(found)
        piece = chance.choice([chance.choice(PIECES), chance.choice(PIECES), chance.choice(found)[0], at[0] * 2])
        data = data[: at.start()] + piece + data[at.end() :]
    return data


def small_files(sandbox, case):
    paths = (sandbox.path(name) for name in case.files)
    return [path for path in paths if path.is_file() and not path.is_symlink() and path.stat().st_size < 20_000]


@needs_posix
@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.id)
def test_spans_are_sound_and_fixes_converge_and_safe_ones_start_nothing(case, sandbox):
    chance, target = random.Random(case.id), sandbox.write(case.files).target(user=True)
    for path in small_files(sandbox, case)[:1]:
        targets.project(target, path.as_posix(), path.read_bytes())
    for path in small_files(sandbox, case)[:2]:
        data = mutated(path.read_bytes(), chance)
        targets.parsers(data)
        targets.project(target, path.as_posix(), data)


SHELL_HOOK = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/a.sh"}]}]}}'
FOUND = [
    ({}, ".claude/settings.json", b'{"permissions": {"deny": ["Bash)(echo a)"]}}'),
    ({".claude/settings.json": SHELL_HOOK}, "a.sh", b"\r#!/bin/sh\nexit 0\n"),
    ({".claude/rules/a.md": "---\npaths: src/**\n---\nA\n", "src/a": ""}, "CLAUDE.md", b"<!--\n@.claude/rules/a.md\n"),
]


@pytest.mark.parametrize(("files", "name", "data"), FOUND)
def test_what_fuzzing_found_stays_fixed(sandbox, files, name, data):
    targets.project(sandbox.write({**files, name: ""}).target(), sandbox.path(name).as_posix(), data)
