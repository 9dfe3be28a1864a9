"""Output styles that are not applied as written."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts import releases
from cclint.claude.memory_strays import strays
from cclint.claude.settings import SettingsFile
from cclint.claude.styles import BUILT_IN_STYLES, OutputStyle
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding, Fix
from cclint.fixes.json_edits import set_value
from cclint.fixes.yaml_edits import rename_key
from cclint.phrases import closest, listed, quoted

_KEYS = ("name", "description", "keep-coding-instructions")


@file_rule("style-unknown", ERROR, subjects.settings_files, fix="safe")
def style_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    node, workspace = file.root.get("outputStyle"), context.workspace
    if node is None or not (chosen := node.string) or ":" in chosen:  # a plugin's style has its prefix
        return
    styles, ignores_case = context.project.output_styles, releases.BUILT_IN_STYLES_IGNORE_CASE.at(workspace.release)
    names = [*(style.name for style in styles), *BUILT_IN_STYLES]
    built_in = map(str.lower, BUILT_IN_STYLES if ignores_case else ["default"])
    if chosen in names or chosen.lower() in built_in:
        return
    stem = paths.name(chosen).removesuffix(".md")
    misplaced = (paths.stem(stray.proper) for stray in strays(workspace) if stray.kind == "style")
    if closest(stem, misplaced) or any(style.frontmatter.fault for style in styles):
        return  # the style's own file has the fault
    by_file = next((style.name for style in styles if paths.stem(style.source.path).lower() == stem.lower()), None)
    certain = by_file or closest(stem, names, cutoff=1)
    message = f"No output style is called {quoted(chosen)}, so Claude Code uses the default one."
    if guess := certain or closest(stem, names):
        remedy = f"Write `{guess}`: a style goes by its exact `name`, or by its file's name if it has none."
        yield Finding(
            ERROR if certain else WARNING, node.span, message, remedy, partial(set_value, node, guess, bool(certain))
        )
    elif workspace.includes_user or file.scope is Scope.PROJECT:
        remedy = f"Add it to `.claude/output-styles/`, or choose {listed([f'`{name}`' for name in names], 'or', 8)}."
        yield Finding(WARNING, node.span, message, remedy)


@file_rule("style-key-misspelt", WARNING, subjects.output_styles, fix="safe")
def style_key_misspelt(style: OutputStyle, context: Context) -> Iterator[Finding]:
    fields = style.frontmatter.root.fields
    for key, field in fields.items():
        if key not in _KEYS and (meant := closest(key, _KEYS)) and meant not in fields:
            effect = ", so some models lose Claude Code's instructions for coding" * (meant == _KEYS[-1])
            rename = partial(Fix, f"Rename it to `{meant}`", [rename_key(field, meant)], safe=meant != "name")
            yield Finding(WARNING, field.key_span, f"The style ignores `{key}`{effect}.", f"Write `{meant}`.", rename)
