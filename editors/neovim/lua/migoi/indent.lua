-- Indents a line while it is typed, by the one above. `migoi fmt` has the last word.
local M = {}

local function indent(opens, closes)
  local above = vim.fn.prevnonblank(vim.v.lnum - 1)
  local levels = 0
  if vim.fn.match(vim.fn.getline(above), opens) >= 0 then levels = levels + 1 end
  if vim.fn.match(vim.fn.getline(vim.v.lnum), closes) >= 0 then levels = levels - 1 end
  return math.max(vim.fn.indent(above) + levels * vim.fn.shiftwidth(), 0)
end

function M.script()
  return indent([=[\v^%(%(//)@!.)*[{([]\s*%(//.*)?$]=], [=[\v^\s*[])}]]=])
end

function M.shot()
  local is_not_assigned = [[>%(\s*[-+*/%]?\=)@!]]
  return indent([[\v\c^\s*%(pattern|if|else|repeat|loop)]] .. is_not_assigned, [[\v\c^\s*%(end|else)]] .. is_not_assigned)
end

return M
