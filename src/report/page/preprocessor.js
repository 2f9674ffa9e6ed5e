// The compatibility headers as a compiler for AMD reads them: one arm of each #if, with the macros expanded.
// A token is {text, file, line, isSpaced}, and has `within`, the names of the macros that made it, if any did.

const AMD_MACROS = `
#define __cplusplus 201703L
#define __clang__ 1
#define __AMDGCN__ 1
#define __HIP__ 1
#define __HIPCC__ 1
#define __HIP_DEVICE_COMPILE__ 1
`;

const SPACE = /\/\*[^]*?\*\/|\/\/.*|\\\n|[^\S\n]+/;
const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\w+|::|##|&&|\|\||\.\.\.|[<>=!]=|[^]/;
const LEXEME = new RegExp(`(${SPACE.source})|${TOKEN.source}`, "g");

// The tokens of each line, with continued lines joined.
function logicalLines(text, file) {
  const lines = [[]];
  let line = 1;
  let isSpaced = true;
  for (const [lexeme, space] of text.matchAll(LEXEME)) {
    if (lexeme === "\n") lines.push([]);
    else if (!space) lines.at(-1).push({ text: lexeme, file, line, isSpaced });
    isSpaced = lexeme === "\n" || Boolean(space);
    if (isSpaced) line += lexeme.split("\n").length - 1;
  }
  return lines.filter((tokens) => tokens.length);
}

const spell = (tokens) => tokens.map((token) => (token.isSpaced ? " " : "") + token.text).join("").trim();
const spacedLike = (model, tokens) => tokens.map((token, i) => (i ? token : { ...token, isSpaced: model.isSpaced }));

// Pops "(a, b)" off a stack of tokens. The last of `count` arguments takes all that are left.
function takeArguments(stack, count) {
  const values = [[]];
  stack.pop();
  for (let depth = 0, token; (token = stack.pop()) && (depth || token.text !== ")"); ) {
    depth += (token.text === "(") - (token.text === ")");
    if (token.text === "," && !depth && values.length < count) values.push([]);
    else values.at(-1).push(token);
  }
  return values;
}

// A pasted name lies where its first part that is an argument was written, since that line is its own.
function paste(left, right) {
  if (!left || !right) return left ?? right;
  const origin = left.isArgument || !right.isArgument ? left : right;
  return { ...origin, text: left.text + right.text, isSpaced: left.isSpaced };
}

function substitute({ parameters = [], body }, values, macros) {
  const tokens = [];
  body.forEach((token, i) => {
    if (token.text === "##") return;
    const [follows, precedes] = [body[i - 1]?.text === "##", body[i + 1]?.text === "##"];
    const index = parameters.indexOf(token.text);
    const value = (values[index] ?? []).map((each) => ({ ...each, isArgument: true }));
    const [first, ...rest] = index < 0 ? [token] : spacedLike(token, follows || precedes ? value : expand(value, macros));
    tokens.push(follows ? paste(tokens.pop(), first) : first, ...rest);
  });
  return tokens.filter(Boolean);
}

function expand(tokens, macros) {
  const stack = [...tokens].reverse();
  const expanded = [];
  for (let token; (token = stack.pop()); ) {
    const macro = !token.within?.includes(token.text) && macros.get(token.text);
    if (!macro || (macro.parameters && stack.at(-1)?.text !== "(")) {
      expanded.push(token);
      continue;
    }
    const values = macro.parameters ? takeArguments(stack, macro.parameters.length) : [];
    const within = [...(token.within ?? []), token.text];
    stack.push(...spacedLike(token, substitute(macro, values, macros)).map((each) => ({ ...each, within })).reverse());
  }
  return expanded;
}

// From the loosest to the tightest.
const OPERATORS = [
  { "||": (a, b) => a || b },
  { "&&": (a, b) => a && b },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
];

// A name that is no macro is 0, and so is a question such as __has_builtin(x).
function evaluate(stack, level = 0) {
  if (level < OPERATORS.length) {
    let value = evaluate(stack, level + 1);
    while (Object.hasOwn(OPERATORS[level], stack.at(-1)?.text))
      value = Number(OPERATORS[level][stack.pop().text](value, evaluate(stack, level + 1)));
    return value;
  }
  if (stack.at(-1)?.text === "(") return evaluate(takeArguments(stack, 1)[0].reverse());
  const text = stack.pop()?.text;
  if (text === "!") return Number(!evaluate(stack, level));
  if (stack.at(-1)?.text === "(") takeArguments(stack, 1);
  return parseInt(text, 10) || 0;
}

function conditionHolds(directive, tokens, macros) {
  if (directive === "else") return true;
  if (directive.endsWith("def")) return macros.has(tokens[0].text) === (directive === "ifdef");
  const text = spell(tokens).replace(/\bdefined(?: ?\( ?(\w+) ?\)| (\w+))/g,
    (_, enclosed, bare) => Number(macros.has(enclosed ?? bare)));
  return evaluate(expand(logicalLines(text)[0], macros).reverse()) !== 0;
}

function parseMacro(name, rest) {
  if (rest[0]?.text !== "(" || rest[0].isSpaced) return { name, body: rest };
  const end = rest.findIndex((token) => token.text === ")");
  const parameters = rest.slice(1, end).map((token) => token.text.replace("...", "__VA_ARGS__"));
  return { name, parameters: parameters.filter((text) => text !== ","), body: rest.slice(end + 1) };
}

// Gives the code of all the headers, each after those that it includes, and the name of each #define.
function preprocess(headers) {
  const unread = new Map(headers.map((header) => [header.path, header]));
  const macros = new Map();
  const result = { tokens: [], macroNames: [] };

  function readHeader(path) {
    const header = unread.get(path);
    if (unread.delete(path)) read(header.pieces[0], header);
  }

  function obey(directive, [operand, ...rest], file) {
    if (directive === "undef") macros.delete(operand.text);
    if (directive === "define") {
      macros.set(operand.text, parseMacro(operand, rest));
      result.macroNames.push(operand);
    }
    if (directive === "include" && operand.text.startsWith('"'))
      for (const folder of [/^.*\//, /^.*chipify_compat\//]) readHeader(file.path.match(folder) + operand.text.slice(1, -1));
  }

  function read(text, file) {
    const chains = [];
    let code = [];
    const flush = () => {
      for (const token of expand(code, macros)) result.tokens.push(token);
      code = [];
    };
    for (const tokens of logicalLines(text, file)) {
      const isLive = chains.every((chain) => chain.isLive);
      if (tokens[0].text !== "#") {
        if (isLive) code.push(...tokens);
        continue;
      }
      flush();
      const [directive, operands] = [tokens[1].text, tokens.slice(2)];
      if (directive.startsWith("if")) chains.push({ isDecided: !isLive });
      if (directive === "endif") {
        chains.pop();
      } else if (/^(if|el)/.test(directive)) {
        const chain = chains.at(-1);
        chain.isLive = !chain.isDecided && conditionHolds(directive, operands, macros);
        chain.isDecided ||= chain.isLive;
      } else if (isLive) {
        obey(directive, operands, file);
      }
    }
    flush();
  }

  read(AMD_MACROS);
  for (const { path } of headers) readHeader(path);
  return result;
}
