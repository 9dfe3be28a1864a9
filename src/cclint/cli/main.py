"""The entry point. A command's module is imported only when it is called."""

from __future__ import annotations

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from cclint import __version__
from cclint.errors import CclintError, own_fault
from cclint.phrases import closest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_COMMANDS_FOLDER = os.path.join(os.path.dirname(__file__), "commands")
_INTERRUPTED = 130


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().main(*args, **kwargs)
        except Exception as error:
            from cclint.cli.output import complain

            complain(str(error) if isinstance(error, CclintError) else own_fault("this run", error))
            sys.exit(2)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would exit with 1, which stands for findings
            sys.exit(_INTERRUPTED)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name[:-3] for name in os.listdir(_COMMANDS_FOLDER) if name.endswith(".py") and name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = cmd_name in self.list_commands(ctx)
        return getattr(import_module(f"cclint.cli.commands.{cmd_name}"), cmd_name) if known else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Without a command, it is `check`."""
        commands = self.list_commands(ctx)
        if (args[:1] and args[0] in (*commands, "--help", "-h", "--version")) or (ctx.resilient_parsing and not args):
            return super().parse_args(ctx, args)
        if args and args[0].isalpha() and not os.path.lexists(args[0]) and (guess := closest(args[0], commands)):
            raise CclintError(f"`{args[0]}` is neither a command nor a path. Did you mean `cclint {guess}`?")
        return super().parse_args(ctx, ["check", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        check = self.get_command(ctx, "check")
        flags = check.shell_complete(click.Context(check), incomplete) if check else []
        return [*super().shell_complete(ctx, incomplete), *flags]


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="cclint %(version)s")
def cli() -> None:
    """Lint Claude Code configuration: what does not work, and what it costs.

    Without a command, cclint runs `check`. See `cclint check --help` for its options.
    """


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # Claude Code takes file names as UTF-8 in any locale, and Python can only be told so as it starts.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "cclint", *sys.argv[1:]])
    # A run makes many small objects and drops few, so the default collector only rescans them.
    gc.set_threshold(200_000)
    try:
        cli(prog_name="cclint")
    except SystemExit as end:
        # Nor is it worth freeing them one by one. Every file is closed by now.
        with suppress(OSError, ValueError, AttributeError):  # a stream that is gone, or was never there
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(int(end.code or 0))
