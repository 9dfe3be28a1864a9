verdict: broken
caught_by: {settings-wrong-scope: warning}
interactive: true
summary: vimInsertModeRemaps counts only in user or managed settings, so in a project's file jj is typed as text.
at: .claude/settings.json
files:
  ~/.claude/settings.json: |
    {
      "editorMode": "vim"
    }
  .claude/settings.json: |
    {
      "vimInsertModeRemaps": {
        "jj": "<Esc>"
      }
    }
twin:
  ~/.claude/settings.json: |
    {
      "editorMode": "vim",
      "vimInsertModeRemaps": {
        "jj": "<Esc>"
      }
    }
  .claude/settings.json: null
run:
  typed: [marigold, jj]
  prompt: ''
works_when:
  sent:
  - marigold
  not_sent:
  - marigoldjj
