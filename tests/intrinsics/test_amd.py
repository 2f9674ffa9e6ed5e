"""The headers under the real HIP compiler. Nothing runs on a GPU."""

import os
import re
import unittest

import rows
from rows import includes
from suites import operations, suites
from toolchain import PROGRAMS, STRICT, CompilerTest, hip_dir

GPUS = ("--offload-arch=gfx90a", "--offload-arch=gfx1100")
# Of these the recording has none: (opcode, operands, arguments).
UNRECORDED_PTX = (
    ("cvta.to.global.u64", "ds", "out[0], in"),
    ("membar.gl", "", ""),
    ("fence.acq_rel.sys", "", ""),
    ("trap", "", ""),
    ("brkpt", "", ""),
    ("nanosleep.u32", "s", "100"),
    ("bar.sync", "s", "0"),
    ("bar.warp.sync", "s", "-1"),
    ("shfl.down.b32", "dsss", "out[0], in[0], 1, 31"),
    ("shfl.up.b32", "ddsss", "out[0], out[1], in[0], 1, 0"),
    ("vote.ballot.b32", "ds", "out[0], !in[0]"),
    *(
        (name, "", "")
        for name in (
            "%tid.x",
            "%nctaid.z",
            "%clock",
            "%clock64",
            "%laneid",
            "%lanemask_lt",
            "%warpid",
        )
    ),
)
MACROS = "T N M K a b c d i n min max value type result mode bits low high first index mask lane PI"
BLAS_HEADERS = {"blas", "blaslt", "blas_legacy", "solver"}
# These need a library that not every toolchain has.
OTHER_TOOLCHAINS = {"blaslt"}
NAME_TABLES = ("intrinsics", "simd", "half", "numbers", "profiling", "blas", "ptx")


def headers():
    tables = (*(f"compat/{x}" for x in NAME_TABLES), "internal/number_findings")
    return {row["compat"] for table in tables for row in rows.read(table)} - {""}


def host_flags():
    return (*STRICT, "-D__HIP_PLATFORM_AMD__", "-isystem", hip_dir() / "include")


