// As much of the `vscode` module as the extension and `vscode-languageclient` need to talk to a server.
// Whatever else they ask for is an object that does nothing.
import Module from 'node:module';
import * as path from 'node:path';

import type { Debugger } from '../src/debugger';
import { read } from './project';

class Disposable {
  constructor(readonly dispose: () => void = () => undefined) {}
}

class EventEmitter<T> {
  private readonly listeners = new Set<(value: T) => unknown>();

  readonly event = (listener: (value: T) => unknown, self?: unknown) => {
    const bound = listener.bind(self);
    this.listeners.add(bound);
    return new Disposable(() => this.listeners.delete(bound));
  };

  async fire(value: T): Promise<void> {
    await Promise.all([...this.listeners].map((listener) => listener(value)));
  }

  dispose(): void {
    this.listeners.clear();
  }
}

class Uri {
  constructor(
    readonly scheme: string,
    readonly fsPath: string,
    readonly query = '',
  ) {}

  static file = (file: string) => new Uri('file', file);
  static parse = (text: string) => new Uri('file', decodeURIComponent(new URL(text).pathname));
  static from = (parts: { scheme: string; path: string; query: string }) =>
    new Uri(parts.scheme, parts.path, parts.query);

  toString(): string {
    return `${this.scheme}://${encodeURI(this.fsPath)}${this.query && '?'}${this.query}`;
  }
}

class Range {
  constructor(readonly startLine: number) {}
}

class Diagnostic {
  constructor(
    readonly range: Range,
    readonly message: string,
  ) {}
}

interface Document {
  uri: Uri;
  languageId: string;
  version: number;
  getText(): string;
}

/** Any property of it is itself, and it can be called, extended and made. */
const inert: unknown = new Proxy(Object, {
  get: (target, key) => {
    if (key === 'prototype') return target.prototype;
    if (key === Symbol.iterator) return () => [].values();
    return key === 'then' || key === 'toJSON' || typeof key === 'symbol' ? undefined : inert;
  },
  apply: () => inert,
  construct: (_target, _arguments, made) =>
    (made === inert ? inert : Object.create(made.prototype as object)) as object,
});

function orInert(known: object): object {
  return new Proxy(known, { get: (target, key) => (key in target ? (Reflect.get(target, key) as unknown) : inert) });
}

const opened = new EventEmitter<Document>();
const configured = new EventEmitter<{ affectsConfiguration(section: string): boolean }>();
const documents: Document[] = [];
const folders: { uri: Uri; name: string }[] = [];
const providers = new Map<string, { provideTextDocumentContent(uri: Uri): string }>();
const settings: Record<string, unknown> = {};

/** What a user does, and sees. */
export const editor = {
  commands: new Map<string, () => Promise<void>>(),
  diagnostics: new Map<string, Diagnostic[]>(),
  debuggers: new Map<string, Debugger>(),
  errors: [] as string[],
  shown: [] as { name: string; line: string | undefined }[],

  openFolder(folder: string): void {
    folders.push({ uri: new Uri('file', folder), name: 'game' });
  },

  async open(name: string, languageId: string, line = 0): Promise<void> {
    const file = path.join(folders[0]?.uri.fsPath ?? '', name);
    const known = documents.find(({ uri }) => uri.fsPath === file);
    const document = known ?? { uri: new Uri('file', file), languageId, version: 1, getText: () => read(file) };
    window.activeTextEditor = { document, selection: { active: { line, character: 0 } } };
    if (known) return;
    documents.push(document);
    await opened.fire(document);
  },

  async configure(name: string, value: unknown): Promise<void> {
    settings[name] = value;
    await configured.fire({ affectsConfiguration: (section) => `migoi.${name}`.startsWith(section) });
  },
};

const window = {
  activeTextEditor: undefined as unknown,
  showErrorMessage: (message: string) => Promise.resolve(void editor.errors.push(message)),
  showTextDocument(uri: Uri, { selection }: { selection: Range }): void {
    const lines = providers.get(uri.scheme)?.provideTextDocumentContent(uri).split('\n');
    editor.shown.push({ name: path.basename(uri.fsPath), line: lines?.[selection.startLine] });
  },
};

const workspace = {
  textDocuments: documents,
  notebookDocuments: [],
  workspaceFolders: folders,
  onDidOpenTextDocument: opened.event,
  onDidChangeConfiguration: configured.event,
  registerTextDocumentContentProvider: providers.set.bind(providers),
  getConfiguration: (section?: string) => ({
    get: (name: string, fallback?: unknown) => (section === undefined ? settings : (settings[name] ?? fallback)),
  }),
};

const languages = {
  match: (selector: { language?: string }[], { languageId }: Document) =>
    selector.some(({ language }) => language === languageId) ? 1 : 0,
  createDiagnosticCollection: () =>
    orInert({ set: (uri: Uri, found: Diagnostic[]) => editor.diagnostics.set(path.basename(uri.fsPath), found) }),
};

const vscode = {
  ...{ Diagnostic, Disposable, EventEmitter, Range, Uri },
  version: '1.82.0',
  env: { appName: 'Stand-in', language: 'en' },
  commands: { registerCommand: editor.commands.set.bind(editor.commands) },
  debug: orInert({ registerDebugAdapterDescriptorFactory: editor.debuggers.set.bind(editor.debuggers) }),
  DebugAdapterExecutable: class {
    constructor(
      readonly command: string,
      readonly args: string[],
    ) {}
  },
  languages: orInert(languages),
  window: orInert(window),
  workspace: orInert(workspace),
  CancellationTokenSource: class {
    token = { isCancellationRequested: false, onCancellationRequested: () => new Disposable() };
    cancel = () => undefined;
  },
  __esModule: true,
};

/** From now on, `require('vscode')` gives the stand-in. */
export function installStandIn(): void {
  const loader = Module as unknown as { _load: (name: string, ...rest: unknown[]) => unknown };
  const load = loader._load;
  loader._load = (name, ...rest) => (name === 'vscode' ? orInert(vscode) : load(name, ...rest));
}
