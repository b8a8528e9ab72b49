// Microsoft's client of the Debug Adapter Protocol, with the steps that our tests repeat.
import assert from 'node:assert/strict';
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import * as path from 'node:path';
import { PassThrough } from 'node:stream';
import type { TestContext } from 'node:test';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import type { DebugProtocol } from '@vscode/debugprotocol';

import { read, scratch, tool } from './project';

export type Message = DebugProtocol.Event | DebugProtocol.Response;
export type Wanted = Partial<DebugProtocol.SourceBreakpoint> & { at: string };

/** All that the adapter has sent, in every session. */
export const transcript: Message[] = [];

/** For native modules. */
export const environment = { ...process.env, MIGOI_CACHE: scratch(), SDL_VIDEODRIVER: 'dummy' };

/** The line that holds this text. */
export function lineOf(file: string, text: string): number {
  const line = read(file).split('\n').findIndex((candidate) => candidate.includes(text)) + 1;
  assert.ok(line > 0, text);
  return line;
}

export class Session extends DebugClient {
  readonly adapter: ChildProcessWithoutNullStreams;
  readonly exit: Promise<unknown[]>;
  readonly messages: Message[] = [];
  /** Of the last stop. */
  threadId = 0;
  frames: DebugProtocol.StackFrame[] = [];
  private taken = 0;
  private unread = Buffer.alloc(0);

  constructor(context: TestContext) {
    super(tool, 'dap', 'migoi');
    this.defaultTimeout = 600_000;
    this.adapter = spawn(tool, ['dap'], { env: environment });
    this.exit = once(this.adapter, 'close');
    this.adapter.stderr.pipe(process.stderr);
    this.adapter.stdout.on('data', (bytes: Buffer) => {
      this.record(bytes);
    });
    this.connect(this.adapter.stdout.pipe(new PassThrough()), this.adapter.stdin);
    context.after(() => this.leave());
  }

  /** Wherever a test leaves off, the adapter must end cleanly with its input. */
  private async leave(): Promise<void> {
    const patience = setTimeout(() => this.adapter.kill(), 120_000);
    this.adapter.stdin.end();
    const exit = await this.exit;
    clearTimeout(patience);
    assert.deepEqual(exit, [0, null]);
  }

  /** The client skips what is no message, so this reads along, strictly. */
  private record(bytes: Buffer): void {
    this.unread = Buffer.concat([this.unread, bytes]);
    for (let end = this.unread.indexOf('\r\n\r\n'); end >= 0; end = this.unread.indexOf('\r\n\r\n')) {
      const length = Number(/^Content-Length: (\d+)$/.exec(this.unread.toString('latin1', 0, end))?.[1]);
      if (this.unread.length < end + 4 + length) break;
      const message = JSON.parse(this.unread.toString('utf8', end + 4, end + 4 + length)) as Message;
      this.unread = this.unread.subarray(end + 4 + length);
      assert.equal(message.seq, this.messages.push(message));
      transcript.push(message);
    }
    this.emit('recorded');
  }

  /** The first such message after the last one that was waited for. */
  async next<T extends Message>(matches: (message: Partial<DebugProtocol.Event & DebugProtocol.Response>) => boolean) {
    for (;;) {
      const index = this.messages.findIndex((message, at) => at >= this.taken && matches(message));
      if (index >= 0) {
        this.taken = index + 1;
        return this.messages[index] as T;
      }
      await Promise.race([once(this, 'recorded'), this.exit.then(() => assert.fail('the adapter has exited'))]);
    }
  }

  events<T extends DebugProtocol.Event>(name: string): T[] {
    return this.messages.filter((message) => 'event' in message && message.event === name) as T[];
  }

  output(category = 'stdout'): string {
    const bodies = this.events<DebugProtocol.OutputEvent>('output').map(({ body }) => body);
    return bodies.map((body) => (body.category === category ? body.output : '')).join('');
  }

