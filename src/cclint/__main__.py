import os
import sys

# `python -m` puts the current folder first on the path, where a repository's own yaml.py would be imported.
sys.path[:] = [folder for folder in sys.path if folder != os.getcwd()]

from cclint.cli.main import main  # noqa: E402

main()
