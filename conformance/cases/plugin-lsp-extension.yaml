verdict: broken
caught_by: {plugin-lsp-invalid: error}
summary: An extension without its dot drops the language servers.
at: qa/.lsp.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa"
    }
  qa/.lsp.json: |
    {
      "go": {"command": "cat", "extensionToLanguage": {"go": "go"}}
    }
twin:
  qa/.lsp.json: |
    {
      "go": {"command": "cat", "extensionToLanguage": {".go": "go"}}
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [tools, LSP]
