local group = vim.api.nvim_create_augroup('migoi', { clear = true })

local function attach(event)
  require('migoi').attach(tonumber(event.buf))
end

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = { 'migoi', 'migoishot', 'migoimodule', 'xml' },
  callback = attach,
})
-- A new file shows that it is BulletML only once something has been written in it.
vim.api.nvim_create_autocmd('BufWritePost', { group = group, pattern = '*.xml', callback = attach })

vim.api.nvim_create_user_command('MigoiCpp', function()
  require('migoi').open_generated_cpp()
end, { desc = 'Open the generated C++ of the routine at the cursor' })
