from hypothesis import given, settings
from hypothesis import strategies as st

from cclint.files.tree import _spec, ignore_matcher

PIECES = ["a", "b.md", "a-b", "/", "*", "**", "?", "[ab]", "[!]a]", "[", "!", "\\", "#", " ", "."]
LINES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
PATHS = st.lists(st.sampled_from(["a", "b", "b.md", "a-b", "ab.md", "[a"]), min_size=1, max_size=3).map("/".join)


@settings(max_examples=500)
@given(st.lists(LINES, max_size=4), PATHS, st.sampled_from(["", "/"]))
def test_passing_over_unlikely_lines_changes_no_answer(lines, path, slash):
    assert ignore_matcher(lines)(path + slash) == _spec(tuple(lines)).check_file(path + slash).include
