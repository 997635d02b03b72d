-- Opens a file, and prints as JSON its diagnostics and the hover on a pattern that is shadowed.
local jar, file = arg[1], arg[2]
local patience = 90000

vim.lsp.config('tdlens', { cmd = { 'java', '-jar', jar, 'lsp' }, filetypes = { 'tablegen' } })
vim.lsp.enable('tdlens')
vim.cmd.edit(vim.fn.fnameescape(file))
vim.wait(patience, function() return #vim.diagnostic.get(0) > 0 end)

-- One request at a time: a later answer would replace the window while it is being read.
local function hover_text()
  vim.lsp.buf.hover({ focus = false })
  local shown = vim.wait(10000, function()
    local window = vim.b.lsp_floating_preview
    return window ~= nil and vim.api.nvim_win_is_valid(window)
  end)
  if not shown then return '' end
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, '\n')
end

-- The first hover starts the building of the table, so its rows may come only with a later one.
vim.fn.search([[def \zsXORri]])
local hover = hover_text()
for _ = 1, 10 do
  if hover:find('OPC_') then break end
  vim.wait(1000)
  hover = hover_text()
end

local diagnostics = vim.tbl_map(function(found)
  return { code = found.code, line = vim.fn.getline(found.lnum + 1) }
end, vim.diagnostic.get(0))
io.stdout:write(vim.json.encode({ diagnostics = diagnostics, hover = hover }))
