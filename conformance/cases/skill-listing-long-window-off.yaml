verdict: broken
caught_by: {skill-listing-over-budget: error}
summary: CLAUDE_CODE_DISABLE_1M_CONTEXT shrinks the listing's budget to 6,000 characters, which the bundled skills fill, so
  the project's skills lose their descriptions.
at:
- .claude/settings.json
- .claude/skills/area-1/SKILL.md
- .claude/skills/area-2/SKILL.md
- .claude/skills/area-3/SKILL.md
- .claude/skills/area-4/SKILL.md
- .claude/skills/area-5/SKILL.md
- .claude/skills/area-6/SKILL.md
- .claude/skills/area-7/SKILL.md
- .claude/skills/area-8/SKILL.md
- .claude/skills/area-9/SKILL.md
- .claude/skills/area-10/SKILL.md
- .claude/skills/area-11/SKILL.md
- .claude/skills/area-12/SKILL.md
files:
  .claude/settings.json: |
    {
      "env": {
        "CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"
      }
    }
  .claude/skills/area-1/SKILL.md: |
    ---
    description: Use when the user works on area 1 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 1.
    ---

    Do the work.
  .claude/skills/area-2/SKILL.md: |
    ---
    description: Use when the user works on area 2 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 2.
    ---

    Do the work.
  .claude/skills/area-3/SKILL.md: |
    ---
    description: Use when the user works on area 3 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 3.
    ---

    Do the work.
  .claude/skills/area-4/SKILL.md: |
    ---
    description: Use when the user works on area 4 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 4.
    ---

    Do the work.
  .claude/skills/area-5/SKILL.md: |
    ---
    description: Use when the user works on area 5 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 5.
    ---

    Do the work.
  .claude/skills/area-6/SKILL.md: |
    ---
    description: Use when the user works on area 6 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 6.
    ---

    Do the work.
  .claude/skills/area-7/SKILL.md: |
    ---
    description: Use when the user works on area 7 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 7.
    ---

    Do the work.
  .claude/skills/area-8/SKILL.md: |
    ---
    description: Use when the user works on area 8 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 8.
    ---

    Do the work.
  .claude/skills/area-9/SKILL.md: |
    ---
    description: Use when the user works on area 9 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 9.
    ---

    Do the work.
  .claude/skills/area-10/SKILL.md: |
    ---
    description: Use when the user works on area 10 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 10.
    ---

    Do the work.
  .claude/skills/area-11/SKILL.md: |
    ---
    description: Use when the user works on area 11 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 11.
    ---

    Do the work.
  .claude/skills/area-12/SKILL.md: |
    ---
    description: Use when the user works on area 12 of the product, to review its design, list what is missing, and propose the next steps in order of their value to customers. Ends here 12.
    ---

    Do the work.
twin:
  .claude/settings.json: |
    {
      "env": {
        "CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"
      },
      "skillListingBudgetFraction": 0.02
    }
works_when:
  sent:
  - Ends here 1.
  - Ends here 2.
  - Ends here 3.
  - Ends here 4.
  - Ends here 5.
  - Ends here 6.
  - Ends here 7.
  - Ends here 8.
  - Ends here 9.
  - Ends here 10.
  - Ends here 11.
  - Ends here 12.
