#!/usr/bin/env python3
"""Records what an NVIDIA GPU returns for each operation. Needs nvcc and a GPU of compute capability 9.0.

Each line of the recording has an operation's label, the CRC-32 of all its results, and the first results.
"""

import argparse
import array
import lzma
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from operation import Operation
from suites import operations, source, suites

HERE = Path(__file__).resolve().parent
RECORDING = HERE / "recorded.tsv.xz"
NVCC = ("nvcc", "-arch=sm_90", "--expt-relaxed-constexpr", "-w")
CASES = 2048
KEPT_OF_EXACT = 64
KEPT_OF_APPROXIMATE = 512


@dataclass(frozen=True)
class Results:
    checksum: int
    first: list[int]


def split(output: bytes, listed: list[Operation]) -> Iterator[Results]:
    """Cuts what a program wrote into the results of each operation."""
    assert len(output) == 8 * CASES * sum(len(x.outputs) for x in listed)
    start = 0
    for operation in listed:
        stride = 8 * len(operation.outputs)
        words = output[start : start + CASES * stride]
        kept = KEPT_OF_APPROXIMATE if operation.tolerance else KEPT_OF_EXACT
        yield Results(zlib.crc32(words), array.array("Q", words[: kept * stride]).tolist())
        start += len(words)


def load() -> dict[str, Results]:
    lines = lzma.decompress(RECORDING.read_bytes()).decode().splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {label: Results(int(crc, 16), [int(x, 16) for x in first.split()]) for label, crc, first in rows}


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def record(listed: list[Operation]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "record")
        program.with_suffix(".cu").write_text(source(listed, for_amd=False))
        run(*NVCC, "-I", HERE, program.with_suffix(".cu"), "-o", program)
        return run(program)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=RECORDING)
    parser.add_argument("--raw", type=Path, help="also write every result here, to look into a checksum")
    args = parser.parse_args()
    listed = operations()
    with ThreadPoolExecutor() as pool:
        output = b"".join(pool.map(record, suites().values()))
    gpu = run("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").decode().splitlines()[0]
    lines = [f"# {gpu}; {run('nvcc', '--version').decode().splitlines()[-2]}"]
    for operation, results in zip(listed, split(output, listed), strict=True):
        lines.append(
            f"{operation.label}\t{results.checksum:08x}\t{' '.join(f'{x:x}' for x in results.first)}"
        )
    args.output.write_bytes(lzma.compress("\n".join([*lines, ""]).encode()))
    if args.raw:
        args.raw.write_bytes(lzma.compress(output, preset=1))


if __name__ == "__main__":
    main()
