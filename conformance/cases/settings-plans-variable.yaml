verdict: broken
caught_by: {settings-plans-misdirected: error}
summary: A variable in plansDirectory becomes the name of a folder.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"plansDirectory": "$CLAUDE_PROJECT_DIR/plans"}
twin:
  .claude/settings.json: |
    {"plansDirectory": "plans"}
run:
  args:
  - --permission-mode
  - plan
works_when:
  sent:
  - '@PROJECT@/plans/'
