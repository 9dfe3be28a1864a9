verdict: broken
caught_by:
  plugin-part-misplaced: warning
summary: A plugin.json in the plugin's root is not read, nor are the paths in it.
at: plugins/kit/plugin.json
files:
  plugins/kit/plugin.json: |
    {
      "name": "kit",
      "commands": "./cmds"
    }
  plugins/kit/cmds/go.md: |
    # Conventions

    Name every branch after a river.
twin:
  plugins/kit/plugin.json: null
  plugins/kit/.claude-plugin/plugin.json: |
    {
      "name": "kit",
      "commands": "./cmds"
    }
run:
  args:
  - --plugin-dir
  - plugins/kit
works_when:
  init_has:
  - - slash_commands
    - kit:go
