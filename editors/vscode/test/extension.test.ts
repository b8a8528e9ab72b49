// The extension's code and the real client library, against the real server. Only VS Code itself is a stand-in.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import type { DebugConfiguration, ExtensionContext } from 'vscode';

import { manifest, scratch, tool, workspaceFiles } from './project';
import { editor, installStandIn } from './stand_in';

async function firstDiagnosticLine(name: string): Promise<number | undefined> {
  for (let tries = 0; tries < 6000 && !editor.diagnostics.get(name)?.length; ++tries) await setTimeout(10);
  return editor.diagnostics.get(name)?.[0]?.range.startLine;
}

async function run(command: string): Promise<void> {
  await editor.commands.get(command)?.();
}

test('the extension', async (context) => {
  const folder = scratch(workspaceFiles);
  fs.symlinkSync(tool, path.join(folder, 'tool'));
  installStandIn();
  const extension = await import('../src/extension.js');
  context.after(extension.deactivate);
  editor.openFolder(folder);
  await editor.configure('path', 'absent-migoi');
  await editor.configure('importRoots', ['shared']);

  await context.test('registers its commands, and starts nothing for XML other than BulletML', async () => {
    await editor.open('other.xml', 'xml');
    await extension.activate({ subscriptions: [] } as unknown as ExtensionContext);
    assert.deepEqual([...editor.commands.keys()], manifest.contributes.commands.map(({ command }) => command));
    await run('migoi.openGeneratedCpp');
    assert.deepEqual(editor.errors.splice(0), ['Migoi: put the cursor in a saved script or pattern first']);
  });

  await context.test('says what to do when the tool is missing', async () => {
    await editor.open('game/good.migoi', 'migoi', 2);
    assert.match(editor.errors.splice(0).join('\n'), /cannot run `absent-migoi`.*migoi\.path/);
  });

  await context.test('takes up a new path, and opens the C++ of the routine at the cursor', async () => {
    await editor.configure('path', './tool');
    await run('migoi.openGeneratedCpp');
    assert.deepEqual(editor.errors, []);
    assert.equal(editor.shown[0]?.name, 'good.cpp');
    assert.match(editor.shown[0].line ?? '', /patrol/);
  });

  await context.test('debugs the file that is being edited, with the same tool and roots', () => {
    const debug = editor.debuggers.get(manifest.contributes.debuggers[0]?.type ?? '');
    const adapter: object | undefined = debug?.createDebugAdapterDescriptor();
    assert.deepEqual({ ...adapter }, { command: path.join(folder, 'tool'), args: ['dap'] });
    const launch = debug?.resolveDebugConfiguration(undefined, {} as DebugConfiguration);
    const expected = ['launch', path.join(folder, 'game/good.migoi'), ['shared']];
    assert.deepEqual([launch?.request, launch?.program, launch?.roots], expected);
  });

  await context.test('shows the errors of scripts, patterns and BulletML, and none of other XML', async () => {
    const languages = { 'script/bad.migoi': 'migoi', 'shot/bad.shot': 'migoi-shot', 'xml/bad.xml': 'xml' };
    for (const [name, language] of Object.entries(languages)) {
      await editor.open(name, language);
      assert.equal(await firstDiagnosticLine(path.basename(name)), 1, name);
    }
    assert.deepEqual(editor.diagnostics.get('other.xml') ?? [], []);
  });

  await context.test('says why a script with errors has no C++, also after a restart', async () => {
    editor.diagnostics.clear();
    await run('migoi.restartServer');
    assert.equal(await firstDiagnosticLine('bad.migoi'), 1);
    await editor.open('script/bad.migoi', 'migoi');
    await run('migoi.openGeneratedCpp');
    assert.match(editor.errors.at(-1) ?? '', /^Migoi: .*error/);
    assert.equal(editor.shown.length, 1);
  });
});
