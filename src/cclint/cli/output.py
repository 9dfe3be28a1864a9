"""Results go to stdout or a file, and all else to stderr."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from typing import TYPE_CHECKING

import click

from cclint.errors import CclintError
from cclint.files import paths
from cclint.report.safe import safe

if TYPE_CHECKING:
    from cclint.engine.targets import Target

# What is configuration by its place alone, in whichever project it lies.
_CONFIGURATION = (
    r"(?i)/(CLAUDE(\.local)?\.md|AGENTS\.md|SKILL\.md|\.mcp\.json|\.claude\.json|\.cclint\.toml"
    r"|\.claude/(settings(\.local)?|keybindings)\.json|\.claude/(agents|commands|output-styles|rules)/.+\.md"
    r"|\.claude-plugin/(plugin|marketplace)\.json)$"
)


def emit(text: str, output: str | None = None) -> None:
    if output and output != "-":
        refuse_link_out(output)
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
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
        # A reader that has seen enough changes nothing about the result. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise CclintError(f"stdout cannot be written: {error.strerror}.") from None


def save(text: str, path: str) -> None:
    """For a file that later runs rely on: if it cannot be written whole, the earlier one stays."""
    from cclint.files.view import Files
    from cclint.files.writing import write_text

    if path == "-":
        return emit(text)
    refuse_link_out(path)
    return write_text(Files(), path, f"{text}\n")


def refuse_link_out(written: str) -> None:
    """A repository can put a link under the very name that its CI writes to."""
    path, real = paths.absolute(written), paths.absolute(os.path.realpath(written))
    for folder in paths.lineage(paths.parent(path)):
        if os.path.lexists(f"{folder}/.git") or (not os.path.isabs(written) and folder == paths.absolute(".")):
            inside = paths.is_within(real, paths.absolute(os.path.realpath(folder)))
            if not inside or ("/.git/" in real.lower() and "/.git/" not in path.lower()):
                raise CclintError(f"{written} was not written: a link leads it outside the project, to {real}.")


def refuse_configuration(output: str | None, *targets: Target) -> None:
    """Call it before the work, so that a slip of `--output` changes nothing. Personal files count too."""
    if not output or output == "-" or not os.path.isfile(output):
        return
    refuse_link_out(output)
    names = (paths.absolute(output), paths.absolute(os.path.realpath(output)))
    known = (path for target in targets for path in _configuration_of(target) if os.path.exists(path))
    if any(re.search(_CONFIGURATION, name) for name in names) or any(os.path.samefile(output, one) for one in known):
        raise CclintError(f"{output} was not overwritten: it is part of the configuration. Give --output another name.")


def _configuration_of(target: Target) -> list[str]:
    config, sources = target.config, target.with_home_scope().project.sources_and_scripts
    baseline = config.baseline and paths.join(config.folder or target.workspace.root, config.baseline)
    return [*filter(None, (config.path, baseline)), *(source.path for source in sources)]


def tell_if_unverified(*targets: Target) -> None:
    from cclint.claude.facts.releases import NEWEST

    for release in sorted({target.workspace.release for target in targets} - {NEWEST}):
        taken = "It takes the two to work alike" if release > NEWEST else "It knows only some of what differs"
        tell(f"cclint was verified against Claude Code {NEWEST}, not {release}. {taken}.")


def tell(message: str) -> None:
    click.echo(safe(message), err=True)


def complain(message: str) -> None:
    click.echo(f"{click.style('cclint:', fg='red', bold=True)} {safe(message)}", err=True, color=_colour())


def _colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR"):
        return False
    return True if os.environ.get("FORCE_COLOR") else None
