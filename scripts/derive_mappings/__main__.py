"""Derives the name tables in mappings/ from the CUDA and HIP headers, and reports what needs a decision."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from . import calls, members, names, peer, prelude, roc, toolkits
from .tables import MAPPINGS, Row, format_table


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m scripts.derive_mappings", description=__doc__)
    parser.add_argument("--cuda", type=Path, required=True, help="a CUDA toolkit, such as /usr/local/cuda")
    parser.add_argument("--hip", type=Path, required=True, help="ROCm, or what scripts/hip-toolchain made")
    parser.add_argument("--cache", type=Path, help="keep what was read from the headers in this folder")
    parser.add_argument("--peer", type=Path, help="list where this hipify-perl translates a name differently")
    parser.add_argument("--only-prelude", action="store_true", help="leave the tables as they are")
    return parser.parse_args()


def write_tables(rows: list[Row]) -> None:
    by_library = defaultdict(list)
    for row in rows:
        by_library[row.library].append(row)
    for library, table in by_library.items():
        (MAPPINGS / f"{library}.tsv").write_text(format_table(table))


def main() -> int:
    args = parse_arguments()
    if args.only_prelude:
        libraries = (library for library in toolkits.LIBRARIES if library.name in prelude.STATUS)
        hip = {library.name: toolkits.read_hip(args.hip, library, args.cache) for library in libraries}
        prelude.write(args.cuda, args.hip, args.cache, hip)
        return 0
    cuda = toolkits.read_cuda(args.cuda, args.cache)
    hip = {library.name: toolkits.read_hip(args.hip, library, args.cache) for library in toolkits.LIBRARIES}
    exceptions = names.Exceptions()
    rows = names.derive(cuda, hip, exceptions)
    rows += [
        *members.field_rows(rows, cuda, hip, exceptions),
        *members.reserved_rows(rows, cuda, hip["runtime"]),
    ]
    write_tables(rows)
    prelude.write(args.cuda, args.hip, args.cache, hip)
    roc_rows, casts, problems = roc.derive(rows, cuda, toolkits.read_roc(args.hip, args.cache))
    roc.write(roc_rows, casts)
    if args.peer:
        print(*peer.disagreements(args.peer, rows, hip), sep="\n")
        print(*peer.roc_disagreements(args.peer, roc_rows), sep="\n")

    problems += [f"the exception {pattern} matches no name" for pattern in sorted(exceptions.unused)]
    problems += calls.uncovered(rows, cuda, hip, args.hip)
    for problem in problems:
        print(problem, file=sys.stderr)
    print(f"{len(rows)} rows, {len(problems)} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
