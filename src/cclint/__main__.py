import os
import sys
from contextlib import suppress

# `python -m` puts the current folder first on the path, where a repository's own yaml.py would be imported.
with suppress(FileNotFoundError):  # the folder has been deleted
    sys.path[:] = [folder for folder in sys.path if folder != os.getcwd()]

from cclint.cli.main import main

main()
