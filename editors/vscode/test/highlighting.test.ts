// Holds the TextMate grammars and the Vim syntax to the compiler, and to each other.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as path from 'node:path';
import { describe, test } from 'node:test';

import { type Highlighter, neovim, textMate, tokenise, type Word } from './highlighters';
import { extensionFolder, filesBelow, projectFolder, read, scratch, tool } from './project';

function captured(text: string, pattern: RegExp): string[] {
  const all = [...text.matchAll(pattern)].map((match) => match[1] ?? '');
  assert.notEqual(all.length, 0, `the compiler's source no longer has ${pattern.source}`);
  return all;
}

const sourceOf = (folder: string, name: RegExp) => filesBelow(folder, name).map((file) => read(file)).join('');
const tableIn = (source: string, name: string) =>
  captured(captured(source, new RegExp(`> ${name}\\{([^}]*)\\}`, 'g')).join(), /"(\w+)"/g);
const testedIn = (source: string) => captured(source, /\b(?:is|accept|expect)\("([a-z]+)"/g);

const parser = sourceOf('src/compiler/syntax', /\.[ch]pp$/);
const reserved = tableIn(parser, 'keywords');
const attributes = ['was', 'header', 'test'];
const internalTypes = ['flow', 'null'];
const types = captured(read('src/compiler/ir/types.cpp'), /add_(?:scalar|primitive)\(\w+, "(\w+)"/g)
  .filter((name) => !internalTypes.includes(name))
  .concat('map');
/** The parser knows these only to say how Migoi spells them. */
const foreign = `auto await class def do double float fn foreach func function int let local new out public ref uint
  virtual yield`.split(/\s+/);
const keywords = [...new Set([...reserved, ...tableIn(parser, 'modifier_words'), ...testedIn(parser)])].filter(
  (word) => !foreign.includes(word) && !attributes.includes(word),
);

const shotReader = sourceOf('src/compiler/shot', /^read_.*\.cpp$/);
const shotForeign = ['frames', 'seconds', 'times', 'then'];
const shotLineStarts = captured(read('src/compiler/shot/keywords.cpp'), /\{"(\w+)",/g);
const shotKeywords = [...new Set([...shotLineStarts, ...testedIn(shotReader), 'and', 'or'])].filter(
  (word) => !shotForeign.includes(word),
);

const sample = (name: string) => path.join(projectFolder, 'editors/samples', name);
const textsOf = (words: Word[]) => [...new Set(words.map((word) => word.text.toLowerCase()))].sort();
const ofKind = (words: Word[], kind: string) => words.filter((word) => word.kind === kind);

async function wordsOf(highlighter: Highlighter, file: string): Promise<Word[]> {
  return (await highlighter([file])).flat().filter((word) => word.kind !== 'comment' || word.line > 1);
}

/** Each text's last occurrence must be of the kind under which it is listed. */
function assertKinds(words: Word[], expected: Record<string, string>): void {
  for (const [kind, texts] of Object.entries(expected)) {
    for (const text of texts.split(' '))
      assert.equal(words.filter((word) => word.text === text).at(-1)?.kind, kind, `the kind of \`${text}\``);
  }
}

test('the compiler accepts the samples', () => {
  execFileSync(tool, ['check', sample('keywords.migoi'), sample('names.migoi'), sample('commands.shot')]);
});

for (const [editor, highlighter] of Object.entries({ TextMate: textMate, Neovim: neovim })) {
  describe(`highlighting in ${editor}`, () => {
    test("marks the parser's keywords, wherever they are keywords, and nothing else", async () => {
      const words = await wordsOf(highlighter, sample('keywords.migoi'));
      assert.deepEqual(textsOf(ofKind(words, 'keyword')), [...keywords].sort());
      assert.deepEqual(textsOf(ofKind(words, 'attribute')), [...attributes].sort());
      assert.deepEqual(words.filter((word) => keywords.includes(word.text) && word.kind !== 'keyword'), []);
    });

    test("marks the compiler's types", async () => {
      const folder = scratch({ 'types.migoi': `\n${types.join(' x;\n')}<int, int> x;` });
      assert.deepEqual(textsOf(ofKind(await wordsOf(highlighter, `${folder}/types.migoi`), 'type')), [...types].sort());
    });

    test('leaves contextual keywords alone where they are names', async () => {
      const lines = read(sample('names.migoi')).split('\n');
      const first = lines.findIndex((line) => line.startsWith('task use_as_names')) + 1;
      const words = (await wordsOf(highlighter, sample('names.migoi')))
        .filter(({ line, kind }) => line >= first && line <= lines.indexOf('}') && kind !== 'comment')
        .slice(1);
      const contextual = keywords.filter((word) => !reserved.includes(word));
      assert.deepEqual(contextual.filter((word) => !textsOf(words).includes(word)), [], 'the sample lacks these');
      words.forEach((word, index) => {
        const isUnit = lines[word.line - 1]?.includes('Only the last') && words[index + 1]?.line !== word.line;
        assert.equal(word.kind === 'keyword', isUnit || reserved.includes(word.text), JSON.stringify(word));
      });
      assertKinds(words, { name: 'id asset state fiber entity map', function: 'every' });
    });

    test('tells text from the code in its holes, and knows literals and comments', async () => {
      assertKinds(await wordsOf(highlighter, sample('names.migoi')), {
        string: 'before inner after braced quoted unspoken tail',
        name: 'who on total step',
        number: '12 34 56 78 0x1f 1_000 5e3f 9 7 8',
        function: 'abs literals',
        type: 'Words id state map fiber entity',
        comment: 'while hidden remark',
        keyword: 'for in',
      });
    });

    test("marks a pattern's commands in any letter case, but not variables of their names", async () => {
      const words = await wordsOf(highlighter, sample('commands.shot'));
      assert.deepEqual(textsOf(ofKind(words, 'keyword')), [...shotKeywords].sort());
      const loops = words.filter((word) => word.text === 'loop').map((word) => word.kind);
      assert.deepEqual(loops, ['keyword', 'name', 'name', 'name']);
      assertKinds(words, {
        keyword: 'FIBER End',
        function: 'Zigzag pellet sin',
        'built-in': 'aim rank time age',
        string: 'empty',
        number: '10',
        comment: 'remark',
      });
    });
  });
}

test('the grammars have no keyword that the compiler lacks', () => {
  const unknownIn = (grammar: string, known: string[]) => {
    const patterns = captured(read(extensionFolder, 'syntaxes', grammar), /"(?:match|begin|end)": "(.*)"/g).join(' ');
    const words = captured(patterns.replace(/\\\\.|\[[^[\]]*\]/g, ' '), /([a-z]{2,}\d*)/g);
    return words.filter((word) => !known.includes(word));
  };
  assert.deepEqual(unknownIn('migoi.tmLanguage.json', [...keywords, ...types, 'me', 'this', 'super', 'sender']), []);
  const variables = captured(sourceOf('src/compiler/shot', /\.cpp$/), /"([a-z]+)"/g);
  assert.deepEqual(unknownIn('shot.tmLanguage.json', [...shotKeywords, ...variables]), []);
});

test('an example gets the scopes that themes know', async () => {
  const scoped = (await tokenise('examples/nightjar/game/main.migoi')).flatMap(({ text, tokens }) =>
    tokens.map((token) => [text.slice(token.startIndex, token.endIndex), ...token.scopes.slice(1)].join(' ')),
  );
  const hole = 'string.quoted.double.migoi meta.template.expression.migoi';
  for (const expected of [
    'import keyword.control.import.migoi',
    'task storage.type.migoi',
    'main entity.name.function.migoi',
    'Director entity.name.type.migoi',
    'until keyword.control.migoi',
    ' with  string.quoted.double.migoi',
    `{ ${hole} punctuation.definition.template-expression.begin.migoi`,
    `score ${hole} meta.embedded.line.migoi variable.other.migoi`,
  ]) {
    assert.ok(scoped.includes(expected), expected);
  }
});

test('both editors see every word of the examples and the library alike', async () => {
  const files = ['examples', 'library'].flatMap((folder) => filesBelow(folder, /\.(migoi|shot)$/));
  assert.ok(files.length > 20);
  const [scoped, grouped] = await Promise.all([textMate(files), neovim(files)]);
  files.forEach((file, index) => {
    assert.deepEqual({ file, words: grouped[index] }, { file, words: scoped[index] });
  });
});
