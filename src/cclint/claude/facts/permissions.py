"""What the permission check knows of paths, commands and hosts. `python -m conformance decisions` checks it."""

# Writing in these takes approval, whatever the allow rules say.
PROTECTED_FOLDERS = frozenset((
    ".cargo", ".claude", ".config/git", ".devcontainer", ".git", ".husky", ".idea", ".mvn", ".vscode", ".yarn",
))  # fmt: skip
PROTECTED_FILES = frozenset((
    ".bash_aliases", ".bash_login", ".bash_logout", ".bash_profile", ".bashrc", ".bazeliskrc", ".bazelrc",
    ".bazelversion", ".bunfig.toml", ".claude.json", ".devcontainer.json", ".envrc", ".gitconfig", ".gitmodules",
    ".lefthook.yaml", ".lefthook.yml", ".mcp.json", ".npmrc", ".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs",
    ".pre-commit-config.yaml", ".profile", ".ripgreprc", ".yarnrc", ".yarnrc.yml", ".zlogin", ".zlogout", ".zprofile",
    ".zshenv", ".zshrc", "bunfig.toml", "gradle-wrapper.properties", "lefthook.yaml", "lefthook.yml",
    "maven-wrapper.properties", "pyrightconfig.json",
))  # fmt: skip

# An allow rule matches past `NAME=value` for these.
HARMLESS_VARIABLES = frozenset((
    "ANTHROPIC_API_KEY", "BLOCKSIZE", "BLOCK_SIZE", "CGO_ENABLED", "CHARSET", "CI", "CLICOLOR", "CLICOLOR_FORCE",
    "COLORTERM", "COLUMNS", "DEBIAN_FRONTEND", "FORCE_COLOR", "GCC_COLORS", "GIT_TERMINAL_PROMPT", "GO111MODULE",
    "GOARCH", "GOEXPERIMENT", "GOOS", "GREP_COLOR", "GREP_COLORS", "LANGUAGE", "LC_TIME", "LINES", "LSCOLORS",
    "LS_COLORS", "NODE_ENV", "NO_COLOR", "PYTEST_DEBUG", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONDONTWRITEBYTECODE",
    "PYTHONUNBUFFERED", "RUST_BACKTRACE", "RUST_LOG", "TERM", "TIME_STYLE", "TZ",
))  # fmt: skip
# These may stand beside other text in double quotes.
KNOWN_VARIABLES = frozenset(
    ("?", "$", "HOME", "HOSTNAME", "OLDPWD", "PATH", "PWD", "RANDOM", "SHELL", "TMPDIR", "USER")
)

# Deny and ask rules see through these. Each has its options that take a value, and its operands before the command.
STARTERS = {
    "builtin": ("", 0), "command": ("", 0), "doas": ("-u", 0), "env": ("-u -C", 0), "exec": ("-a", 0),
    "flock": ("-w", 1), "ionice": ("-c -n", 0), "nice": ("-n", 0), "noglob": ("", 0), "nohup": ("", 0),
    "setsid": ("", 0), "stdbuf": ("-i -o -e", 0), "strace": ("-e -o", 0), "sudo": ("-u -g", 0), "time": ("", 0),
    "timeout": ("-s -k", 1), "watch": ("-n", 0), "xargs": ("-n -P -I -L -d", 0),
}  # fmt: skip
# Only a rule for the exact command allows these.
RUN_OTHER_COMMANDS = frozenset((".", "eval", "exec", "flock", "ionice", "setsid", "source", "strace", "trap", "watch"))
FIND_ACTIONS = ("-delete", "-exec", "-execdir", "-fls", "-fprint", "-fprint0", "-fprintf", "-ok", "-okdir")

