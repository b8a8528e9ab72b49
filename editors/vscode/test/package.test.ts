// The `.vsix`, and what it is made from.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { test } from 'node:test';

import { extensionFolder, filesBelow, manifest, read, scratch } from './project';
import { installStandIn } from './stand_in';

test('the package holds what its manifest names and what its code loads, and no sources', () => {
  const folder = scratch();
  const vsix = path.join(folder, 'migoi.vsix');
  execFileSync('npm', ['run', 'package', '--', '--out', vsix], { cwd: extensionFolder, stdio: 'pipe' });
  execFileSync('cmake', ['-E', 'tar', 'xf', vsix], { cwd: folder });
  assert.match(read(folder, 'extension.vsixmanifest'), /<Identity [^>]*Id="migoi"/);

  const unpacked = path.join(folder, 'extension');
  const { languages, grammars } = manifest.contributes;
  const named = [...languages.map((language) => language.configuration), ...grammars.map((grammar) => grammar.path)];
  const code = fs.readdirSync(path.join(extensionFolder, 'src')).map((name) => `out/src/${name.replace(/ts$/, 'js')}`);
  const own = filesBelow(unpacked, /./).filter((file) => !file.includes('node_modules'));
  const expected = [...named, ...code, 'package.json', 'README.md'].map((file) => path.join(unpacked, file));
  assert.deepEqual(own.sort(), expected.sort());
  for (const file of named) assert.equal(typeof JSON.parse(read(unpacked, file)), 'object');
  assert.ok(!fs.existsSync(path.join(unpacked, 'node_modules/typescript')));

  installStandIn();
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- VS Code loads it in this way.
  const loaded = require(path.join(unpacked, manifest.main)) as { activate?: unknown };
  assert.equal(typeof loaded.activate, 'function');
});

test('the extension has the version of the project, and its lock file names no registry', () => {
  assert.ok(read('CMakeLists.txt').includes(`project(migoi VERSION ${manifest.version} `));
  assert.doesNotMatch(read(extensionFolder, 'package-lock.json'), /"resolved"/);
});
