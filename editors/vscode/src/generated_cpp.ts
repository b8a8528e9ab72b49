// Shows the C++ that the server generates, as a read-only document.
import { createHash } from 'node:crypto';
import * as vscode from 'vscode';

import { isMigoiFile, messageOf, type Server } from './server';

/** The answer to `migoi/generatedCpp`. */
interface Generated {
  name: string;
  text: string;
  line: number;
}

export class GeneratedCpp implements vscode.TextDocumentContentProvider {
  static readonly scheme = 'migoi-cpp';

  private readonly texts = new Map<string, string>();

  constructor(private readonly server: Server) {}

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.toString());
  }

  /** For the routine at the cursor. */
  async open(): Promise<void> {
    try {
      await this.show(await this.generate());
    } catch (failure) {
      void vscode.window.showErrorMessage(`Migoi: ${messageOf(failure)}`);
    }
  }

  private async generate(): Promise<Generated> {
    const editor = vscode.window.activeTextEditor;
    if (editor === undefined || !isMigoiFile(editor.document))
      throw new Error('put the cursor in a saved script or pattern first');
    await this.server.startFor([editor.document]);
    const client = await this.server.client();
    if (client === undefined) throw new Error('the language server is not running');
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    return client.sendRequest<Generated>('migoi/generatedCpp', place);
  }

  /** Each text has an address of its own, since an open document would take up a change only after it was shown. */
  private async show({ name, text, line }: Generated): Promise<void> {
    const version = createHash('sha256').update(text).digest('hex').slice(0, 16);
    const uri = vscode.Uri.from({ scheme: GeneratedCpp.scheme, path: `/${name}`, query: version });
    this.texts.set(uri.toString(), text);
    await vscode.window.showTextDocument(uri, {
      viewColumn: vscode.ViewColumn.Beside,
      selection: new vscode.Range(line, 0, line, 0),
      preview: true,
    });
  }

  forget(document: vscode.TextDocument): void {
    this.texts.delete(document.uri.toString());
  }
}
