"""Random Python and JavaScript programs that branch on their input, print marks such as `<7>` and exit.

Each form is written for both languages. In a form, B is a block, C a condition, E an expression, M a mark, N a small
number, V a variable, O an object, L a list, F an earlier function, and I a new name.
"""

import re
import textwrap

STATEMENTS = [
    ('print("@M")', 'console.log("@M");'),
    ('print("@M", file=sys.stderr)', 'console.error("@M");'),
    ('(sys.stdout if @C else sys.stderr).write("@M")', '(@C ? process.stdout : process.stderr).write("@M");'),
    ("@V = @E", "@V = @E;"),
    ("@V = @E", "@V = @E;"),
    ("@V += 1", "@V++;"),
    ('@O["k"] = @E', "@O.k = @E;"),
    ("@O.update(k=@N)", "Object.assign(@O, {k: @N});"),
    ("p = @O if @C else {'k': @N}", "p = @C ? @O : {k: @N};"),
    ("for @I in [@O]:\n    @I['k'] = @N", "for (const @I of [@O]) @I.k = @N;"),
    ("@L.append(@N)", "@L.push(@N);"),
    ("m += [@N]", "m = [@N];"),
    ("box.set(@E)", "box.set(@E);"),
    ("@F(@E)", "@F(@E);"),
    ("(@F if @C else @F)(@N)", "(@C ? @F : @F)(@N);"),
    ('{"x": @F, "y": @F}.get(data["name"], @F)(@N)', "({x: @F, y: @F}[data.name] ?? @F)(@N);"),
    ('list(map(@F, data["items"]))', "data.items.forEach(@F);"),
    ('[@F(i) for i in data["items"] if @C]', "data.items.filter(i => @C).map(i => @F(i));"),
    ("if @C: sys.exit(@E)", "if (@C) process.exit(@E);"),
    ('if @C: sys.exit("@M")', "process.exitCode = @E;"),
    ('if @C: raise ValueError("no")', 'if (@C) throw new Error("no");'),
    ('if @C: raise Refused("no")', 'if (@C) throw new Refused("no");'),
    ("@V = helper.bump()", "@V = helper.bump();"),
]
COMPOUNDS = [
    ("if @C:\n@B", "if (@C) {\n@B\n}"),
    ("if @C:\n@B\nelse:\n@B", "if (@C) {\n@B\n} else {\n@B\n}"),
    ('for _ in data["items"]:\n@B', "for (const _ of data.items) {\n@B\n}"),
    (
        "for _ in range(2):\n@B\n    if @C: continue\n@B\n    if @C: break",
        "for (let i = 0; i < 2; i++) {\n@B\nif (@C) continue;\n@B\nif (@C) break;\n}",
    ),
    (
        "@I = 0\nwhile @I < 2 and @C:\n    @I += 1\n@B\nelse:\n@B",
        "let @I = 0;\ndo {\n@B\n} while (@I++ < 2 && @C);",
    ),
    (
        'try:\n@B\n    json.loads(data["text"])\n@B\nexcept Exception:\n@B',
        "try {\n@B\nJSON.parse(data.text);\n@B\n} catch {\n@B\n}",
    ),
    ("try:\n@B\nfinally:\n@B", "try {\n@B\n} finally {\n@B\n}"),
    ("try:\n@B\nexcept:\n@B", "{ let a = @N;\n@B\n}"),
    ("try:\n@B\nexcept Refused:\n@B\nelse:\n@B", "try {\n@B\n} catch (error) {\n@B\nthrow error;\n}"),
    (
        "match @E:\n  case 1:\n@B\n  case _:\n@B",
        "switch (@E) {\ncase 1:\n@B\ndefault:\n@B\nbreak;\ncase 2:\n@B\n}",
    ),
]
CONDITIONS = [
    ('data["yes"]', "data.yes"),
    ('data["name"] == "x"', 'data.name === "x"'),
    ("@V == @N", "@V === @N"),
    ("@V", "@V"),
    ("not @V", "!@V"),
    ('@O["k"] != @N', "@O.k !== @N"),
    ("@L", "@L.length"),
    ("@N in @L", "@L.includes(@N)"),
    ('f"{@V}" == "1"', '`${@V}` === "1"'),
    ('(@V or data["yes"])', "(@V || data.yes)"),
]
EXPRESSIONS = [
    *[("@N", "@N"), ("@V", "@V")] * 3,
    ('@O["k"]', "@O.k"),
    ("box.value", "box.value"),
    ("(@N if @C else @V)", "(@C ? @N : @V)"),
    ("(@V or @N)", "(@V ?? @N)"),
    ("(@V + @V)", "(@V + @V)"),
    ("@F(@N)", "@F(@N)"),
]
FUNCTIONS = [
    ("def NAME(c):\n    global a, b, p, m\n@B\n    return @E", "function NAME(c) {\n@B\nreturn @E;\n}"),
    (
        "def NAME(a):\n    global b, c, p, m\n    if @C: return @N\n@B\n    return @E",
        "const NAME = a => {\nif (@C) return @N;\n@B\nreturn @E;\n};",
    ),
]
MAINS = [
    ("@D", "@D"),
    ("@D", "async function main() {\n@D\nawait null;\n@D\n}\nmain().catch(() => {\n@D\n});"),
    ("@D", "(async () => {\n@D\nawait null;\n@D\n})();\n@D"),
    ("@D", "setTimeout(() => {\n@D\n}, 1);\n@D"),
]
HEADS = (
    """import json, sys
import helper
data = json.load(sys.stdin)
a, b, c = 0, 1, 2
o = p = {"k": 0}
l = m = []
class Refused(Exception): pass
class Box:
    def __init__(self): self.value = 0
    def set(self, value): self.value = value
box = Box()
def f0(x): return x
""",
    """const helper = require("./helper");
const data = JSON.parse(require("fs").readFileSync(0, "utf8"));
let [a, b, c] = [0, 1, 2];
let o = {k: 0}, p = o, l = [], m = l;
class Refused extends Error {}
class Box { value = 0; set(value) { this.value = value; } }
const box = new Box();
const f0 = x => x;
""",
)
HELPERS = {
    "py": "count = 0\ndef bump():\n    global count\n    old, count = count, 2\n    return old\n",
    "js": "let count = 0;\nexports.bump = () => { const old = count; count = 2; return old; };\n",
}


