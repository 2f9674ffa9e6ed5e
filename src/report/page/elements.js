// Building blocks. Text enters the page only through h(), and so is never read as markup.

// Control characters are invisible, and those that set the direction can disguise code.
function visible(text) {
  return text.replace(/[\x00-\x08\x0a-\x1f\x7f\u202a-\u202e\u2066-\u2069]/g, (character) =>
    character < " " ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : "\ufffd");
}

// h("td.code.old", {title: "x"}, child, [children]). Children that are false, null or undefined are skipped.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(visible(String(child)));
  }
  return element;
}

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const linkTo = (file, line) => `#${file.link}${line ? `:${line}` : ""}`;

// The groups, in the order of their first items.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return [...groups.values()];
}

const STATUS_TITLES = {
  ready: "Ready",
  waiting: "Waits for a header",
  "does-not-compile": "Does not compile",
  "needs-work": "Needs work",
  failed: "Failed",
  unchanged: "Unchanged",
};

const statusDot = (status) => h(`span.dot.${status}`, { title: STATUS_TITLES[status] });

function ruleTag(rule) {
  const kind = rule.heuristic ? "heuristic" : rule.plain ? "plain" : "notable";
  return h(`a.tag.${kind}`, { href: `#?rule=${rule.name}`, title: rule.meaning },
    rule.name, rule.heuristic && " (heuristic)");
}

const codeTag = (site) => h(`span.tag.${site.level}`, { title: review.codes[site.code] ?? "" }, site.code);

// Messages put names in single quotes.
function prose(text) {
  return text.split(/(?<!\w)'([^']+)'(?!\w)/).map((part, index) => (index % 2 ? h("code", part) : part));
}
