if exists('b:did_indent') | finish | endif
let b:did_indent = 1

setlocal indentexpr=v:lua.require'migoi.indent'.shot() indentkeys=0=~end,0=~else,!^F,o,O
let b:undo_indent = 'setlocal indentexpr< indentkeys<'
