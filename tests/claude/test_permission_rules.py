from hypothesis import given
from hypothesis import strategies as st

from cclint.claude.permissions.rules import RuleSet, parse_rule

contents = st.lists(st.sampled_from(["git", " ", "push", "*", ":*", "a", "/", "**", "./"]), min_size=1, max_size=5)
tools = st.sampled_from(["Bash", "Read", "Edit"])
names = st.sampled_from(["*", "Bash", "Edit", "mcp__*", "mcp__a", "mcp__a__*", "mcp__a__b"])
rules = (names | st.builds(lambda tool, parts: f"{tool}({''.join(parts)})", tools, contents)).map(parse_rule)


@given(st.lists(rules, max_size=6), rules)
def test_filed_rules_cover_what_a_plain_search_does(wide, narrow):
    assert (RuleSet(wide).covering(narrow) is not None) == any(rule.covers(narrow) for rule in wide)
