"""A scratch project that a test writes, lints and fixes."""

import os
import re
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from cclint.cli.main import cli
from cclint.config import parse_config
from cclint.engine.fixing import plan_fixes, write_fixes
from cclint.engine.run import lint
from cclint.engine.targets import open_targets
from conformance.cases import REPOSITORY, Tree

SHARED = REPOSITORY.parent / "shared"
REPOSITORIES = sorted(path.name.removesuffix(".json.xz") for path in (SHARED / "corpus").glob("*.json.xz"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data is not beside this checkout")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes, links or pipes")

FOLDS_CASE = os.path.exists(__file__.upper())
needs_exact_case = pytest.mark.skipif(FOLDS_CASE, reason="this file system ignores letter case")


def needs_program(name):
    return pytest.mark.skipif(not shutil.which(name), reason=f"{name} is not on the PATH")


def _needs_posix(name, content):
    return re.search(r'[<>:"|?*\\\x00-\x1f]|[^./][. ](?:/|$)', name) or (
        isinstance(content, dict) and "link" in content
    )


class Sandbox:
    """Files are given as in a conformance case: path to content, with `~/` for the home folder."""

    def __init__(self, tree: Tree):
        self.tree = tree
        self.root, self.home, self.path = tree.project, tree.home, tree.path

    def write(self, files):
        if os.name == "nt" and any(_needs_posix(name, content) for name, content in files.items()):
            pytest.skip("Windows has no such file")
        self.tree.write(files)
        return self

    def read(self, name):
        return self.path(name).read_bytes().decode()

    def contents(self):
        """Every file of the project, with its bytes."""
        found = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in found}

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True).stdout

    def commit(self, files, subject="Change"):
        self.write(files).git("add", "--all")
        self.git("commit", "--allow-empty", "--message", subject)
        return self

    def target(self, *rules, user=False, paths=(), **settings):
        """`settings` are those of `.cclint.toml`, with `_` for `-`."""
        table = {key.replace("_", "-"): value for key, value in settings.items()}
        if rules:
            table["select"] = list(rules)
        named = [str(self.path(path)) for path in paths or ["."]]
        given = {key: value for key, value in parse_config(table)._asdict().items() if key.replace("_", "-") in table}
        (target,) = open_targets(named, user=user, adjust=lambda config: config._replace(**given))
        return target

    def lint(self, *rules, **options):
        """The findings of these rules, or of all."""
        outcome = lint(self.target(*rules, **options))
        for crash in outcome.crashes:
            raise crash.error
        return outcome.findings

    def found(self, *rules, **options):
        """Each finding as its level and the text that it points at."""
        return [(finding.level, finding.span.text) for finding in self.lint(*rules, **options)]

    def fix(self, *rules, unsafe=True, **options):
        """Applies the fixes of these rules as `--fix` does, and returns them."""
        plan = plan_fixes(lint(self.target(*rules, **options)), unsafe)
        for crash in plan.crashes:
            raise crash.error
        written, errors = write_fixes(plan)
        assert not errors
        assert not plan.withheld, [(finding.rule, reason) for finding, reason in plan.withheld]
        return [step.fix for step in written]

    def cli(self, *arguments, **options):
        """Runs the command line in the project. The result has `exit_code`, `stdout` and `stderr`."""
        return CliRunner().invoke(cli, arguments, catch_exceptions=False, **options)
