"""Small projects are translated, and then built with the HIP toolchain."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ProgramTest, rocm_programs

SOURCES = {
    "src/scale.cu": "__device__ float scale(float x) { return 2 * x; }\n",
    "src/kernel.cu": """__device__ float scale(float x);
__global__ void kernel(float *x) { *x = scale(*x); }
void launch(float *x) { kernel<<<1, 1>>>(x); }
""",
    "main.cpp": """#include <cublas_v2.h>
#include <cuda_runtime.h>
void launch(float *x);
int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  launch(nullptr);
  return cudaDeviceSynchronize();
}
""",
}


THREADS = {
    "threads.cu": """#include <omp.h>
#ifndef _OPENMP
#error nvcc defines it in both passes
#endif
class Unread { int only_clang_warns; };
void work() {
#pragma omp barrier
}
__global__ void k() {}
"""
}
# The toolchain's libraries want a newer C library than this machine's.
LINK = "-Wl,--allow-shlib-undefined"


class Projects(ProgramTest):
    def run_tool(self, *command):
        path = f"{rocm_programs()}:{os.environ['PATH']}"
        environment = {"PATH": path, "CUDA_HOME": "/nowhere"}
        result = subprocess.run(
            command, cwd=self.root / "out", env=environment, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def run_host_compiler(self, *command):
        rocm = ["-D__HIP_PLATFORM_AMD__", "-isystem", f"{os.environ['HIP_DIR']}/include"]
        self.run_tool(*command, "-Wall", "-Wextra", "-Werror", *rocm)

    def translate(self, files, *options):
        self.write({f"in/{name}": text for name, text in {**SOURCES, **files}.items()})
        self.chipify("in", "-o", "out", "--Werror", *options)

    def cmake(self):
        toolchain = Path(os.environ["HIP_DIR"]) / "toolchain.cmake"
        self.run_tool(
            "cmake", "-G", "Ninja", "-B", "b", "--toolchain", toolchain, "-DCMAKE_HIP_ARCHITECTURES=gfx1100"
        )
        commands = self.run_tool("ninja", "-v", "-C", "b")
        for command in re.findall(r".* -x hip .*", commands):
            self.assertIn("-fno-strict-aliasing", command)
        return commands

    def gpus(self, name):
        return set(re.findall(rb"amdhsa--(gfx\w+)", (self.root / "out" / name).read_bytes()))

    def test_cmake_finds_the_packages_of_a_rocm_that_only_has_a_link_on_the_path(self):
        rocm = Path(os.environ["HIP_DIR"])
        settings = (rocm / "toolchain.cmake").read_text()
        self.write({"compiler.cmake": re.sub(r".*CMAKE_PREFIX_PATH.*", "", settings), "bin/.keep": ""})
        (self.root / "bin/hipcc").symlink_to(rocm / "bin/hipcc")
        builds = {
            "language": "project(p CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)\n",
            "toolkit": "project(p CXX)\nfind_package(CUDAToolkit REQUIRED)\n",
            "old": "project(p CXX)\nfind_package(CUDA REQUIRED)\n",
        }
        start = "cmake_minimum_required(VERSION 3.18)\n"
        self.translate(
            {f"{name}/CMakeLists.txt": start + text for name, text in builds.items()}, "--exclude=src"
        )
        for name in builds:
            path = f"PATH={self.root}/bin:{os.environ['PATH']}"
            self.run_tool(
                "env",
                path,
                "cmake",
                "-S",
                name,
                "-B",
                f"{name}/b",
                "--toolchain",
                self.root / "compiler.cmake",
            )
            self.assertIn(f"hip_DIR:PATH={rocm.resolve()}/", self.read(f"out/{name}/b/CMakeCache.txt"))

    def test_host_code_rounds_to_bfloat16(self):
        unit = """#include <cstdio>
#include <cuda_bf16.h>
int main(int count, char **) {
  __nv_bfloat16 single = __float2bfloat16(count * 259.f), wide = count * 257.000001;
  printf("%g %g", __bfloat162float(single), __bfloat162float(wide));
}
"""
        self.translate({"round.cu": unit, "round.cpp": unit}, "--exclude=src")
        for name in ("round.hip", "round.cpp"):
            self.run_tool("hipcc", "--offload-host-only", "-O2", "-xhip", "-c", name)
            self.run_tool("g++", "round.o", "-o", "round")
            self.assertEqual(self.run_tool("./round"), "260 258")

    def test_gcc_and_hipcc_agree_on_bfloat16(self):
        declaration = "#include <cuda_bf16.h>\n__nv_bfloat162 spread(__nv_bfloat16 x, __nv_bfloat162 pair)"
        main = """;
#include <cstdio>
int main() {
  __nv_bfloat16 big = 257, sum = big + __float2bfloat16(3.f);
  __nv_bfloat162 pair = spread(-sum, __floats2bfloat162_rn(1.5f, 1.01171875f));
  printf("%g %g %x", __bfloat162float(big), __low2float(pair), __bfloat16_as_ushort(pair.y));
}
"""
        self.translate(
            {
                "spread.cu": declaration + " { return {x, pair.y}; }\n",
                "host.cpp": declaration + main,
                "src/kernel.cu": "",
            }
        )
        self.run_tool("hipcc", "--offload-host-only", "-c", "spread.hip")
        self.run_host_compiler("g++", "-std=c++14", "host.cpp", "spread.o", "-o", "app")
        self.assertEqual(self.run_tool("./app"), "256 -260 3f82")

    def test_host_compilers_and_hipcc_agree_on_half(self):
        shared = """#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
