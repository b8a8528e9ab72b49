autocmd BufRead,BufNewFile *.migoi\c setlocal filetype=migoi
autocmd BufRead,BufNewFile *.shot\c setlocal filetype=migoishot
autocmd BufRead,BufNewFile migoi.module setlocal filetype=migoimodule
