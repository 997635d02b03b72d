export interface Token {
  text: string;
  kind?: string;
}

const KINDS = {
  comment: /\/\*.*?\*\//,
  opcode: /\bOPC_\w+/,
  name: /\b\w+::\w+/,
  value: /[$%]\w+|\bt\d+\b/,
  number: /\b\d+\b/,
};

const TOKEN = new RegExp(
  Object.entries(KINDS)
    .map(([kind, shape]) => `(?<${kind}>${shape.source})`)
    .join("|"),
  "g",
);

/** Cuts LLVM's notation into pieces to colour. Joined, they are the text again. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(KINDS).find((each) => match.groups?.[each] !== undefined);
    tokens.push({ text: text.slice(done, match.index) }, { text: match[0], kind });
    done = match.index + match[0].length;
  }
  return [...tokens, { text: text.slice(done) }].filter((token) => token.text);
}
