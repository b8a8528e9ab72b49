-- Gives, for each file, the line, the text and the standard highlight group of every word.
local function words_of(file)
  vim.cmd('edit ' .. vim.fn.fnameescape(file))
  local words = {}
  for number, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, false)) do
    for column, text in line:gmatch('()([A-Za-z0-9_]+)') do
      local own = vim.fn.synIDattr(vim.fn.synID(number, column, 1), 'name')
      local group = own ~= '' and vim.fn.execute('highlight ' .. own):match('links to (%w+)')
      table.insert(words, { number, text, group or '' })
    end
  end
  return words
end

return function(files)
  require('migoi').attach = function() end
  return vim.tbl_map(words_of, files)
end
