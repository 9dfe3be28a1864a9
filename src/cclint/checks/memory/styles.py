"""Output styles that are not applied as written."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.memory.misplaced import misplaced_files
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.facts import releases
from cclint.claude.memory.styles import BUILT_IN_STYLES, OutputStyle
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.edits.json import set_value
from cclint.edits.yaml import rename_key
from cclint.files import paths
from cclint.finding import Evidence, Finding, Fix, Related
from cclint.phrases import closest, listed, quoted

_KEYS = ("name", "description", "keep-coding-instructions")


@file_rule("style-unknown", ERROR, subjects.settings_files, fix="safe")
def style_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    node, workspace = file.root.get("outputStyle"), context.workspace
    if node is None or not (chosen := node.string):
        return
    styles, ignores_case = context.project.output_styles, releases.BUILT_IN_STYLES_IGNORE_CASE.at(workspace.release)
    names = [*(style.name for style in styles), *BUILT_IN_STYLES]
    built_in = map(str.lower, BUILT_IN_STYLES if ignores_case else ["default"])
    if (
        chosen in names
        or chosen.lower() in built_in
        or workspace.is_partly_absent(f"{file.folder}/.claude/output-styles")
    ):
        return
    place = chosen.replace(":", "/").removesuffix(".md")
    if ":" in chosen and not any(style.source.path.endswith(f"/output-styles/{place}.md") for style in styles):
        return  # a plugin's style has its prefix
    stem = paths.name(place)
    misplaced = (paths.stem(one.proper) for one in misplaced_files(workspace) if one.kind == "style")
    if closest(stem, misplaced) or any(_hides_name(style, chosen) for style in styles):
        return  # the style's own file has the fault
    by_file = next((style.name for style in styles if paths.stem(style.source.path).lower() == stem.lower()), None)
    meant = by_file or closest(stem, names, cutoff=1)
    message = f"No output style is called {quoted(chosen)}, so Claude Code uses the default one."
    if guess := meant or closest(stem, names):
        remedy = f"Write `{guess}`: a style goes by its exact `name`, or by its file's name if it has none."
        is_personal = any(style.name == guess and style.scope is Scope.USER for style in styles)
        is_determined = meant and not (is_personal and file.scope is Scope.PROJECT)
        fix = partial(set_value, node, guess, safe=True) if is_determined else None
        yield Finding(Evidence.proven_if(meant), node.span, message, remedy, fix)
    elif workspace.includes_user or file.scope is Scope.PROJECT:
        remedy = f"Add it to `.claude/output-styles/`, or choose {listed([f'`{name}`' for name in names], 'or', 8)}."
        yield Finding(SUSPECTED, node.span, message, remedy)


@file_rule("style-key-misspelt", WARNING, subjects.output_styles, fix="safe")
def style_key_misspelt(style: OutputStyle, context: Context) -> Iterator[Finding]:
    fields = style.frontmatter.root.fields
    for key, field in fields.items():
        if key in _KEYS or (meant := closest(key, _KEYS)) is None or meant in fields:
            continue
        evidence = Evidence.proven_if(closest(key, _KEYS, cutoff=1))  # only letter case or separators differ
        if meant == "name":
            remedy = "Write `name`, and use that name wherever `outputStyle` chooses this style."
            yield Finding(evidence, field.key_span, f"Claude Code ignores `{key}` in a style.", remedy)
            continue
        effect = "" if meant == "description" else ", so on some models it drops its own coding instructions"
        fix = partial(Fix, f"Rename it to `{meant}`", [rename_key(field, meant)], safe=True)
        message = f"Claude Code ignores `{key}` in a style{effect}."
        yield Finding(evidence, field.key_span, message, f"Write `{meant}`.", fix if evidence is PROVEN else None)


@project_rule("style-not-sent", WARNING)
def style_not_sent(context: Context) -> Iterator[Finding]:
    first: dict[tuple[str, str], OutputStyle] = {}
    last = {style.name: style for style in context.project.output_styles}
    for style in context.project.output_styles:
        winner = last[style.name]
        other = first.setdefault((style.source.path.rpartition("/output-styles/")[0], style.name), style)
        if other is not style:
            message = f"Another style in this folder is also called {quoted(style.name)}, and only one can be chosen."
            yield Finding(
                PROVEN,
                style.source.head,
                message,
                "Rename one.",
                related=[Related(other.source.head, "the other style")],
            )
        elif style.scope is Scope.USER and winner.scope is not Scope.USER and style.source.text != winner.source.text:
            message = f"The project has a style called {quoted(style.name)} too, which is sent in place of this one."
            related = [Related(winner.source.head, "sent in its place")]
            yield Finding(PROVEN, style.source.head, message, "Rename one to keep both.", related=related)
        elif style.source.is_utf16:
            message = (
                "This is saved as UTF-16. Claude Code reads it as UTF-8, so the model gets a NUL after each letter."
            )
            yield Finding(PROVEN, style.source.head, message, "Save it as UTF-8.")
        elif style.frontmatter.root.fields and not style.frontmatter.body.text.strip():
            message = "Only the text below the frontmatter is sent, and this style has none."
            yield Finding(PROVEN, style.source.head, message, "Write the instructions below the second `---`.")


def _hides_name(style: OutputStyle, name: str) -> bool:
    """Whether its frontmatter is not read, so that it may be the one that is meant."""
    return bool(style.frontmatter.fault) or (not style.frontmatter.root.fields and f"name: {name}" in style.source.text)
