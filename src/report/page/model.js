// The review's data, and each file's text as rows of a side-by-side diff.

const review = JSON.parse(byId("review").textContent);
const filesById = new Map(review.files.map((file) => [file.id, file]));
for (const header of review.compatHeaders) Object.assign(header, { link: `+${header.path}`, sites: [], isAdded: true });
const filesByLink = new Map([...review.files, ...review.compatHeaders].map((file) => [file.link, file]));

for (const file of review.files) {
  file.sites = [];
  file.waiters = 0;
  file.awaited = file.awaited.map((id) => filesById.get(id));
  file.edits = sum(file.editsByRule);
  file.notableEdits = sum(file.editsByRule.filter((_, rule) => !review.rules[rule].plain));
}
for (const header of review.files.flatMap((file) => file.awaited)) header.waiters++;
for (const site of review.sites) {
  site.file = filesById.get(site.file);
  site.file?.sites.push(site);
}
review.openBuilds = review.openBuilds.map((id) => filesById.get(id));

const needsPerson = (site) => site.level !== "note";
const hidesRenames = () => memory.hidesRenames;
const isListed = (file) =>
  !hidesRenames() || file.notableEdits > 0 || file.sites.length > 0 || !["ready", "waiting"].includes(file.status);

// Sites that are listed together. `lines` has those of each line, and `stops` the lines that a key can go to.
function siteGroup(sites) {
  const lines = groupBy(sites, (site) => (site.file ? `${site.file.id}:${site.line}` : site));
  const stops = lines.filter(([site]) => site.file);
  const [{ level, code, message }] = sites;
  const group = { key: `${level} ${code} ${message}`, sites, lines, stops: stops.map(([site]) => site) };
  stops.forEach((together, stop) => together.forEach((site) => Object.assign(site, { group, stop })));
  return group;
}

for (const cause of review.causes) Object.assign(cause, siteGroup(cause.sites.map((index) => review.sites[index])));
const kernelsToTune = review.tuning.kernels.map(({ name, site }) => Object.assign(review.sites[site], { kernel: name }));
if (kernelsToTune.length) siteGroup(kernelsToTune);
const noteGroups = groupBy(review.sites.filter((site) => !needsPerson(site) && !site.kernel), (site) => site.message)
  .map(siteGroup).sort((a, b) => b.sites.length - a.sites.length);

// Each is a string that stays, or an edit: [old, new, rule].
function piecesOf(file) {
  file.pieces ??= JSON.parse(byId(`text-${file.id}`).textContent);
  return file.pieces;
}

// Splits an edit into [same start, old, new, same end], at the edges of words.
function narrowed(before, after) {
  const [left, right] = [before, after].map((text) => text.match(/\w+|[^]/gu) ?? []);
  const most = Math.min(left.length, right.length);
  let head = 0;
  let tail = 0;
  while (head < most && left[head] === right[head]) head++;
  while (head + tail < most && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const middle = (words) => words.slice(head, words.length - tail).join("");
  return [left.slice(0, head).join(""), middle(left), middle(right), left.slice(left.length - tail).join("")];
}

const splitLines = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

// One side of the diff as it is built. A line is {number, parts, edits}, and a part {text, rule}.
class Side {
  count = 0;
  open = null;
  finished = [];

  openLine() {
    return (this.open ??= { number: ++this.count, parts: [], edits: [] });
  }

  add(text, edit) {
    for (const part of splitLines(text)) {
      this.openLine().parts.push({ text: part.replace(/\r?\n$/, ""), rule: edit?.rule });
      if (edit) this.open.edits.push(edit);
      if (part.endsWith("\n")) this.endLine();
    }
  }

  endLine() {
    if (this.open) this.finished.push(this.open);
    this.open = null;
  }
}

// A row is {old, new, edits, rules, line, sites}; either side may be missing. `line` is the input's line at or after it.
function buildRows(pieces) {
  const rows = [];
  const [left, right] = [new Side(), new Side()];
  let line = 1;
  function pairLines() {
    if (left.open || right.open) return;
    for (let i = 0; i < Math.max(left.finished.length, right.finished.length); i++) {
      const pair = { old: left.finished[i], new: right.finished[i] };
      const edits = [...new Set([...(pair.old?.edits ?? []), ...(pair.new?.edits ?? [])])];
      const rules = [...new Set(edits.map((edit) => edit.rule))];
      rows.push({ ...pair, edits, rules, line: pair.old ? line++ : line, sites: [] });
    }
    left.finished = [];
    right.finished = [];
  }
  function addSame(text) {
    for (const part of splitLines(text)) {
      left.add(part);
      right.add(part);
      pairLines();
    }
  }
  for (const piece of pieces) {
    if (typeof piece === "string") {
      addSame(piece);
      continue;
    }
    const edit = { before: piece[0], after: piece[1], rule: review.rules[piece[2]] };
    const [head, before, after, tail] = narrowed(edit.before, edit.after);
    // An edit that changes nothing, such as the empty half of a wrap, is counted all the same.
    if (!before && !after) left.openLine().edits.push(edit);
    addSame(head);
    left.add(before, edit);
    right.add(after, edit);
    pairLines();
    addSame(tail);
  }
  left.endLine();
  right.endLine();
  pairLines();
  for (const row of rows) row.line = Math.min(row.line, Math.max(left.count, 1));
  return rows;
}

function rowsOf(file) {
  if (!file.rows) {
    file.rows = buildRows(piecesOf(file));
    file.rowsByLine = new Map(file.rows.filter((row) => row.old).map((row) => [row.line, row]));
    for (const site of file.sites) file.rowsByLine.get(site.line)?.sites.push(site);
  }
  return file.rows;
}

function rowAt(file, line) {
  rowsOf(file);
  return file.rowsByLine.get(line);
}

function lastLine(file) {
  rowsOf(file);
  return file.rowsByLine.size;
}

const textOf = (line) => line?.parts.map((part) => part.text).join("") ?? "";
const isChange = (row) => row.rules.some((rule) => !rule.plain || !hidesRenames());
const isOfInterest = (row) => row.sites.length > 0 || isChange(row);
