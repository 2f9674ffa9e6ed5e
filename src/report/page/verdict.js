// The first view: how far the port is, and what stands in its way.

const compiledCount = review.files.filter((file) => file.status === "ready" && file.compiles).length;

const STATUS_MEANINGS = {
  ready: ["ready", review.units ? `no warning; ${number(compiledCount)} of them compiled` : "no warning; read, not compiled"],
  waiting: ["wait for a header", "no warning of their own"],
  "does-not-compile": ["do not compile", "no warning, but --verify failed"],
  "needs-work": ["need work", "a person has to port a part"],
  failed: ["failed", "not translated or not written"],
};

function drawStatuses() {
  const counts = Object.keys(STATUS_MEANINGS)
    .map((status) => [status, review.files.filter((file) => file.status === status).length])
    .filter(([status, count]) => count || status === "ready" || status === "needs-work");
  const bar = counts.filter(([, count]) => count).map(([status, count]) => {
    const segment = h(`span.${status}`);
    segment.style.flexGrow = count;
    return segment;
  });
  const cards = counts.map(([status, count]) => h(`a.card.${status}`, { href: `#?status=${status}` },
    h("b", number(count)), " ", STATUS_MEANINGS[status][0], h("small", STATUS_MEANINGS[status][1])));
  return [h("div.bar", bar), h("div.cards", cards)];
}

// Names the file that holds the cause, or of several the one that most files wait for.
function describeHolders({ sites }) {
  const holders = [...new Set(sites.map((site) => site.file).filter(Boolean))];
  if (holders.length === 0) return "";
  const chief = holders.reduce((best, file) => (file.waiters > best.waiters ? file : best));
  if (holders.length === 1) return ` in ${shortPath(chief)}`;
  return ` in ${chief.path.split("/").pop()} and ${counted(holders.length - 1, "other file")}`;
}

function drawCause(cause) {
  const first = cause.sites[0];
  const others = cause.names - 1;
  const summary = [
    h("span.count", cause.blocked ? counted(cause.blocked, "file") : "the run"),
    h("span.what", prose(first.message), others > 0 && `; likewise ${counted(others, "other name")}`, " ", codeTag(first)),
    h("span.muted.holders", counted(cause.sites.length, "site"), describeHolders(cause)),
  ];
  return section(cause.key, "details.entry.cause", summary, () => [
    h("p.advice", prose(first.advice || review.codes[first.code] || "")),
    drawSitePlaces(cause),
  ]);
}

function drawLibrary({ rocm, use, cuda, files }) {
  const isToPort = use === "none" || use === "manual";
  const detail = use === "manual" ? `to ${rocm}, ` : use === "optional" ? "optional, " : "";
  return h(`span.library.${use}`, { title: isToPort ? "" : `for ${rocm === "HIP" ? "CUDA" : cuda}` },
    h("b", isToPort ? cuda : rocm), " ", h("span.muted", detail, counted(files, "file")));
}

// What takes most work comes first.
const LIBRARY_KINDS = [
  ["ROCm has nothing for", ["none"]],
  ["To port by hand", ["manual"]],
  ["ROCm libraries needed", ["required", "optional"]],
];

function drawLibraries() {
  const rows = LIBRARY_KINDS.map(([title, uses]) => {
    const libraries = review.libraries.filter((library) => uses.includes(library.use));
    return libraries.length > 0 && [h("dt", title), h("dd", libraries.sort((a, b) => b.files - a.files).map(drawLibrary))];
  });
  return review.libraries.length > 0 && h("dl.libraries", rows);
}

const drawPart = (key, title, ...content) => h(`section.${key}`, keyed(key, h("h2", title)), content);

function drawPlacesToTune() {
  const { summary, address } = review.tuning;
  const draw = (site) => (site.file ? drawPlace(site.file, site.line, h("code", site.kernel)) : drawPlaceless(site, site.kernel));
  return kernelsToTune.length > 0 && drawPart("tuning", "Places to tune",
    h("p.muted", `${summary} (`, h("a", { href: address, rel: "noreferrer" }, "its manual"), ")."),
    h("div.list", paged("tuning", kernelsToTune, 8, draw)));
}

function drawRules() {
  const used = review.rules
    .map((rule) => ({ rule, count: countEdits(rule) }))
    .filter(({ rule, count }) => count && !(rule.plain && hidesRenames()))
    .sort((a, b) => a.rule.plain - b.rule.plain || b.rule.heuristic - a.rule.heuristic || b.count - a.count);
  const headers = review.compatHeaders;
  const drawHeader = (header) => h("a.place", { href: linkTo(header) }, h("code", header.path));
  return used.length + headers.length > 0 && drawPart("edits", "Edits, by rule", h("div.list",
    used.map(({ rule, count }) =>
      keyed(`rule ${rule.name}`, h("div.line", h("span.count", number(count)), ruleTag(rule), h("span.muted", rule.meaning)))),
    headers.length > 0 && keyed("headers", section("headers", "details.entry",
      `${counted(headers.length, "compatibility header")} added`, () => paged("headers", headers, headers.length, drawHeader)))));
}

function drawNote(group) {
  const [first] = group.sites;
  return section(group.key, "details.entry",
    [h("span.count", counted(group.sites.length, "site")), h("span.what", prose(first.message), " ", codeTag(first))],
    () => [h("p.advice", prose(first.advice)), drawSitePlaces(group)]);
}

function drawVerdict() {
  const first = review.sites.find((site) => site.file && needsPerson(site));
  const facts = [
    counted(review.sites.filter((site) => site.level === "warning").length, "warning"),
    `${counted(sum(review.files.map((file) => file.edits)), "edit")}, ` +
      `${number(sum(review.files.map((file) => file.notableEdits)))} worth a look`,
    `${counted(review.unchanged, "other file")} unchanged`,
  ];
  const list = (key, title, items, size, draw) =>
    items.length > 0 && drawPart(key, title, h("div.list", paged(key, items, size, draw)));
  return h("div.sheet.verdict",
    h("h1", review.headline),
    h("p.checks", review.checks),
    h("p.muted", facts.join(" \u00b7 "), first && [" \u00b7 ", h("kbd", "n"), " goes to the next warning"]),
    drawStatuses(),
    drawLibraries(),
    list("causes", "Causes, by the files that each blocks", review.causes, 8, drawCause),
    list("builds", "Build files that need work", review.openBuilds, 5, drawFilePlace),
    drawPlacesToTune(),
    drawRules(),
    list("notes", "Notes: handled, but worth knowing", noteGroups, 5, drawNote),
    h("p.muted.foot", `chipify ${review.version}`));
}
