"""Lays out the examples on a rule's page. docs/contributing.md describes how they are written."""

import os
import re

import pytest

from cclint.engine.pages import page

FILE = re.compile(
    r"^`(?P<path>[^`\n]+)`(?: \((?P<flags>[^\n]+)\))?\n(?:\n(?P<fence>`{3,})\w*\n(?P<text>.*?)^(?P=fence)\n)?",
    re.MULTILINE | re.DOTALL,
)
REPEATED_LINE = re.compile(r"^(.*) \(\N{MULTIPLICATION SIGN}([\d,]+)\)\n", re.MULTILINE)
REPEATED_WORDS = re.compile(r"\(([^()\n]+ )\N{MULTIPLICATION SIGN}(\d+)\)")
FLAGS = {
    "executable": {"executable": True},
    "tracked by git": {"tracked": True},
    "saved with CRLF": {"newline": "\r\n"},
    "saved as UTF-16": {"encoding": "utf-16"},
    "saved with a BOM": {"encoding": "utf-8-sig"},
    "named on the command line": {},
    "named pipe": {},
    "changed in a later commit": {},
}


def lay_out(sandbox, rule, heading):
    """Writes the files under a heading, and returns the options to lint them with."""
    section = page(rule.id).text.split(f"\n## {heading}\n")[1]
    section = section.split("\n## Good\n")[0]
    named = ["."]
    for file in FILE.finditer(section):
        path, flags = file["path"].replace("<project>", "@SLUG@"), (file["flags"] or "").split(", ")
        text = REPEATED_WORDS.sub(lambda words: words[1] * int(words[2]), file["text"] or "")
        content = {"text": REPEATED_LINE.sub(repeated, text)}
        for flag in filter(None, flags):
            if days := re.fullmatch(r"(\d+) days old", flag):
                content["days_old"] = int(days[1])
            elif link := re.fullmatch(r"link to `(.+)`", flag):
                content["link"] = link[1]
            else:
                content |= FLAGS[flag]
        if os.name != "posix" and ("named pipe" in flags or "executable" in page(rule.id).text):
            pytest.skip("needs POSIX file modes or pipes")
        if "named pipe" in flags:
            os.mkfifo(sandbox.path(path))
        elif "changed in a later commit" in flags:
            sandbox.git("init", "--initial-branch=main")
            sandbox.commit({path: "Before.\n"}).commit({path: content})
        else:
            sandbox.write({path: content})
        named += [path] * ("named on the command line" in flags)
    assert FILE.search(section), f"no file under {heading}"
    release = re.search(r"--claude-version (\d+\.\d+\.\d+)", section)
    return {"user": True, "paths": named, **({"claude_version": release[1]} if release else {})}


def repeated(line):
    return "".join(line[1].replace("<n>", str(n + 1)) + "\n" for n in range(int(line[2].replace(",", ""))))
