// One file: its side-by-side diff, with the warnings inline.

const CONTEXT_ROWS = 3;
// To judge a warning takes more: the branches of an #if, or the use of a value.
const SITE_CONTEXT_ROWS = 8;
// A browser lays out this many rows without a pause.
const ROWS_AT_ONCE = 1500;

// Cuts the parts where the sites start and end, so that those stretches can be underlined.
function underlined(parts, sites) {
  let offset = 0;
  return parts.flatMap((part) => {
    const [start, end] = [offset, (offset += part.text.length)];
    const inner = sites.flatMap((site) => [site.from, site.to]).filter((cut) => cut > start && cut < end);
    const cuts = [start, ...new Set(inner.sort((a, b) => a - b)), end];
    return cuts.slice(1).map((cut, i) => ({
      text: part.text.slice(cuts[i] - start, cut - start),
      rule: part.rule,
      site: sites.find((site) => site.from <= cuts[i] && cut <= (site.to ?? Infinity)),
    }));
  });
}

function drawParts(line, tag, sites = []) {
  const parts = underlined(line.parts, sites).filter((part) => part.text);
  return parts.map(({ text, rule, site }, i) => {
    const content = rule && tag === "ins" ? withDefinitions(text, parts[i + 1]?.text) : text;
    const isMarked = rule && !(rule.plain && hidesRenames());
    const node = isMarked ? h(tag, { title: `${rule.name}: ${rule.meaning}` }, content) : content;
    return site ? h(`span.at.${site.level}`, node) : node;
  });
}

function drawSite(site) {
  const { length } = site.group.stops;
  return h(`div.site.${site.level}`,
    h("div", h("b", `${site.level}: `), site.path && `${site.path}: `, prose(site.message), " ", codeTag(site)),
    site.advice && h("div.advice", prose(site.advice)),
    length > 1 && h("div.walk", `${number(site.stop + 1)} of ${number(length)} with this cause `,
      h("kbd", "N"), " ", h("kbd", "P")));
}

function atLine(line, row) {
  row.dataset.line = line;
  return keyed(`line ${line}`, row);
}

function drawRow(file, row) {
  const rules = row.rules.filter((rule) => !rule.plain || !hidesRenames());
  const code = h(rules.length ? "tr.changed" : "tr",
    h("td.number", row.old && h("a", { href: linkTo(file, row.line), tabIndex: -1 }, row.line)),
    row.old ? h("td.code.old", drawParts(row.old, "del", row.sites)) : h("td.absent"),
    h("td.number", row.new?.number),
    row.new ? h("td.code.new", drawParts(row.new, "ins")) : h("td.absent"),
    h("td.rules", rules.map(ruleTag)));
  if (row.old) atLine(row.line, code);
  const distinct = new Map(row.sites.map((site) => [site.message, site]));
  return distinct.size ? [code, h("tr.sites", h("td", { colSpan: 5 }, [...distinct.values()].map(drawSite)))] : [code];
}

// The rows from `start` up to `end`.
function drawFold(file, start, end) {
  const rows = rowsOf(file).slice(start, end);
  const unseen = rows.filter(isOfInterest).length;
  const unfold = () => {
    const rest = rows.length > ROWS_AT_ONCE ? [drawFold(file, start + ROWS_AT_ONCE, end)] : [];
    viewMemory.unfolded.push([start, Math.min(start + ROWS_AT_ONCE, end)]);
    fold.replaceWith(...rows.slice(0, ROWS_AT_ONCE).flatMap((row) => drawRow(file, row)), ...rest);
  };
  const label = `Show ${counted(rows.length, "line")}${unseen ? `, ${number(unseen)} of them changed or warned of` : ""}`;
  const fold = h("tr.fold", h("td", { colSpan: 5 }, h("button", { onclick: unfold }, label)));
  return fold;
}

// The rows near a change or a site, and those that the reader has had before them. Of too many, those around `centre` stay.
function chooseRows(rows, centre) {
  const isNear = new Uint8Array(rows.length);
  for (const [start, end] of viewMemory.unfolded) isNear.fill(1, start, end);
  rows.forEach((row, i) => {
    const reach = row.sites.some(needsPerson) ? SITE_CONTEXT_ROWS : CONTEXT_ROWS;
    if (isOfInterest(row)) isNear.fill(1, Math.max(i - reach, 0), i + reach + 1);
  });
  const near = rows.filter((row, i) => isNear[i] || row === centre);
  const start = Math.max(Math.min(near.indexOf(centre) - ROWS_AT_ONCE / 2, near.length - ROWS_AT_ONCE), 0);
  return new Set(near.slice(start, start + ROWS_AT_ONCE));
}

