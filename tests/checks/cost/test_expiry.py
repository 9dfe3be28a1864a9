from datetime import date

import pytest

from cclint.syntax.expiry import expiries

RULE = "instruction-expired"


@pytest.mark.parametrize(
    ("text", "level", "marker"),
    [
        ("Freeze the API (expires 2025-03-01).", "warning", "expires 2025-03-01"),
        ("- **Valid until:** 1 March 2025. Freeze the API.", "warning", "Valid until:** 1 March 2025"),
        ("Until Sept. 3rd, 2025, freeze the API.", "warning", "Until Sept. 3rd, 2025"),
        ("Заморозка API. Remove this after 2025/03/01.", "warning", "Remove this after 2025/03/01"),
        ("---\nexpires: 2025-03-01\n---\nFreeze the API.", "warning", "2025-03-01"),
        ("## A (expires 2025-03-01)\n\nB (expires 2025-02-01).", "warning", "expires 2025-03-01"),
        ("Freeze the API until 2025-03-01.", "note", "until 2025-03-01"),
        (f"Freeze the API (expires {date.today()}).", None, None),
        ("Freeze the API (expires 2025-02-31).", None, None),
        ("The certificate expires 2025-03-01.", None, None),
        ("Until 2025-03-01 we used Jest.", None, None),
        ("Write `(expires 2025-03-01)` after it.", None, None),
        ("```yaml\nexpires: 2025-03-01\n```", None, None),
        ("Text.\n\n<!--\nFreeze the API (expires 2025-03-01).\n-->\n\nMore.", None, None),
        (
            "Text.\n\n<!-- Freeze the API (expires 2025-03-01) and tell the team that it is frozen. -->\n\nMore.",
            None,
            None,
        ),
    ],
)
def test_markers(sandbox, text, level, marker):
    assert sandbox.write({"CLAUDE.md": text + "\n"}).found(RULE) == ([(level, marker)] if level else [])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "block", "after"),
    [
        ("# A\n\n", "## B (expires 2025-03-01)\n\nText.\n\n### C\n\nMore.", "\n\n## D\n"),
        ("# A\n\n", "## B\n\n*Expires: 2025-03-01*\n\nText.", "\n\n## D\n"),
        ("Kept.\n\n", "<!-- expires: 2025-03-01 -->\n- one\n- two", "\n\nKept.\n"),
        ("Kept.\n\n", "<!-- expires: 2025-03-01 -->\n## B\n\nText.", "\n\n## D\n"),
        ("Kept.\n\n", "Text.\n<!-- expires: 2025-03-01 -->", "\n\nKept.\n"),
        ("- kept\n", "- Freeze (until 2025-03-01)\n  - api", "\n- kept\n"),
        ("---\nexpires: 2025-03-01\n---\n", "Text.", ""),
    ],
)
def test_a_date_holds_for_its_block_alone(sandbox, before, block, after, newline):
    sandbox.write({"CLAUDE.md": {"text": before + block + after, "newline": newline, "encoding": "utf-8-sig"}})
    (finding,) = sandbox.lint(RULE)
    source = finding.span.source
    (expiry,) = expiries(source, sandbox.target().workspace.frontmatter(source))
    assert expiry.block.text.strip() == block.replace("\n", newline)
    assert finding.tokens > 0 and finding.fix is None


@pytest.mark.parametrize(("count", "found"), [(200, 0), (201, 1)])
def test_the_limit_on_dates_is_reported(sandbox, count, found):
    sandbox.write({"CLAUDE.md": "- Freeze (until 2099-03-01)\n" * count})
    assert len(sandbox.lint("limit-reached")) == found
