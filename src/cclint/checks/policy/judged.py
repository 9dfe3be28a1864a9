"""What a team's rules are held against: the project as everyone has it."""

from cclint.checks.rule import Context
from cclint.claude.personal import for_sharing
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.memo import remembered


@remembered
def shared(project: Project) -> Project:
    workspace = for_sharing(project.workspace)
    return project if workspace is project.workspace else Project(workspace)


def judged_sessions(context: Context) -> list[Session]:
    """The one that starts nearest above the settings file or, under `--config`, above each path that is linted."""
    project, folder = shared(context.project), context.config.folder
    places = [folder] if folder else context.workspace.named or [context.workspace.root]
    return list(dict.fromkeys(map(project.session_for, places)))


def started_in(session: Session) -> str:
    """Words to put after a claim, where it is not about the root."""
    return "" if session.cwd == session.workspace.root else f" in `{session.workspace.shown(session.cwd)}`"
