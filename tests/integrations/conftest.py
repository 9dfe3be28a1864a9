import os
import shutil
import subprocess

import pytest

from conformance.cases import REPOSITORY

# The package managers' own settings and caches lie in the real home folder.
INSTALLER_ENVIRONMENT = dict(os.environ)


@pytest.fixture(scope="session")
def installer_environment():
    if not os.environ.get("TEST_INSTALLS"):
        pytest.skip("installs cclint with its dependencies: set TEST_INSTALLS=1")
    return INSTALLER_ENVIRONMENT


@pytest.fixture(scope="session")
def published(tmp_path_factory, installer_environment):
    """A git repository with this checkout as it is now, uncommitted changes included."""
    folder = tmp_path_factory.mktemp("published")
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=REPOSITORY, text=True)
    for name in filter(lambda name: (REPOSITORY / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / name, folder / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "--all"], ["commit", "--message=Publish"], ["tag", "v0"]):
        subprocess.run(["git", *identity, *command], cwd=folder, check=True, capture_output=True)
    return folder
