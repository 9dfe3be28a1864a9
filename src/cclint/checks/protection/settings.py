"""Settings that run code where a reviewer does not look for it."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, PROVEN, WARNING, Context, file_rule
from cclint.checks.settings.security import is_shared
from cclint.claude.commands.unasked import of_settings
from cclint.claude.facts.events import HELPER_SETTINGS
from cclint.claude.settings.files import SettingsFile
from cclint.finding import Finding, Related
from cclint.phrases import listed, quoted


@file_rule("settings-runs-code", WARNING, subjects.settings_files, security=6.0)
def settings_runs_code(file: SettingsFile, context: Context) -> Iterator[Finding]:
    programs = list(of_settings(file))
    # Started in the home folder, the project's file is the user's.
    if not programs or not is_shared(file, context) or file.folder == context.workspace.home.folder:
        return
    for variable in (program for program in programs if program.kind == "variable"):
        yield Finding(
            PROVEN,
            variable.span,
            f"`{variable.name}` makes commands and hooks run other code first, for everyone who trusts this folder. "
            "No prompt shows it, and no permission rule applies to it.",
            "Remove it here, and set it in the one command or script that needs it.",
        )
    if helpers := [program for program in programs if program.name in HELPER_SETTINGS]:
        names = listed([quoted(helper.name) for helper in helpers])
        yield Finding(
            PROVEN,
            helpers[0].span,
            f"For everyone who trusts this folder, Claude Code runs what {names} says with no prompt and no sandbox.",
            "Unless the whole team signs in this way, move it to `~/.claude/settings.json`.",
            related=[Related(helper.span, "this runs too") for helper in helpers[1:]],
            impact=ADVICE,
        )
