"""What chipify-perl makes of a file's text."""

import re
import unittest

import launches
from perl_support import PerlTest

BY_MACRO = "-hip-kernel-execution-syntax"


def bodies(text):
    return re.findall(r"^void use\d+\(.*?\) \{\n(.*?)\n\}$", text, re.M | re.S)


class OneFileAmongMany(PerlTest):
    def test_local_includes_keep_their_names(self):
        self.write({"k.cu": "", "k.cuh": ""})
        local = '#include "k.cu"\n#include "k.cuh"\n#include "far/x.cu"\n#define K "k.cu"\n#include K\n'
        output, _ = self.translate("#include <cuda_runtime.h>\n" + local)
        self.assertEqual(output, "#include <hip/hip_runtime.h>\n" + local)

    def test_no_compatibility_header_is_used_and_warps_are_native(self):
        text = "__global__ void k(int* p) { *p = __shfl_sync(0xffffffff, warpSize, 0); }\n"
        output, messages = self.translate(text, name="a.cu")
        self.assertEqual(output, "#include <hip/hip_runtime.h>\n" + text)
        self.assertIn("[warp-mask]", messages)

    def test_what_goes_by_types_is_still_mended(self):
        for text, mended in {
            "#include <cuda.h>\nCUdeviceptr f(CUdeviceptr p) { return p + 4; }\n": "(char *)p + 4",
            "template <class T> int f(T t) { return t.at<1>(); }\n": "t.template at<1>()",
            "void operator*=(float1 &a, float1 b) { a.x *= b.x; }\n": "#ifndef __HIP_PLATFORM_AMD__",
            "void f(int *p) {\n#pragma unroll\n*p = 0;\n}\n": "{\n\n*p = 0;",
        }.items():
            self.assertIn(mended, self.translate(text, name="a.cu")[0])

    def test_any_extension_is_translated(self):
        output, _ = self.translate("cudaError_t e;\n", name="a.hdl")
        self.assertEqual(output, "hipError_t e;\n")

    def test_a_name_that_other_files_see_is_not_renamed(self):
        declaration = "#include <cuda_runtime.h>\nstruct hipStream_t { int mine; };\n"
        output, messages = self.translate(declaration, name="own.h")
        self.assertIn("struct hipStream_t {", output)
        self.assertRegex(messages, r"own.h:2:8: warning: .*\[name-collision\]")
        output, _ = self.translate('#include "own.h"\nhipStream_t s;\ncudaError_t e;\n')
        self.assertIn("hipStream_t s;", output)
        output, _ = self.translate(declaration)
        self.assertIn("struct hipStream_t_ {", output)

    def test_bytes_are_kept(self):
        self.write({"a.cu": b"\xef\xbb\xbf// \xb5 cudaFree\r\nvoid f() { cudaFree(0); }\0"})
        output = self.perl("a.cu").stdout
        self.assertEqual(
            output,
            b"\xef\xbb\xbf#include <hip/hip_runtime.h>\r\n// \xb5 cudaFree\r\nvoid f() { hipFree(0); }\0",
        )

    def test_utf16_is_reported(self):
        output, messages = self.translate("cudaError_t e;\n".encode("utf-16"))
        self.assertEqual(output, "hipError_t e;\n")
        self.assertIn("[encoding]", messages)


class Launches(PerlTest):
    def test_they_keep_their_chevrons_by_default(self):
        for flags in ([], ["-cuda-kernel-execution-syntax"]):
            output, _ = self.translate(launches.program(["k<<<1, 2>>>(n);"]), *flags)
            self.assertEqual(bodies(output), ["k<<<1, 2>>>(n);"])

    def test_what_only_nvcc_takes_is_mended_once(self):
        output, _ = self.translate(launches.program(launches.MENDED))
        self.assertEqual(bodies(output), list(launches.MENDED.values()))
        self.assertEqual(self.translate(output)[0], output)

    def test_each_is_rewritten(self):
        source = launches.program(launches.REWRITTEN)
        output, messages = self.translate(source, BY_MACRO, "-cuda-kernel-execution-syntax")
        self.assertEqual(bodies(output.replace("hipLaunchKernelGGL", "L")), list(launches.REWRITTEN.values()))
        self.assertEqual(messages, "")

    def test_one_that_the_macro_cannot_express_is_kept_with_a_warning(self):
        output, messages = self.translate(launches.program(launches.KEPT), BY_MACRO)
        self.assertEqual(bodies(output), launches.KEPT)
        self.assertIn(f"({len(launches.KEPT)} times in this file) [launch-kept]", messages)

    def test_a_malformed_one_does_not_swallow_the_next(self):
        output, messages = self.translate(launches.program(["k<<<1, 2;\nk<<<3, 4>>>(n);"]), BY_MACRO)
        self.assertEqual(bodies(output), ["k<<<1, 2;\nhipLaunchKernelGGL(k, 3, 4, 0, 0, n);"])
        self.assertIn("[malformed-launch]", messages)

    def test_what_only_looks_like_one_stays(self):
        text = 'template <> S& operator<<<int>(S&, int); // k<<<1,2>>>();\nauto s = "k<<<1,2>>>();";\n'
        self.assertEqual(self.translate(text, BY_MACRO, name="a.cuh"), (text, ""))


class Roc(PerlTest):
    def check(self, cuda, roc, code=None):
        output, messages = self.translate(f"void f() {{ {cuda}; }}\n", "-roc")
        self.assertEqual(output, f"void f() {{ {roc}; }}\n")
        self.assertEqual(re.findall(r"\[([a-z-]+)\]$", messages, re.M), [code] if code else [])

    def test_a_call_with_the_same_arguments_is_renamed(self):
        self.check("cublasSscal_v2(h, n, &a, x, 1)", "rocblas_sscal(h, n, &a, x, 1)")
        self.check("cublasCsscal(h, n, &a, x, 1)", "rocblas_csscal(h, n, &a, (rocblas_float_complex*)(x), 1)")

    def test_constants_keep_their_meaning(self):
        self.check(
            "g(CUSPARSE_ORDER_COL, CUSPARSE_ORDER_ROW)", "g(rocsparse_order_column, rocsparse_order_row)"
        )
        self.check("g(CUBLAS_STATUS_ALLOC_FAILED)", "g(rocblas_status_memory_error)")
        self.check("g(CUBLAS_STATUS_MAPPING_ERROR)", "g(CUBLAS_STATUS_MAPPING_ERROR)", "no-equivalent")

    def test_a_call_that_cannot_compile_is_renamed_with_a_warning(self):
        arguments = "(h, u, n, a, n, work, size, info)"
        self.check(f"cusolverDnSpotrf{arguments}", f"rocsolver_spotrf{arguments}", "call-shape")

    def test_a_call_that_could_compile_wrongly_keeps_its_name(self):
        for name in ("cublasNrm2Ex", "cusolverDnSsyevdx", "cusparseScsr2csr_compress"):
            self.check(f"{name}(h)", f"{name}(h)", "call-shape")

    def test_no_call_is_shaped_for_a_hip_library(self):
        call = f"cublasSgemmEx({', '.join('abcdefghijklmnopq')})"
        self.check(call, call, "no-equivalent")

    def test_the_rest_is_hip(self):
        self.check("cudaFree(p); __half h; cufftDestroy(p)", "hipFree(p); __half h; hipfftDestroy(p)")


if __name__ == "__main__":
    unittest.main()
