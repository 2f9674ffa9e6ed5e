// The address decides the view: #path, #path:line, #?search=text, #?rule=name, #?status=name,
// #?define=name, or the verdict.

// What is on the screen.
let shown = { address: null, file: null };
// The last place in the project's files, from which the keys go on.
let place = { file: null, line: 0 };

function show(...content) {
  byId("view").replaceChildren(h("div", content));
  byId("view").scrollTop = 0;
}

// `name` is that of a definition to explain. Without a `spot` to return to, the line is brought into view.
function showFile({ file, line, name }, spot) {
  const findRow = () => byId("view").querySelector(`tr[data-line="${Math.min(line, lastLine(file))}"]`);
  const hasRemark = name || line > lastLine(file) || byId("view").querySelector(".remark");
  if (spot || file !== shown.file || hasRemark || !findRow())
    show(drawFile(file, { line, name, nearLine: spot?.line }));
  byId("view").querySelector(".target")?.classList.remove("target");
  const row = findRow();
  if (line <= lastLine(file)) row?.classList.add("target");
  if (row && !spot) reveal(row);
}

const drawMissing = (what) => [h("p.empty", `This report has no such ${what}.`), drawVerdict()];

function drawQuery(link, query) {
  const rule = review.rules.find((each) => each.name === query.get("rule"));
  if (query.get("search")?.trim()) return drawSearch(query.get("search").trim());
  if (rule) return drawRule(rule);
  if (Object.hasOwn(STATUS_MEANINGS, query.get("status"))) return drawStatus(query.get("status"));
  const asked = ["rule", "status", "define"].find((key) => query.has(key));
  if (asked) return drawMissing(asked === "define" ? "definition" : asked);
  return link && !link.startsWith("?") ? drawMissing("file") : drawVerdict();
}

function parseAddress(address) {
  if (address.startsWith("#?")) {
    const query = new URLSearchParams(address.slice(1));
    const definition = query.has("define") && definitionOf(query.get("define"));
    return { link: address.slice(1), query, ...(definition && { ...definition, name: query.get("define") }) };
  }
  const [, link, digits] = address.match(/^#(.*?)(?::(\d+)(?::\d+)?)?$/s);
  return { link, query: new URLSearchParams(), file: filesByLink.get(link), line: Number(digits ?? 0) };
}

function rememberSpot() {
  if (shown.address) putLast(memory.spots, shown.address, currentSpot());
}

function moveFocus(query) {
  if (document.activeElement === byId("search")) return;
  if (query.has("search")) byId("search").value = query.get("search");
  if (!byId("tree").contains(document.activeElement))
    (byKey(viewMemory.leftBy) ?? byId("view")).focus({ preventScroll: true });
}

// A list is always shown as it was left. So is a file on a return to it; a link to it leads to its line.
function route({ isReturn }) {
  rememberSpot();
  const address = location.hash || "#";
  const target = parseAddress(address);
  const { file, link, query } = target;
  const spot = isReturn || !file ? memory.spots[address] : undefined;
  enterView(`#${file?.link ?? link}`);
  if (file) showFile(target, spot);
  else show(drawQuery(link, query));
  if (spot) returnTo(spot);
  shown = { address, file };
  if (file && !file.isAdded) place = { file, line: target.line };
  markInTree(file);
  document.title = `${file ? shortPath(file) : review.headline} \u00b7 chipify`;
  moveFocus(query);
}

// An entry of the history that has been shown has a state, which tells Back and a reload from a link.
function followHistory() {
  const isReturn = history.state !== null;
  if (!isReturn) history.replaceState("shown", "");
  route({ isReturn });
}

function go(address, { replaces = address === shown.address } = {}) {
  history[replaces ? "replaceState" : "pushState"]("shown", "", address);
  route({ isReturn: false });
}

history.scrollRestoration = "manual";
addEventListener("hashchange", followHistory);
addEventListener("pagehide", () => {
  rememberSpot();
  storeMemory();
});
byId("view").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) viewMemory.leftBy = link.dataset.key ?? null;
});
