"""Memory: CLAUDE.md, imports, rules, auto memory and output styles."""
