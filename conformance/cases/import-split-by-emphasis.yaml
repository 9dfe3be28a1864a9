verdict: broken
caught_by: {import-missing: error}
summary: In a paragraph, the underscores of __init__.py are emphasis and split the path.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @pkg/__init__.py
  pkg/__init__.py: |
    # Name every branch after a river.
twin:
  CLAUDE.md: |
    - @pkg/__init__.py
works_when:
  sent:
    - Name every branch after a river.
