"""The shapes that projects have, and the mistakes that their authors make."""

import unittest

from projects import MAKE, ProjectTest
from support import write_tree

API = "#include <cuda_runtime_api.h>\n"


class Shapes(ProjectTest):
    only_preprocesses = True

    def test_headers_are_translated_wherever_they_lie(self):
        write_tree(
            self.root,
            {
                "common lib/outer.h": API + "cudaStream_t outer();\n",
                "beside/beside.h": API + "cudaStream_t beside();\n",
                "far/far.cpp": API + "cudaStream_t far();\n",
                "toolkit/crt/host_config.h": "",
                "toolkit/stdint.h": "#error the toolkit hides a header\n",
            },
        )
        names = ("inner", "public", "outer", "linked", "current")
        includes = "".join(f"#include <{name}.h>\n" for name in ("stdint", "config", *names))
        self.add(
            {
                "app/CMakeLists.txt": """set(CMAKE_INCLUDE_CURRENT_DIR ON)
add_library(app STATIC $<$<BOOL:1>:main.cpp;../../far/far.cpp>)
chipify_target(app)
file(WRITE ${CMAKE_BINARY_DIR}/made/config.h "int configured;")
target_include_directories(app PRIVATE ../inner "../../common lib" ../../toolkit ${CMAKE_BINARY_DIR}/made
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/public>" $<INSTALL_INTERFACE:include>)
target_link_libraries(app PRIVATE p::outer)
install(TARGETS app outer headers EXPORT all)
install(EXPORT all DESTINATION share)
""",
                "app/main.cpp": includes + '#include "../../beside/beside.h"\n',
                "app/current.h": API + "cudaStream_t current();\n",
                "user.cpp": "#include <public.h>\n",
                **{
                    f"{name}/{name}.h": API + f"cudaStream_t {name}();\n"
                    for name in ("inner", "public", "linked")
                },
            }
        )
        self.project(
            """add_library(user STATIC user.cpp)
target_link_libraries(user app)
add_library(outer INTERFACE)
add_library(p::outer ALIAS outer)
add_library(headers INTERFACE)
add_subdirectory(app)
target_link_libraries(outer INTERFACE $<$<BOOL:1>:headers>)
target_include_directories(headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/linked>")
"""
        )
        self.configure()
        self.assertEqual(self.build(), ["far.cpp", "main.cpp", "user.cpp"])
        self.assertNotIn("warning", self.printed)
        for name in (*names, "beside"):
            self.assertIn(f"hipStream_t {name}()", self.preprocessed("main.cpp"))
        self.assertIn("int configured", self.preprocessed("main.cpp"))
        self.assertIn("hipStream_t far()", self.preprocessed("far.cpp"))
        self.assertIn("hipStream_t public()", self.preprocessed("user.cpp"))
        self.assert_idle()
        write_tree(self.root, {"common lib/outer.h": API + "cudaEvent_t outer();\n"})
        self.assertEqual(self.build(), ["main.cpp"])

    def test_a_generated_source_is_translated_after_it_is_made(self):
        self.add(
            {
                "lib/CMakeLists.txt": """add_custom_command(OUTPUT made.cu DEPENDS template.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/template.txt made.cu)
add_library(lib STATIC made.cu)
chipify_target(lib)
""",
                "lib/template.txt": "cudaStream_t first();\n",
            }
        )
        self.project("add_subdirectory(lib)\n")
        self.configure()
        self.assertEqual(self.build(), ["made.hip"])
        self.assert_idle()
        self.add({"lib/template.txt": "cudaStream_t second();\n"})
        self.assertEqual(self.build(), ["made.hip"])
        self.assertIn("hipStream_t second()", self.preprocessed("made.hip"))

    def test_one_call_turns_the_libraries_too_with_what_configuring_wrote(self):
        self.add(
            {
                "lib/CMakeLists.txt": """configure_file(made.h.in made/made.h)
configure_file(kernel.in kernel.cu)
add_library(lib STATIC ${CMAKE_CURRENT_BINARY_DIR}/kernel.cu)
target_include_directories(lib PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/made)
add_library(plain STATIC plain.cpp)
""",
                "lib/made.h.in": API + "cudaStream_t @PROJECT_NAME@();\n",
                "lib/kernel.in": "#include <made.h>\ncudaEvent_t kernel();\n",
                "lib/plain.cpp": "int plain;\n",
                "app.cpp": "#include <made.h>\n",
            }
        )
        targets = (
            "add_subdirectory(lib)\nadd_library(app STATIC app.cpp)\ntarget_link_libraries(app lib plain)\n"
        )
        for call in ("chipify_target(app)\n", "chipify_project()\n"):
            self.project(targets + call)
            self.configure()
            self.build()
            self.assertIn("hipStream_t p()", self.preprocessed("app.cpp"))
            self.assertIn("hipEvent_t kernel()", self.preprocessed("kernel.hip"))
            self.assertNotIn("chipify-hip", self.preprocessed("plain.cpp"))
            self.assert_idle()
        self.add({"lib/made.h.in": API + "cudaEvent_t changed();\n"})
        self.assertEqual(self.build(), ["app.cpp", "kernel.hip"])
        self.assertIn("hipEvent_t changed()", self.preprocessed("app.cpp"))

    def test_translated_files_serve_targets_in_other_folders(self):
        self.add(
            {
                "src/a.cpp": "int a = cudaErrorNotReady;\n#include <cuda_runtime_api.h>\n",
                "src/a.h": "int from_header;\n",
                "src/old/b.cpp": "",
                "sub/CMakeLists.txt": """add_library(sub STATIC ${sources})
add_library(reader STATIC reader.cpp)
target_include_directories(reader PRIVATE ${CMAKE_BINARY_DIR}/out)
""",
                "sub/reader.cpp": "#include <a.h>\n",
            }
        )
        (self.source / "src/alias").symlink_to("old")
        self.project(
            """add_compile_definitions(__HIP_PLATFORM_AMD__)
include_directories(SYSTEM $ENV{HIP_DIR}/include)
chipify_translate(SOURCE_DIR src/ OUTPUT_DIR out OUT_SOURCES sources OPTIONS --exclude "b.*")
add_subdirectory(sub)
"""
        )
        self.configure()
        self.assertEqual(self.build("--target", "reader"), ["reader.cpp"])
        self.assertEqual(self.build(), ["a.cpp"])

    def test_the_build_folder_and_its_products_may_lie_among_the_sources(self):
        self.check_build_in(self.source / "build")

    def test_the_build_folder_may_be_the_source_folder(self):
        self.check_build_in(self.source)

    def check_build_in(self, folder):
        self.folder = folder
        self.add({"a.cpp": "int a;\n"})
        self.project(
            """set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/lib)
chipify_translate(SOURCE_DIR . OUT_SOURCES sources)
add_library(one STATIC ${sources})
add_library(two STATIC a.cpp)
chipify_target(two)
"""
        )
        self.configure()
        self.assertEqual(self.build(), ["a.cpp", "a.cpp"])
        self.add({"a.cpp": "int b;\n"})
        self.assertEqual(self.build(), ["a.cpp", "a.cpp"])
        self.build()
        self.assert_idle()


