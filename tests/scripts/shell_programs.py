"""Generates shell scripts for the differential test. They print marks, and touch no file."""

from itertools import count


class Generator:
    def __init__(self, random, is_bash):
        self.random, self.is_bash = random, is_bash
        self.numbers = count()
        self.functions = []
        self.in_loop = self.in_function = False

    def pick(self, *common, bash=()):
        return self.random.choice([*common, *(bash if self.is_bash else ())])

    def fill(self, template, depth):
        """Each `<kind>` becomes a piece of that kind."""
        head, sign, rest = template.partition("<@")
        if not sign:
            return template
        kind, _, rest = rest.partition(">")
        return head + getattr(self, kind)(depth - 1) + self.fill(rest, depth)

    def program(self):
        options = self.pick("", "", "", "set -e", "set -u", "set -eu", bash=("set -euo pipefail", "set -o pipefail"))
        lines = [options, 'c=$(cat); c=${c#*\\"command}', "a=0; b=1"]
        for name in self.random.sample(["f", "g"], self.random.randrange(3)):
            self.in_function = True
            form = self.pick(
                "NAME() {\n<@block>\n}", "if <@test>; then NAME() { <@simple>; }; else NAME() { <@simple>; }; fi"
            )
            lines.append(self.fill(form.replace("NAME", name), 3))
            self.functions.append(name)
        self.in_function = False
        return "\n".join([*lines, self.block(3), self.block(2), ""])

    def block(self, depth):
        return "\n".join(self.statement(depth) for _ in range(self.random.randint(1, 3)))

    def body(self, depth):
        outer, self.in_loop = self.in_loop, True
        text = self.block(depth)
        self.in_loop = outer
        return text

    def apart(self, depth):
        """A block in a process of its own."""
        outer, self.in_loop = self.in_loop, False
        text = self.block(depth)
        self.in_loop = outer
        return text

    def mark(self, _):
        return f"M{next(self.numbers)}"

    def name(self, _):
        return self.pick("a", "b")

    def code(self, _):
        return self.pick("0", "1", "2", "3")

    def word(self, _):
        return self.pick("alpha", "beta", "gamma")

    def test(self, depth):
        template = self.pick(
            'echo "$c" | grep -q <@word>', 'case $c in *<@word>*) true;; *) false;; esac', '[ "$<@name>" = <@code> ]',
            '[ "$<@name>" -ne <@code> ]', '[ -z "$<@name>" ]', '! [ "$<@name>" = <@code> ]', "true", "false",
            '[ "$<@name>" = "*" ]', "[ $? -eq 0 ]", '[ "${1:-0}" = <@code> ]', "[ $# -eq 1 ]", *self.functions,
            bash=("[[ $c == *<@word>* ]]", "[[ $<@name> != [01] ]]", 'grep -q -- <@word> 2>/dev/null <<<"$c"'),
        )  # fmt: skip
        return self.fill(template, depth)

    def simple(self, depth):
        if self.random.random() < 0.04:
            return self.fill(self.pick('eval "exit <@code>"', 'eval "a=2"', "unset b", "shift", ': "$absent"'), depth)
        template = self.pick(
            "echo <@mark>", "echo <@mark>", "echo <@mark> >&2", "printf '%s\\n' <@mark> 1>&2",
            "echo <@mark> >/dev/null",
            "<@name>=<@code>", "<@name>=<@code>", "<@name>=$<@name>", "exit <@code>", 'exit "$<@name>"', "exit", "true",
            "false", "<@name>=$?", "<@name>=<@code> true", "set -- <@code>", "set +e", "set -e", ": $((a = 2))",
            "trap 'echo <@mark>' EXIT", "trap 'exit <@code>' EXIT", "export <@name>",
            "a=<@code> b=<@code>", "sh -c 'exit ${a:-3}'",
            *(f"{name}{rest}" for name in self.functions for rest in ("", " <@code>", " >&2")),
            *(("break", "continue") if self.in_loop else ()),
            *(("return <@code>", "return", "local a=<@code>") if self.in_function else ()),
            bash=("trap 'echo <@mark> >&2' ERR", "trap 'exit <@code>' ERR", "(( b++ ))", "set -E"),
        )  # fmt: skip
        return self.fill(template, depth)

    def statement(self, depth):
        if depth <= 0 or self.random.random() < 0.4:
            return self.simple(depth)
        template = self.pick(
            "if <@test>; then\n<@block>\nfi", "if <@test>; then\n<@block>\nelse\n<@block>\nfi",
            "if <@test>; then\n<@block>\nelif <@test>; then\n<@block>\nfi", "<@test> && <@simple>",
            "<@test> || <@simple>", "<@test> && <@simple> || <@simple>", "{\n<@block>\n} >&2", "{\n<@block>\n} 2>&1",
            "(\n<@apart>\n)", "(\n<@apart>\n) || <@simple>", "{\n<@apart>\n} | cat", "! {\n<@apart>\n} | cat >&2",
            "for i in 1 2 3; do\n<@body>\ndone", "for i in $c; do\n<@body>\ndone",
            "printf '1\\n2\\n' | while read -r line; do\n<@body>\ndone",
            "while read -r line; do\n<@body>\ndone <<END\n1\n2\nEND", "out=$(\n<@apart>\n)\necho \"$out\"",
            "case $<@name> in\n0) <@simple>;;\n1|2) <@simple>;;\nesac", "cat <<END >&2 && <@simple>\n<@mark>\nEND",
            "<@name>=$(if { <@test>; } >&2; then echo 1; exit; fi; echo 2)",
        )  # fmt: skip
        return self.fill(template, depth)
