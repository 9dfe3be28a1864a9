"""Files that are saved in an encoding which Claude Code does not read. Memory has `memory-encoding`."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.claude.encodings import is_misread
from cclint.claude.project import Project
from cclint.finding import Finding, Fix, Rewrite
from cclint.phrases import counted
from cclint.source import Source

_UNDECODED = "[\udc80-\udcff]+"  # bytes that are no UTF-8
_SAVE_AS_UTF8 = "Save it as UTF-8, without a byte order mark."


@project_rule("file-encoding", ERROR, fix="unsafe")
def file_encoding(context: Context) -> Iterator[Finding]:
    project = context.project
    for source, loss in _misread_json(project):
        form = "as UTF-16" if source.is_utf16 else "with a byte order mark"
        message = f"This is saved {form}, which Claude Code cannot read here, so it {loss}."
        yield Finding(PROVEN, source.span(0, 0), message, _SAVE_AS_UTF8, partial(_save_as_utf8, source))
    for source in [skill.source for skill in project.skills] + [style.source for style in project.output_styles]:
        if is_wide(source):
            message = "This is saved as UTF-16, so Claude Code finds no frontmatter and sends a NUL with each letter."
            yield Finding(PROVEN, source.span(0, 0), message, _SAVE_AS_UTF8)
    yield from _garbled_letters(project)


def is_wide(source: Source) -> bool:
    """UTF-16 that is big-endian or has no byte order mark, and so is taken for UTF-8 with many NULs."""
    return source.text.count("\0", 0, 40) > len(source.text[:40]) // 4


def _misread_json(project: Project) -> Iterator[tuple[Source, str]]:
    found = {
        file.source: "starts none of its servers"
        for file in project.mcp_files
        if is_misread(file.source, file.is_plugin_part)
    }
    found |= {one.source: "cannot add this marketplace" for one in project.marketplaces if is_misread(one.source)}
    for plugin in project.plugins:
        found |= {file: "runs none of its hooks" for file in plugin.hook_files if is_misread(file, True)}
        found |= {file: "starts none of its language servers" for file in plugin.lsp_files if is_misread(file)}
        if plugin.manifest_file and is_misread(plugin.source):
            found[plugin.source] = "does not load the plugin"
    yield from found.items()


def _garbled_letters(project: Project) -> Iterator[Finding]:
    prompts = {skill.source for skill in project.skills} | {agent.source for agent in project.agents}
    prompts.update(style.source for style in project.output_styles)
    for source in project.sources:
        is_judged = source in prompts or source.path.endswith(".json")
        if not is_judged or _is_utf8(source.text) or is_wide(source):
            continue
        if first := re.search(_UNDECODED, source.text):
            places = counted(len(re.findall(_UNDECODED, source.text)), "place")
            message = f"This is not saved as UTF-8, so in {places} Claude Code reads \ufffd instead of a letter."
            yield Finding(PROVEN, source.span(*first.span()), message, _SAVE_AS_UTF8, impact=REDUCED)


def _is_utf8(text: str) -> bool:
    """Far quicker than a search."""
    return text.isascii() or text.encode(errors="ignore").decode() == text


def _save_as_utf8(source: Source) -> Fix:
    return Fix("Save it as UTF-8", [Rewrite(source.path, source.text)])
