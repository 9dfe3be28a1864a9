verdict: broken
caught_by: {skill-arguments-from-one: error}
summary: The command counts its arguments from 1, so $1 is the second word. Escaping it, as if it were a price, makes it worse.
at: .claude/commands/prune.md
files:
  .claude/commands/prune.md: |
    ---
    description: Prune a folder.
    argument-hint: "[folder] [depth]"
    ---

    ```python
    folder = $1
    depth = $2
    ```
twin:
  .claude/commands/prune.md: |
    ---
    description: Prune a folder.
    argument-hint: "[folder] [depth]"
    ---

    ```python
    folder = $0
    depth = $1
    ```
run:
  prompt: /prune orchard 3
works_when:
  sent:
  - folder = orchard
