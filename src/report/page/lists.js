// Lists of places across files: a cause's lines, a rule's edits, and the files of one status.

// The folder that holds every file is shown once, at the top of the tree.
const commonFolder = review.files.map((file) => file.path.replace(/[^/]*$/, "")).reduce((common, folder) => {
  while (!folder.startsWith(common)) common = common.replace(/[^/]*\/$/, "");
  return common;
}, review.files[0]?.path.replace(/[^/]*$/, "") ?? "");

const shortPath = (file) => (file.isAdded ? file.path : file.path.slice(commonFolder.length));

function drawPlace(file, line, ...content) {
  return h("a.place", { href: linkTo(file, line) },
    h("span.where", shortPath(file), line > 0 && `:${line}`), h("span.what", content));
}

// A line's parts without its indentation.
function drawExcerpt(line, tag, sites) {
  const nodes = drawParts(line, tag, sites).flat();
  if (typeof nodes[0] === "string") nodes[0] = nodes[0].trimStart();
  return h("code.excerpt", nodes);
}

const drawPlaceless = (site, content) => h("div.place", h("span.where", site.path || "chipify"), h("span.what", content));

// One entry for each line of the group. A click on one chooses the cause that the keys walk.
function drawSitePlaces({ key, lines }) {
  const places = paged(key, lines, 20, (together) => {
    const [site] = together;
    const { file, line, path, message } = site;
    if (!file) return drawPlaceless(site, prose(message));
    const row = rowAt(file, line);
    return drawPlace(file, line, row ? drawExcerpt(row.old, "span", together) : [path && `${path}: `, prose(message)]);
  });
  return h("div", { onclick: () => (memory.followed = key) }, places);
}

function describeFile(file) {
  const warnings = file.sites.filter(needsPerson).length;
  if (file.status === "waiting")
    return `waits for ${file.awaited.slice(0, 3).map(shortPath).join(", ")}${file.awaited.length > 3 ? " and more" : ""}`;
  if (warnings) return counted(warnings, file.status === "failed" ? "problem" : "warning");
  return troubleOf(file) || counted(file.edits, "edit");
}

const drawFilePlace = (file) =>
  drawPlace(file, 0, file.isAdded ? "added by chipify" : [statusDot(file.status), describeFile(file)]);

function drawStatus(status) {
  const files = review.files.filter((file) => file.status === status);
  files.sort((a, b) => b.sites.filter(needsPerson).length - a.sites.filter(needsPerson).length);
  return h("div.sheet",
    h("h1", `${STATUS_TITLES[status]}: ${counted(files.length, "file")}`),
    status === "ready" && h("p.muted", review.checks),
    h("div.list", paged("files", files, 200, drawFilePlace)));
}

// Each is [before, after, how many edits that is]. A line's insertions go together, since they mostly wrap something.
function describeEdits(edits) {
  const brief = (text) => text.trim().replace(/\s+/g, " ").replace(/^(.{200}).+/u, "$1\u2026");
  const inserted = edits.filter((edit) => !edit.before).map((edit) => brief(edit.after));
  const replaced = edits.filter((edit) => edit.before).map((edit) => [brief(edit.before), brief(edit.after), 1]);
  return inserted.length ? [...replaced, ["", inserted.filter(Boolean).join(" \u2026 "), inserted.length]] : replaced;
}

// The same edit, made a hundred times, needs one look.
function groupEdits(rule) {
  const index = review.rules.indexOf(rule);
  const groups = new Map();
  for (const file of review.files.filter((each) => each.editsByRule[index])) {
    const seen = new Set();
    for (const row of rowsOf(file)) {
      const edits = row.edits.filter((edit) => edit.rule === rule && !seen.has(edit) && seen.add(edit));
      for (const [before, after, count] of describeEdits(edits)) {
        const key = `${before}\n${after}`;
        if (!groups.has(key)) groups.set(key, { key, before, after, count: 0, places: [] });
        groups.get(key).count += count;
        groups.get(key).places.push({ file, row });
      }
    }
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}

function drawEditGroup({ key, before, after, count, places }) {
  const summary = [
    h("span.count", counted(count, "edit")),
    h("code.excerpt.what", before ? h("del", before) : h("span.muted", "added "), before && " \u2192 ",
      after ? h("ins", withDefinitions(after)) : h("span.muted", "removed")),
    count !== places.length && h("span.muted", `in ${counted(places.length, "place")}`),
  ];
  return section(`edit ${key}`, "details.entry", summary, () => paged(`edit ${key}`, places, 50, ({ file, row }) =>
    drawPlace(file, row.line, row.new ? drawExcerpt(row.new, "ins") : drawExcerpt(row.old, "del"))));
}

const countEdits = (rule) => sum(review.files.map((file) => file.editsByRule[review.rules.indexOf(rule)]));

function drawRule(rule) {
  return h("div.sheet",
    h("h1", `${counted(countEdits(rule), "edit")} by the rule `, ruleTag(rule)),
    h("p.muted", rule.meaning),
    h("div.list", paged("edits", groupEdits(rule), 200, drawEditGroup)));
}
