-- Run by test_neovim.py in a project with a hook, its script, and a skill. The first lines are those in the manual.
vim.lsp.config("cclint", {
  cmd = { arg[1], "-m", "cclint", "server" },
  filetypes = { "markdown", "json", "sh", "python", "javascript" },
  root_markers = { ".git", ".claude" },
})
vim.lsp.enable("cclint")
vim.cmd("filetype on")

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), what .. ": " .. vim.inspect(vim.diagnostic.get()))
end

local function shows(rule)
  await("expected " .. (rule or "nothing"), function()
    local first = vim.diagnostic.get(0)[1]
    return (first and first.code) == rule
  end)
  return vim.diagnostic.get(0)[1]
end

vim.cmd.edit(".claude/settings.local.json")
local found = shows("json-invalid")
assert(vim.api.nvim_get_current_line():sub(found.col + 1, found.end_col) == ",", "the column is off after an emoji")
vim.lsp.buf.code_action({ context = { only = { "source.fixAll" }, diagnostics = {} }, apply = true })
shows(nil)
assert(vim.api.nvim_get_current_line() == '{"language": "😀"}')

vim.cmd("hide edit .claude/skills/a/SKILL.md")
vim.api.nvim_buf_set_lines(0, 1, 2, true, { "description: " .. ("Use it when it helps. "):rep(15) })
shows("description-too-long")
vim.api.nvim_win_set_cursor(0, { 2, 20 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("Suppress") end })
shows(nil)
assert(vim.fn.getline(2) == "# cclint: ignore[description-too-long]")

vim.cmd("hide edit .claude/settings.json")
vim.fn.search("done.sh")
vim.lsp.buf.definition()
await("expected the script", function() return vim.fn.expand("%:t") == "done.sh" end)
vim.cmd("bwipeout | buffer settings.json")
os.remove(".claude/hooks/done.sh")
shows("hook-script-missing")
