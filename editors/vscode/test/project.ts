// Where things are.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';

export const extensionFolder = path.resolve(__dirname, '../..');
export const projectFolder = path.resolve(extensionFolder, '../..');
export const tool = process.env.MIGOI_TOOL ?? path.join(projectFolder, 'build/release/bin/migoi');

export interface Manifest {
  version: string;
  main: string;
  contributes: {
    languages: { id: string; extensions?: string[]; configuration: string }[];
    grammars: { language: string; scopeName: string; path: string }[];
    commands: { command: string }[];
    debuggers: { type: string }[];
  };
}

export function read(...parts: string[]): string {
  return fs.readFileSync(path.resolve(projectFolder, ...parts), 'utf8');
}

export const manifest = JSON.parse(read(extensionFolder, 'package.json')) as Manifest;

export function filesBelow(folder: string, name: RegExp): string[] {
  return fs.readdirSync(path.resolve(projectFolder, folder), { withFileTypes: true }).flatMap((entry) => {
    const found = path.resolve(projectFolder, folder, entry.name);
    if (entry.isDirectory()) return filesBelow(found, name);
    return name.test(entry.name) ? [found] : [];
  });
}

const scratchRoot = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'migoi-editors-')));
process.on('exit', () => {
  fs.rmSync(scratchRoot, { recursive: true });
});

/** A folder with these files, which lasts as long as the process. */
export function scratch(files: Record<string, string> = {}): string {
  const folder = fs.mkdtempSync(path.join(scratchRoot, 'case-'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** Runs a Lua script from `editors/neovim/test` in a bare Neovim with our plug-in, and gives what it returns. */
export function inNeovim(script: string, input: unknown, folder = scratch()): unknown {
  const plugin = path.join(projectFolder, 'editors/neovim');
  const run = `local ok, result = pcall(function() return dofile(vim.env.SCRIPT)(vim.fn.json_decode(vim.env.INPUT)) end)
    io.stdout:write(ok and vim.fn.json_encode(result) or result); vim.cmd(ok and 'qall!' or 'cquit')`;
  const options = ['--headless', '--clean', '-n', '--cmd', 'lua vim.opt.runtimepath:append(vim.env.PLUGIN)'];
  const output = execFileSync(process.env.MIGOI_NVIM ?? 'nvim', [...options, '-c', `lua ${run.replace('\n', ' ')}`], {
    cwd: folder,
    env: {
      ...process.env,
      PLUGIN: plugin,
      SCRIPT: path.join(plugin, 'test', script),
      INPUT: JSON.stringify(input),
      XDG_CACHE_HOME: folder,
      XDG_STATE_HOME: folder,
    },
    encoding: 'utf8',
    maxBuffer: 1 << 26,
    stdio: 'pipe',
    timeout: 120_000,
  });
  return JSON.parse(output);
}

/** For sessions with the server. `shared` must be an import root, and each bad file has an error in its line 2. */
export const workspaceFiles = {
  'shared/numbers.migoi': 'const int two = 2;\n',
  'game/good.migoi': 'import "numbers.migoi";\nint twice(int n) { return two * n; }\ntask patrol() { wait; }\n',
  'script/bad.migoi': '\nint count = missing;\n',
  'shot/bad.shot': '\nfrie bullet\n',
  'xml/bad.xml': '<bulletml><action label="top">\n<wait>1 +</wait>\n</action></bulletml>\n',
  'other.xml': '<project/>\n',
};
