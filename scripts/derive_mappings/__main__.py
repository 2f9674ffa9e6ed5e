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
    parser.add_argument("--hip", type=Path, required=True, help="the oldest ROCm that is supported")
    parser.add_argument("--newer-hip", type=Path, required=True, help="the newest one")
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
    libraries = [lib for lib in toolkits.LIBRARIES if lib.name in prelude.STATUS or not args.only_prelude]
    releases = toolkits.read_releases(args.hip, args.newer_hip, libraries, args.cache)
    hip = releases.either()
    if args.only_prelude:
        prelude.write(args.cuda, args.hip, args.cache, hip)
        return 0
    cuda = toolkits.read_cuda(args.cuda, args.cache)
    exceptions = names.Exceptions()
    rows = names.derive(cuda, releases, exceptions)
    rows += [
        *members.field_rows(rows, cuda, releases, exceptions),
        *members.reserved_rows(rows, cuda, releases),
    ]
    write_tables(rows)
    prelude.write(args.cuda, args.hip, args.cache, hip)
    roc_rows, casts, problems = roc.derive(rows, cuda, toolkits.read_roc(args.hip, args.cache))
    roc.write(roc_rows, casts)
    if args.peer:
        print(*peer.disagreements(args.peer, rows, hip), sep="\n")
        print(*peer.roc_disagreements(args.peer, roc_rows), sep="\n")

    problems += [f"the exception {pattern} matches no name" for pattern in sorted(exceptions.unused)]
    problems += names.withdrawn(rows, cuda, releases)
    problems += calls.uncovered(rows, cuda, releases.older, args.hip)
    problems += calls.uncovered(rows, cuda, releases.newer, args.newer_hip)
    for problem in problems:
        print(problem, file=sys.stderr)
    print(f"{len(rows)} rows, {len(problems)} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
