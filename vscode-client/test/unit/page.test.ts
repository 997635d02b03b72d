import { expect, test } from "vitest";
import { pageHtml } from "../../src/host/page";
import { indexAfter } from "../../src/webview/keys";
import { tokenize } from "../../src/webview/tokens";

test("a page may load nothing but its own script and style sheet", () => {
  const html = pageHtml({ origin: "ORIGIN", script: "page.js", style: "page.css" }, "N");
  expect(/Content-Security-Policy" content="(.*)"/.exec(html)?.[1]?.split("; ")).toEqual([
    "default-src 'none'",
    "script-src 'nonce-N' 'wasm-unsafe-eval'",
    "style-src ORIGIN",
    "base-uri 'none'",
    "form-action 'none'",
  ]);
  expect(html).toContain('<script nonce="N" src="page.js">');
});

test("colouring keeps every character", () => {
  const text = "OPC_Emit1, TARGET_VAL(ISD::ADD), /*#Ops 1*/2, <b>$a</b> t12 i32";
  const tokens = tokenize(text);
  expect(tokens.map((token) => token.text).join("")).toBe(text);
  expect(tokens.filter((token) => token.kind)).toEqual([
    { kind: "opcode", text: "OPC_Emit1" },
    { kind: "name", text: "ISD::ADD" },
    { kind: "comment", text: "/*#Ops 1*/" },
    { kind: "number", text: "2" },
    { kind: "value", text: "$a" },
    { kind: "value", text: "t12" },
  ]);
});

test.each([
  ["ArrowDown", 3, 4],
  ["ArrowUp", 0, 0],
  ["PageDown", 15, 19],
  ["Home", 7, 0],
  ["End", 7, 19],
  ["Tab", 7, undefined],
])("%s leads from %i to %s in a list of 20", (key, from, to) => {
  expect(indexAfter(key, from, 20)).toBe(to);
});
