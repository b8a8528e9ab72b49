// `migoi dap`, and a game to attach to, driven by Microsoft's client.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as net from 'node:net';
import * as path from 'node:path';
import { test, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { DebugProtocol } from '@vscode/debugprotocol';
import ts from 'typescript';

import { environment, lineOf, Session, transcript } from './debug_client';
import { extensionFolder, filesBelow, projectFolder, read, scratch, tool } from './project';

const game = process.env.MIGOI_GAME ?? path.join(projectFolder, 'build/release/bin/debugged_game');
const script = (name: string) => path.join(extensionFolder, 'test/scripts', `${name}.migoi`);
const [values, fibers, faults] = [script('values'), script('fibers'), script('faults')];

function plainRun(...words: string[]) {
  return spawnSync(tool, ['run', ...words], { encoding: 'utf8', env: environment });
}

/** It is the near end of a connection, so nothing else can listen on it during the test. */
async function deafPort(context: TestContext): Promise<number | undefined> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect((server.address() as net.AddressInfo).port, '127.0.0.1');
  await once(client, 'connect');
  context.after(() => server.close());
  context.after(() => client.destroy());
  return client.localPort;
}

function written(name: string, text: string): string {
  return path.join(scratch({ [name]: text }), name);
}

test("the client's own sequence hits a breakpoint, which has moved to the next line with code", async (context) => {
  const session = new Session(context);
  const [line, moved] = [lineOf(values, 'No code'), { path: values, line: lineOf(values, '"ready"') }];
  await session.hitBreakpoint({ program: values }, { path: values, line }, moved, { line: moved.line });
  await session.stopped('breakpoint');
  assert.equal(await session.finish(), 0);
  assert.equal(session.output(), plainRun(values).stdout);
});

