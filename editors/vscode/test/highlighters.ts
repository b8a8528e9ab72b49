// What each editor makes of the words of a file.
import * as fs from 'node:fs';
import * as path from 'node:path';
import * as oniguruma from 'vscode-oniguruma';
import * as textmate from 'vscode-textmate';

import { extensionFolder, inNeovim, manifest, read } from './project';

export interface Word {
  line: number; // From 1.
  text: string;
  kind: string;
}

export type Highlighter = (files: string[]) => Promise<Word[][]>;

/** Each kind of word, with the TextMate scopes and the Vim groups that stand for it. */
const kinds: [string, RegExp, RegExp][] = [
  ['comment', /^comment\./, /^(Comment|Todo)$/],
  ['attribute', /^storage\.modifier\.attribute\./, /^PreProc$/],
  [
    'keyword',
    /^(keyword\.control|keyword\.operator\.expression|storage|constant\.language)\./,
    /^(Statement|StorageClass|Structure|Keyword|Include|Boolean)$/,
  ],
  ['type', /^(support\.type|entity\.name\.type)\./, /^Type$/],
  ['function', /^(support\.function|entity\.name\.function)\./, /^Function$/],
  ['built-in', /^variable\.language\./, /^Identifier$/],
  ['number', /^constant\.numeric\./, /^Number$/],
  ['escape', /^(constant\.character\.escape|punctuation\.definition\.template-expression)\./, /^SpecialChar$/],
  ['string', /^string\./, /^(String|Character)$/],
];

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm'))).then(() => ({
    createOnigScanner: (patterns) => new oniguruma.OnigScanner(patterns),
    createOnigString: (text) => new oniguruma.OnigString(text),
  })),
  loadGrammar: (scope) => {
    const file = manifest.contributes.grammars.find((grammar) => grammar.scopeName === scope)?.path;
    return Promise.resolve(file === undefined ? null : textmate.parseRawGrammar(read(extensionFolder, file), file));
  },
});

/** The tokens of each line. It chooses the grammar as VS Code does, and fails if the file leaves a rule open. */
export async function tokenise(file: string): Promise<{ text: string; tokens: textmate.IToken[] }[]> {
  const { languages, grammars } = manifest.contributes;
  const language = languages.find(({ extensions }) => extensions?.includes(path.extname(file)));
  const grammar = await registry.loadGrammar(grammars.find((each) => each.language === language?.id)?.scopeName ?? '');
  if (grammar === null) throw new Error(`there is no grammar for ${file}`);
  let stack = textmate.INITIAL;
  const lines = read(file)
    .split('\n')
    .map((text) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(text, stack);
      stack = ruleStack;
      return { text, tokens };
    });
  if (stack.depth !== 1) throw new Error(`${file} ends inside a rule`);
  return lines;
}

async function textMateWords(file: string): Promise<Word[]> {
  return (await tokenise(file)).flatMap(({ text, tokens }, index) =>
    [...text.matchAll(/\w+/g)].map((word) => {
      const scope = tokens.find((token) => token.endIndex > word.index)?.scopes.at(-1) ?? '';
      return { line: index + 1, text: word[0], kind: kinds.find(([, scopes]) => scopes.test(scope))?.[0] ?? 'name' };
    }),
  );
}

export const textMate: Highlighter = (files) => Promise.all(files.map(textMateWords));

export const neovim: Highlighter = (files) => {
  const found = inNeovim('words.lua', files) as [number, string, string][][];
  const kindOf = (group: string) => kinds.find(([, , groups]) => groups.test(group))?.[0] ?? 'name';
  const words = found.map((file) => file.map(([line, text, group]) => ({ line, text, kind: kindOf(group) })));
  return Promise.resolve(words);
};
