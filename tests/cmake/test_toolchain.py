"""Builds that compile and link for real."""

import re
import shutil
import unittest

from projects import MAKE, ProjectTest, run
from support import REPOSITORY

HEAT = REPOSITORY / "examples/heat"
MAIN = "void launch();\nint main() { launch(); }\n"
KERNEL = "__global__ void kernel() {}\nvoid launch() { kernel<<<1, 1>>>(); }\n"


class Toolchain(ProjectTest):
    def architectures(self, name):
        return sorted(set(re.findall(rb"amdgcn-amd-amdhsa--(gfx\w+)", (self.folder / name).read_bytes())))

    def test_the_example_builds_with_chipify_translate(self):
        self.source = HEAT
        self.configure()
        self.assertEqual(self.build(), ["kernels.hip", "main.cpp", "plate.cpp"])
        self.assertNotIn("warning", self.printed)
        self.assertEqual(self.needed_libraries("heat"), ["libamdhip64", "libhipblas"])
        self.assertEqual(self.architectures("heat"), [b"gfx90a"])

    def test_the_example_builds_with_chipify_target_for_the_architectures_asked_for(self):
        self.generator = MAKE
        shutil.copytree(HEAT / "src", self.source)
        self.project("add_executable(heat main.cpp plate.cpp kernels.cu)\nchipify_target(heat)\n")
        self.configure("-DCMAKE_HIP_ARCHITECTURES=gfx908;gfx1100", fresh=True)
        self.build()
        self.assertEqual(self.needed_libraries("heat"), ["libamdhip64", "libhipblas"])
        self.assertEqual(self.architectures("heat"), [b"gfx1100", b"gfx908"])

    def test_the_example_builds_from_a_translated_cuda_project(self):
        cuda = self.source.with_name("cuda")
        shutil.copytree(HEAT / "src", cuda)
        (cuda / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(heat LANGUAGES CXX CUDA)\n"
            "find_package(CUDAToolkit REQUIRED)\nadd_executable(heat main.cpp plate.cpp kernels.cu)\n"
            "target_link_libraries(heat PRIVATE CUDA::cudart CUDA::cublas)\n"
        )
        self.chipify(cuda, "-o", self.source, "--Werror")
        self.configure(fresh=True)
        self.build()
        self.assertEqual(self.architectures("heat"), [b"gfx90a"])

    def test_libraries_follow_the_code_without_configuring_again(self):
        self.add({"main.cpp": MAIN, "lib/lib.cpp": "void launch() {}\n"})
        self.add({"lib/CMakeLists.txt": "add_library(lib STATIC lib.cpp)\nchipify_target(lib)\n"})
        self.project(
            """add_subdirectory(lib)
target_link_libraries(lib PRIVATE CUDA::cufft cublas -lcudart)
add_executable(main main.cpp)
target_link_libraries(main PRIVATE lib)
"""
        )
        self.configure()
        self.build()
        self.assertLessEqual(set(self.needed_libraries("main")), {"libamdhip64"})
        self.add({"lib/lib.cpp": "#include <cufft.h>\nvoid launch() { cufftDestroy(0); }\n"})
        self.build()
        self.assertEqual(set(self.needed_libraries("main")) - {"libamdhip64"}, {"libhipfft"})

    def test_separable_code_links_from_a_function_in_a_subfolder(self):
        self.add(
            {
                "main.cpp": MAIN,
                "lib/a.cu": "__device__ void other();\n" + KERNEL.replace("{}", "{ other(); }"),
                "lib/b.cu": "__device__ void other() {}\n",
                "lib/CMakeLists.txt": """function(add_kernels name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
  chipify_target(${name})
endfunction()
add_kernels(lib a.cu b.cu)
""",
                "app/CMakeLists.txt": "add_executable(main ../main.cpp)\ntarget_link_libraries(main lib)\n",
            }
        )
        self.project("add_subdirectory(lib)\nadd_subdirectory(app)\n")
        self.configure()
        self.build()
        self.assertNotIn("warning", self.printed)
        self.assertEqual(self.architectures("app/main"), [b"gfx90a"])

    def test_the_link_keeps_gccs_optimized_code_and_gains_openmp(self):
        self.add(
            {
                "entry.cpp": 'void launch();\nextern "C" void entry() { launch(); }\n',
                "a.cu": KERNEL + "void wait() {\n#pragma omp barrier\n}\n",
            }
        )
        self.project(
            """set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_library(gpu STATIC a.cu)
target_compile_options(gpu PRIVATE -Xcompiler=-fopenmp)
add_library(plug MODULE entry.cpp)
set_target_properties(plug PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
target_link_libraries(plug PRIVATE gpu)
chipify_target(plug)
"""
        )
        self.configure()
        self.build()
        self.assertIn(" T entry", run("nm", "-D", self.folder / "libplug.so").stdout)
        self.assertIn("libomp", run("readelf", "-d", self.folder / "libplug.so").stdout)

    def test_no_command_takes_the_name_that_cmake_gives_to_a_redefined_one(self):
        text = "".join(path.read_text() for path in (REPOSITORY / "cmake").rglob("*.cmake"))
        names = set(re.findall(r"^(?:function|macro)\((\w+)", text, re.M))
        self.assertIn("chipify_keep_machine_code", names)
        self.assertEqual({name for name in names if f"_{name}" in names}, set())

    def test_ccache_hits_after_a_clean(self):
        self.add({"a.cu": KERNEL})
        self.project("add_library(a STATIC a.cu)\nchipify_target(a)\n")
        self.configure("-DCMAKE_HIP_COMPILER_LAUNCHER=ccache")
        self.build()
        self.build("--clean-first")
        self.assertIn("Translating", self.printed)
        lines = run("ccache", "--dir", self.root / "ccache", "--print-stats").stdout.splitlines()
        counts = {name: int(count) for name, count in map(str.split, lines)}
        self.assertEqual(
            (counts["cache_miss"], counts["direct_cache_hit"] + counts["preprocessed_cache_hit"]), (1, 1)
        )


if __name__ == "__main__":
    unittest.main()
