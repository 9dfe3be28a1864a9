"""Claude Code's own skills and commands, and what it runs in a skill unasked."""

BUNDLED_SKILLS = (
    "batch", "claude-api", "code-review", "dataviz", "debug", "deep-research", "doctor", "fewer-permission-prompts",
    "init", "keybindings-help", "loop", "plugin-authoring", "review", "run", "run-skill-generator", "security-review",
    "simplify", "update-config", "verify", "workflow-authoring",
)  # fmt: skip

# The characters that each of them takes in the listing. They count against its budget, and always keep their text.
LISTED_BUNDLED_SKILLS = {
    "claude-api": 1187, "code-review": 1076, "dataviz": 1448, "fewer-permission-prompts": 192, "init": 68,
    "keybindings-help": 249, "loop": 345, "plugin-authoring": 276, "run": 369, "security-review": 91, "simplify": 189,
    "update-config": 708, "workflow-authoring": 253,
}  # fmt: skip
ALWAYS_BUNDLED = ("plugin-authoring",)  # even with `disableBundledSkills`

# The commands that steer a session. A skill cannot do their work.
SESSION_COMMANDS = ("clear", "compact", "config", "context", "help", "mcp", "model", "status", "usage")

# These need no permission rule, at least with some arguments.
READ_ONLY_PROGRAMS = frozenset((
    "[", "[[", "alias", "arch", "base64", "basename", "cal", "cat", "cd", "claude", "cmp", "column", "comm", "cut",
    "date", "df", "diff", "dirname", "du", "echo", "egrep", "expand", "expr", "false", "fd", "fdfind", "fgrep", "file",
    "find", "fmt", "fold", "free", "getconf", "grep", "groups", "head", "hexdump", "history", "hostname", "id",
    "ifconfig", "info", "ip", "jq", "locale", "ls", "lsof", "man", "md5sum", "netstat", "nl", "nproc", "numfmt", "od",
    "paste", "pgrep", "pr", "printf", "ps", "pwd", "pyright", "readlink", "realpath", "rev", "rg", "sed", "seq",
    "sha1sum", "sha256sum", "sleep", "sort", "ss", "stat", "strings", "tac", "tail", "test", "tput", "tr", "tree",
    "true", "tsort", "type", "uname", "unexpand", "uniq", "uptime", "wc", "which", "whoami", "xargs",
))  # fmt: skip

# These need none with one of these first arguments.
READ_ONLY_USES = {
    "git": (
        "blame", "branch", "cat-file", "describe", "diff", "for-each-ref", "grep", "log", "ls-files",
        "ls-remote", "merge-base", "reflog", "remote", "rev-list", "rev-parse", "shortlog", "show", "stash", "status",
        "tag", "worktree",
    ),
    "docker": ("images", "inspect", "logs", "ps"),
    "node": ("--version", "-v"),
    "python": ("--version",),
    "python3": ("--version",),
}  # fmt: skip

# These fail on a file that is not there, and are refused one outside the project.
FILE_READERS = ("cat", "head", "tail", "ls", "wc")