  async breakAt(file: string, wanted: (string | Wanted)[]): Promise<DebugProtocol.Breakpoint[]> {
    const breakpoints = wanted.map((one) => {
      const { at, ...rest } = typeof one === 'string' ? { at: one } : one;
      return { line: lineOf(file, at), ...rest };
    });
    return (await this.setBreakpointsRequest({ source: { path: file }, breakpoints })).body.breakpoints;
  }

  /** In the order of VS Code. */
  async run(program: string, wanted: (string | Wanted)[] = [], options: object = {}): Promise<void> {
    await this.launch({ program, ...options });
    for (const placed of await this.breakAt(program, wanted)) assert.ok(placed.verified, placed.message);
    await this.setExceptionBreakpointsRequest({ filters: ['faults'] });
    await this.configurationDoneRequest();
  }

  /** Waits for the next stop, and checks its reason and the text of its line. */
  async stopped(reason: string, text?: string): Promise<DebugProtocol.StoppedEvent['body']> {
    const event = await this.next<DebugProtocol.StoppedEvent>((any) => ['stopped', 'exited'].includes(any.event ?? ''));
    assert.equal(event.body.reason, reason, this.output('stderr'));
    this.threadId = event.body.threadId ?? 0;
    await this.select(this.threadId);
    const top = this.frames[0];
    const line = text === undefined ? '' : read(top?.source?.path ?? '').split('\n')[(top?.line ?? 0) - 1];
    assert.ok(line?.includes(text ?? ''), `stopped at ${path.basename(top?.source?.path ?? '')}: ${line ?? ''}`);
    return event.body;
  }

  async select(threadId: number): Promise<string[]> {
    this.frames = (await this.stackTraceRequest({ threadId })).body.stackFrames;
    return this.frames.map(({ name }) => name);
  }

  async go(command: string, reason: string, text?: string): Promise<void> {
    await this.send(command, { threadId: this.threadId });
    await this.stopped(reason, text);
  }

  async value(expression: string, depth = 0, context = 'repl'): Promise<string> {
    return (await this.evaluateRequest({ expression, frameId: this.frames[depth]?.id, context })).body.result;
  }

  /** The number of a scope, or of a variable in it. */
  async reference([scope, ...names]: string[], depth = 0): Promise<number> {
    const { scopes } = (await this.scopesRequest({ frameId: this.frames[depth]?.id ?? 0 })).body;
    let found = scopes.find(({ name }) => name === scope)?.variablesReference;
    for (const wanted of names) {
      const { variables } = (await this.variablesRequest({ variablesReference: found ?? 0 })).body;
      found = variables.find(({ name }) => name === wanted)?.variablesReference;
    }
    return found ?? 0;
  }

  async variables(names: string[], depth = 0, page = {}): Promise<Record<string, string>> {
    const { body } = await this.variablesRequest({ variablesReference: await this.reference(names, depth), ...page });
    return Object.fromEntries(body.variables.map(({ name, value }) => [name, value]));
  }

  async set(names: string[], name: string, value: string, depth = 0): Promise<string> {
    const variablesReference = await this.reference(names, depth);
    return (await this.setVariableRequest({ variablesReference, name, value })).body.value;
  }

  async threadNames(): Promise<string[]> {
    return (await this.threadsRequest()).body.threads.map(({ name }) => name);
  }

  /** Waits for the end of the run, and gives its exit status. */
  async ended(): Promise<number> {
    const exited = await this.next<DebugProtocol.ExitedEvent>((any) => ['stopped', 'exited'].includes(any.event ?? ''));
    assert.equal(exited.event, 'exited');
    await this.next((any) => any.event === 'terminated');
    await this.disconnectRequest();
    assert.deepEqual(await this.exit, [0, null]);
    return exited.body.exitCode;
  }

  async finish(): Promise<number> {
    await this.continueRequest({ threadId: this.threadId });
    return this.ended();
  }
}
