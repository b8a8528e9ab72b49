# shellcheck shell=bash

# Runs Lua after a configuration, and fails if either raises an error.
in_neovim() {
  nvim --headless --clean --cmd "set runtimepath+=$PWD" \
    --cmd "lua ok, failure = pcall(dofile, '$1')" \
    -c "lua if ok then ok, failure = pcall(function() $2 end) end" \
    -c "lua print(failure) vim.cmd(ok and 'quitall!' or 'cquit')"
}

check_neovim() {
  sed -i "s|/path/to/migoi|$SOURCE|" init.lua
  in_neovim init.lua "vim.cmd('edit scripts/guard.migoi') assert(vim.bo.filetype == 'migoi')
    assert(vim.wait(300000, function() return next(vim.lsp.buf_get_clients()) end))"
}

check_nvim_dap() {
  in_neovim nvim-dap.lua "local dap = require('dap')
    vim.fn.writefile({ vim.json.encode(dap.configurations.migoi[1]) }, 'dap.json')
    local request = vim.json.encode({ seq = 1, type = 'request', command = 'initialize', arguments = { adapterID = 'migoi' } })
    local adapter = { dap.adapters.migoi.command, unpack(dap.adapters.migoi.args) }
    assert(vim.fn.system(adapter, 'Content-Length: ' .. #request .. string.char(13, 10, 13, 10) .. request):find('supports'))"
  check_launch_json dap.json
}
