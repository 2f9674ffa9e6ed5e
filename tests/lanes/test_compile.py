"""The warp, group, CUB and atomic headers must compile for AMD GPUs, and be readable by host compilers."""

import csv
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from lanes_support import HERE, HOST_COMPILER, ROOT, run, translate

SOURCES = HERE / "compile"
HEADERS = sorted(
    path.name
    for topic in ("warp", "groups", "cub_", "atomic")
    for path in (ROOT / "include" / "chipify_compat").glob(f"{topic}*.h")
)
TABLES = [ROOT / "mappings" / "compat" / f"{name}.tsv" for name in ("warp", "groups", "cub", "atomics")]
# The fixtures compile these.
IN_FIXTURES = ("cub_native", "cub_host", "cub_traits", "block_votes", "control")
STRICT = ["-Wall", "-Wextra", "-Werror", f"-I{ROOT / 'include'}"]
COMMON_MACROS = (
    "T N WARP_SIZE BLOCK_SIZE FULL_MASK Size mask width lane rank delta offset count group tile warp"
)


def headers_after_macros():
    names = COMMON_MACROS.split()
    lines = [f"#define {name} 32" for name in names]
    lines += ["#define min(a, b) 0", "#define max(a, b) 0"]
    lines += [f"#include <chipify_compat/{header}>" for header in HEADERS]
    lines += [f"#undef {name}" for name in [*names, "min", "max"]]
    return "\n".join(lines) + "\n"


def supplied_names():
    """The last component of each name that a table row takes from one of the headers."""
    for table in TABLES:
        lines = [line for line in table.read_text().splitlines() if not line.startswith("#")]
        for row in csv.DictReader(lines, delimiter="\t"):
            if row["compat"] not in ("", None, *IN_FIXTURES) and row["kind"] != "header":
                yield row["hip"].split("::")[-1]


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = Path(folder.name)


class Host(InFolder):
    def test_each_header_stands_alone_in_c_and_cpp(self):
        self.assertTrue(HEADERS)
        # warp_attribute.h calls HIP's host API, so the AMD tests read it.
        paths = [ROOT / "include" / "chipify_compat" / name for name in HEADERS if name != "warp_attribute.h"]
        sources = [self.work / f"{path.stem}.txt" for path in paths]
        for path, source in zip(paths, sources, strict=True):
            source.write_text(f'#include "{path}"\n')
        for language in (["-x", "c", "-std=c99"], ["-x", "c++", "-std=c++14"]):
            run(HOST_COMPILER, *STRICT, "-fsyntax-only", *language, *sources)

    def test_every_name_in_the_tables_is_compiled(self):
        words = set(re.findall(r"\w+", (SOURCES / "every_function.hip").read_text()))
        names = set(supplied_names())
        self.assertIn("chipify_shfl_sync", names)
        self.assertEqual(names - words, set())


class Amd(InFolder):
    def hipcc(self, *arguments):
        return run(Path(os.environ["HIP_DIR"]) / "bin" / "hipcc", *arguments)

    def test_every_function_compiles(self):
        (self.work / "headers_after_macros.h").write_text(headers_after_macros())
        targets = ["--offload-arch=gfx90a", "--offload-arch=gfx1100"]
        files = [f"-I{self.work}", "-c", SOURCES / "every_function.hip", "-o", self.work / "out.o"]
        for flags in (["-std=c++14", "-O2"], ["-std=c++20", "-O0", "-DHIP_ENABLE_WARP_SYNC_BUILTINS"]):
            with self.subTest(flags=flags):
                self.hipcc(*STRICT, *targets, *flags, *files)

    def test_the_attribute_header_in_host_code(self):
        source = self.work / "host.txt"
        source.write_text("#include <chipify_compat/warp_attribute.h>\n")
        hip = ["-D__HIP_PLATFORM_AMD__", "-isystem", Path(os.environ["HIP_DIR"]) / "include"]
        for language in ("c", "c++"):
            run(HOST_COMPILER, *STRICT, *hip, "-fsyntax-only", "-x", language, source)

    def test_other_overloads_win(self):
        self.hipcc(*STRICT, "-fsyntax-only", "--offload-device-only", SOURCES / "own_overloads.hip")

    def test_a_broadcast_keeps_the_branch_that_sets_its_value(self):
        flags = [f"-I{ROOT / 'include'}", "-w", "-O3", "--offload-device-only", "-S", "-emit-llvm"]
        code = self.hipcc(*flags, SOURCES / "unset_broadcast.hip", "-o", "-").stdout
        kernels = dict(re.findall(r"(?ms)^define [^@]*@(by_\w+)(.*?)^}", code))
        self.assertEqual(len(kernels), 5)
        for name, body in kernels.items():
            with self.subTest(kernel=name):
                self.assertRegex(body, r"(?s)br i1 .*atomicrmw")

    def test_cub_templates_get_32_lanes(self):
        (self.work / "cuda").mkdir()
        shutil.copy(SOURCES / "cub_widths.cu", self.work / "cuda")
        translate(self.work / "cuda", self.work / "hip")
        self.hipcc(
            "-std=c++17", "-fsyntax-only", "--offload-device-only", self.work / "hip" / "cub_widths.hip"
        )

    def test_the_probes_compile(self):
        translate(HERE / "cuda", self.work / "hip")
        for name in (
            "kernels",
            "warp",
            "groups",
            "atomics",
            "mma",
            "wmma",
            "ptx_programs",
            "libcu_threads",
            "libcu_values",
        ):
            with self.subTest(program=name):
                source = self.work / "hip" / f"{name}.hip"
                self.hipcc(
                    "-std=c++17", "-O1", "--offload-device-only", "-c", source, "-o", self.work / "out.o"
                )


if __name__ == "__main__":
    unittest.main()
