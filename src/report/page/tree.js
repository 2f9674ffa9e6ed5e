// The file tree.

// With more files than this, folders start closed.
const OPEN_TREE_LIMIT = 80;

function folderOf(files) {
  const root = { folders: new Map(), files: [], all: files };
  for (const file of files) {
    let folder = root;
    for (const name of shortPath(file).split("/").slice(0, -1)) {
      if (!folder.folders.has(name)) folder.folders.set(name, { folders: new Map(), files: [], all: [] });
      folder = folder.folders.get(name);
      folder.all.push(file);
    }
    folder.files.push(file);
  }
  return root;
}

function warningBadge(files) {
  const count = sum(files.map((file) => file.sites.filter(needsPerson).length));
  return count > 0 && h("span.badge", { title: counted(count, "warning") }, count);
}

function drawFolder(folder, path, isOpen) {
  const folders = [...folder.folders].map(([name, inner]) => {
    while (inner.files.length === 0 && inner.folders.size === 1) {
      const [[innerName, only]] = inner.folders;
      [name, inner] = [`${name}/${innerName}`, only];
    }
    const key = `${path}${name}/`;
    const ontoggle = (event) => (memory.folders[key] = event.target.open);
    return h("details", { open: memory.folders[key] ?? isOpen, ontoggle },
      h("summary", h("span.name", `${name}/`), warningBadge(inner.all)), drawFolder(inner, key, isOpen));
  });
  const files = folder.files.map((file) => (file.treeItem = h("a", { href: linkTo(file), title: visible(file.path) },
    statusDot(file.status), h("span.name", file.path.split("/").pop()), warningBadge([file]))));
  return h("div", folders, files);
}

function drawTree() {
  const files = review.files.filter(isListed);
  const hidden = review.files.length - files.length;
  byId("tree").replaceChildren(h("div",
    h("p.muted", commonFolder || "./"),
    drawFolder(folderOf(files), "", files.length <= OPEN_TREE_LIMIT),
    hidden > 0 && h("p.muted", `${counted(hidden, "file")} with only plain renames hidden`)));
}

function markInTree(file) {
  byId("tree").querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!file?.treeItem?.isConnected) return;
  file.treeItem.setAttribute("aria-current", "page");
  for (let node = file.treeItem; (node = node.parentElement.closest("details")); ) node.open = true;
  file.treeItem.scrollIntoView({ block: "nearest" });
}
