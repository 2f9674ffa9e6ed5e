// Where each chipify_ name is defined for AMD, and what it is for.
// C++ declares a name before it uses it, so a name's first statement is the one that declares it.

const isOurs = (name) => /^chipify_/i.test(name);

// Cuts code into what stands directly in a namespace: {tokens, outer, namespaces, hasBody}.
// `outer` has the indices of the tokens that are in no brackets, but for those of an enum.
function* statementsOf(tokens) {
  const scopes = [];
  let statement;
  let depth = 0;
  for (const token of tokens) {
    statement ??= { tokens: [], outer: new Set(), namespaces: scopes.filter(Boolean), hasBody: false };
    const index = statement.tokens.push(token) - 1;
    const [first, second] = statement.tokens.slice(0, 2).map((each) => each.text);
    const opensScope = token.text === "{" && (first === "namespace" || (first === "extern" && index === 2));
    const closesScope = token.text === "}" && depth === 0;
    if (opensScope) scopes.push(first === "namespace" && second);
    else if (closesScope) scopes.pop();
    else depth += /^[({]$/.test(token.text) - /^[)}]$/.test(token.text);
    if (depth === 0 || (depth === 1 && first === "enum")) statement.outer.add(index);
    statement.hasBody ||= token.text === "{";
    if (opensScope || (depth === 0 && /^[;}]$/.test(token.text))) {
      yield statement;
      statement = undefined;
    }
  }
}

// Our own names are unique, and CUDA's go by their namespace. The members of classes have no entry.
function nameAt({ tokens, outer, namespaces }, index) {
  const { text } = tokens[index];
  if (!outer.has(index)) return false;
  if (isOurs(text)) return text;
  const isMember = isOurs(namespaces[0] ?? "") && /^[a-z_]/i.test(text) &&
    (tokens[index - 1]?.text !== "::" || (tokens[0].text === "using" && tokens[index + 1]?.text === ";"));
  return isMember && [...namespaces, text].join("::");
}

// A class or a function that is only announced is defined by the next statement that has its body.
function addStatement(definitions, statement) {
  const { tokens, hasBody } = statement;
  tokens.forEach((token, index) => {
    const name = nameAt(statement, index);
    if (!name) return;
    const isHead = /^(class|struct)$/.test(tokens[index - 1]?.text) || tokens[index + 1]?.text === "(";
    if (definitions.has(name) && !(definitions.get(name).isAnnounced && isHead && hasBody)) return;
    definitions.set(name, {
      file: token.file, line: token.line, isAnnounced: isHead && !hasBody, expansion: token.within && tokens,
    });
  });
}

function findDefinitions() {
  const isCMake = (file) => file.path.endsWith(".cmake");
  const definitions = new Map();
  const { tokens, macroNames } = preprocess(review.compatHeaders.filter((file) => !isCMake(file)));
  for (const statement of statementsOf(tokens)) addStatement(definitions, statement);
  for (const { text, file, line } of macroNames)
    if (isOurs(text) && !definitions.has(text)) definitions.set(text, { file, line });
  for (const file of review.compatHeaders.filter(isCMake)) {
    splitLines(file.pieces[0]).forEach((text, index) => {
      const name = text.match(/^(?:macro|function)\((chipify_\w+)/)?.[1];
      if (name) definitions.set(name, { file, line: index + 1 });
    });
  }
  return definitions;
}

// {file, line, expansion}, or undefined. `expansion` has the tokens of a definition that a macro makes.
function definitionOf(name) {
  review.definitions ??= findDefinitions();
  return review.definitions.get(name);
}

// The longest start of a::b::c that has a definition.
function definedStart(name) {
  if (definitionOf(name)) return name;
  return name.includes("::") ? definedStart(name.replace(/::\w+$/, "")) : undefined;
}

// Links each name that has a definition. In a namespace the rest of the name may be in `following`.
function withDefinitions(text, following = "") {
  let end = 0;
  return text.split(/\b(chipify_(?!compat)\w+)/i).map((part, index) => {
    end += part.length;
    const members = index % 2 && (text.slice(end) + following).match(/^(\s*::\s*\w+)*/)[0];
    const name = index % 2 && definedStart(part + members.replace(/\s/g, ""));
    return name ? h("a.definition", { href: `#?define=${name}` }, part) : part;
  }).filter(Boolean);
}

function purposeOf(name) {
  const header = definitionOf(name).file.path.replace(/^.*chipify_compat\/|\.h$/g, "");
  return [name, header, header.replace(/([_/]).*/, "$1*")].map((key) => review.purposes[key]).find(Boolean);
}

// The name of CUDA's that an edit replaces with it.
function replacedBy(name) {
  for (const file of review.files.filter((each) => byId(`text-${each.id}`).textContent.includes(`"${name}"`))) {
    const edit = piecesOf(file).find((piece) => Array.isArray(piece) && piece[1] === name && /^[\w:]+$/.test(piece[0]));
    if (edit) return edit[0];
  }
}

function drawExplanation(name) {
  const { expansion } = definitionOf(name);
  const [original, purpose] = [replacedBy(name), purposeOf(name)];
  return h("div.site.note",
    h("div.purpose", h("code", name), original && [", in place of ", h("code", original), ","], " ",
      prose(purpose ?? "is defined here for AMD.")),
    expansion && [h("div.advice", "A macro makes the definition. For AMD it comes to:"),
      h("code.excerpt.expansion", withDefinitions(spell(expansion)))]);
}
