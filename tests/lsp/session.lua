-- What someone does in Neovim, through its own client. It quits with status 1 at the first surprise.
local function await(what, has_happened)
  assert(vim.wait(60000, has_happened, 10), 'waited in vain for ' .. what)
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, 'cw') > 0, 'the file has no ' .. pattern)
end

local function see_an_error_and_its_end()
  go_to('suspicion = 0;')
  local line = vim.fn.line('.')
  vim.fn.append(line, '/* 😀 */ suspicoin = 1;')
  await('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.message:find('did you mean `suspicion`?', 1, true), found.message)
  assert(found.lnum == line and vim.fn.getline(line + 1):sub(found.col + 1, found.end_col) == 'suspicoin')
  vim.fn.deletebufline('%', line + 1)
  await('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
end

local function complete_in_unfinished_code()
  go_to('last_seen = hero.pos;')
  local line = vim.fn.line('.')
  vim.fn.append(line, 'if (hero.')
  local place = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = line, character = 9 } }
  local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', place, 60000))
  local labels = vim.tbl_map(function(item) return item.label end, answer.result)
  assert(vim.tbl_contains(labels, 'is_hidden') and not vim.tbl_contains(labels, 'suspicion'), vim.inspect(labels))
  vim.fn.deletebufline('%', line + 1)
end

local function jump_to_a_definition()
  go_to([[model Watcher : \zsTarget]])
  vim.lsp.buf.definition()
  await('the jump', function() return vim.fn.expand('%:t') == 'hero.migoi' end)
  assert(vim.fn.getline('.'):find('^model Target') and vim.fn.expand('<cword>') == 'Target', vim.fn.getline('.'))
end

local function rename_from_a_pattern()
  vim.cmd('edit game/rifle.shot')
  go_to('Bolt')
  vim.lsp.buf.rename('Slug')
  await('the rename', function() return vim.fn.search('fire Slug', 'nw') > 0 end)
  vim.cmd('wall')
end

local is_well, failure = pcall(function()
  vim.cmd('edit game/guards.migoi')
  see_an_error_and_its_end()
  complete_in_unfinished_code()
  jump_to_a_definition()
  rename_from_a_pattern()
end)
if not is_well then io.stderr:write(tostring(failure), '\n') end
vim.cmd(is_well and 'qall!' or 'cquit')
