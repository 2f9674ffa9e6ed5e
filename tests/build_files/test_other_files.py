"""Build files as other editors save them, and the files that are copied though they name what is renamed."""

import re
import unittest

from support import ProgramTest

TEXTS = {
    "Makefile": "# kernels\nNVCC = nvcc\napp: a.cu \\\n  b.o\n\t$(NVCC) -arch=sm_70 a.cu -lcudart\n",
    "CMakeLists.txt": "# kernels\nproject(p CUDA)\nfind_package(CUDAToolkit)\nadd_executable(app a.cu)\n",
}


class Encodings(ProgramTest):
    def translated(self, folder, convert, status=0):
        self.write(
            {f"{folder}/{name}": convert(text) for name, text in TEXTS.items()} | {f"{folder}/a.cu": ""}
        )
        self.said = self.chipify(folder, "-o", f"{folder}-hip", status=status).stderr
        return [] if status else [self.read(f"{folder}-hip/{name}") for name in TEXTS]

    def test_lone_carriage_returns_stay(self):
        wanted = [text.replace("\n", "\r") for text in self.translated("clean", str.encode)]
        self.assertEqual(self.translated("old", lambda text: text.replace("\n", "\r")), wanted)

    def test_utf16_becomes_utf8(self):
        wanted = self.translated("clean", str.encode)
        self.assertEqual(self.translated("wide", lambda text: text.encode("utf-16")), wanted)
        self.assertEqual(self.said.count("[encoding]"), 2)

    def test_without_its_mark_it_is_an_error(self):
        self.translated("bare", lambda text: text.encode("utf-16-le"), status=2)
        self.assertIn(
            "bare/Makefile: error: this is binary data, or UTF-16 without a byte-order mark", self.said
        )


