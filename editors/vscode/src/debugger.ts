// Runs `migoi dap` for each debug session.
import * as vscode from 'vscode';

import { isMigoiFile, toolPath } from './server';

export const debugType = 'migoi';

export class Debugger implements vscode.DebugConfigurationProvider, vscode.DebugAdapterDescriptorFactory {
  /** Without a `launch.json`, it runs the file that is being edited. */
  resolveDebugConfiguration(
    folder: vscode.WorkspaceFolder | undefined,
    given: vscode.DebugConfiguration,
  ): vscode.DebugConfiguration | undefined {
    const roots = vscode.workspace.getConfiguration('migoi').get<string[]>('importRoots');
    const defaults = { cwd: folder?.uri.fsPath, roots };
    if (given.request) return given.request === 'launch' ? { ...defaults, ...given } : given;
    const document = vscode.window.activeTextEditor?.document;
    if (document !== undefined && isMigoiFile(document)) {
      return { ...defaults, ...given, type: debugType, request: 'launch', name: 'Migoi', program: document.uri.fsPath };
    }
    void vscode.window.showErrorMessage('Migoi: open a saved script or pattern first');
    return undefined;
  }

  createDebugAdapterDescriptor(): vscode.DebugAdapterDescriptor {
    return new vscode.DebugAdapterExecutable(toolPath(), ['dap']);
  }
}
