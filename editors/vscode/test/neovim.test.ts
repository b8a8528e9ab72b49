import assert from 'node:assert/strict';
import { test } from 'node:test';

import { inNeovim, scratch, tool, workspaceFiles } from './project';

test('Neovim starts one server for scripts, patterns and BulletML, shows C++, and indents', () => {
  const { cpp, cpp_again, ...rest } = inNeovim('session.lua', tool, scratch(workspaceFiles)) as Record<string, unknown>;
  assert.match(String(cpp), /patrol/);
  assert.match(String(cpp_again), /twice/);
  assert.deepEqual(rest, {
    diagnostics: ['migoi', 'migoishot', 'xml'].map((filetype) => ({ filetype, line: 2, client: 1 })),
    clients_of_other_xml: 0,
    script: 'void f() {\n    g(); // {\n}',
    shot: 'Loop\n  wait 1\nend',
  });
});
