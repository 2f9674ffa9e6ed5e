"""Reads and writes the prelude's .decl files."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(eq=False)
class Entry:
    library: str
    names: list[str]
    text: str


def words_of(text: str) -> list[str]:
    return re.findall(r"\b[A-Za-z_]\w*", text)


def outside_namespaces(text: str) -> str:
    kept, depth = [], 0
    for token in re.split(r"(\bnamespace\b[\w\s:]*\{|[{}])", re.sub(r"//.*", "", text)):
        if depth:
            depth += token.endswith("{") - (token == "}")
        elif token.startswith("namespace") and token.endswith("{"):
            depth = 1
        else:
            kept.append(token)
    return " ".join(kept)


def global_names(files: Iterable[Path]) -> set[str]:
    """The names of the entries, but for those that stand only in a namespace."""
    names: set[str] = set()
    for file in files:
        for line, text in re.findall(r"^@ (.*)\n((?:[^@\n].*\n|\n)*)", file.read_text(), re.M):
            outside = outside_namespaces(text)
            if line == "*":  # always selected, so it lists no names
                names |= set(re.findall(r"^(?:struct|#define) (\w+)", outside, re.M))
            elif words := set(words_of(outside)):
                names |= set(line.split()) - (set(words_of(text)) - words)
    return names


def in_order(roots: list[Entry], available: list[Entry]) -> list[Entry]:
    """The roots and the entries that they use, each after all that it uses."""
    by_name = defaultdict(list)
    for entry in available:
        for name in entry.names:
            by_name[name].append(entry)
    seen: set[Entry] = set()
    ordered = []

    def visit(entry: Entry) -> None:
        if entry not in seen:
            seen.add(entry)
            for word in words_of(entry.text):
                for used in by_name[word] if word not in entry.names else []:
                    visit(used)
            ordered.append(entry)

    for root in roots:
        visit(root)
    return ordered


def format_entries(entries: list[Entry]) -> str:
    lines, library = [], ""
    for entry in entries:
        if entry.library != library:
            library = entry.library
            lines.append(f"@library {library}")
        lines += [f"@ {' '.join(entry.names)}", entry.text]
    return "\n".join([*lines, ""])
