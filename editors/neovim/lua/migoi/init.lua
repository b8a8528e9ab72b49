-- Connects buffers to `migoi lsp`, in Neovim 0.7 and later.
local M = {}

local options = { cmd = { 'migoi', 'lsp' }, import_roots = {} }
local clients_by_root = {}
local has_missed_tool = false

--- Optional. Takes `cmd`, `import_roots`, and whatever else a client's configuration may hold, such as `on_attach`.
function M.setup(given)
  options = vim.tbl_extend('force', options, given or {})
end

local function is_bulletml(buffer)
  local head = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, 200, false), '\n')
  return head:find('<[%w_:]*bulletml[%s>/]') ~= nil
end

local function is_within(path, folder)
  return vim.startswith(path, folder) and path:sub(#folder + 1):match('^[/\\]') ~= nil
end

--- The file's repository, else the working folder if that holds the file, else the file's own folder.
local function root_of(file)
  local own = vim.fn.fnamemodify(file, ':h')
  local folder, below = own, nil
  while folder ~= below do
    if vim.fn.getftype(folder .. '/.git') ~= '' then return folder end
    folder, below = vim.fn.fnamemodify(folder, ':h'), folder
  end
  local working = vim.fn.getcwd()
  return is_within(file, working) and working ~= vim.fn.expand('~') and working or own
end

local function configuration(root)
  local settings = { importRoots = options.import_roots }
  local defaults = { name = 'migoi', root_dir = root, init_options = settings, settings = { migoi = settings } }
  return vim.tbl_extend('force', defaults, options)
end

--- Neovim 0.7 has no `vim.lsp.start`, and leaves the buffer's options to the user.
local function attach_by_hand(buffer, root)
  local known = clients_by_root[root] and vim.lsp.get_client_by_id(clients_by_root[root])
  if not known or known.is_stopped() then clients_by_root[root] = vim.lsp.start_client(configuration(root)) end
  if not clients_by_root[root] then return end
  vim.lsp.buf_attach_client(buffer, clients_by_root[root])
  vim.bo[buffer].omnifunc = 'v:lua.vim.lsp.omnifunc'
  vim.bo[buffer].tagfunc = 'v:lua.vim.lsp.tagfunc'
end

--- Does nothing for a buffer without a file, or for XML other than BulletML.
function M.attach(buffer)
  local file = vim.api.nvim_buf_get_name(buffer)
  if file == '' or vim.bo[buffer].buftype ~= '' then return end
  if vim.bo[buffer].filetype == 'xml' and not is_bulletml(buffer) then return end
  if vim.fn.executable(options.cmd[1]) == 0 then
    if has_missed_tool then return end
    has_missed_tool = true
    local message = 'Migoi: cannot run `%s`; put it on PATH, or give `cmd` to require("migoi").setup'
    return vim.notify(message:format(options.cmd[1]), vim.log.levels.WARN)
  end
  if not vim.lsp.start then return attach_by_hand(buffer, root_of(file)) end
  vim.api.nvim_buf_call(buffer, function()
    vim.lsp.start(configuration(root_of(file)))
  end)
end

local function client_of(buffer)
  local clients = vim.lsp.get_clients and vim.lsp.get_clients({ bufnr = buffer }) or vim.lsp.buf_get_clients(buffer)
  for _, client in pairs(clients) do
    if client.name == 'migoi' then return client end
  end
end

local function show_cpp(generated)
  local name = 'migoi-cpp://' .. generated.name
  local buffer = vim.fn.bufadd(name)
  vim.bo[buffer].buftype = 'nofile'
  vim.bo[buffer].swapfile = false
  vim.fn.bufload(buffer)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(generated.text, '\n'))
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].filetype = 'cpp'
  if vim.fn.win_gotoid(vim.fn.bufwinid(buffer)) == 0 then vim.cmd('vertical sbuffer ' .. buffer) end
  vim.api.nvim_win_set_cursor(0, { generated.line + 1, 0 })
end

--- `:MigoiCpp`.
function M.open_generated_cpp()
  local client = client_of(vim.api.nvim_get_current_buf())
  if not client then return vim.notify('Migoi: the language server is not attached here', vim.log.levels.ERROR) end
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local function answered(failure, generated)
    if failure then return vim.notify('Migoi: ' .. failure.message, vim.log.levels.ERROR) end
    show_cpp(generated)
  end
  if vim.fn.has('nvim-0.11') == 1 then
    client:request('migoi/generatedCpp', place, answered)
  else
    client.request('migoi/generatedCpp', place, answered)
  end
end

return M
