import pytest

SKILL = ".claude/skills/s/SKILL.md"
RULE = "description-too-long"
SHORT = {"thresholds": {"description-characters": 40}}
FILLER = "It has the tables of every sort."


@pytest.mark.parametrize(
    ("length", "more", "options", "levels"),
    [
        (250, "", {}, []),
        (251, "", {}, ["warning"]),
        (251, "", {"claude_version": "2.1.104"}, ["error"]),
        (1536, "", {}, ["warning"]),
        (1537, "", {}, ["error"]),
        (1530, "when_to_use: always\n", {}, ["error"]),
        (1537, "disable-model-invocation: true\n", {}, ["note"]),
    ],
)
def test_level(sandbox, length, more, options, levels):
    sandbox.write({SKILL: f"---\ndescription: {'a' * length}\n{more}---\n"})
    assert sandbox.found(RULE, **options) == [(level, "a" * length) for level in levels]


@pytest.mark.parametrize(
    ("before", "after", "moved"),
    [
        (f"Query it. {FILLER} Use when asked.", "Query it. Use when asked.", FILLER),
        (f'"Query it. {FILLER} Use when asked." # c', '"Query it. Use when asked." # c', FILLER),
        (f"'It''s SQL. {FILLER}'", "'It''s SQL.'", FILLER),
        (f">-\n  Query it.\n  {FILLER}\n  Not for logs.", ">-\n  Query it.\n  Not for logs.", FILLER),
        (f"|\n    Query it.\n    Parts:\n    - {FILLER}\n    - Two", "|\n    Query it.", f"Parts:\n- {FILLER}\n- Two"),
        (f"Query it.\n  {FILLER}", "Query it.", FILLER),
        (f"Use when: asked. {FILLER}", "Use when: asked.", FILLER),
        (f"Query it. {FILLER}\nwhen_to_use: On sales.", "Query it.\nwhen_to_use: On sales.", FILLER),
        (f"Query it. It is quick. {FILLER}", "Query it. It is quick.", FILLER),
        (f"Query it. {FILLER} Run before a release.", "Query it. Run before a release.", FILLER),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fix_moves_whole_sentences_below_the_title(sandbox, before, after, moved, newline):
    sandbox.write({SKILL: {"text": f"---\ndescription: {before}\nname: s\n---\n\n# T\nBody\n", "newline": newline}})
    sandbox.fix(RULE, **SHORT)
    wanted = f"---\ndescription: {after}\nname: s\n---\n\n# T\n\n{moved}\n\nBody\n"
    assert sandbox.read(SKILL) == wanted.replace("\n", newline)


@pytest.mark.parametrize(
    "description",
    [
        "Query it. Use when someone asks about revenue, churn or stock.",
        "Query the warehouse of sales, returns and stock. Use for the weekly check.",
        "Query it. Do not use it for the logs of the servers.",
        "Query it. Leave the logs to the other skill instead.",
        'Query it. "show the revenue" and "list the churn".',
        "Query it. revenue of the week, churn, stock and sales",
        "Query it. Use when:\n  - the revenue of a week is wanted\n  - the stock is low",
        "Query it. Use when stock is low. This includes the shops.",
        f"{FILLER}\nwhen_to_use: On sales and stock.",
        "Query it. It commits the result to the log. Use when asked.",
        "Query it. It knows the Dapper and xUnit APIs. Use when asked.",
        f"Query it. {FILLER} Ideal for audits.",
        f"Use before a release. {FILLER}",
        "Query it. It covers sales, stock and churn. Use when asked.",
        "SQL. It has the tables of every sort and size.",
        "Query the stock. It goes from sort → sum → join → plot → print.",
        "Query the stock. It sorts, sums, joins, plots, and prints.",
        "Query it. It costs $1 and it lists the files.",
        "Query it. It follows @notes.md and the index.",
        "Fragt das Lager ab. Nimm es, sobald jemand nach dem Umsatz fragt.",
        "Vraagt het magazijn op. Gebruik dit bij omzet of voorraad.",
        f"Query the stock. {'询问收入时使用' * 5}。",
        f"Query it. {FILLER}\ndisable-model-invocation: true",
    ],
)
def test_no_fix_loses_the_subject_or_what_may_say_when(sandbox, description):
    style = "|\n  " if "\n  " in description else ""
    sandbox.write({SKILL: f"---\ndescription: {style}{description}\n---\n"})
    assert sandbox.found(RULE, **SHORT) and sandbox.fix(RULE, **SHORT) == []


def test_a_sentence_that_the_body_has_is_not_written_twice(sandbox):
    sandbox.write({SKILL: f"---\ndescription: Query it. {FILLER}\n---\n{FILLER}\n"}).fix(RULE, **SHORT)
    assert sandbox.read(SKILL) == f"---\ndescription: Query it.\n---\n{FILLER}\n"


def test_no_fix_where_the_body_opens_with_the_same_in_other_words(sandbox):
    reworded = " ".join(reversed(FILLER.split()))
    sandbox.write({SKILL: f"---\ndescription: Query it. {FILLER}\n---\n{reworded}\n"})
    assert sandbox.found(RULE, **SHORT) and sandbox.fix(RULE, **SHORT) == []


def test_finding_carries_the_length(sandbox):
    (finding,) = sandbox.write({SKILL: f"---\ndescription: {'a' * 300}\n---\n"}).lint(RULE)
    assert finding.measure == 300


def test_all_details_move_where_the_listing_is_over_its_budget(sandbox):
    sandbox.write({SKILL: f"---\ndescription: Query it. It is quick. {FILLER}\n---\n"})
    sandbox.write({".claude/settings.json": '{"skillListingBudgetFraction": 0.001}'}).fix(RULE, **SHORT)
    assert sandbox.read(SKILL) == f"---\ndescription: Query it.\n---\n\nIt is quick. {FILLER}\n"


@pytest.mark.parametrize(
    ("path", "others", "level"),
    [
        ("skills/a/SKILL.md", [], "warning"),
        ("skills/a/SKILL.md", [".claude/skills/b/SKILL.md"], "note"),
        (".claude/commands/a.md", [".claude/skills/a/SKILL.md"], "note"),
        ("p/skills/a/SKILL.md", ["p/.claude-plugin/plugin.json"], "warning"),
        ("p/skills/a/SKILL.md", ["p/.claude-plugin/plugin.json", "p/commands/a.md"], "note"),
    ],
)
def test_a_description_that_is_not_listed_costs_nothing(sandbox, path, others, level):
    files = {name: '{"name": "p"}' if name.endswith(".json") else "Go.\n" for name in others}
    sandbox.write({**files, path: f"---\ndescription: {'Use it when it helps. ' * 15}\n---\n"})
    assert [finding.level for finding in sandbox.lint("description-too-long")] == [level]


@pytest.mark.parametrize(("name", "level"), [("compact", "warning"), ("help", "note")])
def test_replacing_a_command_that_only_shows_something_is_a_note(sandbox, name, level):
    sandbox.write({f".claude/commands/{name}.md": "Go.\n"})
    assert [finding.level for finding in sandbox.lint("skill-replaces-built-in")] == [level]
