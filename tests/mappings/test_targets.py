"""The HIP compiler agrees with the tables: targets are declared, and names with no counterpart are not."""

import os
import re
import subprocess
import unittest
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mapping_tables import plain_rows, rows_of
from support import rocm_release

HIP = Path(os.environ["HIP_DIR"])
FLAGS = """-std=c++17 -fsyntax-only -ferror-limit=0 -fno-spell-checking -w
    -DHIPBLAS_V2 -DHIPBLAS_USE_HIP_HALF -DROCM_MATHLIBS_API_USE_HIP_COMPLEX"""
# Code defines these for HIP's headers to test.
SETTINGS = {
    "HIP_API_PER_THREAD_DEFAULT_STREAM": "hip/amd_detail/amd_hip_runtime_pt_api.h",
    "__HIP_NO_HALF_OPERATORS__": "hip/amd_detail/amd_hip_fp16.h",
    "__HIP_NO_HALF_CONVERSIONS__": "hip/amd_detail/amd_hip_fp16.h",
    "HIPCUB_STDERR": "hipcub/config.hpp",
}
# The 6-bit types' header is left out; clang 22 knows the attribute for clusters, which AMD GPUs still lack.
UNCHECKED = re.compile("fp6|E2M3|E3M2|__cluster_dims__")
ROWS = [row for row in plain_rows() if row["rocm"] <= rocm_release() and row["kind"] != "prefix"]
NAMES = {row["cuda"]: row for row in ROWS if row["kind"] != "header"}


def compile_source(source, *flags):
    command = [HIP / "bin/hipcc", *FLAGS.split(), *flags, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True)


def headers_of(library):
    """What the library's CUDA headers become. Headers that need C++20 have advice."""
    rows = (row for row in ROWS if row["kind"] == "header" and row["library"] == library)
    targets = {row["hip"] for row in rows if row["advice"] != "needs-cxx20"} - {"-", "(none)"}
    if library == "thrust" and rocm_release() >= "7":
        targets |= {"thrust/iterator/tabulate_output_iterator.h", "thrust/universal_vector.h"}
    targets.discard("hip/hip_fp6.h")  # it clashes with hip_fp4.h
    return sorted("thrust/system_error.h" if target == "thrust/*" else target for target in targets)


def use_of(name, kind):
    """Code that compiles only if the name is declared, whatever it is."""
    if kind == "namespace":
        return f"namespace alias = ::{name};"
    if not re.fullmatch(r"[A-Za-z_][\w:]*", name) or name == "int":
        return f"auto size = sizeof({name});"
    return f"using ::{name};" if "::" in name else f"\n#ifndef {name}\nusing ::{name};\n#endif\n"


def check_of(row):
    """(code, whether it must compile)"""
    missing = row["hip"] == "-"
    if row["kind"] == "field":
        record, member = row["cuda"].split(".")
        return (
            f"auto size = sizeof((({NAMES[record]['hip']}*)0)->{member if missing else row['hip']});",
            not missing,
        )
    return use_of(row["cuda" if missing else "hip"], row["kind"]), not missing


def checks_by_library():
    checks = defaultdict(list)
    for row in NAMES.values():
        if row["kind"] == "field" and row["cuda"].split(".")[0] not in NAMES:
            continue  # its struct is of a newer release
        if row["hip"] not in SETTINGS and headers_of(row["library"]) and not UNCHECKED.search(row["cuda"]):
            checks[row["library"]].append((row["place"], *check_of(row)))
    for rule in rows_of("rules/calls*.tsv"):
        for name in re.findall(r"\b(?:hip|HIP)\w+", rule["text"] if rule["cuda"] in NAMES else ""):
            checks[NAMES[rule["cuda"]]["library"]].append((rule["place"], use_of(name, ""), True))
    return checks


def disagreements(library, checks):
    """The places of the rows that the compiler contradicts, with only this library's headers included."""
    source = "".join(f"#include <{header}>\n" for header in ["hip/hip_runtime.h", *headers_of(library)])
    for index, (_, code, _) in enumerate(checks):
        source += f'#line 1 "check{index}"\nnamespace check{index} {{ {code} }}\n'
    switches = ["-DHIP_ENABLE_WARP_SYNC_BUILTINS"] if library == "device" else []  # as their advice says
    errors = compile_source(source, "--offload-host-only", *switches).stderr
    failed = {int(index) for index in re.findall(r"^check(\d+):\d+:\d+: error", errors, re.M)}
    wrong = [place for index, (place, _, compiles) in enumerate(checks) if compiles == (index in failed)]
    return wrong + re.findall(r"^(?!check).*error: .*", errors, re.M)


class Targets(unittest.TestCase):
    maxDiff = None

    def test_the_compiler_agrees_with_each_row(self):
        checks = checks_by_library()
        checks["runtime"].append(("an invented name", use_of("hipInventedName", "function"), True))
        with ThreadPoolExecutor(2) as pool:
            wrong = [place for places in pool.map(disagreements, checks, checks.values()) for place in places]
        self.assertEqual(wrong, ["an invented name"])

    def test_headers_declare_the_names_that_they_are_added_for(self):
        rows = rows_of("rules/thrust_headers.tsv")
        self.assertGreater(len(rows), 50)
        for row in rows:
            name = row["cuda"].removeprefix("thrust::")
            declared = rf"(?m)^[^/*]*\b{name}\b\s*(\(|;|$)"
            self.assertTrue(re.search(declared, (HIP / "include" / row["hip"]).read_text()), row["place"])

    def test_a_tag_names_the_type_that_its_plain_row_does(self):
        rows = [row for row in rows_of("rules/tags.tsv") if row["cuda"] in NAMES]
        self.assertGreater(len(rows), 8)
        source = "#include <hip/hip_runtime.h>\n#include <hiprand/hiprand.h>\n"
        for row in rows:
            source += f"static_assert(__is_same({row['hip']}, {NAMES[row['cuda']]['hip']}));\n"
        result = compile_source(source, "--offload-host-only")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_settings_are_tested_by_the_headers(self):
        for macro, header in SETTINGS.items():
            self.assertRegex((HIP / "include" / header).read_text(), rf"#\s*if.*\b{macro}\b")

    def test_the_standard_library_stands_in_for_libcudacxx_in_device_code(self):
        source = "".join(
            f"#include <{header}>\n" for header in ["hip/hip_runtime.h", *headers_of("libcudacxx")]
        )
        source += (Path(__file__).parent / "standard_library.hip").read_text()
        result = compile_source(source, "--offload-device-only")
        self.assertEqual(result.returncode, 0, result.stderr)


if __name__ == "__main__":
    unittest.main()
