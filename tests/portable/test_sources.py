"""What --portable leaves in the sources, and what it puts in its folder."""

import json
import subprocess
import unittest

from portable_support import PortableTest

AMD = "#ifdef __HIP_PLATFORM_AMD__\n"
PLAIN = """#include <cuda_runtime.h>
#include "b.cuh"
__global__ void k(int *x) { *x = __shfl_down_sync(~0u, *x, 1); }
void run(int **x) { cudaMalloc(x, 4); }
"""


class Sources(PortableTest):
    def ported(self, text):
        self.port({"a.cu": text})
        return self.read("a.cu")

    def aliases(self):
        return self.read("chipify_compat/aliases.h")

    def test_names_become_aliases_and_the_source_stays(self):
        self.assertNotIn("warning", self.port({"a.cu": PLAIN, "b.cuh": "cudaStream_t stream;\n"}))
        self.assertEqual(self.read("a.cu"), PLAIN)
        for line in (
            "cudaMalloc hipMalloc",
            "__shfl_down_sync chipify_shfl_down_sync",
            "CUstream_st ihipStream_t",
        ):
            self.assertIn(f"#define {line}\n", self.aliases())
        self.assertNotIn("cudaFree", self.aliases())

    def test_a_name_that_is_also_the_projects_gets_no_alias(self):
        own = "struct Pool { void cudaFree(int); };\n"
        text = self.ported(own + "void f(void *p) {\n  cudaFree(p);\n}\n")
        self.assertEqual(
            text, own + f"void f(void *p) {{\n{AMD}  hipFree(p);\n#else\n  cudaFree(p);\n#endif\n}}\n"
        )
        self.assertNotIn("cudaFree", self.aliases())

    def test_overloads_spare_cpp_an_edit_but_not_c(self):
        calls = "void f(void **p, cudaEvent_t *e) {\n  cudaMallocHost(p, 4);\n"
        cpp = f"__global__ void k();\n{calls}  cudaEventCreate(e, 2);\n"
        cpp += "  cudaFuncSetCacheConfig(k, cudaFuncCachePreferL1);\n}\n"
        self.port({"a.cu": cpp, "b.c": f"#include <cuda_runtime.h>\n{calls}}}\n"})
        self.assertEqual(self.read("a.cu"), cpp)
        self.assertIn('#include "overloads.h"', self.aliases())
        self.assertIn(f"{AMD}  hipHostMalloc(p, 4, hipHostMallocDefault);", self.read("b.c"))

    def test_setup_py_imports_os_once(self):
        self.port({"a.cu": PLAIN, "setup.py": "import os\nimport torch\nos.system('nvcc a.cu')\n"})
        self.assertRegex(self.read("setup.py"), r"(?s)^import os\n\nif os.environ.*\)\n\nimport torch\n")
        self.assertEqual(self.read("setup.py").count("import os"), 1)

    def test_the_warp_size_is_a_local_constant(self):
        text = self.ported(
            "struct S { int warpSize; };\n__device__ int f(S s) {\n  return s.warpSize / warpSize;\n}\n"
        )
        self.assertIn(
            f"{{\n{AMD}  constexpr int warpSize = 32;\n#endif\n  return s.warpSize / warpSize;", text
        )
        self.assertNotIn("#define warpSize", self.aliases())

    def test_conditions_gain_a_test_for_hip(self):
        device = "defined(__HIP_DEVICE_COMPILE__)"
        pairs = {
            "#ifdef __CUDACC__": "#if defined(__CUDACC__) || defined(__HIPCC__)",
            "#ifndef __CUDA_ARCH__": f"#if !defined(__CUDA_ARCH__) && !{device}",
            "#if __CUDA_ARCH__ < 600": f"#if __CUDA_ARCH__ < 600 && !{device}",
            "#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600": None,
            "#if __CUDA_ARCH__ >= 900": None,
            "#if OWN && CUDART_VERSION >= 9000": (
                "#if OWN && (CUDART_VERSION >= 9000 || defined(__HIP_PLATFORM_AMD__))"
            ),
            "#if __CUDA_ARCH__ / 100 == OWN": f"#if (__CUDA_ARCH__ + 800 * {device}) / 100 == OWN",
        }
        text = self.ported("".join(f"{old}\nint v{i};\n#endif\n" for i, old in enumerate(pairs)))
        self.assertEqual(text.splitlines()[::3], [new or old for old, new in pairs.items()])
        self.assertNotIn("__CUDA", self.aliases())

    def test_nvcc_reads_the_same_tokens(self):
        text = """#define ADD(a, b) \\
  asm("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b))
#define CHECK(call) (void)(call)
/* one
   two */ __device__ int f(int x) { asm("brev.b32 %0, %0;" : "+r"(x)); return x + warpSize; } /* three
   four */
void g(void **p) {
  CHECK(cudaFuncSetSharedMemConfig(f,
                       4)); // last
}
__device__ int h(int x) { ADD(x, 1); asm("clz.b32 %0, %0;" : "+r"(x)); return x; }"""
        for ending in ("\n", "\r\n"):
            with self.subTest(ending=ending):
                original = text.replace("\n", ending)
                ported = self.ported(original)
                self.assertEqual(ported.count("\n"), ported.count(ending))
                self.assertEqual(self.tokens(ported), self.tokens(original))
                for_amd = " ".join(self.tokens(ported, "-D__HIP_PLATFORM_AMD__"))
                self.assertNotIn("asm", for_amd)
                self.assertIn("hipFuncSetSharedMemConfig((const void*)(f), 4)", for_amd)

    def tokens(self, text, *flags):
        command = ["c++", "-E", "-P", "-Werror", "-pedantic", *flags, "-xc++", "-"]
        return (
            subprocess.run(command, input=text.encode(), capture_output=True, check=True)
            .stdout.decode()
            .split()
        )

    def test_what_both_compilers_take_is_written_once(self):
        base = "template <class T> struct A { int n; };\ntemplate <class T> struct B : A<T> {\n"
        text = self.ported(
            base + "  __device__ int f() { return n; }\n};\n__global__ void k() { B<int>().f(); }\n"
        )
        self.assertIn("return this->n;", text)
        self.assertNotIn("#if", text)

    def test_a_rerun_adds_only_what_new_code_needs(self):
        self.port(
            {
                "a.cu": PLAIN + '__device__ void f(int x) {\n  asm("brev.b32 %0, %0;" : "+r"(x));\n}\n',
                "b.cuh": "",
            }
        )
        self.chipify(".", "--portable", "--check")
        self.write({"b.cuh": "void end(void *p) { cudaFree(p); }\n"})
        self.assertIn("[stale-output]", self.chipify(".", "--portable", "--check", status=1).stderr)
        patch = self.chipify(".", "--portable", "--diff").stdout.decode().splitlines()
        self.assertEqual(
            [x for x in patch if x[0] in "+-" and x[1] not in "+-"], ["+#define cudaFree hipFree"]
        )

    def test_an_alias_goes_when_the_project_takes_its_name(self):
        self.port({"a.cu": PLAIN, "b.cuh": ""})
        self.port({"b.cuh": "struct Pool { int cudaMalloc; };\n"})
        self.assertNotIn("cudaMalloc", self.aliases())
        self.assertIn("hipMalloc(x, 4)", self.read("a.cu"))

    def test_a_project_with_its_own_hip_build_is_told_and_left(self):
        cmake = "project(p)\nif(USE_HIP)\n  enable_language(HIP)\nelse()\n  enable_language(CUDA)\nendif()\n"
        self.write({"CMakeLists.txt": cmake, "a.cu": PLAIN, "b.cuh": ""})
        result = self.chipify(".", "--portable", "--diff")
        self.assertEqual(result.stdout, b"")
        self.assertIn("[hip-build]", result.stderr)
        self.assertIn("[hip-build]", self.chipify(".", "-o", "hip").stderr)
        self.assertIn("if(USE_HIP)\n  enable_language(HIP)", self.read("hip/CMakeLists.txt"))

    def test_an_output_folder_with_a_config_fixes_and_a_report(self):
        config = {"sources": ["src"], "output": "out", "portable": True, "fixes": "fixes"}
        self.write(
            {
                "chipify.json": json.dumps(config),
                "src/a.cu": PLAIN,
                "src/b.cuh": "",
                "src/Makefile": "a:\n\tnvcc a.cu\n",
            }
        )
        self.chipify("--report", "request.md")
        self.assertEqual(self.read("out/a.cu"), PLAIN)
        self.assertTrue((self.root / "out/chipify_compat/bin/nvcc").stat().st_mode & 0o100)
        for part in ("What changed", "2 macros", "make USE_HIP=1", "What was checked", "What is left"):
            self.assertIn(part, self.read("request.md"))
        self.write(
            {"out/chipify_compat/aliases.h": self.read("out/chipify_compat/aliases.h") + "#define OWN 1\n"}
        )
        self.chipify("--save-fixes", "fixes")
        self.write({"src/b.cuh": "cudaEvent_t event;\n"})
        self.chipify("--check", status=1)
        self.chipify()
        self.assertRegex(self.read("out/chipify_compat/aliases.h"), r"(?s)cudaEvent_t hipEvent_t.*OWN 1")

    def test_options_that_do_not_go_with_it_are_refused(self):
        self.write({"a.cu": PLAIN})
        self.assertIn("one whole folder", self.chipify("a.cu", "--portable", "--diff", status=2).stderr)
        self.assertIn(
            "--no-compat", self.chipify(".", "--portable", "--diff", "--no-compat", status=2).stderr
        )


if __name__ == "__main__":
    unittest.main()
