"""What is asked of Claude Code for each case."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from conformance.cases import Case, Mode, Tree, lay_out
from conformance.oracle import observe, works


def contradiction(case: Case, claude: list[str], mode: Mode) -> str | None:
    """What speaks against the case's verdict, if anything."""
    for twin in (False, True) if case.broken else (False,):
        should_work = twin or not case.broken
        with tempfile.TemporaryDirectory() as root:
            tree = lay_out(case, Path(root), twin=twin)
            if _works(case, tree, claude, mode) != should_work:
                return (
                    f"{case.id}: the {'twin' if twin else 'case'} {'fails' if should_work else 'works'} in {mode} mode"
                )
    return None


def _works(case: Case, tree: Tree, claude: list[str], mode: Mode) -> bool:
    return works(case.works_when, tree, observe(tree, run_of(case), claude, mode))


def run_of(case: Case) -> dict[str, Any]:
    """With what it takes to get the things that the case asks about onto the screen of an interactive session."""
    asked = [*case.works_when.get("init_has", []), *case.works_when.get("init_lacks", [])]
    commands = [name for field, name in asked if field in ("skills", "slash_commands")]
    # All but the last letter brings up the menu that has the whole name. Ctrl+U clears the line.
    typed = [keys for name in commands for keys in (f"/{name[:-1]}", "\x15")]
    return {"typed": typed, "linger": 2 if "shown" in case.works_when else 0, **case.run}


class Fixed(NamedTuple):
    touched_broken: bool
    touched_working: bool
    problems: list[str]


def once_fixed(case: Case, claude: list[str]) -> Fixed:
    """What all fixes make of the case, and of its twin."""
    broken = _works_once_fixed(case, claude, twin=False) if case.broken else None
    working = _works_once_fixed(case, claude, twin=case.broken)
    problems = []
    if broken is False:
        problems.append(f"{case.id}: a fix changes the case, and it is still broken")
    if working is False:
        problems.append(f"{case.id}: a fix spoils the {'twin' if case.broken else 'case'}")
    return Fixed(broken is not None, working is not None, problems)


def _works_once_fixed(case: Case, claude: list[str], twin: bool) -> bool | None:
    """None where no fix touches it, so that the confirmed verdict stands."""
    release = ["--claude-version", case.release] if case.release else []
    with tempfile.TemporaryDirectory() as root:
        tree = lay_out(case, Path(root), twin=twin)
        done = subprocess.run(
            [sys.executable, "-m", "cclint", "--user", "--fix", "--unsafe-fixes", *release],
            cwd=tree.project,
            env={"PATH": os.environ["PATH"], "HOME": str(tree.home)},
            capture_output=True,
            text=True,
        )
        if done.returncode > 1 or "Traceback" in done.stderr:
            raise RuntimeError(f"cclint failed on {case.id}: {done.stderr}")
        return _works(case, tree, claude, case.modes[0]) if "Applied " in done.stdout else None
