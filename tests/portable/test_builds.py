"""Ported projects build for AMD with the switch on, and have the commands that they had with it off."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from portable_support import PortableTest
from support import hipcc, rocm_programs

SOURCES = {
    "src/scale.cu": "__device__ float scale(float x) { return 2 * x; }\n",
    "src/kernel.cu": """__device__ float scale(float x);
__global__ void kernel(float *x) { *x = scale(__shfl_sync(~0u, *x, 0)) * FACTOR; }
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
    # A toolkit that the build names must not be used for AMD.
    "toolkit/cuda_runtime.h.in": "#error NVIDIA's header\n",
}
# The toolchain's libraries want a newer C library than this machine's.
LINK = "-Wl,--allow-shlib-undefined"


class Builds(PortableTest):
    def setUp(self):
        super().setUp()
        self.root /= "a project"
        self.root.mkdir()

    def run_tool(self, *command, **variables):
        environment = {"PATH": f"{rocm_programs()}:/usr/bin:/bin", **variables}
        result = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def cmake(self):
        toolchain = Path(os.environ["HIP_DIR"]) / "toolchain.cmake"
        self.run_tool(
            "cmake",
            "-GNinja",
            "-Bb",
            "--toolchain",
            toolchain,
            "-DUSE_HIP=ON",
            "-DCMAKE_HIP_ARCHITECTURES=gfx1100",
        )
        return self.run_tool("ninja", "-v", "-C", "b")

    def assert_built(self, name):
        self.assertEqual(set(re.findall(rb"amdhsa--(gfx\w+)", (self.root / name).read_bytes())), {b"gfx1100"})

    def test_make(self):
        makefile = f"""KIT = /usr/local/cuda-12.4
NVCC := $(shell which nvcc)
CXX = g++
FLAGS = -std=c++11 -gencode arch=compute_80,code=sm_80 --use_fast_math
FLAGS += -Xcompiler -Wall,-fPIC '-DFACTOR=(1 + 1)'
app: main.o link.o
\t$(CXX) main.o kernel.o scale.o link.o -o $@ -L$(KIT)/lib64 -lcublas -lcudart_static {LINK}
link.o: kernel.o scale.o
\t/usr/local/cuda/bin/nvcc -dlink $^ -o $@
kernel.o: src/kernel.cu
\t$(NVCC) $(FLAGS) -dc $<
scale.o: src/scale.cu
\t$(KIT)/bin/nvcc $(FLAGS) -dlink -dc $<
main.o: main.cpp
\t$(CXX) -Itoolkit -c $<
"""
        self.write({**SOURCES, "Makefile": makefile})
        before = self.run_tool("make", "-n")
        self.port()
        self.assertEqual(self.run_tool("make", "-n"), before)
        (self.root / "toolkit/cuda_runtime.h.in").rename(self.root / "toolkit/cuda_runtime.h")
        self.run_tool("make", "USE_HIP=1", "GPU_TARGETS=gfx1100")
        self.assert_built("app")

    def test_a_c_file_after_the_kernels_leaves_the_choice_of_gpus(self):
        files = {"k.cu": "__global__ void k() {}\n", "main.c": "int main(void) { return 0; }\n"}
        self.port({**files, "Makefile": "app:\n\tnvcc k.cu main.c -o $@\n"})
        self.run_tool("make", "USE_HIP=1", "GPU_TARGETS=gfx1100")
        self.assert_built("app")

    def test_cmake_with_the_cuda_language(self):
        top = """cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
find_package(CUDAToolkit 12.0 REQUIRED)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra")
add_subdirectory(src)
add_executable(app main.cpp)
target_link_libraries(app kernels CUDA::cublas)
"""
        library = """add_library(kernels STATIC kernel.cu scale.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 20)
target_compile_options(kernels PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-DFACTOR=2;--use_fast_math>")
"""
        self.port({**SOURCES, "CMakeLists.txt": top, "src/CMakeLists.txt": library})
        self.assertEqual(self.read("src/CMakeLists.txt"), library)
        self.assertIn("++20", self.cmake())
        self.assert_built("b/app")

    def test_cmake_with_find_cuda(self):
        cmake = """cmake_minimum_required(VERSION 3.10)
project(app CXX)
set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/modules)
find_package(CUDA 9.0 REQUIRED)
set(CUDA_SEPARABLE_COMPILATION ON)
list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_60,code=sm_60 -DFACTOR=2)
cuda_add_executable(app main.cpp src/kernel.cu src/scale.cu OPTIONS -lineinfo)
target_link_libraries(app ${CUDA_CUBLAS_LIBRARIES} cudart)
"""
        self.port({**SOURCES, "CMakeLists.txt": cmake})
        self.cmake()
        self.assert_built("b/app")

    def test_setup_py(self):
        setup = """'Builds the kernels.'
from __future__ import annotations
import subprocess
import os

subprocess.run([os.environ["CUDA_HOME"] + "/bin/nvcc", "-arch=sm_80", "-c", "a.cu"], check=True)
"""
        self.port({"setup.py": setup, "a.cu": "__global__ void k(cudaError_t) {}\n"})
        self.run_tool(sys.executable, "setup.py", USE_HIP="1", GPU_TARGETS="gfx1100")
        self.assert_built("a.o")

    def test_each_unit_gets_the_headers_that_it_needs(self):
        files = {
            "named.cu": "#include <cuda_bf16.h>\n__nv_bfloat16 one;\n",
            "implied.cu": "#include <sys/types.h>\n__global__ void k(__nv_bfloat16 *x) { *x = 0.f; }\n",
            "limits.cu": "#include <cuda_fp16.h>\n#include <cuda/std/limits>\n"
            "__half most() { return cuda::std::numeric_limits<__half>::max(); }\n",
        }
        self.port(files)
        for name in files:
            self.run_tool("chipify_compat/bin/nvcc", "-c", name, GPU_TARGETS="gfx90a")

    def test_other_peoples_headers_and_verify(self):
        source = """#include <cuda_bf16.h>
#include <cub/cub.cuh>
#include <foreign.h>
__global__ void k(__nv_bfloat16 *x, cudaStream_t) {
  *x = __hmax(*x, __shfl_xor_sync(~0u, *x, warpSize / 2));
}
"""
        foreign = """typedef struct CUstream_st *cudaStream_t;
inline int lanes(hipDeviceProp_t device) { return device.warpSize; }
#if defined(__CUDACC__) || defined(__CUDA_ARCH__) || defined(CUDA_VERSION)
#error this is for NVIDIA
#endif
"""
        self.write({"src/a.cu": source, "other/foreign.h": foreign})
        environment = {**os.environ, "ROCM_PATH": str(Path(hipcc()).parents[1])}
        result = self.chipify(
            "src",
            "--portable",
            "-o",
            "out",
            "--verify",
            "--arch=gfx90a",
            "--",
            "-isystem",
            "other",
            env=environment,
        )
        self.assertIn("1 of 1", result.stderr)


if __name__ == "__main__":
    unittest.main()
