import * as vscode from 'vscode';

import { Debugger, debugType } from './debugger';
import { GeneratedCpp } from './generated_cpp';
import { Server } from './server';

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const own = new Server();
  const cpp = new GeneratedCpp(own);
  const debug = new Debugger();
  server = own;
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(GeneratedCpp.scheme, cpp),
    vscode.workspace.onDidCloseTextDocument((document) => {
      cpp.forget(document);
    }),
    vscode.debug.registerDebugConfigurationProvider(debugType, debug),
    vscode.debug.registerDebugAdapterDescriptorFactory(debugType, debug),
    vscode.commands.registerCommand('migoi.openGeneratedCpp', () => cpp.open()),
    vscode.commands.registerCommand('migoi.restartServer', () => own.restart()),
    vscode.workspace.onDidOpenTextDocument((document) => own.startFor([document])),
    // A new file shows that it is BulletML only once something has been written in it.
    vscode.workspace.onDidSaveTextDocument((document) => own.startFor([document])),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration('migoi.path')) await own.restart();
    }),
  );
  await own.startFor(vscode.workspace.textDocuments);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
