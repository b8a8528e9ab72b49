" Most keywords may also be names, so each is matched by what stands around it. Of two rules that match at one place,
" the later wins.
if exists('b:current_syntax') | finish | endif

function! s:match(group, pattern) abort
  execute 'syntax match' a:group '~\v' . a:pattern . '~'
endfunction

" Another word follows, and not one that could follow a variable.
let s:leads = '%(\s+%(%(as|is|in|frames?|seconds?)>%(\s*\()@!)@!\h)@='
let s:leads_tuple = '%(\s*\([^()]*,[^()]*\)%(\[[^]]*\])*\s*\h)@='
let s:starts_statement = '%(%(^|[{};):]|<else)\s*)@80<='
let s:opens = '%(\s*%(\{|$|//))@='

call s:match('migoiUserType', '<\u\w*>')
call s:match('migoiFunction', '<[a-z_]\w*\ze\s*\(')

syntax keyword migoiStatement break case continue else for goto if return switch wait while
syntax keyword migoiStorage const var
syntax keyword migoiConstant false null true

call s:match('migoiSelf', '<%(me|this|super|sender)>')
call s:match('migoiType', '<%(void|bool|u?int%(8|16|64)?|float|double|vec[23]|mat4|string)>')
call s:match('migoiType', '<%(id|asset|state|fiber|entity)>%(%(\[[^]]*\])*' . s:leads . '|\{)@=')
call s:match('migoiType', '<map\ze\<|%(<map\<[^<>;]*)@80<=<%(id|asset|state|fiber|entity)>')
call s:match('migoiStorage', '<%(private|export|static|override|initial|final|debug|pure|extern|inout|task)>%('
      \ . s:leads . '|' . s:leads_tuple . ')')
call s:match('migoiStructure', '<%(model|struct|event|enum|component|track)>' . s:leads)
call s:match('migoiStructure', '<state\ze\s+\h\w*%(\s+with)?' . s:opens)
call s:match('migoiStatement', '<%(on|start|spawn|defer)>' . s:leads)
call s:match('migoiStatement', s:starts_statement . '<%(init|enter|exit|race|sync|defer)>' . s:opens)
call s:match('migoiStatement', s:starts_statement . '<%(stop|init|exit)\ze\s*;')
call s:match('migoiStatement', s:starts_statement . '<default\ze\s*:')
call s:match('migoiStatement', '<every\ze\s*\([^;]*[[:alnum:]_)\]]\s+%(frames?|seconds?)\s*\)')
call s:match('migoiStatement', '%(<%(wait|every)>[^;{]*[[:alnum:]_)\]]\s+)@200<=%(frames?|seconds?)\ze\s*[;)]')
call s:match('migoiStatement', '%(<wait\s+)@20<=until>%(\s*%(%(frames|seconds)\s*)?;)@!')
call s:match('migoiStatement', '%(<goto\s+)@20<=next\ze%(\s+\h|\s*\([^)])')
call s:match('migoiStatement', '%(<start\s+)@20<=detached' . s:leads)
call s:match('migoiStatement', '%(<for\s*\([^;()]*[[:alnum:]_>\]]\s+\h\w*\s+)@200<=in>')
call s:match('migoiStatement', '%(\)\s*|<state\s+\h\w*\s+)@80<=with\ze%(\s*\{|\s+\h)')
call s:match('migoiOperator', '<%(as|is)>' . s:leads)
call s:match('migoiAttribute', '\@\s*\h\w*')

" No member's name is a keyword.
syntax match migoiMember '\.\h\w*\>\%(\s*(\)\@!' transparent contains=NONE
syntax match migoiMethod '\.\h\w*\ze\s*('hs=s+1
syntax match migoiRange '\.\.' transparent contains=NONE

call s:match('migoiNumber', '%(<\d[0-9_]*%(\.%([.a-eg-zA-Z_]|f\w)@![0-9_]*)?|%(\w|\))@1<!\.\d[0-9_]*)%([eE][-+]?\d+)?[fFuU]?')
call s:match('migoiNumber', '<0%([xX][0-9a-fA-F_]+|[bB][01_]+)')
syntax match migoiCharacter "'\%(\\.[^']*\|[^'\\]\)'"

syntax region migoiString start='#\="' end='"' end='$' contains=migoiEscape,migoiHole
syntax region migoiHole matchgroup=migoiEscape start='{' end='\%(:\.\d\+\)\=}' end='$' contained contains=TOP,migoiComment
syntax match migoiEscape '\v\\%(x\x{1,2}|u\x{4}|U\x{8}|\o{1,3}|.)|\{\{|\}\}' contained
" The braces of a value, such as `Item{}`, which must not end a hole.
syntax region migoiValue start='\w\@1<={' end='}' end='$' transparent contained containedin=migoiHole
syntax match migoiImport '\<import\ze\s*"' nextgroup=migoiPath skipwhite
syntax match migoiPath '"[^"]*"' contained

syntax keyword migoiTodo TODO FIXME contained
syntax match migoiComment '//.*' contains=migoiTodo,@Spell
syntax region migoiComment start='/\*' end='\*/' contains=migoiTodo,@Spell
syntax sync ccomment migoiComment minlines=50

highlight default link migoiAttribute PreProc
highlight default link migoiCharacter Character
highlight default link migoiComment Comment
highlight default link migoiConstant Boolean
highlight default link migoiEscape SpecialChar
highlight default link migoiFunction Function
highlight default link migoiImport Include
highlight default link migoiMethod Function
highlight default link migoiNumber Number
highlight default link migoiOperator Keyword
highlight default link migoiPath String
highlight default link migoiSelf Identifier
highlight default link migoiStatement Statement
highlight default link migoiStorage StorageClass
highlight default link migoiString String
highlight default link migoiStructure Structure
highlight default link migoiTodo Todo
highlight default link migoiType Type
highlight default link migoiUserType Type

let b:current_syntax = 'migoi'