class Copies(ProgramTest):
    def warned(self, files, *options):
        self.write({f"src/{name}": text for name, text in (files | {"k.cu": ""}).items()})
        return set(
            re.findall(
                r"^src/(\S+):\d+:\d+: warning", self.chipify("src", "-o", "hip", *options).stderr, re.M
            )
        )

    def test_pytorchs_headers_need_its_builder_or_a_profile(self):
        files = {"op.cu": "#include <ATen/cuda/CUDAContext.h>\n", "cmake/a.cmake": "enable_language(CUDA)\n"}
        self.assertEqual(self.warned(files), {"op.cu"})
        self.assertEqual(
            self.warned({"setup.py": "from torch.utils import cpp_extension\nsources = []  # nvcc\n"}), set()
        )

    def test_what_a_makefile_includes_is_one_too(self):
        rule = "%.o: %.{}\n"
        files = {"Makefile": "include $(TOP)/targets\n", "targets": "-include rules.inc\n"}
        self.warned(files | dict.fromkeys(("conf/rules.inc", "other"), rule.format("cu")))
        self.assertEqual(self.read("hip/conf/rules.inc"), rule.format("hip"))
        self.assertEqual(self.read("hip/other"), rule.format("cu"))

    def test_each_of_two_builds_gains_separate_compilation(self):
        files = {
            "a.cu": "extern __device__ int n;\n__global__ void k() { n++; }\n",
            "b.cu": "__device__ int n;\n",
            "Makefile": "%.o: %.cu\n\tnvcc -dc $<\napp: a.o b.o\n\tnvcc $^\n",
            "CMakeLists.txt": "project(p CUDA)\nadd_library(app a.cu b.cu)\n",
        }
        self.assertEqual(self.warned(files), set())
        self.assertIn("chipify_set_up_hip(RDC)", self.read("hip/CMakeLists.txt"))

    def test_pytorchs_builder_would_give_two_files_one_object(self):
        include = "#include <c10/cuda/CUDAGuard.h>\n"
        files = {"a.cpp": include, "a_cuda.cu": include, "b.cpp": "", "b_cuda.cu": include}
        files["setup.py"] = "from torch.utils import cpp_extension\nsources = []  # nvcc\n"
        self.assertEqual(self.warned(files), {"a_cuda.cu"})

    def test_what_the_translation_breaks_gets_a_warning(self):
        files = {
            "build.bat": "nvcc k.cu -o app\n",
            "all.csh": "nvcc *.cu\n",
            "tools/make.py": 'for x in glob("*.cu"): system(f"nvcc -c {x}")\n',
            "jit.py": 'RawModule(code=open("lib/k.cu").read())\n',
            "generate.py": 'open("k.cu", "w")\n',
            "gemm.cu": "#include <cutlass/cutlass.h>\n",
            "sample.cu": "#include <helper_functions.h>\nbool b = sdkLoadPGM(0, 0, 0, 0);\n",
            "meson.build": "executable('app', 'k.cu')\n",
            "configure.ac": "AC_PATH_PROG([NVCC], [nvcc])\n",
            "open.cpp": 'FILE *f = fopen("kernels/k.cu", "r");\n',
            "body.cpp.fast": "int h() { return cudaDeviceSynchronize(); }\n",
            "body.def": "int g() { return cudaDeviceSynchronize(); }\n",
        }
        self.assertEqual(self.warned({"build.bat": files["build.bat"]}), {"build.bat"})
        translated = files | {"Makefile": "NVCC = nvcc\n"}
        self.assertEqual(self.warned(translated), set(files) - {"open.cpp", "build.bat"})
        self.assertEqual(self.warned(files, "--no-build-files"), {"open.cpp", "gemm.cu"})

    def test_a_script_that_only_reads_a_source_follows_it(self):
        text = '"""As in k.cu."""\nrun(\n    """\n    wc src/k.%s other.cu\n"""\n)  # k.cu\n'
        self.assertEqual(self.warned({"count.py": text % "cu"}), set())
        self.assertEqual(self.read("hip/count.py"), text % "hip")

    def test_includes_are_spaced_as_pytorchs_builder_needs(self):
        text = '#    include "cuda/a.h"\n#  include <vector>\n'
        files = {"op.cpp": text + "cudaStream_t s;\n", "cuda/a.h": ""}
        self.warned(files)
        self.assertIn(text, self.read("hip/op.cpp"))
        self.warned({"setup.py": "from torch.utils import cpp_extension\nsources = []  # nvcc\n"})
        self.assertIn(text.replace("#    ", "#"), self.read("hip/op.cpp"))

    def test_marks_that_a_build_without_cuda_defines_away_still_count(self):
        source = """#ifndef WITH_GPU
#define __device__
#endif
__device__ int twice(int x) { return 2 * x; }
__global__ void k(int *x) { *x = twice(*x); }
"""
        stubs = "#define __global__\nstatic struct { int x; } threadIdx;\n"
        stubbed = (
            '#ifndef WITH_GPU\n#include "stubs.h"\n#endif\n__global__ void k(int *x) { *x = threadIdx.x; }\n'
        )
        self.assertEqual(self.warned({"marks.cu": source, "stubs.h": stubs, "stubbed.cu": stubbed}), set())

    def test_a_cmake_module_speaks_for_the_sources_beside_its_folder(self):
        files = {
            "CMakeLists.txt": "project(p CXX)\ninclude(cmake/Gpu.cmake)\nadd_library(k lib/k.cu)\n",
            "cmake/Gpu.cmake": "enable_language(CUDA)\n",
            "lib/k.cu": "__global__ void k(float *x) { x[0] = 1; x[1] = *(int *)x; }\n",
        }
        self.assertEqual(self.warned(files), set())

    def test_of_two_headers_of_one_name_a_kernel_gets_that_for_cuda(self):
        files = {
            "acc/twice.h": "inline int twice(int x) { return 2 * x; }\n",
            "gpu/twice.h": "__device__ inline int twice(int x) { return 2 * x; }\n",
            "k.cu": '#include "twice.h"\n__global__ void k(int *x) { *x = twice(*x); }\n',
        }
        self.assertEqual(self.warned(files), set())

    def test_a_macro_has_the_marks_that_the_build_with_cuda_gives_it(self):
        source = """#ifndef WITH_GPU
#define PORTABLE inline
#else
#define PORTABLE __host__ __device__ inline
#endif
PORTABLE int twice(int x) { return 2 * x; }
__global__ void k(int *x) { *x = twice(*x); }
"""
        self.assertEqual(self.warned({"marks.cu": source}), set())

    def test_a_macro_of_the_build_does_not_hide_a_read_of_the_capability(self):
        source = "bool f() {\n  cudaDeviceProp p;\n  if (p.major < (ARCH / 10)) return 0;\n  return 1;\n}\n"
        self.assertEqual(self.warned({"old.cu": source}), set())
        self.assertIn("chipify_major(p.major)", self.read("hip/old.hip"))

    def test_a_header_with_no_extension_is_found_by_its_folder(self):
        files = {
            "a.cu": "#include <lib/stream>\n#include <tool>\n",
            "include/lib/stream": "cudaStream_t s;\n",
        }
        self.warned(files | {"bin/tool": "cudaStream_t s;\n"})
        self.assertIn("hipStream_t", self.read("hip/include/lib/stream"))
        self.assertIn("cudaStream_t", self.read("hip/bin/tool"))

    def test_a_linked_header_is_where_it_was(self):
        self.write({"src/a/real.h": ""})
        (self.root / "src/b").mkdir()
        (self.root / "src/b/real.h").symlink_to("../a/real.h")
        self.assertEqual(self.warned({"b/x.cu": '#include "real.h"\n'}), set())

    def test_nothing_else_does(self):
        files = {
            "uses.cu": "#include <cute/own.hpp>\n__device__ int f();\n__global__ void g() { f(); }\n",
            "defines.cu": "__device__ int f() { return 1; }\n",
            "cute/own.hpp": "",
            "apart/CMakeLists.txt": "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\n",
            "names.cu": "void f(cudaError_t e) { switch (e) { case cudaErrorAssert: break; } }\n",
            "notes.md": "See k.cu.\n",
            "prose.py": '"""Follows k.cu."""\ndef f():\n    """As\n    in k.cu."""\n',
            "comment.sh": "make # builds k.cu\n",
            "format.sh": "clang-format -i *.cu k.cuh\n",
            "other.sh": "wget x/elsewhere.cu\n",
            "allowed.pl": "wc k.cu # chipify: allow build-script\n",
            "MANIFEST.in": "include k.cu *.cu\n",
            "exports.def": "EXPORTS\n  cudaFree\n",
            "prose.cpp": 'const char *said = "an error in k.cu";\n',
            "own.cu": 'const char *file = "own.cu";\n#define K "k.cu"\n#include K\n',
        }
        self.assertEqual(self.warned(files), set())


if __name__ == "__main__":
    unittest.main()
