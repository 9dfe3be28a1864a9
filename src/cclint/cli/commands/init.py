"""`cclint init`."""

import json
import os
import re
from importlib.metadata import distributions
from importlib.resources import files as package_files
from urllib.parse import urlsplit
from urllib.request import url2pathname

import click

from cclint.cli.output import emit, tell
from cclint.config import FILE_NAME
from cclint.engine.targets import open_targets
from cclint.errors import CclintError
from cclint.files import git, paths
from cclint.files.overlay import Content
from cclint.files.writing import write_all
from cclint.report.safe import safe

_PLACEHOLDER, _NO_REVISION = "OWNER/cclint", "COMMIT"
_PRE_COMMIT, _WORKFLOW = ".pre-commit-config.yaml", ".github/workflows/cclint.yml"


@click.command()
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--pre-commit", is_flag=True, help=f"Also write {_PRE_COMMIT}.")
@click.option("--workflow", is_flag=True, help=f"Also write {_WORKFLOW}.")
@click.option(
    "--repository", metavar="OWNER/NAME", default=_PLACEHOLDER, help="Where on GitHub the workflow finds cclint."
)
@click.option("--revision", metavar="REV", help="The workflow's commit or tag of cclint.  [default: this one]")
def init(path: str, pre_commit: bool, workflow: bool, repository: str, revision: str | None) -> None:
    """Write a short .cclint.toml. Nothing is overwritten."""
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        raise CclintError(f"`{repository}` is not a GitHub repository. Write it as OWNER/NAME.")
    if revision and not re.fullmatch(r"\w[\w./+-]*", revision):
        raise CclintError(f"`{revision}` is not a commit or a tag.")
    action = f"{repository}@{revision or (workflow and _installed_commit()) or _NO_REVISION}"
    (target,) = open_targets([path])
    workspace = target.workspace
    wanted = {FILE_NAME: True, _PRE_COMMIT: pre_commit, _WORKFLOW: workflow}
    for name in filter(wanted.get, wanted):
        template = package_files("cclint.cli").joinpath("templates", os.path.basename(name).lstrip("."))
        text = template.read_text("utf-8").replace(f"{_PLACEHOLDER}@{_NO_REVISION}", action)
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
            emit(safe(f"Wrote {name}.{_left_to_do(text)}"))
        else:
            raise CclintError(f"{name} was not written: a link leads it outside the project.")


def _left_to_do(text: str) -> str:
    gaps = {_PLACEHOLDER: "cclint's repository", _NO_REVISION: "one of cclint's commits"}
    return "".join(f" Replace {gap} in it with {filling}." for gap, filling in gaps.items() if gap in text)


def _installed_commit() -> str | None:
    """An installer records the commit of a git URL, or the folder of a clone (PEP 610)."""
    found = (one.read_text("direct_url.json") for one in distributions(name="cclint-cli"))
    origin = json.loads(next(found, None) or "{}")
    if "dir_info" not in origin:
        return origin.get("vcs_info", {}).get("commit_id") or None
    clone = paths.absolute(url2pathname(urlsplit(origin["url"]).path))
    head = git.run(clone, "rev-parse", "--verify", "HEAD") if git.find_root(clone) == clone else None
    return head.decode().strip() if head else None
