"""`cclint init`."""

import os
import re
from importlib.resources import files as package_files

import click

from cclint.cli.output import emit, tell
from cclint.config import FILE_NAME
from cclint.engine.targets import open_targets
from cclint.errors import CclintError
from cclint.files import paths
from cclint.files.overlay import Content
from cclint.files.writing import write_all
from cclint.report.safe import safe

_PLACEHOLDER = "OWNER/cclint"
_PRE_COMMIT, _WORKFLOW = ".pre-commit-config.yaml", ".github/workflows/cclint.yml"


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--pre-commit", is_flag=True, help=f"Also write {_PRE_COMMIT}.")
@click.option("--workflow", is_flag=True, help=f"Also write {_WORKFLOW}.")
@click.option(
    "--repository", metavar="OWNER/NAME", default=_PLACEHOLDER, help="Where on GitHub the workflow finds cclint."
)
def init(path: str, pre_commit: bool, workflow: bool, repository: str) -> None:
    """Write a short .cclint.toml. Nothing is overwritten."""
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        raise CclintError(f"`{repository}` is not a GitHub repository. Write it as OWNER/NAME.")
    (target,) = open_targets([path])
    workspace = target.workspace
    wanted = {FILE_NAME: True, _PRE_COMMIT: pre_commit, _WORKFLOW: workflow}
    for name in filter(wanted.get, wanted):
        template = package_files("cclint.cli").joinpath("templates", os.path.basename(name).lstrip("."))
        text = template.read_text("utf-8").replace(_PLACEHOLDER, repository)
        # A new settings file would hide those in pyproject.toml.
        destination = (name == FILE_NAME and target.config.path) or paths.child(workspace.root, name)
        if workspace.files.own_entry(destination):
            tell(f"{workspace.shown(destination)} is already there, and was left as it is.")
            present = workspace.files.read(destination)
            if name == _PRE_COMMIT and not (present and "cclint" in present.text):
                tell("Add this to its `repos`:")
                emit(text.partition("repos:\n")[2].rstrip())
        elif workspace.files.may_read(destination):
            write_all(workspace.files, {workspace.files.real(destination): Content.new(text.encode())})
            emit(
                safe(
                    f"Wrote {name}."
                    + f" Replace {_PLACEHOLDER} in it with cclint's repository." * (_PLACEHOLDER in text)
                )
            )
        else:
            raise CclintError(f"{name} was not written: a link leads it outside the project.")
