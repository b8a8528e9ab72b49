// Runs `migoi lsp`, from when the first file that needs it is opened.
import * as path from 'node:path';
import * as vscode from 'vscode';
import { LanguageClient, type MessageTransports } from 'vscode-languageclient/node';

const ownLanguages = ['migoi', 'migoi-shot', 'migoi-module'];

export function isMigoiFile(document: vscode.TextDocument): boolean {
  if (document.uri.scheme !== 'file') return false;
  if (document.languageId === 'xml') return /[<:]bulletml/.test(document.getText());
  return ownLanguages.includes(document.languageId);
}

export function toolPath(): string {
  const tool = vscode.workspace.getConfiguration('migoi').get<string>('path')?.trim() || 'migoi';
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder === undefined || path.basename(tool) === tool ? tool : path.resolve(folder, tool);
}

class Client extends LanguageClient {
  constructor(
    private readonly tool: string,
    outputChannel: vscode.OutputChannel,
  ) {
    super('migoi', 'Migoi', { command: tool, args: ['lsp'] }, {
      documentSelector: [...ownLanguages, 'xml'].map((language) => ({ scheme: 'file', language })),
      initializationOptions: () => ({ importRoots: vscode.workspace.getConfiguration('migoi').get('importRoots') }),
      synchronize: { configurationSection: 'migoi' },
      outputChannel,
    });
  }

  protected override async createMessageTransports(encoding: string): Promise<MessageTransports> {
    try {
      return await super.createMessageTransports(encoding);
    } catch (failure) {
      throw new Error(`cannot run \`${this.tool}\`; put the tool on PATH, or name it in the setting migoi.path`, {
        cause: failure,
      });
    }
  }
}

export class Server {
  private started: Promise<LanguageClient | undefined> | undefined;
  private output: vscode.OutputChannel | undefined;

  /** Nothing if it has not been started, or could not be. The user has then been told why. */
  async client(): Promise<LanguageClient | undefined> {
    return this.started;
  }

  async startFor(documents: readonly vscode.TextDocument[]): Promise<void> {
    if (this.started === undefined && documents.some(isMigoiFile)) this.started = this.launch();
    await this.started;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.startFor(vscode.workspace.textDocuments);
  }

  async stop(): Promise<void> {
    const stopping = this.started;
    this.started = undefined;
    const client = await stopping;
    // The client kills a server that does not answer, and logs that.
    if (client?.isRunning()) await client.stop().catch(() => undefined);
  }

  private async launch(): Promise<LanguageClient | undefined> {
    this.output ??= vscode.window.createOutputChannel('Migoi');
    const client = new Client(toolPath(), this.output);
    try {
      await client.start();
      return client;
    } catch (failure) {
      void vscode.window.showErrorMessage(`Migoi: ${messageOf(failure)}`);
      return undefined;
    }
  }
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
