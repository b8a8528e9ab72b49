autocmd BufRead,BufNewFile *.migoi setlocal filetype=migoi
autocmd BufRead,BufNewFile *.shot setlocal filetype=migoishot
autocmd BufRead,BufNewFile migoi.module setlocal filetype=migoimodule
