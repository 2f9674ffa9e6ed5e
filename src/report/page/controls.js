// The keys, and the controls at the top of the page.

// Goes to the next of the lines that `linesOf` gives for a file, in the direction `step`, and on to other files.
function jump(step, linesOf) {
  const files = review.files;
  const start = place.file ? files.indexOf(place.file) : step > 0 ? 0 : files.length - 1;
  for (let passed = 0; files.length && passed <= files.length; passed++) {
    const file = files.at((start + step * passed) % files.length);
    const lines = linesOf(file).sort((a, b) => (a - b) * step);
    const line = lines.find((each) => passed > 0 || file !== place.file || (each - place.line) * step > 0);
    if (line !== undefined) return go(linkTo(file, line));
  }
}

const warnedLines = (file) => file.sites.filter(needsPerson).map((site) => site.line);
const fileTop = (file) => (isListed(file) && file !== place.file ? [0] : []);
const changedLines = (file) =>
  (isListed(file) ? rowsOf(file) : [])
    .filter((row, i, rows) => isOfInterest(row) && !(i && isOfInterest(rows[i - 1])))
    .map((row) => row.line);

// Of the causes at this line, the one that the reader has been following goes on.
function walkCause(step) {
  const here = place.file?.sites.filter((site) => site.line === place.line) ?? [];
  const site = here.find((each) => each.group.key === memory.followed) ?? here.find(needsPerson) ?? here[0];
  if (!site) return jump(step, warnedLines);
  const { key, stops } = site.group;
  const { file, line } = stops.at((site.stop + step) % stops.length);
  memory.followed = key;
  go(linkTo(file, line));
}

function applyTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = memory.theme ?? systemTheme;
}

function switchTheme() {
  memory.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  applyTheme();
}

const KEYS = new Map(Object.entries({
  n: () => jump(1, warnedLines),
  p: () => jump(-1, warnedLines),
  N: () => walkCause(1),
  P: () => walkCause(-1),
  j: () => jump(1, changedLines),
  k: () => jump(-1, changedLines),
  "]": () => jump(1, fileTop),
  "[": () => jump(-1, fileTop),
  f: () => byId("filter").click(),
  v: () => go("#"),
  t: switchTheme,
  "/": () => byId("search").select(),
  "?": () => byId("keys").showModal(),
}));

// One search is one step of the history, however many letters it has.
function search() {
  const text = byId("search").value;
  go(text.trim() ? `#?${new URLSearchParams({ search: text })}` : "#", { replaces: location.hash.startsWith("#?search=") });
}

function onSearchKey(event) {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  event.preventDefault();
  clearTimeout(searchTimer);
  if (event.key === "Enter" && byId("search").value.trim()) {
    search();
    byId("view").querySelector("a.place")?.click();
  }
  byId("view").focus();
}

function onKey(event) {
  const isShortcut = event.metaKey || (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  if (event.target === byId("search")) return onSearchKey(event);
  if (isShortcut || byId("keys").open || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
}

let searchTimer;
byId("search").addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(search, 150);
});
byId("filter").addEventListener("change", () => {
  memory.hidesRenames = byId("filter").checked;
  drawTree();
  route({ isReturn: true });
});
byId("theme").addEventListener("click", switchTheme);
byId("help").addEventListener("click", KEYS.get("?"));
addEventListener("keydown", onKey);

applyTheme();
byId("filter").checked = memory.hidesRenames;
byId("subject").append(h("span", review.sources.join(" "), review.output ? ` \u2192 ${review.output}` : " (no output folder)"));
drawTree();
followHistory();
