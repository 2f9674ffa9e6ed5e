"""The size, alignment, member order and enumerator values of each mapped type, in CUDA and in HIP.

cuda_layouts.tsv.xz has CUDA's numbers. `test_layouts.py --record CUDA_FOLDER` writes it anew.
"""

import lzma
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from mapping_tables import MAPPINGS, plain_rows, rows_of
from support import rocm_release

RECORDED = Path(__file__).with_name("cuda_layouts.tsv.xz")
LIBRARIES = """cuda_runtime cuda cuComplex cuda_fp16 cuda_bf16 cuda_fp8 nvrtc cublas_v2 cublasLt cusparse
    cusolverDn cusolverSp cusolverRf cufft cufftXt curand nccl"""
CUDA_HEADERS = [f"{name}.h" for name in LIBRARIES.split()]
# Their values are a program's data. The other structs only pass between a program and its library.
DATA = re.compile(
    r"u?(char|short|int|long|longlong)\d|(float|double)\d|dim3|.*Complex|.*(half|bfloat16|fp8).*"
)
ROWS = [
    row
    for row in plain_rows() + rows_of("rules/builtins.tsv")
    if not row["rocm"] and re.fullmatch(r"\w+", row["hip"])
]
HIP_NAMES = {row["cuda"]: row["hip"] for row in ROWS}
PRELUDE = "".join(path.read_text() for path in sorted(MAPPINGS.glob("prelude/*.decl")))
ENUMERATIONS = {
    name: re.findall(r"(\w+) = ", body)
    for name, body in re.findall(r"^enum (\w+)[^{\n]*\{(.*)\};", PRELUDE, re.M)
}
STRUCTS = {
    name: (bool(mark), re.findall(r"(\w+)(?:\[\d+\])*;", re.sub(r"\{.*\}", "", body)))
    for mark, name, body in re.findall(
        r'^struct (CHIPIFY_MARK\("reordered"\) )?(\w+) \{(.*)\};$', PRELUDE, re.M
    )
}


def questions():
    """Each is a pattern for an expression, and the CUDA name to fill in."""
    types = [row["cuda"] for row in ROWS if row["kind"] == "type" and "::" not in row["cuda"]]
    yield from ((f"{word}({{}})", name) for name in types for word in ("sizeof", "alignof"))
    yield from (("{}", name) for names in ENUMERATIONS.values() for name in names if name in HIP_NAMES)
    for name, (_, members) in STRUCTS.items():
        yield from ((f"__builtin_offsetof({{}}, {member})", name) for member in members if name in HIP_NAMES)


def measure(headers, expressions, *flags):
    """The value of each expression that compiles."""
    hipcc = Path(os.environ["HIP_DIR"]) / "bin/hipcc"
    command = [
        hipcc,
        "-xc++",
        "-std=c++17",
        "-w",
        "-ferror-limit=0",
        "-fno-spell-checking",
        "-S",
        "-emit-llvm",
        *flags,
        "-o-",
        "-",
    ]
    asked = dict(enumerate(expressions))
    for _ in range(2):
        source = "".join(f"#include <{header}>\n" for header in headers)
        source += "".join(
            f'#line 1 "q{n}"\nextern const long long q{n} = (long long)({x});\n' for n, x in asked.items()
        )
        result = subprocess.run(command, input=source, capture_output=True, text=True)
        failed = {int(n) for n in re.findall(r"^q(\d+):\d+:\d+: error", result.stderr, re.M)}
        asked = {n: x for n, x in asked.items() if n not in failed}
    assert result.returncode == 0, result.stderr
    return {
        asked[int(n)]: int(value)
        for n, value in re.findall(r"^@q(\d+) = .*constant i64 (-?\d+)", result.stdout, re.M)
    }


def record(cuda):
    values = measure(CUDA_HEADERS, [form.format(name) for form, name in questions()], f"-I{cuda}/include")
    RECORDED.write_bytes(lzma.compress("".join(f"{x}\t{value}\n" for x, value in values.items()).encode()))


class Layouts(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cuda = dict(line.split("\t") for line in lzma.decompress(RECORDED.read_bytes()).decode().splitlines())
        headers = [row["hip"] for name in CUDA_HEADERS for row in plain_rows() if row["cuda"] == name]
        asked = [(form, name) for form, name in questions() if form.format(name) in cuda]
        flags = ["-xhip", "--offload-host-only", "-DHIPBLAS_V2", "-DROCM_MATHLIBS_API_USE_HIP_COMPLEX"]
        hip = measure(headers, [form.format(HIP_NAMES[name]) for form, name in asked], *flags)
        cls.pairs = {
            (form, name): (int(cuda[form.format(name)]), hip[form.format(HIP_NAMES[name])])
            for form, name in asked
            if form.format(HIP_NAMES[name]) in hip
        }

    def differs(self, form, name):
        return len(set(self.pairs.get((form, name), ()))) == 2

    def test_data_is_laid_out_alike_or_is_marked(self):
        types = [name for form, name in self.pairs if form == "sizeof({})"]
        other = [x for x in types if self.differs("sizeof({})", x) or self.differs("alignof({})", x)]
        print(f"{len(types)} types, {len(other)} of another size or alignment")
        self.assertGreater(len(types), 500)
        marked = re.findall(r"^CHIPIFY_WIDE_VECTOR\((\w+)", PRELUDE, re.M)
        self.assertEqual(sorted(filter(DATA.fullmatch, other)), sorted(marked))

    def test_renumbered_enumerations_are_listed(self):
        compared = {
            x: names for x, names in ENUMERATIONS.items() if any(("{}", name) in self.pairs for name in names)
        }
        moved = {
            x: [self.pairs["{}", n][0] for n in names if self.differs("{}", n)]
            for x, names in compared.items()
        }
        other = {x: min(values) for x, values in moved.items() if values}
        print(f"{len(compared)} enumerations, {len(other)} with other numbers")
        listed = {
            row["enumeration"]: int(row["from"])
            for row in rows_of("internal/renumbered.tsv")
            if not row["until"] or rocm_release() < row["until"]
        }
        self.assertEqual(other, listed)

    def test_reordered_structs_are_marked(self):
        orders = {}
        for name, (_, members) in STRUCTS.items():
            offsets = [self.pairs.get((f"__builtin_offsetof({{}}, {member})", name)) for member in members]
            if any(offsets):
                orders[name] = [hip for _, hip in sorted(filter(None, offsets))]
        other = [name for name, offsets in orders.items() if offsets != sorted(offsets)]
        print(f"{len(orders)} structs, {len(other)} with members in another order")
        self.assertEqual(other, [name for name in orders if STRUCTS[name][0]])


if __name__ == "__main__":
    record(sys.argv[2]) if "--record" in sys.argv else unittest.main()