class ShapesMake(Shapes):
    generator = MAKE


class Settings(ProjectTest):
    only_preprocesses = True

    def test_settings_for_cuda_reach_the_hip_compiler_or_are_named(self):
        self.add({"a.cpp": "int seen[] = {SOURCE, LANGUAGE, OPTION, FLAGS, LINK, __cplusplus, __HIP__};\n"})
        self.project(
            """set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_FLAGS "-arch sm_80 -DFLAGS=4 --default-stream per-thread -odir x")
add_library(a STATIC a.cpp)
set_source_files_properties(a.cpp PROPERTIES LANGUAGE CUDA COMPILE_DEFINITIONS SOURCE=1)
target_compile_definitions(a PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:LANGUAGE=2>)
target_compile_options(a PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr -DOPTION=3 --use_fast_math>
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-Xcompiler -ffast-math,-Wall -lineinfo>"
  $<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<CONFIG:Debug>>:-G>)
add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:LINK=5>)
target_compile_options(settings INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-fmad=false>)
target_link_libraries(a PRIVATE settings CUDA::cudart PUBLIC $<$<BOOL:1>:CUDA::cublas>)
chipify_target(a)
"""
        )
        self.assertIn("flags for nvcc: -odir x Give", self.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"))
        command = (self.folder / "compile_commands.json").read_text()
        for flags in (
            "-Xarch_device -O3",
            "-fno-strict-aliasing",
            "stream=per-thread",
            "-fgpu-approx-trans",
            "-ffp-contract=off",
        ):
            self.assertIn(flags, command)
        self.assertIn("-Xarch_host -ffast-math -Wall -gline-tables-only", command)
        self.assertNotIn("-O0", command)
        self.build()
        self.assertIn("{1, 2, 3, 4, 5, 202002L, 1}", self.preprocessed("a.cpp"))

    def test_mistakes_are_named(self):
        translate = "chipify_translate(SOURCE_DIR src OUT_SOURCES s"
        target = "add_library(a STATIC src/a.cu)\nchipify_target(a"
        self.add({"src/a.cu": "int a;", "new.json": '{"version": 2}'})
        for text, message in {
            "chipify_translate(SOURCE_DIR src)": "usage: chipify_translate(",
            "chipify_translate(SOURCE_DIR gone OUT_SOURCES s)": "gone is not a folder",
            translate + " OUTPUT_DIR ${PROJECT_SOURCE_DIR}/src)": "is the source folder",
            translate + " OPTIONS -o x)": "with -o, the build would not get",
            translate + " OPTIONS --map)": "a value must follow --map",
            f"{translate} OUTPUT_DIR o)\n{translate} OUTPUT_DIR o OPTIONS -v)": "another translation",
            "chipify_target(gone)": "no target named gone",
            "add_custom_target(a)\nchipify_target(a)": "not a program or a library",
            target + " --Werror)": "usage: chipify_target(",
            target + " OPTIONS --exclude src)": "a.cu does not exist, or is excluded",
            target + ")\nchipify_target(a OPTIONS -v)": "already given other arguments",
            target + " OPTIONS --profile pytorch-extension)": "leaves the outputs' names alone",
            target + " OPTIONS --config gone.json)": "there is no file",
            target + " OPTIONS --config src/a.cu)": "a.cu is not JSON",
            target + " OPTIONS --config new.json)": "is for a newer chipify",
            target + ")\ntarget_sources(a PRIVATE $<IF:$<BOOL:1>,b.cu,c.cu>)": "cannot tell which file",
        }.items():
            with self.subTest(text):
                self.project(text + "\n")
                self.assertIn(message, self.configure(succeeds=False))


if __name__ == "__main__":
    unittest.main()
