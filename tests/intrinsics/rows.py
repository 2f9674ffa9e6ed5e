"""The rows that send a CUDA name or a PTX instruction to a compatibility header."""

import csv
import functools
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/chipify_compat"
Row = dict[str, str]


@functools.cache
def read(table: str) -> list[Row]:
    lines = (ROOT / "mappings" / f"{table}.tsv").read_text().splitlines()
    return list(csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t", restval=""))


@functools.cache
def names() -> dict[str, Row]:
    return {
        row["cuda"]: row
        for table in ("intrinsics", "simd", "half", "numbers")
        for row in read(f"compat/{table}")
    }


def ptx_row(opcode: str, operands: str) -> Row:
    """The first row that fits. One that only gives advice fits any operands."""
    rows = read("compat/ptx")
    fitting = (row for row in rows if row["operands"] == operands or row["function"] == "-")
    return next(row for row in fitting if re.fullmatch(row["ptx"], opcode))


def ptx_function(opcode: str, operands: str) -> str:
    row = ptx_row(opcode, operands)
    match = re.fullmatch(row["ptx"], opcode)
    assert match
    groups = match.groups("")
    return re.sub(r"\$(\d)", lambda group: re.sub("[.:]", "_", groups[int(group[1]) - 1]), row["function"])


def includes(headers: set[str]) -> str:
    return "".join(f'#include "{name}.h"\n' for name in sorted(headers))
