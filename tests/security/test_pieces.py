"""A hint quotes a piece of a rule or a command, and a piece no longer shows that it is a secret."""

import json

import pytest

from cclint.syntax.credentials import find_secrets
from cclint.syntax.secrets import masked

SECRET = "Zebra2xyz"
COMMANDS = [
    "mysql -uroot -p{} app",
    "mariadb -uroot -p{}",
    "redis-cli -h db -a {}",
    "sshpass -p {} ssh nas",
    "mongosh -u root -p {}",
    "sqlcmd -S db -U sa -P {}",
    "curl -s -u ci:{} notes.net",
    "curl -s -b 'session={}' notes.net",
    "gh secret set NAME --body {}",
    "aws configure set aws_secret_access_key {}",
    "npm config set //registry.example.com/:_authToken {}",
    "echo {} | sudo -S ls",
    "echo '{} too'| docker login -u me --password-stdin",
    "printf '%s' {} | gh auth login --with-token",
    "sudo -S ls <<< {}",
    "python3 deploy.py --token {}",
    "cat notes --password a{}/b",
]
LINES = [command.format(SECRET) for command in COMMANDS]
SPELLINGS = ["Bash({})", "Bash({}:*)", "Bash({}=:*)", "Bash({} *)", "Bash({}:* now)", "bash({})", "Bash({}", "{}"]
CALLS = [
    f"Bash({call})"
    for line in LINES
    for call in (
        " ".join(line.split()[:2]).replace(SECRET, "a"),
        line,
        f"{line}x",
        f"{line} && rm -r a",
        f"sudo {line} > a",
    )
]


def assert_masked(output):
    assert "*****" in output
    assert [line for line in output.splitlines() if SECRET[1:].lower() in line.lower()] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_a_rule_keeps_all_but_its_secret(command):
    shown = masked(f"Bash({command.format(SECRET)})")
    assert SECRET not in shown
    assert shown.startswith(f"Bash({command.split()[0]} ")
    assert shown.endswith(")")


@pytest.mark.parametrize("command", COMMANDS[:-1])
def test_a_generated_secret_is_reported(command):
    assert find_secrets(json.dumps([f"Bash({command.replace(' too', '').format('k3Jd9sLq2Vx8Rt5Wm1Zp')})"]))


@pytest.mark.parametrize(
    "text",
    ["echo hello | sudo tee a", "curl -b cookies.txt a.net", "npm config set registry main", "gh pr create -b Done"],
)
def test_other_arguments_stay(text):
    assert masked(text) == text


def test_a_name_that_says_secret_beats_a_harmless_ending():
    shown = masked('"env": {"SECRET_DIR": "zebra", "OUT_DIR": "dist", "BASH_ENV": "./scripts/setup.sh"}')
    assert shown == '"env": {"SECRET_DIR": "*****", "OUT_DIR": "dist", "BASH_ENV": "./scripts/setup.sh"}'


@pytest.fixture(params=["allow", "deny"])
def planted(sandbox, request):
    rules = [spelling.format(line) for line in LINES for spelling in SPELLINGS]
    settings = {"permissions": {"deny": ["Read(.env)"], "ask": ["Bash(rm *)"], request.param: rules}}
    skill = f"---\ndescription: Ships.\nallowed-tools: {json.dumps(rules)}\n---\nShip.\n"
    files = {
        ".claude/settings.json": json.dumps(settings, indent=2),
        ".claude/skills/ship/SKILL.md": skill + "".join(f"!`{line} now`\n" for line in LINES),
        "CLAUDE.md": "".join(f"Run `{line} now`.\n" for line in LINES),
        ".cclint.toml": f"[expect]\n{request.param} = {json.dumps(CALLS, indent=2)}\n",
    }
    return sandbox.commit({}).write(files)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["check --select * --format json", "check --diff --unsafe-fixes", "access", "access --since HEAD"]
)
def test_no_finding_quotes_a_piece_of_a_secret(planted, command):
    assert_masked(planted.cli(*command.split()).output)


@pytest.mark.parametrize("format_name", ["text", "json"])
def test_no_answer_quotes_a_piece_of_a_secret(planted, format_name):
    assert_masked(planted.cli("why", "--format", format_name, *CALLS).output)


def test_a_description_that_is_cut_inside_a_secret(sandbox):
    description = f"{'x' * 1525} TOKEN=abc{SECRET} is set."
    sandbox.write({".claude/skills/ship/SKILL.md": f"---\ndescription: {description}\n---\nShip.\n"})
    assert_masked(sandbox.cli("check", "--format", "json").output)
