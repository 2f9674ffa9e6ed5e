"""--doctor and --verify with a real HIP compiler."""

import os
import re
import shutil
import unittest

from mocks import MockMachine
from support import hipcc

# Each oops is undeclared. The translation adds lines above them, and changes the text before them.
FAULTY = {
    "src/a.cu": '#include "h.cuh"\n__global__ void k(int *p) { *p = __shfl_down_sync(~0u, *p, 1); }\n'
    '#line 700 "grammar.y"\nvoid f() { cudaDeviceSynchronize(); cudaGetLastError(); oops1(); }\n',
    "src/h.cuh": "\ufeffvoid g(cudaStream_t) { oops2(); }\r\nvoid h(cudaEvent_t) { oops3(); }\r\n".encode(),
}
FAULTS = ["src/h.cuh:1:24", "src/h.cuh:2:23", "src/a.cu:4:57"]


class Real(MockMachine):
    def run_with(self, *arguments, status=0, **settings):
        environment = self.environment(PATH=f"{os.environ['HIP_DIR']}/bin:{os.environ['PATH']}", **settings)
        return self.chipify(*arguments, status=status, env=environment)

    def verify(self, *arguments, **options):
        return self.run_with("src", "-o", "hip", "--verify", *arguments, **options).stderr

    def places(self, text):
        return re.findall(r"^(.*): error: ", text, re.MULTILINE)

    def test_doctor(self):
        self.write({"a.cu": "#include <cublas_v2.h>\n#include <thrust/sort.h>\n#include <curand.h>\n"})
        text = self.run_with("--doctor", "a.cu", "--arch", "gfx90a").stdout.decode()
        self.assertRegex(text, r"\(found by hipcc on PATH\)\nCompiler: .*hipcc \(clang version \d+")
        self.assertEqual(
            re.findall(r"  (\w+) .* needed by", text),
            ["HIP", "hipBLAS", "hipRAND", "rocRAND", "rocThrust", "rocPRIM"],
        )
        without_version = re.findall(r"^  (\w+) +- ", text, re.MULTILINE)
        self.assertEqual(without_version, ["rocWMMA", "hipTensor", "hipSPARSELt"])
        self.assertIn("'gfx999'", self.run_with("--doctor", "--arch", "gfx999", status=1).stdout.decode())

    def test_errors_are_at_the_original_places(self):
        self.write(FAULTY)
        for options in ([], ["--line-directives"]):
            text = self.verify(*options, status=1)
            self.assertEqual(self.places(text), FAULTS)
            self.assertRegex(
                text, r"= Translated, at hip/a.hip:\d+: void f\(\) { \(void\)hipDeviceSynchronize"
            )
            self.assertTrue(text.endswith("0 of 1 compile\n"))

    def test_an_error_in_a_library_header_is_at_the_line_that_leads_to_it(self):
        self.write(
            {
                "src/a.cpp": "#include <cuda_runtime.h>\n#include <memory>\nstruct S;\n"
                "void f(S *s) {\n  std::default_delete<S>()(s);\n}\n"
            }
        )
        text = self.verify(status=1)
        self.assertEqual({place.rsplit(":", 1)[0] for place in self.places(text)}, {"src/a.cpp:5"})
        self.assertRegex(text, "The error is at /.*unique_ptr.h")

    def test_code_is_generated_for_the_chosen_gpus_only(self):
        """Only the assembler knows that this instruction is RDNA's."""
        self.write(
            {
                "src/a.hip": "#include <hip/hip_runtime.h>\n__global__ void k() {\n"
                '  asm volatile("s_clause 1");\n}\n'
            }
        )
        self.assertIn("1 of 1 compile", self.verify("--arch", "gfx1100", HIPCXX=shutil.which("clang++-19")))
        text = self.verify("--arch", "gfx1100,gfx90a", "--", "-fgpu-rdc", status=1)
        self.assertEqual(self.places(text), ["src/a.hip:3:16"])

    def test_separate_compilation(self):
        self.write({"src/a.cu": "__device__ int f();\n__global__ void k(int *p) { *p = f(); }\n"})
        text = self.verify(status=1)
        self.assertEqual(self.places(text), ["src/a.cu"])
        self.assertIn("add -fgpu-rdc", text)
        self.assertIn("1 of 1 compile", self.verify("--", "-rdc=true"))

    def test_text_stays_text_through_a_hipcc_that_uses_a_shell(self):
        self.program("hipcc", f'#!/bin/sh\nexec sh -c "{hipcc()} $*"\n')
        check = '#include <cuda_runtime_api.h>\n_Static_assert(sizeof TEXT == 16, "");\n'
        self.write({"src/a b;$(touch made)'\"\\#.c": check})
        self.assertIn(
            "1 of 1 compile", self.verify("--", '-DTEXT="`touch made` \\\\;"', HIPCXX=self.root / "hipcc")
        )
        self.assertFalse((self.root / "made").exists())

    def test_a_header_outside_the_sources_is_pointed_out(self):
        self.write(
            {
                "src/a.c": '#include "h.h"\ncudaError_t e;\n#include <cuda_runtime_api.h>\n',
                "common/h.h": "cudaStream_t s;\n",
            }
        )
        text = self.verify("-I", "common", status=1)
        self.assertIn("common/h.h:1:1: error: ", text)
        self.assertIn("common/h.h: warning: this header has CUDA's names in it", text)


if __name__ == "__main__":
    unittest.main()
