"""Hooks that run text from elsewhere as code."""

from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import SUSPECTED, WARNING, Context
from cclint.finding import Finding
from cclint.scripts.values import DOWNLOAD

_WRITTEN_BY_OTHERS = (".tool_input", ".tool_response", ".prompt", ".last_assistant_message", ".message")


@script_rule("hook-runs-download", WARNING, security=8.1)
def runs_download(run: Run, context: Context) -> Found:
    for site, origins, is_written_out in run.does.executions:
        if DOWNLOAD in origins and not is_written_out:
            message = f"On {run.event} this runs whatever a server sends, with the user's rights and without asking."
            remedy = "Keep the script in the repository, or check the download against a pinned checksum first."
            yield site, Finding(SUSPECTED, site.place.span, message, remedy)


@script_rule("hook-runs-input", WARNING, security=8.8)
def runs_input(run: Run, context: Context) -> Found:
    for site, origins, _ in run.does.executions:
        if field := max((one for one in origins if one == "." or one.startswith(_WRITTEN_BY_OTHERS)), default=None):
            what = f"`{field[1:]}`" if field[1:] else "the hook's input"
            message = (
                f"This runs {what} as code, so whoever controls that text can run commands with no permission check."
            )
            remedy = "Pass it as a quoted argument or on standard input, never as part of a program's text."
            yield site, Finding(SUSPECTED, site.place.span, message, remedy)
