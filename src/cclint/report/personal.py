"""Says that an output leaves personal files out."""

from cclint.claude.personal import hides_personal_files
from cclint.claude.workspace import Workspace


def left_out_notice(*workspaces: Workspace, user_adds_them: bool = True) -> str:
    """A sentence, or nothing if the project has no such file. It names none."""
    if not any(map(hides_personal_files, workspaces)):
        return ""
    notice = "Personal files, and all else that git ignores, are left out."
    return f"{notice} `--user` includes them." if user_adds_them else notice