READ_ONLY_WITH_ANY_OPTION = frozenset((
    "[", "[[", "basename", "cal", "cat", "cd", "cmp", "column", "comm", "cut", "df", "diff", "dirname", "du", "echo",
    "expand", "expr", "false", "fmt", "fold", "free", "groups", "head", "hexdump", "id", "locale", "ls",
    "nl", "nproc", "numfmt", "od", "paste", "pr", "readlink", "realpath", "rev", "seq", "sleep", "stat", "strings",
    "tac", "tail", "test", "tr", "true", "tsort", "type", "uname", "unexpand", "uptime", "wc", "which",
))  # fmt: skip
READ_ONLY_WITH_WILDCARDS = frozenset((
    "[", "[[", "cat", "cmp", "cut", "diff", "du", "echo", "egrep", "fgrep", "grep", "head", "ls", "md5sum", "nl",
    "sha256sum", "stat", "tail", "wc",
))  # fmt: skip
READ_ONLY_LINES = (
    r"pwd|whoami|arch|help( \w+)?|history( \d+)?|ifconfig( [a-z]\w*)?|ip addr|tput( \w+| -T)*|node (-v|--version)"
    r"|rg --version|date --help"
    r"|python3? --version|claude (-h|--help)|git remote show -n \w+|docker (ps|images)( (?!-H|--(host|context)).*)?"
)
# An allow rule for one of these does not see through `xargs`.
NOT_UNDER_XARGS = frozenset((
    "awk", "base64", "cp", "file", "find", "git diff", "jq", "ln", "mkdir", "mv", "rg", "rm", "rmdir", "sed", "sort",
    "tee", "touch", "uniq",
))  # fmt: skip
READ_ONLY_UNDER_XARGS = ("echo", "grep", "head", "printf", "tail", "wc")

# Their operands are checked as paths. Each has its options that take a value. That jq's take two is overlooked.
_GREP = "-e --regexp -f -m -A -B -C --include --exclude --exclude-dir"
FILE_COMMANDS = {
    **dict.fromkeys(("base64", "cat", "cd", "cmp", "comm", "cp", "diff", "expand", "file", "fmt", "fold"), ""),
    **dict.fromkeys(("git diff", "hexdump", "ls", "md5sum", "mkdir", "mv", "nl", "od", "pr", "rev", "rm"), ""),
    **dict.fromkeys(("rmdir", "sha1sum", "sha256sum", "sort", "stat", "strings", "tac", "tee", "touch", "tsort"), ""),
    **dict.fromkeys(("head", "tail", "unexpand", "uniq", "wc"), ""),
    "awk": "-F -v -f", "column": "-s", "cut": "-d -f -c", "git grep": _GREP, "grep": _GREP, "jq": "--arg --argjson",
    "paste": "-d", "rg": f"{_GREP} -g --glob -t --type -T --max-depth", "sed": "-e -f",
}  # fmt: skip
TAKE_A_SCRIPT = ("awk", "git grep", "grep", "jq", "rg", "sed")  # or a pattern, before their files
FILE_WRITERS = ("mkdir", "rm", "rmdir", "tee", "touch")
ACCEPTED_WITH_EDITS = ("cp", "mkdir", "rm", "rmdir", "sed", "touch")  # in `acceptEdits` mode

NEED_NO_APPROVAL = (
    "CronCreate", "CronDelete", "CronList", "EnterPlanMode", "ListAgents", "ListMcpResourcesTool", "LSP",
    "ReadMcpResourceTool", "TaskCreate", "TaskGet", "TaskList", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch",
)  # fmt: skip

# WebFetch reads some sites of documentation unasked. Their list is not published, so these are the ones observed.
PREAPPROVED_HOSTS = frozenset((
    "angular.io", "bun.sh", "cloud.google.com", "code.claude.com", "developer.apple.com", "developer.mozilla.org",
    "doc.rust-lang.org", "docs.aws.amazon.com", "docs.djangoproject.com", "docs.python.org", "fastapi.tiangolo.com",
    "git-scm.com", "kubernetes.io", "learn.microsoft.com", "modelcontextprotocol.io", "nextjs.org", "nodejs.org",
    "platform.claude.com", "react.dev", "tailwindcss.com", "vuejs.org", "www.postgresql.org", "www.typescriptlang.org",
))  # fmt: skip
PREAPPROVED_PAGES = r"github\.com/anthropics(/|$)"
ASKED_HOSTS = frozenset((
    "anthropic.com", "api.github.com", "arxiv.org", "crates.io", "docs.anthropic.com", "docs.claude.com",
    "docs.docker.com", "docs.github.com", "docs.rs", "en.wikipedia.org", "github.com", "gitlab.com", "go.dev",
    "google.com", "medium.com", "pkg.go.dev", "pypi.org", "raw.githubusercontent.com", "registry.npmjs.org",
    "stackoverflow.com", "www.anthropic.com", "www.google.com", "www.npmjs.com",
))  # fmt: skip
NOBODYS_HOST = r"(^|\.)(example(\.(com|org|net))?|test|invalid|internal|local|localhost)$|^[\d.]+$|:"
