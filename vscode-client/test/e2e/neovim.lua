-- Opens a file, and prints as JSON its diagnostics and the hover on a pattern that is shadowed.
local jar, file = arg[1], arg[2]
local patience = 90000

vim.lsp.config('tdlens', { cmd = { 'java', '-jar', jar, 'lsp' }, filetypes = { 'tablegen' } })
vim.lsp.enable('tdlens')
vim.cmd.edit(vim.fn.fnameescape(file))
vim.wait(patience, function() return #vim.diagnostic.get(0) > 0 end)

-- The first hover starts the building of the table, so its rows may come only with a later one.
local hover = ''
vim.fn.search([[def \zsXORri]])
vim.wait(patience, function()
  local window = vim.b.lsp_floating_preview
  if window and vim.api.nvim_win_is_valid(window) then
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
    hover = table.concat(lines, '\n')
  end
  vim.lsp.buf.hover({ focus = false })
  return hover:find('OPC_') ~= nil
end, 500)

local diagnostics = vim.tbl_map(function(found)
  return { code = found.code, line = vim.fn.getline(found.lnum + 1) }
end, vim.diagnostic.get(0))
io.stdout:write(vim.json.encode({ diagnostics = diagnostics, hover = hover }))
