verdict: broken
caught_by:
  hook-output-unseen: warning
summary: Advice on standard error with exit code 0 never reaches Claude.
at:
- .claude/hooks/soft.sh
- .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Edit|Write",
            "hooks": [
              {
                "type": "command",
                "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/soft.sh"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/soft.sh:
    text: |
      #!/bin/bash
      path=$(sed -n 's/.*"file_path":"\([^"]*\)".*/\1/p')
      case "$path" in
        */build/*)
          echo "[soft] WARNING: $path is generated." >&2; echo "[soft] Going on, but check that this change is wanted." >&2
          exit 0 ;;
      esac
    executable: true
twin:
  .claude/hooks/soft.sh:
    text: "#!/bin/bash\npath=$(sed -n 's/.*\"file_path\":\"\\([^\"]*\\)\".*/\\1/p')\ncase \"$path\" in\n  */build/*)\n   \
      \ echo '{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"additionalContext\":\"Going on, but check that this\
      \ change is wanted.\"}}' \n    exit 0 ;;\nesac\n"
    executable: true
run:
  args:
  - --allowedTools
  - Write
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/build/a.txt'
      content: |
        x
works_when:
  sent:
  - check that this change is wanted
