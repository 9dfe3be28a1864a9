verdict: broken
caught_by: {post-edit-hook: warning}
summary: The tests run after each write. On Stop they run once, Claude is shown the failure, and there is no loop.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PostToolUse": [
          {
            "matcher": "Edit|Write",
            "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/check.sh"}]
          }
        ]
      }
    }
  check.sh:
    text: |
      #!/bin/sh
      echo run >> runs
      touch "run-$(wc -l < runs)"
      python3 -m unittest 2>&1
    executable: true
  test_total.py: |
    import unittest


    class Total(unittest.TestCase):
        def test_total(self):
            self.fail("the total is off by one")
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "grep -q '\"stop_hook_active\": *true' && exit 0; out=$( (\"$CLAUDE_PROJECT_DIR\"/check.sh) 2>&1 ) || { printf '%s\\n' \"$out\" >&2; exit 2; }"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Write
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/a.py'
      content: |
        x = 1
  - tool: Write
    input:
      file_path: '@PROJECT@/b.py'
      content: |
        x = 1
works_when:
  sent:
  - the total is off by one
  exists:
  - run-1
  missing:
  - run-2
