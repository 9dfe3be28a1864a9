"""Results go to stdout or a file, and all else to stderr."""

import io
import os
import sys

import click

from cclint.errors import CclintError
from cclint.report.safe import safe


def emit(text: str, output: str | None = None) -> None:
    if output and output != "-":
        try:
            with open(output, "w", encoding="utf-8", newline="\n") as file:
                file.write(click.unstyle(text) + "\n")
        except OSError as error:
            raise CclintError(f"{output} cannot be written: {error.strerror}.") from None
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the terminal may not speak UTF-8
    try:
        click.echo(text, color=_colour())
    except BrokenPipeError:  # the reader has seen enough, which changes nothing about the result
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(message: str) -> None:
    click.echo(safe(message), err=True)


def complain(message: str) -> None:
    click.echo(f"{click.style('cclint:', fg='red', bold=True)} {safe(message)}", err=True, color=_colour())


def _colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR"):
        return False
    return True if os.environ.get("FORCE_COLOR") else None
