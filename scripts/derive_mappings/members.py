"""Rows for the struct members that HIP lacks or spells differently, and for the names that only HIP takes."""

import re
from collections.abc import Iterator

from .declarations import Declarations, resolve
from .names import NO_ROW, Exceptions
from .tables import DATA, NO_COUNTERPART, Row, lines_of
from .toolkits import Releases

PADDING = re.compile(r"(?i)_.*|.*reserved.*|pad\d*|data|internal")


def members_of(declared: Declarations, name: str) -> list[str]:
    entry = resolve(declared, name)
    record = entry and declared.get(entry.canonical.removeprefix("struct "))
    return record.fields if record else []


def field_rows(rows: list[Row], cuda: Declarations, hip: Releases, exceptions: Exceptions) -> Iterator[Row]:
    for row in rows:
        older, newer = (members_of(side.get(row.library, {}), row.hip) for side in (hip.older, hip.newer))
        if row.kind != "type" or not newer:
            continue
        by_lower_case = {member.lower(): member for member in newer}
        for member in dict.fromkeys(members_of(cuda, row.cuda)):
            if (member in newer and (member in older or not older)) or PADDING.fullmatch(member):
                continue
            name = f"{row.cuda}.{member}"
            target = exceptions.lookup(name).get("hip", by_lower_case.get(member.lower(), NO_COUNTERPART))
            if target != NO_ROW:
                rocm = hip.newer_name if older and target in newer and target not in older else ""
                advice = "missing-field" if target == NO_COUNTERPART else ""
                yield Row(name, target, "field", row.library, rocm, advice=advice)


def reserved_rows(rows: list[Row], cuda: Declarations, hip: Releases) -> Iterator[Row]:
    harmless = re.compile("|".join(lines_of(DATA / "harmless.txt")))
    taken = {name for row in rows for name in (row.cuda, row.hip)} | cuda.keys()
    for name, entry in hip.either()["runtime"].items():
        from_hip = re.search(r"/include/(hip/|__clang_(hip|cuda)_)", entry.header)
        if from_hip and name not in taken and not harmless.fullmatch(name):
            yield Row(
                name, name, "reserved", "runtime", "" if name in hip.older["runtime"] else hip.newer_name
            )