class Writer:
    def __init__(self, random, language):
        self.random, self.side = random, ["py", "js"].index(language)
        self.functions, self.count = ["f0"], 0

    def program(self):
        parts = [HEADS[self.side]]
        for name in ("f1", "f2"):
            parts.append(self.fill(FUNCTIONS, 1).replace("NAME", name))
            self.functions.append(name)
        return "\n".join([*parts, self.fill(MAINS, 2), ""])

    def block(self, depth, length):
        forms = (COMPOUNDS if depth and self.random.random() < 0.35 else STATEMENTS for _ in range(length))
        return "\n".join(self.fill(one, depth - 1) for one in forms)

    def fill(self, forms, depth):
        choice, name = self.random.choice, f"i{self.number()}"
        parts = {
            "B": lambda: textwrap.indent(self.block(max(depth, 0), choice([1, 2])), "    "),
            "D": lambda: self.block(depth, choice([3, 5])),
            "C": lambda: self.fill(CONDITIONS, 0),
            "E": lambda: self.fill(EXPRESSIONS, 0),
            "M": lambda: f"<{self.number()}>",
            "N": lambda: choice("012"),
            "V": lambda: choice("abc"),
            "O": lambda: choice("op"),
            "L": lambda: choice("lm"),
            "F": lambda: choice(self.functions),
            "I": lambda: name,
        }
        return re.sub(r"@(\w)", lambda match: parts[match[1]](), choice(forms)[self.side])

    def number(self):
        self.count += 1
        return self.count