struct Padded { char tag; half2 pair; };
template <class T> __global__ void clear(T *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
half second(const Padded &padded);
"""
        main = """#include "shared.h"
#include <cstdio>
int main() {
  Padded padded = {'a', half2(1, 2049)};
  half sum = second(padded);
  sum += 3;
  printf("%g %g", sum * 0.5f, __half22float2(padded.pair).y);
}
"""
        unit = '#include "shared.h"\nhalf second(const Padded &padded) { return padded.pair.y; }\n'
        self.translate({"shared.h": shared, "second.cu": unit, "host.cpp": main}, "--exclude=src")
        self.run_tool("hipcc", "--offload-host-only", "-c", "second.hip")
        for compiler in ("g++", "clang++-19"):
            self.run_host_compiler(compiler, "-std=c++11", "host.cpp", "second.o", "-o", "app")
            self.assertEqual(self.run_tool("./app"), "1026 2048")

    def test_gcc_and_hipcc_agree_on_fp8(self):
        declaration = "#include <cuda_fp8.h>\n__nv_fp8x2_e4m3 pair(__nv_fp8_e4m3 x, __nv_saturation_t limit)"
        body = " { return __nv_fp8x2_e4m3(make_float2(float(x), limit == __NV_SATFINITE)); }\n"
        main = """;
#include <cstdio>
int main() {
  __nv_fp8x2_storage_t bits = pair(__nv_fp8_e4m3(__float2bfloat16(500.f)), __NV_SATFINITE).__x;
  printf("%x %x", bits, __nv_cvt_float_to_fp8(-1.5f, __NV_NOSAT, __NV_E5M2));
}
"""
        self.translate({"pair.cu": declaration + body, "host.cpp": declaration + main}, "--exclude=src")
        self.run_tool("hipcc", "--offload-host-only", "-c", "pair.hip")
        self.run_host_compiler("g++", "-std=c++14", "host.cpp", "pair.o", "-o", "app")
        self.assertEqual(self.run_tool("./app"), "387e be")

    def test_gcc_reads_the_headers_that_only_clang_can_in_rocm(self):
        files = {f"{name}.c": f"#include <{name}.h>\n" for name in ("cuda_bf16", "cuda_fp8", "cufftXt")}
        files["cufftXt.c"] += "#ifndef _WIN32\ncufftXtCallbackType kind = CUFFT_CB_LD_REAL;\n#endif\n"
        if (Path(os.environ["HIP_DIR"]) / "include/hip/hip_fp4.h").exists():
            files["narrow.cpp"] = """#include <cuda_fp4.h>
static_assert(sizeof(__nv_fp4x2_e2m1) == 1 && sizeof(__nv_fp6x4_e3m2) == 4, "");
"""
        self.translate(files, "--exclude=src")
        for name in files:
            self.run_host_compiler("gcc", "-c", name)
        self.assertIn("kind", self.run_tool("nm", "cufftXt.o"))

    def test_make(self):
        self.translate(
            {
                "rules.mk": """CUDA_HOME ?= /usr/local/cuda
NVCC := $(CUDA_HOME)/bin/nvcc -ccbin g++
FLAGS = -std=c++17 -gencode arch=compute_80,code=sm_80 \\
\t--use_fast_math -lineinfo -Xcompiler -Wall,-fPIC --expt-relaxed-constexpr
""",
                "plain.c": "int new = 1;\n",
                "last.cu": "int last;\n",
                "Makefile": """include rules.mk
CUDA_FLAGS = -std=c++17 $(FLAGS)
OBJECTS = $(patsubst %.cu,%.o,$(wildcard src/*.cu)) main.o plain.o
app: last.cu $(OBJECTS)
\t$(NVCC) $^ -o $@ -L$(CUDA_HOME)/lib64 -lcublas -lcudart
%.o: %.cu
\t$(NVCC) $(CUDA_FLAGS) -dc $< -o $@
%.o: %.c
\t$(NVCC) $(CUDA_FLAGS) -c $< -o $@
main.o: main.cpp
\tg++ -I$(CUDA_HOME)/include -c $<
""",
            }
        )
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_make_links_with_the_host_compiler(self):
        makefile = f"""ifeq ($(OS),Windows_NT)
CXX = nvcc
endif
OMP = -fopenmp
STRICT = -Wall -Werror
app: main.o threads.o link.o
\t$(CXX) -flto main.o threads.o kernel.o scale.o link.o -o $@ $(OMP) -lcublas -lcudart {LINK}
link.o: kernel.o scale.o
\tnvcc -dlink $^ -o $@
%.o: src/%.cu
\tnvcc -dc $< -o $@
threads.o: threads.cu
\tnvcc -Xcompiler $(OMP) -Xcompiler "$(STRICT)" -dc $<
main.o: main.cpp
\t$(CXX) -flto -c $<
"""
        self.translate({"Makefile": makefile, **THREADS})
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_makefiles_that_include_each_other_are_read_together(self):
        self.translate(
            {
                "Makefile": "GPU_COMPILER = nvcc\nOPTIONS = -G -t 0 -dc\n"
                "include make/link.mk $(CURDIR)/make/rules.mk\n",
                "make/link.mk": f"app: main.o kernel.o scale.o\n\t$(GPU_COMPILER) $^ -o $@ -lcublas {LINK}\n",
                "make/rules.mk": "%.o: src/%.cu\n\t$(GPU_COMPILER) $(OPTIONS) $< -o $@\n"
                "main.o: main.cpp\n\t$(GPU_COMPILER) -c $<\n",
            }
        )
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_a_variable_chooses_the_file_that_names_the_compiler(self):
        files = {
            "Makefile": "include mk/for_$(TOOLS).mk\n%.o: %.c\n\t$(CC) $(CFLAGS) -c $<\n"
            "%.o: %.cu\n\t$(CC) $(CFLAGS) -c $<\n",
            "mk/for_gpu.mk": "CC = nvcc\nCFLAGS = -G\n",
            "mk/for_cpu.mk": "CC = gcc\nCFLAGS = -G\n",
            "plain.c": "int new = 1;\n",
            "k.cu": "__global__ void k() {}\n",
        }
        self.translate(files, "--exclude=src")
        self.run_tool("make", "TOOLS=gpu", "GPU_TARGETS=gfx1100", "plain.o", "k.o")
        self.assertEqual(self.gpus("k.o"), {b"gfx1100"})
        self.assertRegex(
            self.run_tool("make", "-nB", "TOOLS=cpu", "plain.o"), r"^gcc( +-[DI]\S+)* +-G -c plain.c"
        )

    def test_another_makefile_links_the_archive_of_separate_objects(self):
        library = """libk.a: kernel.cu scale.cu
\tnvcc -dc $^
\tnvcc -dlink kernel.o scale.o -o link.o -lcudadevrt
\tar rc $@ kernel.o scale.o link.o
"""
        makefile = f"app:\n\t$(MAKE) -C src\n\t$(CXX) main.cpp src/libk.a -o $@ -lcublas -lcudart {LINK}\n"
        self.translate({"Makefile": makefile, "src/Makefile": library})
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_an_archive_of_nvccs_leaves_its_device_code_to_the_programs_link(self):
        library = "FLAGS = -O3 -rdc=true -lib\nlibk.a: scale.cu\n\tnvcc $(FLAGS) -o $@ s*.cu\n"
        makefile = (
            "app:\n\t$(MAKE) -C src\n\tnvcc -dc src/kernel.cu main.cpp\n"
            f"\tnvcc -rdc=true kernel.o main.o src/libk.a -o $@ -lcublas {LINK}\n"
        )
        self.translate({"Makefile": makefile, "src/Makefile": library})
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_a_library_may_stand_before_the_objects(self):
        makefile = (
            "LIBS = -L. -lk\nall: app other\napp: user.o\n\tnvcc $(LIBS) $< -o $@\n"
            "other: user.o\n\tnvcc libk.a -o $@ $?\n"
            "user.o:\n\tg++ -c user.cpp\n\tnvcc -c k.cu\n\tar rc libk.a k.o\n"
        )
        files = {"k.cu": "__global__ void k() {}\nvoid run() { k<<<1, 1>>>(); }\n"}
        files["user.cpp"] = "void run();\nint main() { run(); }\n"
        self.translate(files | {"Makefile": makefile}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})
        self.assertEqual(self.gpus("other"), {b"gfx1100"})

    def test_an_archive_of_nvccs_with_whole_kernels(self):
        makefile = (
            "app:\n\tnvcc -c first.cu\n\tnvcc -lib second.cu first.o -o libk.a\n"
            f"\tg++ user.cpp libk.a -o $@ -lcudart {LINK}\n"
        )
        kernel = "static __global__ void k() {}\nvoid NAME() { k<<<1, 1>>>(); }\n"
        files = {f"{name}.cu": kernel.replace("NAME", name) for name in ("first", "second")}
        files["user.cpp"] = "void first(), second();\nint main() { first(), second(); }\n"
        self.translate(files | {"Makefile": makefile}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_make_keeps_the_hosts_arithmetic_from_kernels(self):
        check = "#if defined(__CUDA_ARCH__) == defined(__FAST_MATH__) || !defined(WIDE)\n#error\n#endif\n"
        makefile = (
            'CFLAGS = -Ofast -fipa-pta -Wall,-DWIDE\nk.o:\n\tnvcc --compiler-options "$(CFLAGS)" -c k.cu\n'
        )
        self.translate({"Makefile": makefile, "k.cu": check}, "--exclude=src")
        self.assertIn("-O3 -Xarch_host -Ofast -Wall -DWIDE", self.run_tool("make", "GPU_TARGETS=gfx90a"))

    def test_a_pedantic_c_compiler_reads_the_headers(self):
        makefile = """CFLAGS = -std=c99 -pedantic -Werror
all:
\tgcc $(CFLAGS) -I/usr/local/cuda/include -c a.c
\tgcc $(CFLAGS) -c a.c -o b.o
"""
        self.translate(
            {"Makefile": makefile, "a.c": "#include <cuda_runtime_api.h>\ncudaStream_t s;\n"}, "--exclude=src"
        )
        self.assertEqual(self.run_tool("make").count("-Werror"), 2)

    def test_make_gives_cpp_that_includes_thrust_or_cub_to_hipcc(self):
        makefile = """all: plain.o through.o
\tg++ -std=c++11 -c named.cpp
CXXFLAGS = -std=c++11
%.o: %.cpp
\t$(CXX) $(CXXFLAGS) -c $<
"""
        files = {
            "Makefile": "NVCC = nvcc\n" + makefile,
            "named.cpp": "#include <thrust/complex.h>\n",
            "pool.h": "#include <cub/util_allocator.cuh>\n",
            "through.cpp": '#include "pool.h"\n',
            "plain.cpp": "#if defined(__HIP__) || __cplusplus != 201103\n#error\n#endif\n",
        }
        self.translate(files)
        self.assertEqual(self.run_tool("make", "GPU_TARGETS=gfx90a").count("hipcc"), 2)

    def test_cmake_may_take_the_path_of_a_library_apart(self):
        lists = """cmake_minimum_required(VERSION 3.21)
project(paths CXX)
find_package(CUDAToolkit REQUIRED)
_CUDAToolkit_find_and_add_import_lib(cudadevrt)
get_filename_component(folder ${CUDA_cudart_LIBRARY} DIRECTORY)
cmake_path(GET CUDA_cublas_LIBRARY FILENAME name)
file(WRITE ${CMAKE_SOURCE_DIR}/path.txt "${folder}/${name}")
"""
        self.translate({"CMakeLists.txt": lists}, "--exclude=src")
        self.cmake()
        self.assertTrue(
            Path(self.read("out/path.txt")).samefile(f"{os.environ['HIP_DIR']}/lib/libhipblas.so")
        )

    def test_a_build_beside_its_sources_knows_what_they_need(self):
        makefile = """app: scale.o kernel.o main.o pair.o
\tnvcc $^ -o $@ -lcublas -Xlinker --allow-shlib-undefined
%.o: ../src/%.cu
\tnvcc -std=c++11 -c $<
%.o: ../%.cpp
\tnvcc -std=c++11 --compile -x c++ -o "$@" "$<"
"""
        self.translate({"Release/makefile": makefile, "pair.cpp": "#include <thrust/complex.h>\n"})
        commands = self.run_tool("make", "-C", "Release", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("Release/app"), {b"gfx1100"})
        self.assertIn('-x c++ -o "main.o"', commands)

    def test_a_macro_of_the_build_may_look_like_a_parameter(self):
        files = {
            "k.cu": "void copy(float *ALONE, const float *ALONE);\n__global__ void k() {}\n",
            "Makefile": "k.o:\n\tnvcc -DALONE=__restrict__ -c k.cu\n",
        }
        self.translate(files, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("k.o"), {b"gfx1100"})

    def test_a_macro_of_the_build_may_have_a_name_that_the_runtime_uses(self):
        kernel = "__global__ void k(int *out) { *out = B; }\n"
        files = {"k.cu": kernel, "own.cu": "#include <cuda_runtime.h>\n" + kernel}
        self.translate(files | {"Makefile": "k.o:\n\tnvcc -DB=4 -c k.cu own.cu\n"}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("k.o") & self.gpus("own.o"), {b"gfx1100"})

    def test_cub_and_thrust_may_stand_in_a_namespace_of_the_project(self):
        use = "own::cub::Sum sum;\n"
        files = {
            "both.cu": "#include <cub/thread/thread_operators.cuh>\n#include <thrust/pair.h>\n"
            + use
            + "own::thrust::pair<int, int> pair;\n",
            "old.cu": "#define CUB_NS_PREFIX namespace own {\n#define CUB_NS_POSTFIX }\n"
            "#include <cub/thread/thread_operators.cuh>\n" + use,
            "Makefile": "all:\n\tnvcc -std=c++17 -DTHRUST_CUB_WRAPPED_NAMESPACE=own -c both.cu\n"
            "\tnvcc -c old.cu\n",
        }
        self.translate(files, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertTrue((self.root / "out/old.o").exists())

    def test_a_copy_of_thrust_on_the_include_path_gives_way(self):
        files = {
            f"third/thrust/{name}.h": "#error NVIDIA's\n" for name in ("complex", "device_malloc_allocator")
        }
        files["k.cu"] = "#include <thrust/complex.h>\nthrust::complex<float> value;\n"
        self.translate(files | {"Makefile": "k.o:\n\tnvcc -std=c++17 -Ithird -c k.cu\n"}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    def test_a_switch_of_the_build_may_make_a_function_one_for_both_sides(self):
        source = """#ifdef ON_GPU
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif
ANYWHERE void meet() {
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
}
__global__ void k() { meet(); }
"""
        self.write({"in/k.cu": source, "in/Makefile": "k.o:\n\tnvcc $(SWITCH) -c k.cu\n"})
        self.chipify("in", "-o", "out")
        self.run_tool("make", "GPU_TARGETS=gfx90a", "SWITCH=-DON_GPU")
        self.assertEqual(self.gpus("k.o"), {b"gfx90a"})

    def test_nvcc_may_write_cpp_for_another_compiler(self):
        makefile = f"""app: k.cpp
\tg++ -g k.cpp -o app -lcudart {LINK}
%.cpp: %.cu
\t@nvcc -O2 -cuda $< -o $@
"""
        source = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n"
        self.translate({"k.cu": source, "Makefile": makefile}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx90a", b"gfx1100"})
        self.chipify("out/Makefile", "-o", "again")
        self.assertEqual(self.read("again/Makefile"), self.read("out/Makefile"))

    def test_a_copy_of_libcudacxx_needs_nobody(self):
        copy = "cccl/libcudacxx"
        files = {
            f"{copy}/include/cuda/std/cstddef": "#error NVIDIA's\n_LIBCUDACXX_BEGIN_NAMESPACE_STD\n",
            f"{copy}/test/size.cpp": "#include <cuda/std/cstddef>\n_LIBCUDACXX_INLINE_VAR int size;\n",
            "k.cu": '#include "cuda/std/cstddef"\ncuda::std::size_t size;\n',
            "Makefile": f"k.o:\n\tnvcc -I{copy}/include -c k.cu\n",
        }
        self.translate(files, "--exclude=src", f"-Iin/{copy}/include")
        self.run_tool("make", "GPU_TARGETS=gfx90a")
        self.assertEqual(self.read(f"out/{copy}/test/size.cpp"), files[f"{copy}/test/size.cpp"])

    def test_cmake_asks_a_program_of_its_own_for_the_capability(self):
        lists = r"""cmake_minimum_required(VERSION 3.10)
project(app CXX)
find_package(CUDA REQUIRED)
file(WRITE b/ask.cu "cudaGetDeviceProperties(&p, 0); printf(\"%d.%d\", p.major, p.minor);")
execute_process(COMMAND "${CUDA_NVCC_EXECUTABLE}" "--run" b/ask.cu OUTPUT_VARIABLE found)
file(WRITE found.txt "${found}")
"""
        self.translate({"CMakeLists.txt": lists}, "--exclude=src")
        self.cmake()
        self.assertEqual(self.read("out/found.txt"), "8.0\n")

    def test_a_host_compiler_may_keep_to_cxx11(self):
        host = """#include <algorithm>
#include <cuda_fp16.h>
#include <curand_kernel.h>
using std::max;
int most(int a, __half b) { return max(a, 1) + (int)__half2float(b); }
float4 origin() { return {1}; }
"""
        makefile = "host.o:\n\tg++ -std=c++11 -Werror -I/usr/local/cuda/include -c host.cpp\n"
        self.translate({"Makefile": makefile, "host.cpp": host}, "--exclude=src")
        self.assertIn("minmax.h", self.read("out/host.cpp"))
        self.run_tool("make")

    def test_symbols_are_found_with_a_stream_for_each_thread(self):
        source = """__constant__ int count;
__constant__ float *values;
void set(int n, float *p) {
  cudaMemcpyToSymbol(count, &n, sizeof n);
  cudaMemcpyFromSymbolAsync(&p, values, sizeof p);
}
"""
        self.translate(
            {"Makefile": "k.o:\n\tnvcc --default-stream per-thread -c k.cu\n", "k.cu": source},
            "--exclude=src",
        )
        self.run_tool("make", "GPU_TARGETS=gfx90a")
        self.assertIn("(const void *)&(values)", self.read("out/k.hip"))
        self.chipify("in", "-o", "copied", "--no-build-files")
        self.assertEqual(self.read("copied/k.hip"), self.read("out/k.hip"))

    def test_device_code_calls_a_glm_that_knows_only_nvcc(self):
        self.write(
            {
                "outside/glm/detail/setup.hpp": "#pragma once\n#define GLM_SETUP_INCLUDED\n"
                "#define GLM_VERSION 998\n#define GLM_CUDA_FUNC_DEF\n"
                "#ifndef GLM_FORCE_RADIANS\n#error\n#endif\n",
                "outside/glm/glm.hpp": '#pragma once\n#include "detail/setup.hpp"\n'
                "GLM_CUDA_FUNC_DEF inline int one() { return 1; }\n",
                "outside/glm/gtc/quaternion.hpp": "",
                "outside/glm/gtc/vec1.hpp": "",
                "outside/glm/gtc/type_ptr.hpp": "#pragma once\n"
                "GLM_CUDA_FUNC_DEF int two();\ninline int two() { return 2; }\n",
            }
        )
        source = (
            "#define GLM_FORCE_RADIANS\n#include <glm/glm.hpp>\n#include <glm/gtc/type_ptr.hpp>\n"
            "__global__ void k(int *x) { *x = one() + two(); }\n"
        )
        self.translate({"Makefile": "k.o:\n\tnvcc -I../outside -c k.cu\n", "k.cu": source}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    @unittest.skipUnless(os.path.isdir("/usr/include/boost"), "needs Boost")
    def test_boost_may_step_past_the_ends_of_an_enumeration(self):
        source = """#include <boost/mpl/integral_c.hpp>
#include <boost/numeric/conversion/cast.hpp>
enum Step { FIRST, SECOND, THIRD };
static_assert(boost::mpl::integral_c<Step, FIRST>::next::value == SECOND, "");
static_assert(boost::mpl::integral_c<long, 0>::prior::value == -1, "");
int whole(double x) { return boost::numeric_cast<int>(x); }
__global__ void k() {}
"""
        self.translate({"Makefile": "k.o:\n\tnvcc -c k.cu\n", "k.cu": source}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    @unittest.skipUnless(os.path.isdir("/usr/include/eigen3"), "needs Eigen")
    def test_eigen_needs_no_folder_on_the_search_path(self):
        source = "#include <eigen3/Eigen/Core>\n__global__ void k(Eigen::Vector3f *v) { v->normalize(); }\n"
        self.translate({"Makefile": "k.o:\n\tnvcc -c k.cu\n", "k.cu": source}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    def test_an_old_fmt_loses_the_check_that_a_new_clang_rejects(self):
        old_fmt = "#if !defined(FMT_CONSTEVAL) && __clang_major__ >= 20\n#error consteval\n#endif\n"
        self.write({"outside/spdlog/spdlog.h": old_fmt})
        files = {
            "Makefile": "k.o:\n\tnvcc -std=c++20 -I../outside -c k.cu\n",
            "log.h": "#include <spdlog/spdlog.h>\n",
            "k.cu": '#include "log.h"\n__global__ void k() {}\n',
        }
        self.translate(files, "--exclude=src")
        self.assertIn("chipify_compat/fmt.h", self.read("out/log.h"))
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    def test_the_json_library_does_not_ask_its_iterator_too_early(self):
        library = """#include <cstddef>
struct Value {
#if __clang_major__ >= 21
  struct iterator;
#else
  struct iterator { typedef long difference_type; };
#endif
  void set_parents();
  iterator set_parents(iterator it, typename iterator::difference_type count_set_parents);
};
"""
        self.write({"outside/nlohmann/json.hpp": library})
        source = """#include <nlohmann/json.hpp>
constexpr int set_parents(int a, int b, int c) { return a + b + c; }
static_assert(set_parents(1, (2), 3) == 6, "");
__global__ void k() {}
"""
        self.translate({"Makefile": "k.o:\n\tnvcc -I../outside -c k.cu\n", "k.cu": source}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    def test_a_lambda_that_calls_a_missing_librarys_consteval_function_keeps_its_object(self):
        source = """#include <other/library.h>
consteval int checked(int count) { return other::limit(count); }
template <class Visitor> void for_float(Visitor &&visitor) { visitor.template operator()<float>(); }
void run(int count) { for_float([&]<class T>() { checked(count); }); }
"""
        self.translate({"Makefile": "k.o:\n\tnvcc -std=c++20 -c k.cu\n", "k.cu": source}, "--exclude=src")
        self.assertIn("{ visitor.template operator()<float>(); }", self.read("out/k.hip"))

    def test_with_separate_compilation_a_call_of_the_runtime_that_a_kernel_reaches_gets_a_warning(self):
        source = """__host__ __device__ void ask(int *number) { cudaGetDevice(number); }
__host__ __device__ void wait_on_host() { cudaDeviceSynchronize(); }
__global__ void tell(int *number) { ask(number); }
"""
        for flags, lines in (("-c", []), ("-dc", ["1"])):
            with self.subTest(flags):
                self.write({"in/Makefile": f"k.o:\n\tnvcc {flags} k.cu\n", "in/k.cu": source})
                said = self.chipify("in", "-o", "out").stderr
                self.assertEqual(re.findall(r"k\.cu:(\d+):\d+: warning: device code can reach", said), lines)

    def test_without_a_build_each_file_asks_once_for_separate_compilation(self):
        uses = "extern __device__ int a, b;\n__global__ void k() { a = 1;\nb = 2; }\n"
        self.write({"in/k.cu": uses, "in/data.cu": "__device__ int a, b;\n"})
        said = self.chipify("in", "-o", "out", "-v").stderr
        self.assertEqual(re.findall(r": (\w+): device code uses", said), ["warning", "note"])

    def test_cmake_finds_cccl_and_globs_for_any_source(self):
        self.translate(
            {
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
find_package(Thrust REQUIRED CONFIG)
find_package(CUB 2.0 REQUIRED)
thrust_create_target(Threads HOST CPP)
file(GLOB SOURCES "src/*.c*")
add_library(kernels SHARED ${SOURCES})
target_link_libraries(kernels PRIVATE Threads CUB::CUB)
"""
            }
        )
        self.assertIn("THRUST_HOST_SYSTEM=THRUST_HOST_SYSTEM_CPP", self.cmake())
        self.assertEqual(self.gpus("b/libkernels.so"), {b"gfx1100"})

    def test_a_script_gains_the_flags_that_its_sources_need(self):
        script = f"""set -eu
for name in kernel scale; do nvcc -c src/$name.cu; done
nvcc -Xcompiler -fopenmp -c threads.cu
g++ -I/usr/local/cuda/include -c main.cpp
g++ main.o kernel.o scale.o threads.o -o app -lcudart -lcublas {LINK}
"""
        self.translate({"build.sh": script, **THREADS})
        self.run_tool("env", "GPU_TARGETS=gfx1100 gfx90a", "sh", "build.sh")
        self.assertEqual(self.gpus("app"), {b"gfx1100", b"gfx90a"})

    def test_cmake_keeps_what_gcc_compiled_for_the_link(self):
        self.translate(
            {
                "entry.cpp": 'void launch(float *);\nextern "C" void entry() { launch(nullptr); }\n',
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
project(app CXX)
if(NOT CMAKE_CUDA_ARCHITECTURES)
  message(FATAL_ERROR "choose a GPU")
endif()
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -lineinfo")
enable_language(CUDA)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_library(kernels STATIC src/kernel.cu src/scale.cu threads.cu)
target_compile_options(kernels PRIVATE -Xcompiler=-fopenmp)
add_library(module MODULE entry.cpp)
target_compile_options(module PRIVATE -flto -fno-fat-lto-objects)
target_link_libraries(module PRIVATE -flto kernels)
""",
                **THREADS,
            }
        )
        self.cmake()
        self.assertRegex(self.run_tool("nm", "-D", "b/libmodule.so"), " T entry")
        self.assertIn("libomp", self.run_tool("readelf", "-d", "b/libmodule.so"))

    def test_cmake_is_followed_through_variables_checks_and_templates(self):
        lists = """cmake_minimum_required(VERSION 3.19)
set(used CXX)
string(APPEND used ";CUDA")
project(app LANGUAGES ${used})
foreach(each CXX CUDA)
  string(APPEND CMAKE_${each}_FLAGS " -DNEEDED=1")
endforeach()
find_package(CUDAToolkit)
include(CheckIncludeFileCXX)
include(CheckSourceCompiles)
set(CMAKE_REQUIRED_INCLUDES ${CUDAToolkit_INCLUDE_DIRS})
check_include_file_cxx(cuda_runtime.h has_header)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
check_source_compiles(CUDA "#include <cuda_runtime.h>\\nint main() { cudaFree(0); }" has_call)
if(NOT has_header OR NOT has_call)
  message(FATAL_ERROR "a check has failed")
endif()
configure_file(bits.cu.in bits.cu)
file(WRITE ${CMAKE_BINARY_DIR}/reset.cu "#include <cuda_runtime.h>\\nvoid reset() { cudaDeviceReset(); }")
set(ending cu)
file(GLOB found src/s*.c[cu])
add_library(kernels SHARED src/kernel.${ending} ${found} bits.cu ${CMAKE_BINARY_DIR}/reset.cu)
"""
        bits = "__global__ void count(int *bits) { *bits = __popc(NEEDED); }\n"
        self.translate({"CMakeLists.txt": lists, "bits.cu.in": bits})
        self.cmake()
        self.assertEqual(self.gpus("b/libkernels.so"), {b"gfx1100"})

    def test_cmake_flags_are_followed_through_modules_functions_and_joins(self):
        module = """set(OPTIONS -G --restrict)
function(tune target)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:${ARGN}>)
endfunction()
macro(add flag)
  string(APPEND CMAKE_CUDA_FLAGS " ${flag}")
endmacro()
"""
        lists = """cmake_minimum_required(VERSION 3.18)
project(app CXX CUDA)
include(flags.cmake)
add(--use_fast_math)
add("-Xptxas -v")
string(REPLACE " " "," in_string "-DM0 -DM1")
string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler ${in_string}")
add_library(kernels SHARED all.cu)
tune(kernels --expt-relaxed-constexpr -Xcompiler=-DM2)
string(JOIN "," in_list -DM3 -DM4)
set(more -DM5 -DM6)
target_compile_options(kernels PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${OPTIONS}>" -Xcompiler=${in_list}
  "-Xcompiler=$<JOIN:${more},$<COMMA>>")
"""
        source = "__global__ void k(int *sum) { *sum = M0 + M1 + M2 + M3 + M4 + M5 + M6; }\n"
        self.translate({"CMakeLists.txt": lists, "flags.cmake": module, "all.cu": source})
        self.cmake()
        self.assertEqual(self.gpus("b/libkernels.so"), {b"gfx1100"})

    def test_cmake_gives_kernels_what_findopenmp_found(self):
        lists = """cmake_minimum_required(VERSION 3.18)
project(app CXX CUDA)
find_package(OpenMP REQUIRED)
add_library(by_flags STATIC threads.cu)
target_compile_options(by_flags PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>)
add_library(by_target STATIC threads.cu)
target_link_libraries(by_target OpenMP::OpenMP_CUDA)
"""
        self.translate({"CMakeLists.txt": lists, **THREADS})
        self.cmake()
        for library in ("b/libby_flags.a", "b/libby_target.a"):
            self.assertIn("__kmpc_", self.run_tool("nm", library))

    def test_cmake_links_openmp_into_a_program_that_is_declared_before_the_language(self):
        lists = """cmake_minimum_required(VERSION 3.18)
project(app CXX)
add_executable(app main.cpp)
enable_language(CUDA)
add_library(threads STATIC threads.cu)
target_compile_options(threads PRIVATE -Xcompiler=-fopenmp)
target_link_libraries(app -fopenmp threads)
"""
        self.translate(
            {"CMakeLists.txt": lists, "main.cpp": "void work();\nint main() { work(); }\n", **THREADS}
        )
        self.cmake()
        libraries = self.run_tool("readelf", "--dynamic", "b/app")
        self.assertIn("libomp.so", libraries)
        self.assertNotIn("omptarget", libraries)

    def test_cmake_modules_set_the_standard_and_the_architecture(self):
        lists = """cmake_minimum_required(VERSION 3.18)
project(app CXX)
include(cmake/old.cmake)
include(cmake/gpu.cmake)
set(CUDA_ARCH_FLAGS "-arch=sm_86")
set_source_files_properties(sum.cu PROPERTIES COMPILE_FLAGS ${CUDA_ARCH_FLAGS})
add_library(sum STATIC sum.cu)
"""
        gpu = """enable_language(CUDA)
find_program(SMI nvidia-smi REQUIRED)
execute_process(COMMAND "${SMI}" --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE found)
file(WRITE found.txt "${found}")
"""
        files = {
            "CMakeLists.txt": lists,
            "cmake/old.cmake": "set(CMAKE_CXX_STANDARD 11)\n",
            "cmake/gpu.cmake": gpu,
            "sum.cu": "#include <thrust/pair.h>\nthrust::pair<int, int> both;\n",
        }
        self.translate(files, "--exclude=src")
        self.assertIn("-std=gnu++17", self.cmake())
        self.assertEqual(self.read("out/found.txt"), "8.0\n")

    def test_a_program_finds_its_renamed_kernel_and_needs_no_unused_library(self):
        host = """#include <cstdio>
#include <npp.h>
#include <nvml.h>
int main() { return !fopen("src/kernel.cu", "r") + cudaSuccess; }
"""
        makefile = "app:\n\tg++ -I/usr/local/cuda/include main.cpp -o $@\nkernel.o:\n\tnvcc -c src/scale.cu\n"
        self.translate({"Makefile": makefile, "main.cpp": host})
        self.run_tool("make")
        self.run_tool("./app")

    def test_the_parse_takes_the_builds_standard(self):
        unit = """#include <bit>
#include <span>
void fill(std::span<int> values);
namespace math { __device__ int twice(int n); }
template <int N> __global__ void never_launched(int *out) {
#ifdef TRACE
  out[1] = N;
#endif
  out[0] = twice(std::bit_width(8u));
}
template <class T> concept Row = requires(T row) { row[0]; row.sum(); row(); };
struct Pair {
  __device__ int operator[](int i) const { return i + threadIdx.x; }
  __device__ int sum() const { return 1; }
  __device__ int operator()() const { return 2; }
};
void check() { static_assert(Row<Pair>); }
"""
        self.translate({"Makefile": "k.o:\n\tnvcc -std=c++20 -c k.cu\n", "k.cu": unit}, "--exclude=src")
        self.run_tool("make")

    def test_cpp_files_that_count_on_what_comes_unasked(self):
        header = """#include <cstdio>
#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
BOTH void say();
"""
        lists = """cmake_minimum_required(VERSION 3.18)
project(app CXX CUDA)
set_source_files_properties(say.cpp PROPERTIES LANGUAGE CUDA)
add_library(app STATIC say.cpp host.cpp kernel.cu)
"""
        files = {
            "CMakeLists.txt": lists,
            "say.h": header,
            "say.cpp": '#include "say.h"\nBOTH void say() { printf("here"); }\n',
            "host.cpp": "#include <cuda_runtime_api.h>\n",
            "kernel.cu": '#include "say.h"\n',
        }
        self.translate(files, "--exclude=src")
        self.cmake()

    def test_nvcc_compiles_c_that_uses_the_runtime(self):
        files = {
            "Makefile": "app: main.c kernel.cu\n\tnvcc $^ -o $@\nmain.o: main.c\n\tnvcc -c main.c\n",
            "main.c": "#include <cuda_runtime.h>\nint main(void) { return cudaFree(0); }\n",
            "kernel.cu": "__global__ void k() {}\n",
        }
        self.translate(files, "--exclude=src")
        self.run_tool("make", "app", "main.o", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_flags_that_are_forced_into_the_cache(self):
        for version in ("3.18", "3.21"):
            lists = f"""cmake_minimum_required(VERSION {version})
project(p CXX CUDA)
set(CMAKE_CUDA_FLAGS "-DSIZE=1" CACHE STRING "" FORCE)
add_library(k k.cu)
"""
            self.translate(
                {"CMakeLists.txt": lists, "k.cu": "__device__ int sizes[SIZE];\n"}, "--exclude=src"
            )
            self.assertIn("-DSIZE=1", self.cmake())
            shutil.rmtree(self.root / "out")

    def test_the_host_compilers_standard_rises_too(self):
        files = {
            "Makefile": "k.o:\n\tnvcc -Xcompiler -std=c++14 -c k.cu\n",
            "k.cu": "#include <thrust/pair.h>\n",
        }
        self.translate(files, "--exclude=src")
        self.assertIn("-std=c++17", self.run_tool("make", "-n"))

    def test_a_variable_holds_the_whole_link(self):
        makefile = """LINK := nvcc
OBJECTS = kernel.o scale.o main.o
LINKLINE = $(LINK) -o app $(OBJECTS) -lcublas
app: $(OBJECTS)
\t@$(LINKLINE)
%.o: src/%.cu
\tnvcc -dc $<
main.o: main.cpp
\tnvcc -c $<
"""
        self.translate({"Makefile": makefile})
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_a_header_for_cuda_is_included_by_a_flag(self):
        files = {
            "Makefile": "k.o:\n\tnvcc -include first.cuh -c k.cu\n",
            "first.cuh": "constexpr int SIZE = 1;\n",
            "k.cu": "__global__ void k(int *x) { *x = SIZE; }\n",
        }
        self.translate(files, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")

    def test_cmake_flags_as_a_list_and_a_function_object(self):
        lists = """cmake_minimum_required(VERSION 3.18)
project(app CXX CUDA)
set(CMAKE_CUDA_FLAGS -DONE ${CMAKE_CUDA_FLAGS})
list(APPEND CMAKE_CUDA_FLAGS -DTWO)
add_library(each STATIC each.cu)
"""
        each = """#include <nvfunctional>
__device__ void each(nvstd::function<void(int)> body) { body(threadIdx.x); }
__global__ void k(int *p) { each([&](int i) { p[i] = ONE + TWO; }); }
"""
        held = """#include <nvfunctional>
#include <string>
int main() {
  std::string large[4] = {"held"};
  nvstd::function<size_t(int)> first = [large](int n) { return large[0].size() + n; }, second = first;
  first = [](int n) { return n; };
  first.swap(second);
  return !(first(1) == 5 && second(2) == 2 && !nvstd::function<void()>());
}
"""
        self.translate({"CMakeLists.txt": lists, "each.cu": each, "held.cpp": held}, "--exclude=src")
        self.cmake()
        self.run_tool("g++", "-fsanitize=address", "held.cpp", "-o", "held")
        self.run_tool("./held")

    def test_a_build_for_processors_needs_no_rocm(self):
        check = """#ifdef __CUDACC__
#define BEGIN() cudaProfilerStart()
#endif
inline int finish() {
#ifdef WITH_GPU
  return cudaProfilerStop();
#endif
  return 0;
}
"""
        files = {"check.h": check, "cpu.cpp": '#include "check.h"\n', "gpu.cu": '#include "check.h"\n'}
        self.translate(files, "--exclude=src")
        self.assertIn("profiler.h", self.read("out/check.h"))
        self.run_tool("g++", "-c", "cpu.cpp")
        self.run_tool("g++", "-c", "cpu.cpp", "-D__HIP_PLATFORM_AMD__")

    def test_cmake_flags_from_before_the_project_keep_the_toolchains(self):
        lists = """cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -lineinfo")
project(app CXX CUDA)
add_library(sine STATIC sine.cu)
"""
        sine = "__global__ void k(float *x) { *x = sinf(*x); }\n"
        self.translate({"CMakeLists.txt": lists, "sine.cu": sine}, "--exclude=src")
        self.assertIn("-gline-tables-only", self.cmake())

    def test_cmake_flags_from_another_file_keep_the_toolchains(self):
        lists = """cmake_minimum_required(VERSION 3.21)
project(app CXX)
include(flags.cmake)
add_subdirectory(gpu)
"""
        files = {
            "flags.cmake": "list(APPEND CMAKE_CUDA_FLAGS -lineinfo)\n",
            "gpu/CMakeLists.txt": "enable_language(CUDA)\nadd_library(sine STATIC sine.cu)\n",
            "gpu/sine.cu": "__global__ void k(float *x) { *x = sinf(*x); }\n",
        }
        self.translate({"CMakeLists.txt": lists, **files}, "--exclude=src")
        self.assertIn("-gline-tables-only", self.cmake())

    def test_cmake_language(self):
        self.translate(
            {
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
find_package(CUDAToolkit 11.0 REQUIRED)
set(CMAKE_CUDA_ARCHITECTURES 75 80)
set(CMAKE_CUDA_FLAGS "-lineinfo -Xcompiler -Wall")
add_subdirectory(src)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels CUDA::cudart CUDA::cublas)
""",
                "src/CMakeLists.txt": """aux_source_directory(. SOURCES)
add_library(kernels STATIC ${SOURCES})
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES 86)
target_compile_features(kernels PRIVATE cuda_std_20)
target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math --extended-lambda
  -Xcompiler=-ffast-math,-fno-signed-zeros>)
""",
            }
        )
        commands = self.cmake()
        self.assertEqual(self.gpus("b/app"), {b"gfx1100"})
        for flags in ("-Xarch_host -ffast-math -Xarch_host -fno-signed-zeros", "++20", "-fgpu-approx-trans"):
            self.assertIn(flags, commands)

    def test_private_device_variables_link_under_separate_compilation(self):
        self.translate(
            {
                "CMakeLists.txt": "cmake_minimum_required(VERSION 3.18)\nproject(app CXX CUDA)\n"
                "add_subdirectory(lib)\nadd_executable(app start.cpp)\ntarget_link_libraries(app cuda)\n",
                "start.cpp": "void start();\nint main() { start(); }\n",
                "lib/CMakeLists.txt": "add_library(cuda SHARED private.cu)\n"
                "target_compile_definitions(cuda PRIVATE BS=4)\n"
                "set_target_properties(cuda PROPERTIES CUDA_SEPARABLE_COMPILATION ON)\n",
                "lib/private.cu": """#include <cub/cub.cuh>
namespace { __device__ int first, second = 2; }
static __constant__ int table[BS];
__global__ void add(int *sum) { *sum = first + second + table[*sum]; }
void start() {
    int items[BS] = {};
    cudaMemcpyToSymbol(second, items, sizeof(int));
    cudaMemcpyToSymbol(table, items, sizeof items);
}
""",
            }
        )
        self.assertIn("-fgpu-rdc", self.cmake())
        self.assertEqual(self.gpus("b/lib/libcuda.so"), {b"gfx1100"})

    def test_separate_code_launches_a_kernel_of_a_whole_library(self):
        lists = """cmake_minimum_required(VERSION 3.21)
project(p CXX CUDA)
if(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION VERSION_GREATER 9
   AND EXISTS ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/include)
  add_library(whole STATIC whole.cu)
endif()
add_library(p::whole ALIAS whole)
add_executable(app app.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_libraries(app p::whole)
"""
        files = {
            "CMakeLists.txt": lists,
            "whole.cu": "__global__ void k() {}\n",
            "app.cu": "__global__ void k();\nint main() { k<<<1, 1>>>(); }\n",
        }
        self.translate(files, "--exclude=src")
        self.cmake()
        self.assertEqual(self.gpus("b/app"), {b"gfx1100"})

    def test_separate_code_is_linked_though_cmake_is_told_to_link_as_cxx(self):
        lists = """cmake_minimum_required(VERSION 3.21)
project(p CXX CUDA)
add_library(kernels STATIC k.cu)
add_executable(app user.cpp)
target_link_libraries(app kernels)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)
set_target_properties(app PROPERTIES LINKER_LANGUAGE CXX)
"""
        files = {"k.cu": "__global__ void k() {}\nvoid run() { k<<<1, 1>>>(); }\n"}
        files["user.cpp"] = "void run();\nint main() { run(); }\n"
        self.translate(files | {"CMakeLists.txt": lists}, "--exclude=src")
        self.cmake()
        self.assertEqual(self.gpus("b/app"), {b"gfx1100"})

    def test_generator_states_are_shared_between_files(self):
        declaration = "#include <curand_kernel.h>\nextern __device__ curandState states[];\n"
        files = {
            "a.cu": declaration + "__device__ curandState states[8];\n",
            "b.cu": declaration + "__global__ void k(int *x) { *x = curand(states + 1); }\nint main() {}\n",
            "Makefile": "app:\n\tnvcc -rdc=true a.cu b.cu -o app\n",
        }
        self.translate(files, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx1100")
        self.assertEqual(self.gpus("app"), {b"gfx1100"})

    def test_cpp_that_includes_thrust_is_compiled_as_hip(self):
        self.translate(
            {
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
set(CMAKE_CXX_FLAGS "-DSIZE=3 -Wlogical-op")
add_subdirectory(host)
""",
                "host/CMakeLists.txt": "add_library(host STATIC uses.cpp guarded.cpp)\n",
                "host/uses.h": "#include <thrust/complex.h>\n",
                "host/uses.cpp": '#include "uses.h"\nthrust::complex<float> values[SIZE];\n',
                "host/guarded.cpp": '#ifdef __CUDACC__\n#include "uses.h"\n#endif\n',
            }
        )
        commands = self.cmake()
        self.assertRegex(commands, r"-x hip -c \S+/uses\.cpp")
        self.assertRegex(commands, r"-Wlogical-op .* -c \S+/guarded\.cpp")

    def test_cmake_keeps_options_of_all_languages_from_kernels(self):
        check = "#if defined(__CUDA_ARCH__) == defined(__FAST_MATH__) || !defined(WIDE)\n#error\n#endif\n"
        ways = {
            "plain": "set(F -ffast-math -fconcepts -DWIDE)\nadd_compile_options(${F})",
            "chosen": 'add_compile_options("$<$<BOOL:1>:-fipa-pta;-Ofast>" -DWIDE)',
            "defined": 'ADD_DEFINITIONS("-ffast-math -DWIDE" -fipa-pta)',
            "hidden": 'set(F "-mfpmath=sse -ffast-math" "-DTEXT=\\"a -ffast-math\\"")\n'
            "add_definitions(${F} -DWIDE)",
            "forwarded": 'string(APPEND CMAKE_CUDA_FLAGS " -ffast-math -DWIDE")',
            "passed": "add_compile_options(-Xcompiler=-ffast-math -DWIDE)",
            "linked": "add_library(i INTERFACE)\ntarget_compile_options(i INTERFACE -ffast-math -DWIDE)\n"
            "link_libraries(i)",
        }
        files = {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.21)\nproject(p CXX CUDA)\n"}
        for name, lines in ways.items():
            files["CMakeLists.txt"] += f"add_subdirectory({name})\n"
            host = "" if name in ("passed", "forwarded") else "h.cpp"
            files[f"{name}/CMakeLists.txt"] = f"{lines}\nadd_library({name} k.cu {host})\n"
            files[f"{name}/k.cu"] = check
            files[f"{name}/h.cpp"] = "#ifndef __FAST_MATH__\n#error\n#endif\n"
        self.translate(files, "--exclude=src")
        commands = self.cmake()
        self.assertEqual(commands.count("-fipa-pta"), 2)
        self.assertEqual(commands.count("-Xarch_host -mfpmath=sse"), 1)
        self.assertEqual(commands.count(r'-DTEXT="\"a -ffast-math\""'), 2)

    def test_helpers_of_the_samples_that_are_not_among_the_inputs(self):
        unit = r"""#include <cuda_runtime.h>
#include <helper_cuda.h>
#include <helper_functions.h>
#include "helper_math.h"
#ifdef __CUDACC__
__global__ void k(float3 *x) { *x = reflect(normalize(x[1]), make_float3(make_int3(1))); }
void choose() { checkCudaErrors(cudaSetDevice(findCudaDevice(0, 0))), getLastCudaError("k"); }
#endif
void show(float4 v) { printf("%g %g %g %g, ", v.x, v.y, v.z, v.w); }
int main(int count, const char **words) {
  float3 a = make_float3(3, -4, 0), b = make_float3(make_float2(0.5f), 2);
  show(make_float4(cross(a, b), dot(a, b)));
  show(make_float4(normalize(a), length(a)));
  show(make_float4(clamp(a, -1.f, 1.f) + fracf(-0.5f * b)));
  show(make_float4(lerp(a, b, 0.5f), smoothstep(0.f, 4.f, 1.f)));
  show(make_float4(max(abs(make_int4(make_float4(a))), make_int4(1))));
  StopWatchInterface *watch;
  sdkCreateTimer(&watch), sdkStartTimer(&watch), sdkStopTimer(&watch);
  printf("%d %d %d %d", getCmdLineArgumentInt(count, words, "size"), checkCmdLineFlag(count, words, "v"),
         checkCmdLineFlag(count, words, "siz"), sdkGetTimerValue(&watch) == sdkGetAverageTimerValue(&watch));
}
"""
        rules = "all:\n\tnvcc -c a.cu\n\tg++ -I/usr/local/cuda/include b.cpp -o b\n"
        self.translate({"a.cu": unit, "b.cpp": unit, "Makefile": rules}, "--exclude=src")
        self.run_tool("make", "GPU_TARGETS=gfx90a")
        shown = "-8 -6 3.5 -0.5, 0.6 -0.8 0 5, 1.75 -0.25 0 0, 1.75 -1.75 1 0.15625, 3 4 1 1, 7 1 0 1"
        self.assertEqual(self.run_tool("./b", "--size=7", "-V"), shown)

    def test_cmake_find_cuda(self):
        self.translate(
            {
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.10)
project(app CXX)
find_package(CUDA 9.0 REQUIRED)
set(CUDA_SEPARABLE_COMPILATION ON)
set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS};-Xcompiler;-fno-signed-zeros;-fmad=false
    -gencode;arch=compute_60,code=sm_60)
set(CMAKE_CXX_FLAGS "-std=c++11 -O2 -ffast-math -fipa-pta")
cuda_select_nvcc_arch_flags(GPUS Auto)
cuda_find_library_local_first(RUNTIME cudadevrt "device runtime")
cuda_compile(SCALE src/scale.cu OPTIONS -DOWN -G)
cuda_compile_fatbin(IMAGE src/scale.cu OPTIONS -rdc=false)
add_custom_target(image ALL DEPENDS ${IMAGE})
add_compile_options($<$<COMPILE_LANGUAGE:HIP>:-Werror$<SEMICOLON>-Wmissing-prototypes>)
cuda_add_executable(app main.cpp src/kernel.cu ${SCALE} OPTIONS ${GPUS} -lineinfo)
cuda_add_cublas_to_target(app)
target_link_libraries(app ${RUNTIME})
"""
            }
        )
        commands = self.cmake()
        for flags in ("-ffp-contract=off", "-Xarch_host -ffast-math", "-DOWN -g -O0", "-gline-tables-only"):
            self.assertIn(flags, commands)
        self.assertEqual(self.gpus("b/scale.hip.fatbin"), {b"gfx1100"})
        self.assertEqual(self.gpus("b/app"), {b"gfx1100"})

    def test_cmake_with_a_literal_toolkit_path(self):
        self.translate(
            {
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.10)
project(app CXX)
include_directories(/usr/local/cuda/include)
add_library(host STATIC main.cpp)
"""
            },
            "--exclude=src",
        )
        self.assertIn(f"{os.environ['HIP_DIR']}/include", self.cmake())

    def test_cmake_with_no_other_language(self):
        self.translate(
            {
                "alone.cu": "#include <cufft.h>\n__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n",
                "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
project(app CUDA)
find_package(CUDAToolkit)
add_custom_command(OUTPUT k.fatbin
  COMMAND ${CMAKE_CUDA_COMPILER} -arch=sm_80 -fatbin ${CMAKE_SOURCE_DIR}/alone.cu -o k.fatbin)
add_custom_target(module ALL DEPENDS k.fatbin)
add_executable(app alone.cu)
target_link_libraries(app CUDA::cufft CUDA::cusolver CUDA::cusparse CUDA::nvrtc)
""",
            }
        )
        self.assertIn("libhipfft", self.cmake())
        self.assertEqual(self.gpus("b/k.fatbin"), {b"gfx1100"})


if __name__ == "__main__":
    unittest.main()
