verdict: works
summary: The model is shown a skill that people cannot type, though the start-up event leaves it out.
at: .claude/skills/weather/SKILL.md
files:
  .claude/skills/weather/SKILL.md: |
    ---
    description: Fetch the weather.
    user-invocable: false
    ---

    Use Celsius.
works_when:
  sent:
  - '- weather: Fetch the weather.'
  init_lacks:
  - - skills
    - weather
