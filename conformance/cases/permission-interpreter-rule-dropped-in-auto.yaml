verdict: broken
caught_by: {permission-set-aside: warning}
only_in: [auto, interactive]
summary: Auto mode sets aside allow rules such as Bash(python3 *) and Bash(npm run *), so the inline command that the rule
  was written for is not run.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "permissions": {
        "allow": [
          "Bash(python3 *)"
        ]
      }
    }
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    ---

    Version: !`python3 version.py`
  version.py: |
    print("v", 40 + 2)
twin:
  .claude/settings.json: |
    {
      "permissions": {
        "allow": [
          "Bash(python3 version.py)"
        ]
      }
    }
run:
  prompt: /release
works_when:
  sent:
  - 'Version: v 42'
