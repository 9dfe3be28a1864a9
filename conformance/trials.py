"""What is asked of Claude Code for each case."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from conformance.cases import Case, lay_out
from conformance.oracle import observe, works


def contradiction(case: Case, claude: list[str]) -> str | None:
    """What speaks against the case's verdict, if anything."""
    for twin in (False, True) if case.broken else (False,):
        should_work = twin or not case.broken
        with tempfile.TemporaryDirectory() as root:
            tree = lay_out(case, Path(root), twin=twin)
            if works(case.works_when, tree, observe(tree, case.run, claude)) != should_work:
                return f"{case.id}: the {'twin' if twin else 'case'} {'fails' if should_work else 'works'}"
    return None


def works_once_fixed(case: Case, claude: list[str]) -> bool:
    """A broken case gets every fix, and a working one the safe fixes."""
    flags = ["--unsafe-fixes"] * case.broken + (["--claude-version", case.release] if case.release else [])
    with tempfile.TemporaryDirectory() as root:
        tree = lay_out(case, Path(root))
        done = subprocess.run(
            [sys.executable, "-m", "cclint", "--user", "--fix", *flags],
            cwd=tree.project,
            env={"PATH": os.environ["PATH"], "HOME": str(tree.home)},
            capture_output=True,
            text=True,
        )
        if done.returncode > 1 or "Traceback" in done.stderr:
            raise RuntimeError(f"cclint failed on {case.id}: {done.stderr}")
        if "Applied " not in done.stdout:
            return not case.broken  # nothing changed, so the confirmed verdict stands
        return works(case.works_when, tree, observe(tree, case.run, claude))
