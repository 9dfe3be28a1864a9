import os

import pytest

from support import Sandbox


class ChangingSandbox(Sandbox):
    def write(self, files):
        """None deletes a file, and its folder if that is then empty."""
        for path in (self.path(name) for name, content in files.items() if content is None):
            path.unlink()
            if not any(path.parent.iterdir()):
                os.removedirs(path.parent)
        return super().write(files)


@pytest.fixture
def sandbox(sandbox):
    return ChangingSandbox(sandbox.tree)
