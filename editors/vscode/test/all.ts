// One process runs them all, on any Node from 18 on.
import './highlighting.test';
import './package.test';
