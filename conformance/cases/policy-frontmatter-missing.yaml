verdict: broken
caught_by: {policy-frontmatter-missing: error}
summary: The policy has each agent list its tools, and one that lists none gets them all.
at: .claude/agents/finder.md
files:
  .cclint.toml: |
    [policy.frontmatter]
    agent = ["tools"]
  .claude/agents/finder.md: |
    ---
    name: finder
    description: Finds code. Use for any wide search.
    model: haiku
    ---

    Answer with paths.
twin:
  .claude/agents/finder.md: |
    ---
    name: finder
    description: Finds code. Use for any wide search.
    model: haiku
    tools: Read
    ---

    Answer with paths.
works_when:
  sent: ["wide search. (Tools: Read)"]
