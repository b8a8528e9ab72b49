// One process runs them all, on any Node from 18 on.
import './extension.test';
import './highlighting.test';
import './neovim.test';
import './package.test';
