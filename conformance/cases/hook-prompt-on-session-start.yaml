verdict: broken
caught_by: {hook-type-unsupported: error}
summary: SessionStart has no conversation, so it does not run a prompt handler.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {"SessionStart": [{"hooks": [{"type": "prompt", "prompt": "Staging is read-only."}]}]}
    }
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "echo 'Staging is read-only.'"}]}]
      }
    }
works_when:
  sent:
  - Staging is read-only.
