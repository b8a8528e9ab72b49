-- Edits the files that `neovim.test.ts` has written, and gives what it saw.
local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), 'waited in vain for ' .. what)
end

local function clients()
  return vim.tbl_values(vim.lsp.get_clients and vim.lsp.get_clients({ bufnr = 0 }) or vim.lsp.buf_get_clients(0))
end

local function first_diagnostic(file)
  vim.cmd('edit ' .. file)
  wait_for('a diagnostic in ' .. file, function() return #vim.diagnostic.get(0) > 0 end)
  return { filetype = vim.bo.filetype, line = vim.diagnostic.get(0)[1].lnum + 1, client = clients()[1].id }
end

local function generated_cpp(file, line)
  vim.cmd('edit +' .. line .. ' ' .. file)
  wait_for('the server', function() return #clients() > 0 and clients()[1].initialized end)
  vim.cmd('MigoiCpp')
  wait_for('the C++', function() return vim.bo.filetype == 'cpp' end)
  local shown = vim.api.nvim_get_current_line()
  vim.cmd('close')
  return shown
end

local function typed(file, keys)
  vim.cmd('edit ' .. file)
  vim.cmd('normal i' .. keys)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
end

return function(tool)
  require('migoi').setup({ cmd = { tool, 'lsp' }, import_roots = { 'shared' } })
  local seen = { cpp = generated_cpp('game/good.migoi', 3), cpp_again = generated_cpp('game/good.migoi', 2) }
  seen.diagnostics = vim.tbl_map(first_diagnostic, { 'script/bad.migoi', 'shot/bad.shot', 'xml/bad.xml' })
  vim.cmd('edit other.xml')
  seen.clients_of_other_xml = #clients()
  seen.script = typed('new.migoi', 'void f() {\rg(); // {\r}')
  seen.shot = typed('new.Shot', 'Loop\rwait 1\rend')
  return seen
end