function unfoldAround(index) {
  const range = [Math.max(index - SITE_CONTEXT_ROWS, 0), index + SITE_CONTEXT_ROWS + 1];
  if (!viewMemory.unfolded.some(([start, end]) => start <= range[0] && range[1] <= end)) viewMemory.unfolded.push(range);
}

function drawDiff(file, { line, nearLine }) {
  const rows = rowsOf(file);
  const target = rowAt(file, Math.min(line, lastLine(file)));
  if (target) unfoldAround(rows.indexOf(target));
  const chosen = chooseRows(rows, rowAt(file, nearLine) ?? target);
  const drawn = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && chosen.has(rows[end]) === chosen.has(rows[start])) end++;
    const isFolded = !chosen.has(rows[start]) && end - start >= 3;
    drawn.push(isFolded ? drawFold(file, start, end) : rows.slice(start, end).map((row) => drawRow(file, row)));
  }
  return h("table.diff.sides",
    h("colgroup", h("col.number"), h("col"), h("col.number"), h("col"), h("col.rules")),
    h("tbody", drawn));
}

function drawAwaited(file) {
  const links = file.awaited.map((header) => h("a", { href: linkTo(header) }, shortPath(header)));
  return section("awaited", "details.awaited", `Includes ${counted(links.length, "file")} with open warnings`, () => links);
}

function noSuchLine(file, line) {
  const reason = lastLine(file) ? `the file ends at line ${lastLine(file)}` : "the report has no text of this file";
  return `There is no line ${line}: ${reason}.`;
}

function drawHead(file, line, ...content) {
  return h("div.file-head", content, line > lastLine(file) && h("div.remark", noSuchLine(file, line)));
}

function drawAddedFile(file, { line, name }) {
  const rows = rowsOf(file).map((row) => [
    atLine(row.line, h("tr", h("td.number", h("a", { href: linkTo(file, row.line), tabIndex: -1 }, row.line)),
      h("td.code", withDefinitions(textOf(row.new))))),
    name && row.line === line && h("tr.sites.remark", h("td", { colSpan: 2 }, drawExplanation(name))),
  ]);
  return [
    drawHead(file, line, h("h1", file.path), h("span.tag.note", "Added by chipify")),
    h("table.diff", h("colgroup", h("col.number"), h("col")), h("tbody", rows)),
  ];
}

// Without an output folder, only a new name is worth showing.
function outputName(file) {
  if (file.output && review.output) return `${review.output.replace(/\/$/, "")}/${file.output}`;
  return file.output && !`/${file.path}`.endsWith(`/${file.output}`) && file.output.split("/").pop();
}

function statusTitle(file) {
  if (file.status !== "ready") return STATUS_TITLES[file.status];
  return `${STATUS_TITLES.ready}: ${file.compiles ? "compiled" : "read, not compiled"}`;
}

// What is wrong with a file, though no diagnostic says so.
function troubleOf(file) {
  if (file.isLeftForCuda) return "It builds with CUDA, and the output has no translation of it.";
  return file.failsToCompile && "It does not compile. The run with --verify has printed the compiler's errors.";
}

// `target` has the `line` that the address names, the `name` defined there, and a `nearLine` that must be drawn.
function drawFile(file, target) {
  if (file.isAdded) return drawAddedFile(file, target);
  const warnings = file.sites.filter(needsPerson).length;
  const facts = [
    counted(file.edits, "edit") + (file.notableEdits ? `, ${number(file.notableEdits)} worth a look` : ""),
    warnings && counted(warnings, file.status === "failed" ? "problem" : "warning"),
  ];
  const isEmpty = rowsOf(file).length === 0;
  return [
    drawHead(file, target.line,
      h("h1", file.path, outputName(file) && h("span.muted", ` \u2192 ${outputName(file)}`)),
      h(`span.tag.${file.status}`, statusTitle(file)),
      h("span.muted", facts.filter(Boolean).join(" \u00b7 "))),
    file.awaited.length > 0 && drawAwaited(file),
    troubleOf(file) && h("div.site.warning", troubleOf(file)),
    file.sites.filter((site) => !rowAt(file, site.line)).map(drawSite),
    !isEmpty && drawDiff(file, target),
    isEmpty && file.status !== "failed" && h("p.empty", "No line of this file is edited."),
  ];
}
