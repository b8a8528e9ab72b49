" A command is the first word of a line, in any letter case, unless that word is assigned to.
if exists('b:current_syntax') | finish | endif

syntax case ignore
syntax match migoishotFunction '\v<\h\w*\ze\s*\('
syntax match migoishotValue '\v<%(gl\.\h\w*|[va]?[xyz]|age|aim|rand|rank|pi)>'
syntax match migoishotOperator '\v<%(and|or|not)>'
syntax match migoishotNumber '\v%(<\d+\.?\d*|\.\d+)%(e[-+]?\d+)?'
syntax match migoishotCommand
      \ '\v^\s*\zs%(else\s+if|if|else|end|repeat|loop|return|wait|var|include|pos|vel|acc|aging|vanish|print)>%(\s*[-+*/%]?\=)@!'
syntax match migoishotCommand '\v^\s*\zs%(pattern|call|fiber|fire)>%(\s*[-+*/%]?\=)@!' nextgroup=migoishotName skipwhite
syntax match migoishotName '\h\w*' contained
syntax match migoishotModel '\v:\s*\zs\h\w*'
syntax match migoishotPath '"[^"]*"'
syntax match migoishotComment '//.*' contains=@Spell

highlight default link migoishotCommand Statement
highlight default link migoishotComment Comment
highlight default link migoishotFunction Function
highlight default link migoishotModel Type
highlight default link migoishotName Function
highlight default link migoishotNumber Number
highlight default link migoishotOperator Keyword
highlight default link migoishotPath String
highlight default link migoishotValue Identifier

let b:current_syntax = 'migoishot'
