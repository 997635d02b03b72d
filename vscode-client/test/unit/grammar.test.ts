import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";
import { beforeAll, expect, test } from "vitest";

let grammar: textmate.IGrammar;

beforeAll(async () => {
  const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
  await oniguruma.loadWASM(await readFile(wasm));
  const file = "language/tablegen.tmLanguage.json";
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: () => Promise.resolve(null),
  });
  grammar = await registry.addGrammar(textmate.parseRawGrammar(await readFile(file, "utf8"), file));
});

/** The innermost scope of the text between « and », which must be one token. */
function scopeOf(marked: string): string | undefined {
  let state = textmate.INITIAL;
  for (const line of marked.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line.replace(/[«»]/g, ""), state);
    state = ruleStack;
    if (line.includes("«")) {
      const [start, end] = [line.indexOf("«"), line.indexOf("»") - 1];
      const token = tokens.find((each) => each.startIndex <= start && each.endIndex >= end);
      return token?.scopes.at(-1)?.replace(/\.tablegen$/, "");
    }
  }
  return undefined;
}

test.each([
  ["«class» A;", "storage.type"],
  ["multiclass «Binary»<int n> {", "entity.name.type.class"],
  ["def «ADD» : Inst;", "variable.other.enummember"],
  ["def «NAME»#rr;", "variable.language"],
  ["def : «Pat»<(a), (b)>;", "entity.name.type.class"],
  ["def : Pat<(«add» GPR:$a), (b)>;", "entity.name.function.operator"],
  ["defvar x = !if(«a», b, c);", "source"],
  ["(add GPR:«$in», 1)", "variable.other.operand"],
  ["«!logtwo»(8)", "support.function.bang"],
  ["«bits»<4> x;", "support.type"],
  ["«foreach» i = 0...3 in", "keyword.control"],
  ["x = «0x1F»;", "constant.numeric"],
  ["x = «-5»;", "constant.numeric"],
  ["x = «8bit»;", "source"],
  ["x = «define»;", "source"],
  ["x = «?»;", "constant.language"],
  ["  «#ifdef» FAST", "keyword.control.directive"],
  ["x = a «#»else_;", "keyword.operator"],
  ['"a«\\"»b"', "constant.character.escape"],
  ['"ld «${addr:mem}»"', "variable.other.operand"],
  ['"«// text»"', "string.quoted.double"],
  ['x = "unclosed\n«def» A;', "storage.type"],
  ["/* a /* b */ «def» */", "comment.block"],
  ["/* a /* b */ */ «def» A;", "storage.type"],
  ["[{\n «class» }]", "string.unquoted.code"],
  ["[{ x; // why }] «def» A;", "storage.type"],
])("%j is %s", (marked, scope) => {
  expect(scopeOf(marked)).toBe(scope);
});