test('breakpoints may precede the launch, count from 0, and name files by URI', async (context) => {
  const session = new Session(context);
  const habits = { linesStartAt1: false, columnsStartAt1: false, pathFormat: 'uri' };
  await session.initializeRequest({ adapterID: 'migoi', ...habits });
  await session.next((any) => any.event === 'initialized');
  const [line, source] = [lineOf(fibers, 'int sum') - 1, { path: pathToFileURL(fibers).href }];
  const breakpoints = [{ line }, { line: 999 }, { line, condition: 'summ > 1' }, { line, hitCondition: 'often' }];
  const placed = (await session.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  assert.deepEqual(placed.map(({ verified }) => verified), [true, false, false, false]);
  assert.match(placed.map(({ message }) => message).join('|'), /no code.*\|.*`summ`.*\|.*hit condition/);
  await session.setBreakpointsRequest({ source: { path: pathToFileURL(values).href }, lines: [line] });
  await session.configurationDoneRequest();
  await session.customRequest('launch', { program: 'fibers.migoi', cwd: path.dirname(fibers) });
  const changed = await session.next<DebugProtocol.BreakpointEvent>((any) => any.event === 'breakpoint');
  assert.equal(changed.body.breakpoint.message, 'this file is no part of the program');
  assert.deepEqual((await session.stopped('breakpoint')).hitBreakpointIds, [placed[0]?.id]);
  const top = session.frames[0];
  assert.deepEqual([top?.source?.path, top?.line, top?.column], [source.path, line, 0]);
  await session.disconnectRequest();
  assert.deepEqual(await session.exit, [0, null]);
});

test('variables are read and set, and expressions change nothing else', async (context) => {
  const session = new Session(context);
  await session.run(values, ['"ready"', 'return text.length']);
  await session.stopped('breakpoint', '"ready"');
  const locals = await session.variables(['Locals']);
  assert.deepEqual(Object.keys(locals), ['limit', 'squares', 'moved', 'stock', 'bits', 'guard', 'calls']);
  assert.match(locals.squares ?? '', /^\[0, 1, 4, .*\.\.\.\]$/);
  assert.equal(locals.stock, '{"rope": Item{name: "rope", count: 2}}');
  const page = { filter: 'indexed', start: 298, count: 5 };
  assert.deepEqual(await session.variables(['Locals', 'squares'], 0, page), { '[298]': '88804', '[299]': '89401' });
  assert.equal((await session.variables(['Locals', 'guard'])).mood, 'Calm');
  assert.equal((await session.variables(['Locals', 'guard', '(body)'])).pos, '(1, 2, 3)');

  assert.equal(await session.value('twice(squares[limit]) + guard.hp'), '28');
  assert.equal(await session.value('[(limit, "{guard.bag[0].name}!")]'), '[(3, "key!")]');
  assert.equal(await session.value('"a\\r\\n\\0b"'), '"a\\r\\n\\x00b"');
  const refused = {
    'bump()': /would change/,
    'moved.pop()': /would change/,
    'random(0, 5)': /would change/,
    'calls = bump()': /would change/,
    'forever()': /loop turns/,
    'squares[300]': /index 300 is out of range/,
    'movedd': /did you mean `moved`/,
    '1 +': /whole expression/,
    '(1': /whole expression/,
    '1 2': /whole expression/,
    '(1]': /expected `\)`, found `]`/,
    '1; } void f() {': /whole expression/,
    'wait 1 frames': /wait/,
    'limit = 4': /read-only|constant/,
  };
  for (const [text, reason] of Object.entries(refused)) await assert.rejects(session.value(text), reason, text);
  await assert.rejects(session.value('calls = 9', 0, 'hover'), /would change/);

  assert.equal(await session.set(['Locals'], 'moved', 'squares'), locals.squares);
  assert.equal(await session.set(['Locals', 'moved'], '[2]', 'limit + 4'), '7');
  assert.equal(await session.value('squares[2]'), '4');
  await session.set(['Locals', 'stock', '["rope"]'], 'count', '8');
  await session.set(['Locals', 'bits'], '[9]', 'true');
  await session.set(['Locals', 'guard', 'bag', '[0]'], 'name', '"map"');
  await session.set(['Locals', 'guard', '(body)', 'pos'], 'y', '0.5');
  assert.equal(await session.set(['Locals', 'guard'], 'mood', 'Mood.Angry'), 'Angry');
  await session.set(['Globals'], 'total', '40');
  assert.equal(await session.value('guard.hp -= 4'), '6');
  await assert.rejects(session.set(['Locals'], 'calls', '"many"'), /`int`/);
  await assert.rejects(session.set(['Locals'], 'limit', '1'), /read-only/);

  // The callee has borrowed a string from the array that is replaced, and the new one is just as large.
  await session.go('continue', 'breakpoint', 'return text.length');
  await session.value('names = []');
  await session.value('names = ["c", "d"]');
  assert.equal(await session.value('text'), '"a name that is too long to lie in place"');
  await session.set(['Locals'], 'calls', 'calls + 10');
  assert.equal(await session.value('calls', 1), '11');
  assert.equal(await session.finish(), 0);
  assert.equal(session.output(), 'ready\n39\n7 8 true 6 (1, 0.5, 3) [Item{name: "map", count: 1}] 40 11 ["c", "d"]\n');
});

test("a map's entry offers an expression only if its key can be written as it shows", async (context) => {
  const text = 'void main() {\n map<id, int> a;\n map<string, int> b;\n a[#"k"] = 1;\n b["k"] = 2;\n print(1);\n}';
  const session = new Session(context);
  await session.run(written('keys.migoi', text), ['print']);
  await session.stopped('breakpoint');
  for (const [name, expression] of [['a', undefined], ['b', 'b["k"]']] as const) {
    const { body } = await session.variablesRequest({ variablesReference: await session.reference(['Locals', name]) });
    assert.deepEqual(body.variables.map(({ evaluateName }) => evaluateName), [expression]);
  }
});

test('the expression that a variable offers gives that variable, or there is none', async (context) => {
  const folder = scratch({
    'base.migoi': `int hp = 1;\nint level = 2;\nmodel Base {\n private int secret = 3;\n int level = 4;
      static int count = 5;\n void poke(Base other, Base twin, int hp) {\n print(hp + secret);\n }\n}`,
    'far.migoi': `import "base.migoi";\nint far = 6;\nprivate int shy = 7;\nprivate int twice = 8;\nprivate int pi = 3;
      private model Twin : Base { int left = 9; }\nBase make_twin() { return spawn Twin{}; }`,
    'main.migoi': `import "far.migoi";\nprivate int twice = 10;\nprivate model Twin : Base {}
      private model Derived : Base { private int extra = 11; }
      void main() { (spawn Derived{}).poke(spawn Derived{}, make_twin(), 12); }`,
  });
  const session = new Session(context);
  await session.launch({ program: folder });
  await session.breakAt(path.join(folder, 'base.migoi'), ['print']);
  await session.configurationDoneRequest();
  await session.stopped('breakpoint');
  async function offered(...names: string[]) {
    const { body } = await session.variablesRequest({ variablesReference: await session.reference(names) });
    const all = [];
    for (const { evaluateName, value } of body.variables) {
      if (evaluateName === undefined) continue;
      assert.equal(await session.value(evaluateName, 0, 'watch'), value, evaluateName);
      all.push(evaluateName);
    }
    return all;
  }
  assert.deepEqual(await offered('Model'), ['this.secret', 'this.level', '(this as Derived).extra']);
  assert.deepEqual(await offered('Locals', 'other'), ['other.secret', 'other.level', '(other as Derived).extra']);
  assert.deepEqual(await offered('Locals', 'twin'), ['twin.secret', 'twin.level']);
  assert.deepEqual(await offered('Globals'), ['Base.count', 'far', 'shy', 'rank', 'score', 'aim_point']);
  assert.equal(await session.value('pi > 3.1'), 'true');
  await assert.rejects(session.value('twice'), /private to another file/);
  assert.equal(await session.value('shy += other.secret'), '10');
});

async function stepThroughFibers(session: Session): Promise<void> {
  await session.stopped('entry', 'spawn Sentry');
  await session.go('next', 'step', '"fast"');
  await session.go('next', 'step', '"slow"');
  await session.go('stepIn', 'step', 'int dropped');
  for (const text of ['int steps', 'defer', 'wait pause', 'steps = add']) await session.go('next', 'step', text);
  // The other fiber has passed this line meanwhile.
  const locals = { name: '"slow"', pause: '3', dropped: '<no longer kept>', steps: '1' };
  assert.deepEqual(await session.variables(['Locals']), locals);
  assert.equal(await session.value('frame'), '3');
  await session.go('stepIn', 'step', 'int sum');
  assert.deepEqual(await session.select(session.threadId), ['add', 'work', 'main']);
  await session.go('stepOut', 'step', 'steps = add');
  await session.go('next', 'step', 'return steps');
  await session.go('next', 'step', 'defer');
  assert.equal(await session.value('"{name} {steps}"'), '"slow 2"');
  await session.go('next', 'step', 'send(');
  await session.go('stepIn', 'step', 'turns = a.level');
  assert.deepEqual(await session.variables(['Model']), { turns: '0', '(state)': 'Watch' });
  await session.go('stepOut', 'step', 'race');
  await session.go('stepIn', 'step', 'wait 2 frames');
  await session.go('next', 'step', 'done += 1');
  assert.deepEqual(await session.select(session.threadId), ['a branch of main', 'main']);
  assert.equal(await session.value('done + sentry.turns'), '9');
  await session.go('next', 'step', '}');
  await session.go('next', 'step', 'for (');
}

for (const native of [false, true]) {
  test(`steps stay with their fiber, ${native ? 'from native code' : 'in the interpreter'}`, async (context) => {
    const session = new Session(context);
    await session.run(fibers, [], { stopOnEntry: true, hash: true, native, config: 'debug' });
    await stepThroughFibers(session);
    assert.equal(await session.finish(), 0);
    assert.equal(session.output(), plainRun(fibers, '--hash').stdout);
  });
}

test('a breakpoint in native code moves its routine and the callers, which show as threads', async (context) => {
  const session = new Session(context);
  await session.run(fibers, ['int sum'], { native: true, config: 'debug' });
  await session.stopped('breakpoint');
  assert.deepEqual(await session.select(session.threadId), ['add', 'work']);
  assert.equal(await session.value('name', 1), '"fast"');
  assert.deepEqual(await session.threadNames(), [
    'main on entity#0: waits for frame 3',
    'Sentry#1 in Watch: waits for Alarm',
    'work on entity#0: running',
  ]);
  const main = (await session.threadsRequest()).body.threads[0]?.id ?? 0;
  assert.deepEqual(await session.select(main), ['work', 'main']);
  assert.equal(await session.set(['Locals'], 'steps', '20'), '20');
  assert.equal((await session.variables(['Locals'], 1)).sentry, 'Sentry#1');
  // It is suspended in native code.
  await session.breakAt(fibers, ['goto Hunt']);
  await session.go('continue', 'breakpoint', 'goto Hunt');
  assert.equal(await session.value('alarm.level'), '5');
  await session.finish();
  assert.match(session.output(), /slow ends after 21/);
});

test('each thread says what it waits for, and an idle track still shows its model', async (context) => {
  const text = `model Idle { int hp = 3; state Rest { assert(hp < 0, "no"); } }
    model Hat { int size = 7; }
    task nap() { wait 2 seconds; }
    task hope() { wait until frame > 99; }
    task follow(fiber other) { wait other; }
    task run() { race { wait 9 frames; } }
    task join() { sync { wait 9 frames; } }
    task main() {
      var idle = spawn Idle{}; attach(idle, Hat{}); start follow(start nap()); start hope(); start run(); start join();
      var held = spawn entity{}; start held.nap(); pause(held);
      wait 2 frames;
      print(idle);
      for (var i in 0..1100) start nap();
      print(0);
    }`;
  const session = new Session(context);
  await session.run(written('threads.migoi', text), ['print(idle)', 'print(0)']);
  await session.stopped('exception');
  await session.go('continue', 'breakpoint', 'print(idle)');
  const { threads } = (await session.threadsRequest()).body;
  assert.deepEqual(threads.map(({ name }) => name.replace(/.*: /, '')), [
    'running', 'at rest', 'waits 1.97 more seconds', 'waits for a fiber', 'waits until its condition holds',
    'waits for a race', 'waits for frame 9', 'waits for a sync', 'waits for frame 9', 'paused',
  ]);
  assert.deepEqual(await session.variables(['Locals', 'idle', 'Hat']), { size: '7' });
  assert.deepEqual(await session.select(threads[1]?.id ?? 0), ['Idle.Rest']);
  assert.equal(await session.value('hp'), '3');
  await session.go('continue', 'breakpoint', 'print(0)');
  assert.equal((await session.threadNames()).at(-1), 'the game (110 more threads are not listed)');
});

test('a step keeps to its fiber while the older ones end and the rest close up', async (context) => {
  const text = `task blink() { wait; }
    task slow(int n) {
      wait 9 frames;
      print(n);
    }
    task main() { for (var i in 0..300) start blink(); start slow(1); start slow(2); wait 20 frames; }`;
  const session = new Session(context);
  const file = written('tidy.migoi', text);
  await session.run(file, [{ at: 'wait 9', condition: 'n == 2' }]);
  await session.stopped('breakpoint');
  await session.go('next', 'step', 'print(n)');
  assert.deepEqual([await session.value('n'), session.output()], ['2', '1\n']);
});

test('a launch takes roots, and a body shows the position that a component holds', async (context) => {
  const root = scratch({ 'engine.migoi': 'extern component Transform { vec3 pos; }' });
  const text = `import "engine.migoi";
    void main() {
      var crate = spawn entity{radius: 2};
      attach(crate, Transform{pos: vec3(4, 5, 6)});
      print(crate);
    }`;
  const session = new Session(context);
  await session.run(written('moved.migoi', text), ['print(crate)'], { roots: [root] });
  await session.stopped('breakpoint');
  const body = ['Locals', 'crate', '(body)'];
  assert.equal((await session.variables(body)).pos, '(4, 5, 6)');
  await session.set(body, 'pos', 'vec3(7, 8, 9)');
  assert.equal(await session.value('(crate as Transform).pos'), '(7, 8, 9)');
});

test('an initial value runs on no entity', async (context) => {
  const session = new Session(context);
  await session.run(written('first.migoi', 'int n = make();\nint make() {\n return 2;\n}\nvoid main() {}'), ['return']);
  await session.stopped('breakpoint');
  assert.deepEqual(await session.select(session.threadId), ['make', 'the initial value of n']);
  for (const { id } of session.frames) {
    const { scopes } = (await session.scopesRequest({ frameId: id })).body;
    assert.deepEqual(scopes.map(({ name }) => name), ['Locals', 'Globals']);
  }
  assert.equal(await session.finish(), 0);
});

test('conditions, hit counts and log points', async (context) => {
  const session = new Session(context);
  await session.run(fibers, [
    { at: 'int sum', logMessage: '"a" is {a}, {"and" + " b"} {b}' },
    { at: 'count += i', condition: 'i > 0', hitCondition: '% 2' },
    { at: 'print("{done}', condition: '[1][done] == 0' },
  ]);
  await session.stopped('breakpoint');
  assert.equal(await session.value('i'), '2');
  await session.go('continue', 'breakpoint');
  assert.equal(await session.value('i'), '4');
  await session.go('continue', 'breakpoint', 'print("{done}');
  assert.match(session.output('console'), /^("a" is 1, and b 1\n){2}.*condition has failed: index 3 is out of range/);
  assert.equal(await session.finish(), 0);
});

test('a step follows its track into the next state, and ends elsewhere if the track comes to rest', async (context) => {
  for (const last of ['stop;', 'assert(frame < 0, "no");']) {
    const model = `model M {\n state A {\n goto next B;\n }\n state B {\n ${last}\n }\n}\n`;
    const main = 'task main() {\n spawn M{};\n wait;\n print(1);\n wait;\n print(2);\n}';
    const session = new Session(context);
    await session.run(written('rest.migoi', model + main), ['goto next']);
    await session.stopped('breakpoint');
    await session.setExceptionBreakpointsRequest({ filters: [] });
    await session.go('next', 'step', last);
    await session.go('next', 'step', 'print(2)');
  }
});

test("a step out of a state's enter or body ends where the body next begins", async (context) => {
  const state = 'enter {\n n = 1;\n n = 2;\n }\n n += 10;\n wait 2 frames;\n if (n > 20) goto B;';
  const model = `model M {\n int n;\n state A {\n ${state}\n }\n state B {\n print(n);\n }\n}\n`;
  const session = new Session(context);
  await session.run(written('out.migoi', `${model}task main() {\n spawn M{};\n wait 20 frames;\n}`), ['n = 1']);
  await session.stopped('breakpoint');
  for (const [text, n] of [['n += 10', '2'], ['n += 10', '12'], ['print(n)', '22'], ['print(n)', '22']]) {
    await session.go('stepOut', 'step', text);
    assert.equal(await session.value('n'), n);
  }
  assert.equal(session.output(), '22\n');
});

test('faults stop before anything unwinds, and are reported as in a plain run', async (context) => {
  const session = new Session(context);
  await session.run(faults);
  await session.stopped('exception', 'int depth');
  assert.equal((await session.variables(['Locals'], 1)).n, String(session.frames.length - 3));
  await assert.rejects(session.value('1'), /no room/);
  await session.go('continue', 'exception', 'items[index]');
  const { body } = await session.exceptionInfoRequest({ threadId: session.threadId });
  assert.equal(body.description, 'index 5 is out of range for length 2');
  assert.deepEqual(await session.variables(['Locals']), { items: '[1, 2]', index: '5' });
  assert.equal(await session.finish(), 3);
  assert.equal(session.output('stderr'), plainRun(faults).stderr);
});

test('stepping back takes back frames and edits, and the count of frames', async (context) => {
  const session = new Session(context);
  await session.run(fibers, [{ at: 'count += i', condition: 'i == 1 || i == 4' }], { frames: 10, hash: true });
  await session.stopped('breakpoint');
  await session.go('continue', 'breakpoint');
  assert.equal(await session.value('(frame, count)'), '(9, 6)');
  await session.value('count = 100');
  await session.go('stepBack', 'step', 'wait;');
  assert.equal(await session.value('(frame, count, i)'), '(8, 3, 2)');
  await session.go('reverseContinue', 'breakpoint', 'count += i');
  assert.equal(await session.value('(frame, i)'), '(6, 1)');
  await session.go('reverseContinue', 'step');
  assert.equal(await session.value('frame'), '0');
  await assert.rejects(session.stepBackRequest({ threadId: session.threadId }), /no earlier frame/);
  await session.breakAt(fibers, []);
  await session.finish();
  const plain = plainRun(fibers, '--frames', '10', '--hash').stdout;
  assert.equal(session.output(), plain.replace(/hash.*\n/, '') + plain);
});

test('a frame that is taken back does not quit, and built-in scripts have their text', async (context) => {
  const session = new Session(context);
  const text = 'import "migoi/player";\nbool quits = true;\ntask main() {\n wait;\n if (quits) quit_game();\n';
  await session.run(written('quit.migoi', `${text} wait 9 frames;\n print(frame);\n}`), ['if (quits)']);
  await session.stopped('breakpoint');
  assert.match((await session.sourceRequest({ sourceReference: 1 })).body.content, /event Touch/);
  await session.go('stepBack', 'step');
  await session.value('quits = false');
  await session.go('continue', 'breakpoint');
  assert.equal(await session.value('print(1.5)'), '');
  await session.finish();
  assert.deepEqual([session.output('console'), session.output()], ['1.5\n', '10\n']);
});

test('native frames show in the stack of a fault', async (context) => {
  const session = new Session(context);
  await session.run(faults, [], { native: true, config: 'debug' });
  await session.stopped('exception');
  await session.go('continue', 'exception', 'items[index]');
  assert.deepEqual(await session.select(session.threadId), ['pick (native)', 'main (native)']);
  assert.equal(await session.value('frame'), '1');
  assert.equal(await session.finish(), 3);
  assert.equal(session.output('stderr').replace(/^migoi: .*\n/gm, ''), plainRun(faults).stderr);
});

test('only so many frames are kept', async (context) => {
  const session = new Session(context);
  await session.run(written('long.migoi', 'task main() {\n wait 1000 frames;\n print(1);\n}'), ['print']);
  await session.stopped('breakpoint');
  await session.go('reverseContinue', 'step');
  assert.equal(await session.value('frame'), '401');
});

test('it pauses in a long loop and in a long wait, and the end of the input ends the run', async (context) => {
  const session = new Session(context);
  const text = 'bool spins = true;\ntask main() {\n print(1);\n while (spins) {}\n print(2);\n wait 1e7 seconds;\n}';
  await session.run(written('spin.migoi', text));
  await session.next((any) => any.event === 'output');
  await assert.rejects(session.scopesRequest({ frameId: 1 }), /notStopped/);
  await session.go('pause', 'pause', 'while (spins)');
  await session.value('spins = false');
  await session.continueRequest({ threadId: session.threadId });
  while ((await session.evaluateRequest({ expression: 'frame' })).body.result === '0');
  await session.go('pause', 'pause', 'seconds');
  await session.continueRequest({ threadId: session.threadId });
  session.adapter.stdin.end();
  assert.deepEqual(await session.exit, [0, null]);
});

test('a reload that only renames a local shows the new name', async (context) => {
  const text = 'void f() {\n int old = 7;\n print(old);\n}\ntask main() {\n while (true) { f(); wait; }\n}';
  const [session, file] = [new Session(context), written('renamed.migoi', text)];
  await session.run(file, ['print'], { watch: true });
  await session.stopped('breakpoint');
  fs.writeFileSync(file, text.replace(/old/g, 'fresh'));
  while (!session.output('stderr').includes('reloaded')) await session.go('continue', 'breakpoint');
  assert.deepEqual(await session.variables(['Locals']), { fresh: '7' });
});

test('patterns take breakpoints', async (context) => {
  const shot = written('ring.shot', 'repeat 3\n  fire bullet, aim, 2\n  wait 10\nend\n');
  const places = [[path.join(projectFolder, 'examples/blossom.xml'), '<wait>3'], [shot, 'wait 10']] as const;
  for (const [file, text] of places) {
    const session = new Session(context);
    await session.run(file, [{ at: text, hitCondition: '2' }], { frames: 30, hash: true });
    await session.stopped('breakpoint', text);
    assert.equal(await session.value('frame > 0 && rank == 0.5'), 'true');
    await session.finish();
    assert.equal(session.output(), plainRun(file, '--frames', '30', '--hash').stdout);
  }
});

test('bad requests and bad launches get errors, and the server carries on', async (context) => {
  const session = new Session(context);
  await assert.rejects(session.threadsRequest(), /`initialize` comes first/);
  await session.initializeRequest();
  const nested = '['.repeat(1e5) + ']'.repeat(1e5);
  const deep = `{"seq":900,"type":"request","command":"launch","arguments":{"program":${nested}}}`;
  for (const body of ['{"seq":', '[]', '{"seq":900,"type":"request"}', deep]) {
    session.adapter.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
    await session.next((any) => any.success === false && [0, 900].includes(any.request_seq ?? 1));
  }
  const refused: [string, object, RegExp][] = [
    ['dance', {}, /no request `dance`/],
    ['setBreakpoints', { source: { path: values }, breakpoints: [{ line: 'one' }] }, /`line` must be/],
    ['launch', {}, /needs a `program`/],
    ['launch', { program: written('bad.migoi', '\nint n = missing;') }, /bad\.migoi:2:9: error: .*`missing`/],
    ['launch', { program: values, seed: -1 }, /--seed/],
    ['launch', { program: values, map: 'absent.tmx' }, /absent\.tmx/],
    ['launch', { program: values, roots: [1] }, /`roots` must be/],
    ['attach', { port: 70000 }, /`port`/],
    ['attach', { port: await deafPort(context) }, /no game listens on 127\.0\.0\.1.*Debugger::listen/],
  ];
  for (const [command, given, reason] of refused) await assert.rejects(session.customRequest(command, given), reason);
  await session.breakAt(values, ['"ready"']);
  await session.customRequest('launch', { program: values, noDebug: true });
  assert.equal(await session.ended(), 0);
  assert.equal(session.output(), plainRun(values).stdout);
});

test('the script tests run as they do without a debugger', async (context) => {
  // Spending a whole limit takes long with a probe before each line.
  const files = filesBelow('tests/scripts', /\.migoi$/).filter((file) => !/\/(lib\/|limits\/|runaway)/.test(file));
  assert.ok(files.length > 10);
  for (const file of files.filter((name) => !/\/\/ (args|config):|cpu_seconds/.test(read(name)))) {
    const [session, plain] = [new Session(context), plainRun(file, '--hash')];
    await session.launch({ program: file, hash: true });
    await session.configurationDoneRequest();
    const debugged = [await session.ended(), session.output(), session.output('stderr')];
    assert.deepEqual(debugged, [plain.status, plain.stdout, plain.stderr], file);
  }
});

test('the player can be launched', { skip: process.env.MIGOI_HAS_PLAYER === '0' }, async (context) => {
  const session = new Session(context);
  await session.run(fibers, ['print("{done}'], { player: true, frames: 12 });
  await session.stopped('breakpoint');
  await session.go('stepBack', 'step');
  await session.go('continue', 'breakpoint');
  assert.equal(await session.finish(), 0);
  assert.equal(session.output(), plainRun(fibers).stdout);
});

async function startGame(context: TestContext, mode: string) {
  const file = written('game.migoi', read(script('game')));
  const child = spawn(game, [file, mode], { stdio: ['ignore', 'pipe', 'inherit'] });
  context.after(() => child.kill());
  const exit = once(child, 'close');
  const [first] = (await once(child.stdout, 'data')) as [Buffer];
  child.stdout.resume();
  return { file, port: parseInt(first.toString()), exit, child };
}

test('a game can be attached to, reloaded, left, and attached to again', async (context) => {
  const { file, port, exit } = await startGame(context, 'waits');
  const session = new Session(context);
  await session.initializeRequest();
  await session.breakAt(file, ['ticks += 1']);
  await session.customRequest('attach', { port });
  await session.configurationDoneRequest();
  await session.stopped('breakpoint', 'ticks += 1');
  assert.equal(await session.value('(frame, ticks)'), '(0, 0)');
  await session.go('continue', 'breakpoint');
  await assert.rejects(session.value('count_call()'), /would change/);
  await session.go('stepBack', 'step');
  // The game's own state has also seen the rest of the frame that was given up.
  assert.equal(await session.value('(ticks, calls_so_far())'), '(0, 2)');
  assert.equal(session.output(), 'tick 1\n');

  await session.breakAt(file, [{ at: 'print(', condition: 'is_new' }]);
  fs.writeFileSync(file, read(file).replace('ticks += 1;', 'bool is_new = true;'));
  await session.go('continue', 'breakpoint', 'print(');
  assert.ok(session.events<DebugProtocol.BreakpointEvent>('breakpoint').at(-1)?.body.breakpoint.verified);
  await session.disconnectRequest();
  assert.deepEqual(await session.exit, [0, null]);

  const second = new Session(context);
  await second.initializeRequest();
  await second.customRequest('attach', { port, stopOnEntry: true });
  await second.stopped('pause');
  await second.value('is_done = true');
  await second.continueRequest({ threadId: second.threadId });
  await second.next((any) => any.event === 'terminated');
  assert.deepEqual(await exit, [0, null]);
});

test('a session ends when its game dies', async (context) => {
  const { port, exit, child } = await startGame(context, '');
  const session = new Session(context);
  await session.initializeRequest();
  await session.customRequest('attach', { port, stopOnEntry: true });
  await session.stopped('pause');
  child.kill();
  await exit;
  await session.next((any) => any.event === 'terminated');
});

test('a game listens on 127.0.0.1 alone, drops what is no client, and refuses when it is final', async (context) => {
  const { port } = await startGame(context, '');
  const hex = port.toString(16).toUpperCase().padStart(4, '0');
  const listening = new RegExp(`(\\w+):${hex} 0+:0000 0A`, 'g');
  assert.deepEqual([...read('/proc/net/tcp').matchAll(listening)].map((found) => found[1]), ['0100007F']);
  const browser = net.connect(port, '127.0.0.1');
  const request = '{"seq":1,"type":"request","command":"initialize"}';
  browser.write(`POST / HTTP/1.1\r\nContent-Length: ${request.length}\r\n\r\n${request}`);
  browser.on('data', () => assert.fail('it has answered')).on('error', () => undefined);
  await new Promise((resolve) => browser.on('close', resolve));
  const final = spawnSync(game, [script('game'), 'final'], { encoding: 'utf8' });
  assert.deepEqual([final.status, final.stdout], [1, '']);
  assert.match(final.stderr, /final configuration/);
});

test("every message so far has its type in Microsoft's description of the protocol", () => {
  const shapes = new Map<string, string>();
  for (const message of transcript) {
    const name =
      'event' in message ? `${message.event}Event` : `${message.success ? message.command : 'error'}Response`;
    const type = `DebugProtocol.${name.charAt(0).toUpperCase()}${name.slice(1)}`;
    const shape = JSON.stringify(message).replace(/"(output|value|result|message|format)":"(\\.|[^"\\])*"|\d+/g, '');
    if (shape.length > 5000 || shapes.has(shape)) continue;
    shapes.set(shape, `const m${shapes.size}: ${type} = ${JSON.stringify(message)};`);
  }
  assert.ok(shapes.size > 50);
  const types = JSON.stringify(path.join(extensionFolder, 'node_modules/@vscode/debugprotocol'));
  const file = written('messages.ts', [`import { DebugProtocol } from ${types};`, ...shapes.values()].join('\n'));
  const options = { strict: true, lib: ['lib.es5.d.ts'], types: [], skipLibCheck: true };
  const problems = ts.getPreEmitDiagnostics(ts.createProgram([file], options));
  assert.deepEqual(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')), []);
});
