"""Edits of the command that a hook or a setting starts."""

import re
import shlex
from collections.abc import Sequence

from cclint.claude.commands.started import Started
from cclint.edits.data import command_line, fix_of, plain, replace_inside, rewrite
from cclint.finding import Edit, Fix, Rewrite
from cclint.source import Source, Span
from cclint.syntax.data import Node

Replacement = tuple[Started, Span, str]


def replace_words(title: str, replacements: Sequence[Replacement], *, safe: bool = False) -> Fix | None:
    """Each span lies in the command or in one of its `args`."""
    by_string: dict[Node, list[tuple[Span, str]]] = {}
    for started, span, text in replacements:
        strings = (started.launch.command, *(started.args.items if started.args else ()))
        string = next(node for node in strings if node.span.start <= span.start <= node.span.end)
        by_string.setdefault(string, []).append((span, text))
    edits = [edit for string, parts in by_string.items() for edit in replace_inside(string, parts)]
    return fix_of(title, *edits, safe=safe)


def name_script(started: Started, span: Span, path: str | None) -> Fix | None:
    spelling = started.spelling(path) if path else None
    return replace_words(f"Write `{spelling}`", [(started, span, spelling)]) if spelling else None


def run_in_bash(started: Started) -> Fix | None:
    command = started.launch.command
    return fix_of("Run it in bash", rewrite(command, f"bash -c {shlex.quote(command.string or '')}"))


def use_shell_form(handler: Node) -> Fix | None:
    value = plain(handler)
    words = [value["command"], *value.pop("args")]
    is_shell_text = [" " in words[0], *(re.fullmatch(r"""[|&<>;\d]+|".*"|'.*'""", word) for word in words[1:])]
    is_shell_text[0] = is_shell_text[0] or words[0][:1] in "\"'"
    value["command"] = " ".join(w if raw else command_line([w]) for w, raw in zip(words, is_shell_text, strict=True))
    return fix_of("Run it through the shell", rewrite(handler, value))


def set_shebang(line: Span, program: str) -> Fix:
    return Fix(f"Start it with {program}", [Edit(line, f"#!/usr/bin/env {program}" + "\n" * (not line.text))])


def resave(script: Source) -> Fix:
    return Fix(
        "Save it as UTF-8 with LF",
        [Rewrite(script.path, re.sub(r"\r\n" if "\n" in script.text else "\r", "\n", script.text))],
    )


def define_require(first_use: Span) -> Fix:
    lines = ['import { createRequire } from "node:module";', "const require = createRequire(import.meta.url);", ""]
    return Fix(
        "Define `require`", [Edit(first_use._replace(end=first_use.start), first_use.source.newline.join(lines))]
    )
