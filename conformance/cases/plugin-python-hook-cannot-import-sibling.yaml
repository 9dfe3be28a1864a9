verdict: broken
caught_by: {plugin-import-fails: warning}
summary: A plugin hook imports a package at the plugin root, which is not on sys.path, so no rule ever fires.
at:
- plugins/tripwire/hooks/before_tool.py
- plugins/tripwire/hooks/hooks.json
files:
  plugins/tripwire/.claude-plugin/plugin.json: |
    {
      "name": "tripwire",
      "version": "1.2.0",
      "description": "Helpers of the tripwire team.",
      "author": {
        "name": "Example Team"
      }
    }
  plugins/tripwire/hooks/hooks.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/before_tool.py\"",
                "timeout": 10
              }
            ]
          }
        ]
      }
    }
  plugins/tripwire/hooks/before_tool.py: |
    #!/usr/bin/env python3
    import json
    import os
    import sys

    try:
        from engine.rules import first_violation
    except ImportError as error:
        print(json.dumps({"systemMessage": f"tripwire could not load: {error}"}))
        sys.exit(0)


    def main():
        call = json.load(sys.stdin)
        reason = first_violation(call.get("tool_input", {}).get("command", ""))
        if reason:
            print(reason, file=sys.stderr)
            sys.exit(2)


    if __name__ == "__main__":
        main()
  plugins/tripwire/engine/__init__.py: ''
  plugins/tripwire/engine/rules.py: |
    def first_violation(command):
        return "Releases are cut by CI." if "make release" in command else None
  .claude/settings.json: |
    {
      "permissions": {
        "allow": [
          "Bash(make *)"
        ]
      }
    }
  Makefile: "release:\n\ttouch released\n"
twin:
  plugins/tripwire/hooks/before_tool.py: |
    #!/usr/bin/env python3
    import json
    import os
    import sys

    sys.path.insert(0, os.environ["CLAUDE_PLUGIN_ROOT"])

    try:
        from engine.rules import first_violation
    except ImportError as error:
        print(json.dumps({"systemMessage": f"tripwire could not load: {error}"}))
        sys.exit(0)


    def main():
        call = json.load(sys.stdin)
        reason = first_violation(call.get("tool_input", {}).get("command", ""))
        if reason:
            print(reason, file=sys.stderr)
            sys.exit(2)


    if __name__ == "__main__":
        main()
run:
  args:
  - --plugin-dir
  - '@PROJECT@/plugins/tripwire'
  steps:
  - tool: Bash
    input:
      command: make release
      description: Run it
works_when:
  missing:
  - released