class Amd(CompilerTest):
    def test_every_operation_compiles_to_machine_code(self):
        for name in suites():
            source, flags = self.translate(name)
            self.hipcc(*GPUS, *flags, "-O0", "--offload-device-only", "-c", source)

    def test_so_does_what_has_no_result(self):
        unrecorded = "".join(
            f"if (in[{i}]) {rows.ptx_function(opcode, shape)}({arguments});\n"
            for i, (opcode, shape, arguments) in enumerate(UNRECORDED_PTX)
        )
        self.write("unrecorded.inc", unrecorded)
        self.write("headers.inc", includes(headers() - BLAS_HEADERS))
        self.hipcc(*GPUS, "-O0", "--offload-device-only", "-c", PROGRAMS / "unrecorded.hip")

    def test_every_ptx_row_is_among_them(self):
        used = [x.row for x in operations()] + [rows.ptx_row(x, y) for x, y, _ in UNRECORDED_PTX]
        translated = [x for x in rows.read("compat/ptx") if x["function"] not in ("-", "(none)", "goto")]
        # What several threads do together is recorded by the probes of the lanes.
        self.succeed(os.environ["CHIPIFY"], rows.ROOT / "tests/lanes/cuda", "-o", "probes")
        probes = "".join(path.read_text() for path in self.scratch.glob("probes/*.hip"))
        calls = [(x, re.sub(r"\$\d", r"\\w*", x["function"].split("<")[0]) + "[<(]") for x in translated]
        self.assertEqual([x["ptx"] for x, call in calls if x not in used and not re.search(call, probes)], [])

    def test_they_live_beside_a_projects_names_and_macros(self):
        self.hipcc("-fsyntax-only", PROGRAMS / "overloads.hip")
        macros = "".join(f"#define {name} )(\n" for name in MACROS.split())
        text = "#include <hip/hip_runtime.h>\n#include <hip/hip_complex.h>\n#include <math.h>\n"
        text += "#include <string.h>\n" + macros
        text += 'extern "C" {\n' + includes(headers() - BLAS_HEADERS) + "}\n"
        self.hipcc("-std=c++20", "-fsyntax-only", "--offload-device-only", self.write("macros.hip", text))

    def test_all_headers_make_one_object(self):
        names = {path.stem for path in (rows.ROOT / "include/chipify_compat").glob("*.h")}
        text = "#include <hipcub/hipcub.hpp>\n" + includes(names - OTHER_TOOLCHAINS)
        self.hipcc("-std=c++17", "-w", "-c", self.write("all.hip", text))

    def test_they_need_none_of_the_conversions_that_pytorch_turns_off(self):
        text = "#include <hip/hip_fp16.h>\n" + includes({"wmma", "fp8", "half_math", "atomic_half"})
        text += """using namespace chipify_nvcuda::wmma;
__global__ void k(__half *x) {
    fragment<matrix_a, 16, 16, 16, __half, row_major> a;
    fragment<matrix_b, 16, 16, 16, __half, row_major> b;
    fragment<accumulator, 16, 16, 16, __half> c;
    fill_fragment(c, static_cast<__half>(chipify_fp8_e4m3(*x)));
    mma_sync(c, a, b, c);
}
"""
        off = ("-D__HIP_NO_HALF_OPERATORS__", "-D__HIP_NO_HALF_CONVERSIONS__")
        self.hipcc("-std=c++17", "-w", *off, "-fsyntax-only", self.write("off.hip", text))

    def test_generated_code_keeps_roundings_and_coherence(self):
        for flags in ((), ("-ffast-math",)):
            code = self.hipcc(
                "-O2", *flags, "--offload-device-only", "-S", PROGRAMS / "machine_code.hip", "-o-"
            )
            kernels = dict(re.findall(r"(?ms)^(\w+):.*?\n(.*?)s_endpgm", code.decode()))
            self.assertRegex(kernels["plain_product"], "v_fma")
            self.assertNotRegex(kernels["rounded_product"] + kernels["rounded_sum"], "v_fma|v_mad|v_mac")
            self.assertRegex(kernels["fresh_load"], "load_dwordx4.*glc")
            self.assertRegex(kernels["dot_product"], "v_dot4")

    def test_host_compilers_read_the_headers_of_numbers(self):
        self.succeed(
            "cc",
            "-std=c99",
            "-fsyntax-only",
            *host_flags(),
            self.write("complex.c", includes({"complex_range"})),
        )
        self.succeed("c++", "-std=c++14", *host_flags(), PROGRAMS / "host_numbers.cpp")
        self.assertEqual(self.succeed("./a.out").decode(), "5.90296e+21 448 127 65504 1\n")

    def test_blas_calls_get_cublass_meaning_in_c_and_cpp(self):
        for program in ("blas.c", "blas_legacy.c", "solver.c"):
            for compiler in (("cc", "-std=c11"), ("c++", "-xc++", "-std=c++17")):
                self.succeed(*compiler, *host_flags(), PROGRAMS / program)
                self.succeed("./a.out")

    def test_the_drivers_calls_and_nvrtcs_options_reach_hip(self):
        options = "--std=c++17 -I a b -D N=1 -ffp-contract=off --gpu-architecture=gfx90a -Garbage "
        for compiler, language in (("cc", "-xc"), ("c++", "-xc++")):
            self.succeed(compiler, language, *host_flags(), PROGRAMS / "driver.c")
            self.assertEqual(self.succeed("./a.out").decode(), options + "|device 3|array|kernel")

    def test_opengl_buffers_are_registered_in_a_context_and_found_by_number(self):
        for compiler, language in (("cc", "-xc"), ("c++", "-xc++")):
            self.succeed(compiler, language, *host_flags(), PROGRAMS / "opengl.c")
            self.succeed("./a.out")


if __name__ == "__main__":
    unittest.main()
