"""Sources for the tests of the reports."""

import json
import os
import shutil

from support import REPOSITORY
from toolchain.mocks import MockMachine

PROJECT = REPOSITORY / "tests/fixtures/reports"
FORMATS = ("html", "md", "json", "sarif")

# A line with one warning, whose cause is the name.
MISSING = "cudaDeviceGetNvSciSyncAttributes"
WARNED = f"void f() {{ {MISSING}(0); }}\n"
CLEAN = "cudaError_t a;\n"
DOES_NOT_COMPILE = "// run: sys.exit(1)\n" + CLEAN

MARKUP = "</script><!--<script><img src=x onerror=window.hit=1><b>&amp;"
ODD_NAMES = [
    "a b#c?d%41:7.cu",
    "<img src=x onerror=window.hit=1>.cu",
    "``tick` *star* _low_ [link](x) @name #1 | \\.cu",
    "new\n# line.cu",
    "quote\"'{0}.cu",
    "\u4e2d\u6587 \U0001f600.cu",
    os.fsdecode(b"latin \xe9.cu"),
    os.fsdecode(b"latin \xe8.cu"),
]
ODD_SOURCES = {
    "latin1.cu": b"/* caf\xe9 */ cudaError_t a; " + WARNED.encode(),
    "gbk.cu": "/* \u4e2d\u6587 */ cudaError_t a; ".encode("gbk") + WARNED.encode(),
    "nul.cu": b"// a comment\n" * 50 + b"/* \0 */ cudaError_t a; " + WARNED.encode(),
    "emoji.cu": f"/* \U0001f600 \xe9 */\tcudaError_t a; {WARNED}".encode(),
    "marked.cu": f"\ufeffcudaError_t a; {WARNED}".encode(),
    "windows.cu": f"int a;\r\ncudaError_t b; {WARNED.strip()}\r\nint c;".encode(),
    "markup.cu": f'const char *s = "{MARKUP}"; cudaError_t a; {WARNED}'.encode(),
}


def matrix_kernels(count):
    """From the second line on, a kernel on each that multiplies with wmma."""
    kinds = (
        "matrix_a, 16, 16, 16, half, row_major> a",
        "matrix_b, 16, 16, 16, half, col_major> b",
        "accumulator, 16, 16, 16, float> c",
    )
    body = (
        "using namespace nvcuda::wmma; "
        + "".join(f"fragment<{kind}; " for kind in kinds)
        + "mma_sync(c, a, b, c);"
    )
    return "#include <mma.h>\n" + "".join(
        f"__global__ void product{n}() {{ {body} }}\n" for n in range(count)
    )


class ReportTest(MockMachine):
    def mock_rocm(self):
        """An environment in which --verify passes all but DOES_NOT_COMPILE."""
        self.install("opt/rocm")
        return self.environment()

    def copy_project(self):
        shutil.copytree(PROJECT, self.root / "src")

    def write_odd_project(self):
        files = {**ODD_SOURCES, **dict.fromkeys(ODD_NAMES, WARNED)}
        self.write({f"src/{name}": content for name, content in files.items()})

    def report(self, extension, *arguments, **options):
        """The report on src, which must be UTF-8."""
        self.chipify("src", "--report", self.root / f"report.{extension}", *arguments, **options)
        return self.read(f"report.{extension}")

    def data(self, *arguments, **options):
        return json.loads(self.report("json", *arguments, **options))
