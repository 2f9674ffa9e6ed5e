// Brings a line into view, and returns to a spot: an element with a key, and how far down the screen it was.

const keyedElements = () => [...byId("view").querySelectorAll("[data-key]")];
const byKey = (key) => keyedElements().find((element) => element.dataset.key === key);

// The part of the view that the file's sticky head does not cover.
function freeArea() {
  const { top, bottom } = byId("view").getBoundingClientRect();
  return { top: top + (byId("view").querySelector(".file-head")?.offsetHeight ?? 0), bottom };
}

// Shows the row with all that is said below it; if that is too much, then from the row down.
function reveal(row) {
  const area = freeArea();
  const { top } = row.getBoundingClientRect();
  const { bottom } = (row.nextElementSibling?.matches(".sites") ? row.nextElementSibling : row).getBoundingClientRect();
  const room = Math.max(area.bottom - area.top - (bottom - top), 0);
  const margin = Math.min(room / 2, 60);
  if (top < area.top + margin || bottom > area.bottom - margin)
    byId("view").scrollTop += Math.floor(top - area.top - room / 2);
}

// The marked line is what the reader looks at, if it is on the screen.
function currentSpot() {
  const { scrollTop } = byId("view");
  const area = freeArea();
  const isSeen = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > area.top && top < area.bottom && !element.parentElement.closest("details:not([open])");
  };
  const anchor = [...byId("view").querySelectorAll(".target"), ...(scrollTop ? keyedElements() : [])].find(isSeen);
  if (!anchor) return { scrollTop };
  const offset = anchor.getBoundingClientRect().top - area.top;
  return { scrollTop, offset, key: anchor.dataset.key, line: Number(anchor.dataset.line ?? 0) };
}

function returnTo({ scrollTop, offset, key }) {
  const anchor = byKey(key);
  if (anchor) byId("view").scrollTop += anchor.getBoundingClientRect().top - freeArea().top - offset;
  else byId("view").scrollTop = scrollTop;
}
