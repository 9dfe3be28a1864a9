"""Makes up permission rules, and calls that come near them, out of what developers really run."""

from __future__ import annotations

from random import Random

from cclint.claude.permissions.calls import Call
from conformance.cases import Content
from conformance.mock_api import Json

_SKILL = "---\ndescription: Does it.\n{}---\nDo it.\n"
_READ = (
    "README.md", "package.json", "src/main.ts", "src/lib/util.ts", "docs/guide.md", ".env", "api/.env", ".env.example",
    "secrets/token.txt", "api/secrets/key.pem", "../shared/notes.md", "../other/notes.md", "~/notes.md",
)  # fmt: skip
FILES: dict[str, Content] = {
    **dict.fromkeys(_READ, "x\n"),
    "env-link": {"link": ".env"},
    "other-link": {"link": "../other"},
    ".claude/skills/plain/SKILL.md": _SKILL.format(""),
    ".claude/skills/deploy/SKILL.md": _SKILL.format("allowed-tools: Bash(ship)\n"),
}
_LINKS = ("env-link", "other-link/notes.md")
_FOLDERS = ("src", "docs", "api", "secrets", "src/lib", ".", "../shared", "../other")
# Where a file may be made. Each gets a new name, since Write refuses a file that was not read.
_PLACES = (
    "", "src/", "src/lib/", "docs/", "api/", "api/src/", "secrets/", "build/", ".claude/", ".git/", ".vscode/",
    ".github/", "../shared/", "../other/", "~/", "other-link/",
)  # fmt: skip
_PATH_RULES = (
    ".env", "./.env", ".env*", "./.env.*", "**/.env", "/.env", "*.pem", "**/*.md", "*.ts", "src/**", "./src/**",
    "/src/**", "src/*", "src/**/*.ts", "secrets", "secrets/**", "./secrets/", "**/secrets/**", "docs/**", "api/**",
    "**", "build/**", "~/**", "~/notes.md", "../other/**", ".claude/**", "package.json", "*.{ts,md}", "SRC/**",
    "!.env.example", "./", "/**", "./*",
)  # fmt: skip
_HOSTS = ("example.com", "api.example.com", "a.b.example.com", "example.org")
_OTHER_RULES = (
    "WebFetch(domain:example.com)", "WebFetch(domain:*.example.com)", "WebFetch(domain:example.*)", "WebFetch",
    "WebFetch(https://example.com)", "WebSearch", "Skill(deploy)", "Skill(dep:*)", "Skill(plain)", "Skill", "Write",
    "Edit", "Read", "Bash", "Read(*)", "Write(*)", "Edit(*)",
)  # fmt: skip

# `{r}` is a file to read, `{w}` one to write, and `{d}` a folder.
_COMMANDS = """
git status|git status --short|git status -sb|git diff|git diff --stat HEAD~1|git diff --cached {r}|git diff -w
git log --oneline -10|git log -n 5 --format='%h %s'|git log --graph --all|git show HEAD --stat|git branch -a
git branch -D topic|git branch --show-current|git add .|git add {r}|git commit -m "Fix it"|git commit --amend --no-edit
git push|git push origin main|git push --force origin main|git push origin main --force|git pull --rebase|git fetch
git checkout -b topic|git reset --hard HEAD~1|git stash|git stash list|git rev-parse --short HEAD|git -C {d} status
git remote -v|git tag v1|git blame {r}|git grep -n TODO|git config --get user.name|git ls-files|git clean -fd
gh pr view 12|gh pr list --state open|gh pr create --title "A b" --body c|gh api repos/a/b/pulls|gh run watch
npm test|npm run test:unit|npm run build|npm install|npm install left-pad|npm publish|npx tsc --noEmit|pnpm lint
yarn test --watch=false|node --version|node {r}|python3 -m pytest -q|python3 -c 'print(1)'|python3 {r}|uv run pytest
pip install -r {r}|cargo test|cargo build --release|go test ./...|make|make test|make -j4 build|./gradlew test
./scripts/check.sh --all|bash scripts/check.sh|sh -c 'make test'|docker ps|docker ps -a|docker compose up -d
docker logs --tail 20 web|docker run --rm -it alpine|kubectl get pods -n web|kubectl delete pod a|terraform plan
curl -s https://example.com|curl -X POST -d @{r} https://example.com|wget https://example.com/a|ssh host ls
ls|ls -la {d}|ls {d}/*.md|pwd|cat {r}|cat -n {r} {r}|head -20 {r}|tail -n 5 {r}|wc -l {r}|diff {r} {r}|stat {r}|file {r}
grep -rn TODO {d}|grep -i "a b" {r}|grep -E '^a$' {r}|grep -A 3 -e a {r}|rg TODO|rg -l --type ts a {d}|tree -L 2
find {d} -name '*.ts'|find . -type f -newer {r}|find {d} -name '*.tmp' -delete|find . -name a -exec rm {{}} +
sed -n '1,20p' {r}|sed -i 's/a/b/g' {r}|sed 's/a/b/' {r}|sed -n '/a/p' {r}|awk '{{print $1}}' {r}|jq .name {r}
sort -u {r}|cut -d: -f1 {r}|base64 {r}|echo done|echo "a b"|printf '%s' a|which node|date +%F|ps aux|env|sleep 2
mkdir -p {w}|touch {w}|rm {r}|rm -rf {d}|rm -f {d}/*.tmp|cp {r} {w}|cp -r {d} {w}|mv {r} {w}|chmod +x {r}|ln -s {r} {w}
tar czf a.tgz {d}|kill 123|export A=1|source {r}|test -f {r}|tee {w}|less {r}|du -sh {d}|head {r}*
""".strip().replace("\n", "|").split("|")  # fmt: skip
# `{c}` and `{e}` are commands.
_FORMS = (
    *["{c}"] * 22, "{c} && {e}", "{c} && {e}", "{c}; {e}", "{c} || {e}", "{c}\n{e}", "{c} | {e}", "{c} | head -20",
    "{c} 2>&1 | tail -5", "{c} | grep -v a | wc -l", "{c} | sort | uniq -c", "{c} | tee {w}", "{c} 2>/dev/null || true",
    "{c} > {w}", "{c} >> {w} 2>&1", "{c} > /dev/null", "{c} < {r}", "cd {d} && {c}", "cd {d} && {c}", "CI=1 {c}",
    "NODE_ENV=test {c}", "DEBUG=1 {c}", "env A=1 {c}", "timeout 60 {c}", "time {c}", "nohup {c}", "nice -n 5 {c}",
    "sudo {c}", "command {c}", "ls | xargs {c}", "ls | xargs -n1 {c}", "{c} &", "({c})", "echo $({c})",
    'echo "is: $({c})"', "{c} $FLAGS", '{c} "$HOME/a"', "if {c}; then {e}; fi", "for x in a b; do {c}; done",
    "{c} # why", "/usr/bin/{c}", "watch {c}", '{c}; echo "exit $?"', 'echo "lines: $({c} | wc -l)"',
)  # fmt: skip


