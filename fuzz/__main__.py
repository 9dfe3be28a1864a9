"""Runs a target under atheris, starting from the files of the conformance cases.

    python -m fuzz parsers|project [libFuzzer's options, such as -max_total_time=60]

An input that fails is saved in build/fuzz. Name it as an option to run it again.
"""

import os
import shutil
import sys

import atheris

with atheris.instrument_imports(include=["cclint"]):
    from cclint.engine.registry import all_rules
    from cclint.engine.targets import open_targets
    from fuzz import targets

    all_rules()

from conformance.cases import REPOSITORY, all_cases, lay_out

name, *options = sys.argv[1:]
saved = REPOSITORY / "build/fuzz"
saved.mkdir(parents=True, exist_ok=True)
scratch = saved / "cases"
shutil.rmtree(scratch, ignore_errors=True)  # libFuzzer ends the process, so the next run tidies up
os.environ["HOME"] = str(scratch)
files = []
for case in all_cases():
    tree = lay_out(case, scratch / case.id)
    paths = (tree.path(file) for file in case.files if not file.startswith("~"))
    files += ((tree.project, path) for path in paths if path.is_file() and not path.is_symlink())


def project(data: bytes) -> None:
    """The first two bytes pick the file that the rest replaces."""
    root, path = files[int.from_bytes(data[:2]) % len(files)]
    targets.project(open_targets([str(root)])[0], path.as_posix(), data[2:])


seeds = scratch / "seeds"
seeds.mkdir()
for number, (_, path) in enumerate(files):
    (seeds / str(number)).write_bytes(number.to_bytes(2) * (name == "project") + path.read_bytes())
inputs = [] if any(map(os.path.isfile, options)) else [str(seeds)]
arguments = [sys.argv[0], "-max_len=4000", "-timeout=20", f"-artifact_prefix={saved}/", *options, *inputs]
atheris.Setup(arguments, {"parsers": targets.parsers, "project": project}[name])
atheris.Fuzz()
