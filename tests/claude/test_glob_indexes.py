"""The indexes of paths and patterns leave out nothing that matches."""

import random

from cclint.claude.globs import PathList, PatternIndex, matching, path_matcher

NAMES = ("a", "B", "a.b", ".a", "ab", "a.b.c", "b.", "É")
PIECES = (*NAMES, "*", "**", "?", "/", "/", ".", "[a.]", "[!a]", "\\.", "{a,b}")


def test_the_indexes_agree_with_trying_each():
    chance = random.Random(0)
    files = PathList("/".join(chance.choices(NAMES, k=chance.randint(1, 3))) for _ in range(60))

    def pattern():
        return chance.choice(["", "", "!"]) + "".join(chance.choices(PIECES, k=chance.randint(1, 4)))

    lists = [[pattern() for _ in range(chance.randint(1, 3))] for _ in range(300)]
    index = PatternIndex(lists)
    likely = {path: set(index.likely_for(path)) for path in files}
    matched = 0
    for number, patterns in enumerate(lists):
        wanted = list(filter(path_matcher(patterns), files))
        assert list(matching(patterns, files)) == wanted, patterns
        assert all(number in likely[path] for path in wanted), patterns
        matched += bool(wanted)
    assert matched > 50
