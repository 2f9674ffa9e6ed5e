// Search, for whatever the page shows: places, files, definitions, diagnostics and both sides of the text.

const MAX_MATCHES = 1000;

const escapePattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function highlighted(text, phrase) {
  const { index, 0: found } = text.match(phrase);
  return h("code.excerpt", text.slice(Math.max(index - 80, 0), index).trimStart(), h("mark", found),
    text.slice(index + found.length, index + 200));
}

// Building a file's rows costs more than this test.
function mayHold(file, phrase) {
  file.sides ??= [0, 1].map((side) =>
    piecesOf(file).map((piece) => (typeof piece === "string" ? piece : piece[side])).join(""));
  return file.sides.some((text) => phrase.test(text));
}

function findLines(files, phrase) {
  const matches = [];
  for (const file of files) {
    if (matches.length > MAX_MATCHES) break;
    for (const row of mayHold(file, phrase) ? rowsOf(file) : []) {
      const text = [row.old, row.new].map(textOf).find((each) => phrase.test(each));
      if (text) matches.push({ file, line: row.line, text });
    }
  }
  return matches;
}

// "a.h:58", as the page, the terminal or a compiler prints it. Under an output's own name, lines count in the output.
function findPlaces(files, query) {
  const [, path, digits] = query.match(/^(?:\.\/)?(.+?):(\d+)(?::.*)?$/s) ?? [];
  const isMeant = (name) => name && (`/${name}`.endsWith(`/${path}`) || path.endsWith(`/${name}`));
  const line = Number(digits);
  return (path ? files : []).flatMap((file) => {
    if (isMeant(file.path)) return [{ file, line }];
    if (!isMeant(file.output)) return [];
    return [{ file, line: rowsOf(file).find((row) => row.new?.number === line)?.line ?? line }];
  });
}

// Each of the words may stand anywhere in what is said of it.
function findSites(words) {
  return review.sites.filter((site) => {
    site.said ??= [site.level, site.code, site.message, site.advice].join(" ").replaceAll("'", "").toLowerCase();
    return words.every((word) => site.said.includes(word.replaceAll("'", "").toLowerCase()));
  });
}

function drawFoundPlace({ file, line }) {
  const row = rowAt(file, line);
  return drawPlace(file, line, row ? drawExcerpt(row.old, "span", row.sites) : noSuchLine(file, line));
}

function drawFoundSite(site) {
  const content = [codeTag(site), " ", prose(site.message)];
  return site.file ? drawPlace(site.file, site.line, content) : drawPlaceless(site, content);
}

function drawFoundDefinition(name) {
  const { file, line } = definitionOf(name);
  return Object.assign(drawPlace(file, line, h("code", name), " ", prose(purposeOf(name) ?? "")), { href: `#?define=${name}` });
}

function drawSearch(query) {
  const words = query.split(/\s+/);
  const phrase = new RegExp(words.map(escapePattern).join("\\s+"), "i");
  const all = [...review.files, ...review.compatHeaders];
  const places = findPlaces(all, query);
  const files = all.filter((file) => phrase.test(file.path) || phrase.test(outputName(file) || file.output || ""));
  const names = isOurs(query) && definitionOf(query) ? [query] : [];
  const sites = findSites(words);
  const lines = findLines(review.files, phrase);
  const addedLines = findLines(review.compatHeaders, phrase);
  const countLines = ({ length }) => (length > MAX_MATCHES ? `The first ${number(length)} lines` : counted(length, "line"));
  const drawLine = ({ file, line, text }) => drawPlace(file, line, highlighted(text, phrase));
  const results = (key, title, items, size, draw) =>
    items.length > 0 && h(`section.${key}`, h("h2", title), h("div.list", paged(key, items, size, draw)));
  const found = [
    results("places", counted(places.length, "place"), places, 10, drawFoundPlace),
    results("files", counted(files.length, "file"), files, 10, drawFilePlace),
    results("names", "The definition", names, 1, drawFoundDefinition),
    results("diagnostics", sites.length === 1 ? "1 warning or note" : `${number(sites.length)} warnings or notes`,
      sites, 10, drawFoundSite),
    results("lines", countLines(lines), lines, 100, drawLine),
    results("added", `${countLines(addedLines)} in the compatibility headers`, addedLines, 10, drawLine),
  ];
  return h("div.sheet",
    h("h1", "Search for ", h("code", query)),
    found.some(Boolean) ? found : h("p.empty", "Nothing matches in the files that were translated or warned of."));
}