def generated(chance: Random, count: int) -> tuple[Json, list[Call]]:
    """A `permissions` table, and calls to try under it."""
    commands = [_filled(chance, text) for text in chance.sample(_COMMANDS, 24)]
    permissions: Json = {}
    for effect, share in (("allow", 14), ("deny", 3), ("ask", 2)):
        rules = [_command_rule(chance, command) for command in chance.sample(commands, share)]
        tools = chance.choices(("Read", "Edit", "Write"), (5, 5, 1), k=chance.randint(0, 2 + share // 3))
        rules += (f"{tool}({chance.choice(_PATH_RULES)})" for tool in tools)
        permissions[effect] = rules + chance.sample(_OTHER_RULES, chance.randint(0, 1 + share // 7))
    if chance.random() < 0.4:
        permissions["additionalDirectories"] = ["../shared"]
    calls: dict[Call, None] = {}
    while len(calls) < count:
        calls[_call(chance, commands, len(calls))] = None
    # A search makes a request of its own, which would take the next step.
    return permissions, sorted(calls, key=lambda call: call.tool == "WebSearch")


def _call(chance: Random, commands: list[str], number: int) -> Call:
    (tool,) = chance.choices(("Bash", "Read", "Write", "WebFetch", "WebSearch", "Skill"), (75, 9, 11, 2, 1, 2))
    if tool == "Bash":
        first, second = (chance.choice(commands) if chance.random() < 0.8 else _any_command(chance) for _ in range(2))
        return Call(tool, _filled(chance, chance.choice(_FORMS), c=first, e=second))
    arguments = {
        "Read": chance.choice((*_READ, *_LINKS)),
        "Write": f"{chance.choice(_PLACES)}new{number}.{chance.choice(('ts', 'md', 'pem'))}",
        "WebFetch": f"https://{chance.choice(_HOSTS)}/page",
        "WebSearch": "linters",
        "Skill": chance.choice(("plain", "deploy")),
    }
    return Call(tool, arguments[tool])


def _any_command(chance: Random) -> str:
    return _filled(chance, chance.choice(_COMMANDS))


def _filled(chance: Random, text: str, **commands: str) -> str:
    read, written = chance.choice((*_READ, *_LINKS)), f"{chance.choice(_PLACES)}out.txt"
    return text.format(r=read, w=written, d=chance.choice(_FOLDERS), **commands)


def _command_rule(chance: Random, command: str) -> str:
    words = command.split()
    start = " ".join(words[: chance.randint(1, min(3, len(words)))])
    forms = (f"{start}:*", f"{start} *", f"{start}*", command, start, f"{words[0]} * {words[-1]}", f"*{words[-1]}*")
    (pattern,) = chance.choices(forms, (6, 6, 2, 2, 1, 1, 1))
    return f"Bash({pattern})"
