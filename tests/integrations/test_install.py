"""Installs cclint as users do, and runs it outside the checkout with no network."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import needs_posix, needs_program

pytestmark = [needs_posix, needs_program("unshare")]

SOURCES, INSTALLERS, PYTHONS = ("wheel", "sdist", "git"), ("pip", "pipx", "uv"), ("3.11", "3.12", "3.13")
# A Latin square: each source, installer and Python meets each of the other two kinds once.
TRIALS = [(SOURCES[a], INSTALLERS[b], PYTHONS[(a + b) % 3]) for a in range(3) for b in range(3)]


@pytest.fixture(scope="session")
def sources(published, tmp_path_factory, installer_environment):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--outdir", folder, published]  # the wheel is built from the sdist
    subprocess.run(build, env=installer_environment, check=True)
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{published.as_uri()}"}


def install(source, installer, python, folder, environment):
    commands = {
        "pip": [[python, "-m", "venv", folder], [folder / "bin/pip", "install", "--no-compile", source]],
        "pipx": [["pipx", "install", "--python", python, source]],
        "uv": [["uv", "tool", "install", "--python", python, source]],
    }
    places = {"PIPX_HOME": "pipx", "PIPX_BIN_DIR": "bin", "PIPX_MAN_DIR": "man"}
    places |= {"UV_TOOL_DIR": "uv", "UV_TOOL_BIN_DIR": "bin"}
    environment = {**environment, **{name: str(folder / place) for name, place in places.items()}}
    for command in commands[installer]:
        subprocess.run(command, env=environment, check=True)
    return folder / "bin/cclint"


@pytest.mark.parametrize(("source", "installer", "version"), TRIALS)
def test_installed_and_offline(source, installer, version, sources, sandbox, tmp_path, installer_environment):
    python = shutil.which(f"python{version}")
    if not python or subprocess.run([python, "-V"], env=installer_environment, capture_output=True).returncode:
        pytest.skip(f"python{version} is not on the PATH")
    if installer != "pip" and not shutil.which(installer):
        pytest.skip(f"{installer} is not on the PATH")
    program = install(sources[source], installer, python, tmp_path / "installed", installer_environment)
    sandbox.write({"CLAUDE.md": "Be brief.\n", ".claude/settings.json": '{"model": "opus",}'})

    def run(*arguments):
        offline = ["unshare", "--net", *["--map-root-user"] * bool(os.geteuid())]
        return subprocess.run([*offline, program, *arguments], capture_output=True, text=True).stdout

    assert json.loads(run("--format", "sarif"))["runs"][0]["results"][0]["ruleId"] == "json-invalid"
    assert run("explain", "json-invalid") == sandbox.cli("explain", "json-invalid").stdout
    assert run("context", "--format", "json") == sandbox.cli("context", "--format", "json").stdout
    run("report", "--output", "report.html")
    assert "json-invalid" in sandbox.read("report.html")
    run("init")
    assert "version = 1" in sandbox.read(".cclint.toml")
