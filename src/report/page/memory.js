// What the reader has chosen, opened and scrolled to. It lasts as long as the browser's tab.

const STORAGE_KEY = `chipify ${location.pathname}`;
const MAX_REMEMBERED = 300;

// A page in a sandbox has no storage, and then forgets on a reload.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

// `views` has what is open in each view, whatever its line; `spots` has the scroll position at each address.
const memory = {
  theme: null, hidesRenames: false, folders: {}, views: {}, spots: {},
  ...withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY))),
};

function storeMemory() {
  const latest = (entries) => Object.fromEntries(Object.entries(entries).slice(-MAX_REMEMBERED));
  const kept = { ...memory, views: latest(memory.views), spots: latest(memory.spots) };
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(kept)));
}

function putLast(entries, key, value) {
  delete entries[key];
  return (entries[key] = value);
}

// That of the view on the screen: the open sections, the lengths of lists, the ranges of unfolded rows,
// and the key of the link by which it was left.
let viewMemory;

function enterView(key) {
  viewMemory = putLast(memory.views, key, memory.views[key] ?? { open: {}, lengths: {}, unfolded: [], leftBy: null });
}

// A folded section whose content is made when it is first opened. `key` names it within its view.
function section(key, selector, summary, content) {
  const { open } = viewMemory;
  const details = h(selector, { open: Boolean(open[key]) }, h("summary", summary));
  const fill = () => details.open && details.children.length === 1 && details.append(h("div.body", content()));
  details.addEventListener("toggle", () => {
    open[key] = details.open;
    fill();
  });
  fill();
  return details;
}

// The key finds the element again, once its view has been drawn anew.
function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

// The first items, and a button for more.
function paged(key, items, size, draw, start = 0) {
  const { lengths } = viewMemory;
  const end = Math.max(start + size, lengths[key] ?? 0);
  const showMore = (event) => {
    lengths[key] = end + 200;
    event.target.replaceWith(...paged(key, items, 200, draw, end));
  };
  const rest = items.length - end;
  const more = rest > 0 ? [h("button.more", { onclick: showMore }, `Show more (${number(rest)} left)`)] : [];
  return [...items.slice(start, end).map((item, i) => keyed(`${key} ${start + i}`, draw(item))), ...more];
}
