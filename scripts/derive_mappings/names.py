"""Gives each public CUDA name its row: by exception, else by naming rule, else with no counterpart."""

import re
from collections import defaultdict
from collections.abc import Iterator

from . import naming
from .declarations import Declaration, Declarations, resolve
from .tables import DATA, NO_COUNTERPART, Row, expand, lines_of, read_table
from .toolkits import Releases, library_of

NO_ROW = "(no row)"


class Exceptions:
    """For each column, the first row that matches a name and fills that column decides."""

    def __init__(self) -> None:
        rows = read_table(DATA / "exceptions.tsv") + read_table(DATA / "advice.tsv")
        self.rows = [(re.compile(row["cuda"]), row) for row in rows]
        self.unused = {row["cuda"] for row in rows}

    def lookup(self, name: str, has_counterpart: bool = True) -> dict[str, str]:
        cells: dict[str, str] = {}
        for pattern, row in self.rows:
            if (match := pattern.fullmatch(name)) and not (row.get("only") and has_counterpart):
                self.unused.discard(row["cuda"])
                cells = {key: match.expand(row[key]) for key in row if row[key] and key != "cuda"} | cells
        return cells


class Targets:
    """The HIP names within reach of one library's headers."""

    def __init__(self, declared: Declarations) -> None:
        self.declared = declared
        self.by_loose_key: dict[str, list[str]] = defaultdict(list)
        for name in declared:
            self.by_loose_key[naming.loose_key(name)].append(name)

    def find(self, name: str, kind: str) -> str:
        if name in self.declared:
            return name
        exact = (candidate for candidate in naming.exact_candidates(name) if candidate in self.declared)
        return next(exact, "") or self.find_loosely(name, kind)

    def find_loosely(self, name: str, kind: str) -> str:
        for key in naming.loose_keys(name):
            alike = [hip for hip in self.by_loose_key.get(key, []) if self.has_kind(hip, kind)]
            if alike:
                return min(alike, key=lambda hip: naming.suffix_rank(name, hip))
        return ""

    def has_kind(self, hip: str, kind: str) -> bool:
        entry = resolve(self.declared, hip)
        return entry is not None and (entry.kind == kind or (entry.kind == "macro" and kind != "function"))


def public_names(cuda: Declarations) -> Iterator[Row]:
    private = re.compile("|".join(lines_of(DATA / "private.txt")))
    for name, entry in cuda.items():
        library = library_of(entry.header)
        if library and not private.fullmatch(f"{library} {entry.kind} {name}"):
            yield Row(name, "", (resolve(cuda, name) or entry).kind, library)


def listed_names() -> Iterator[Row]:
    for file in ("removed.tsv", "listed.tsv"):
        for line in read_table(DATA / file):
            for name in expand(line["cuda"]):
                yield Row(
                    name, line.get("hip", ""), line["kind"], line["library"], advice=line.get("advice", "")
                )


def complete(row: Row, targets: list[Targets], newer_name: str, exceptions: Exceptions) -> None:
    """`targets` are the older release's and the newer one's, or none for a library that ROCm lacks."""
    derived = next((found for release in targets if (found := release.find(row.cuda, row.kind))), "")
    row.hip = row.hip or exceptions.lookup(row.cuda).get("hip") or derived or NO_COUNTERPART
    cells = exceptions.lookup(row.cuda, row.hip != NO_COUNTERPART)
    is_newer = [row.hip in release.declared for release in targets] == [False, True]
    row.rocm = cells.get("rocm", newer_name if is_newer else "")
    row.when = cells.get("when", "")
    row.advice = row.advice or cells.get("advice", "")


def says_something(row: Row) -> bool:
    """Not so for a name that stays, or that its namespace's row translates."""
    if row.hip == NO_ROW:
        return False
    if row.advice or row.rocm or row.library == "nccl":
        return True
    if "::" in row.cuda and row.kind != "namespace":
        return row.cuda.rpartition("::")[2] != row.hip.rpartition("::")[2]
    return row.cuda != row.hip


def mark_equal_values(rows: list[Row], cuda: Declarations, hip: dict[str, Declarations]) -> None:
    """Points out the constants of one enum that get different names but one value."""
    first: dict[tuple[str, str, int | None], tuple[str, int | None]] = {}
    for row in sorted(rows, key=lambda row: (not row.advice, row.cuda)):
        source = cuda.get(row.cuda, Declaration(row.cuda, row.kind, ""))
        target = resolve(hip.get(row.library, {}), row.hip)
        if source.enum and target and target.enum:
            other, value = first.setdefault((source.enum, target.enum, target.value), (row.hip, source.value))
            if other != row.hip and value != source.value and not row.advice:
                row.advice = f"={other}"


def derive(cuda: Declarations, hip: Releases, exceptions: Exceptions) -> list[Row]:
    targets = {library: [Targets(hip.older[library]), Targets(hip.newer[library])] for library in hip.older}
    by_name = {row.cuda: row for row in (*public_names(cuda), *listed_names())}
    for row in by_name.values():
        complete(row, targets.get(row.library, []), hip.newer_name, exceptions)
    rows = [row for row in by_name.values() if says_something(row)]
    mark_equal_values(rows, cuda, hip.either())
    return rows


def withdrawn(rows: list[Row], cuda: Declarations, hip: Releases) -> Iterator[str]:
    """The names whose target only the older release has."""
    targets = {row.cuda: row for row in (*public_names(cuda), *rows) if row.kind not in ("field", "reserved")}
    for row in targets.values():
        target = row.hip or row.cuda
        if target in hip.older.get(row.library, {}) and target not in hip.newer[row.library]:
            yield f"{row.cuda}: ROCm {hip.newer_name} no longer has {target}"
