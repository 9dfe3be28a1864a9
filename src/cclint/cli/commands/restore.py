"""`cclint restore`."""

import click

from cclint.checks.memory.archive import restored
from cclint.cli.output import emit, tell
from cclint.cost.memory_archive import archived_names, read_archived
from cclint.engine.reach import may_write
from cclint.engine.targets import open_targets
from cclint.errors import CclintError
from cclint.files.writing import write_all
from cclint.phrases import did_you_mean
from cclint.report.safe import safe


@click.command()
@click.argument("name", required=False)
def restore(name: str | None) -> None:
    """Bring back an archived memory, and its line in MEMORY.md.

    Without NAME, list the memories that `--fix --unsafe-fixes` has archived.
    """
    target = open_targets(["."])[0].with_home_scope()
    auto = target.project.sessions[0].auto_memory
    names = archived_names(auto) if auto else []
    if name is not None and (name := name.removesuffix(".md")) not in names:
        hint = did_you_mean(name, names) or " `cclint restore` lists them."
        raise CclintError(f"no archived memory of this project is called `{name}`.{hint}")
    if auto is None or not names:
        tell("No memory of this project is archived.")
    elif name is None:
        width = max(map(len, names))
        emit("\n".join(safe(f"{name:{width}}  {read_archived(auto, name).date}".rstrip()) for name in names))
    else:
        archived = read_archived(auto, name)
        contents = restored(auto, archived)
        if not all(may_write(target.project, path) for path in contents):
            raise CclintError(f"`{name}` was not restored: a link leads it outside the memory folder.")
        write_all(target.workspace.files, contents)
        tell(f"Restored {target.workspace.shown(auto.folder)}/{archived.path}.")
