"""What CMake files become, as text."""

import unittest

from build_support import BuildFileTest, table

FAST = (
    "-fgpu-flush-denormals-to-zero -fgpu-approx-transcendentals -fno-hip-fp32-correctly-rounded-divide-sqrt"
)


def lines(key, filling=""):
    return "".join(
        "\n" + row["line"].replace("{}", filling) for row in table("lines.tsv") if row["key"] == key
    )


def module(name="hip_language"):
    return lines("module", f"../chipify_compat/{name}.cmake").strip() + "\n"


def options(before, after):
    return (
        f"target_compile_options(t PRIVATE {before.replace('@', '$<$<COMPILE_LANGUAGE:CUDA>:')})",
        f"target_compile_options(t PRIVATE {after.replace('@', '$<$<COMPILE_LANGUAGE:HIP>:')})",
    )


class CMake(BuildFileTest):
    name = "CMakeLists.txt"

    def test_language(self):
        added = lines("language")
        self.check(
            ("PROJECT(CUDA CXX CUDA) # c\n", f"{module()}PROJECT(CUDA CXX HIP) # c{added}\n"),
            (
                "\tenable_language(CUDA)\r\n",
                f"\t{module()}enable_language(HIP){added}".replace("\n", "\r\n\t") + "\r\n",
            ),
            ("set_property(SOURCE a PROPERTY LANGUAGE CUDA)", "set_property(SOURCE a PROPERTY LANGUAGE HIP)"),
            ("list(TRANSFORM w PREPEND -Xcompiler=)", 'list(TRANSFORM w PREPEND "")'),
            options('"@-G;SHELL:-Xcompiler -Wall>"', '"@-g;-O0;SHELL: -Wall>"'),
            ("set(LANG CUDA)\nif(LANG STREQUAL CUDA)", "set(LANG HIP)\nif(LANG STREQUAL HIP)"),
            ("if(LANG STREQUAL CUDA)", None),
            ("target_link_libraries(a My-CUDA::core My::CUDA::core)", None),
            ("set(CMAKE_CUDA_STANDARD 17)", "set(CMAKE_HIP_STANDARD 17)"),
            ('if("CUDA" IN_LIST languages)', 'if("HIP" IN_LIST languages)'),
            (
                "get_property(on GLOBAL PROPERTY ENABLED_LANGUAGES)\nif(CUDA IN_LIST on)",
                "get_property(on GLOBAL PROPERTY ENABLED_LANGUAGES)\nif(HIP IN_LIST on)",
            ),
            ("f(cuda_std_26 $<CUDA_COMPILER_VERSION> $<CUDA_COMPILER_ID:NVIDIA>)", "f(hip_std_26 11.8.89 1)"),
            ("f($<COMPILE_LANGUAGE:C,CUDA> cuda_std_17)", "f($<COMPILE_LANGUAGE:C,HIP> hip_std_17)"),
            ('project(CUDA CXX)\noption(CUDA "Use CUDA" ON)\nif(CUDA)\nadd_subdirectory(CUDA)', None),
            ("set(CMAKE_CUDA_ARCHITECTURES 75 80)\nset(CMAKE_CUDA_COMPILER nvcc)", None),
        )

    def test_the_projects_own_module_for_nccl_finds_rccl(self):
        self.check(("find_package(NCCL)", None, "1 build-dependency"))
        own = {"cmake/FindNCCL.cmake": "find_library(L nccl)\n", "cmake/FindCUDNN.cmake": ""}
        self.check(
            ("find_package(NCCL)", None), ("find_package(CUDNN)", None, "1 build-dependency"), beside=own
        )
        self.assertIn("find_library(L rccl)", self.read("out/0/cmake/FindNCCL.cmake"))

    def test_packages_and_targets(self):
        find = "find_package(hipblas REQUIRED)\n"
        self.check(
            (
                "find_package(CUDAToolkit 12 REQUIRED COMPONENTS cublas)\nif(CUDAToolkit_FOUND)",
                f"{module('find_rocm')}find_package(hip REQUIRED){lines('platform')}\nif(hip_FOUND)",
            ),
            (
                "if(A)\nf(CUDA::cublas)\nf(CUDA::cublas)\nendif()\nf(${CUDA_CUBLAS_LIBRARIES})",
                f"if(A)\n{find}f(roc::hipblas)\nf(roc::hipblas)\nendif()\n{find}f(roc::hipblas)",
            ),
            ("target_link_libraries(t cublas m)", f"{find}target_link_libraries(t roc::hipblas m)"),
            ("add_library(cuda a.c)\ntarget_link_libraries(t cuda)", None),
            (
                "# add_library(cuda a.c)\nadd_library(t a.c)\ntarget_link_libraries(t cublas)",
                f"# add_library(cuda a.c)\nadd_library(t a.c)\n{find}target_link_libraries(t roc::hipblas)",
            ),
            ("find_library(CUDA_cublas_LIBRARY cublas)", "find_library(CUDA_cublas_LIBRARY hipblas)"),
            ("find_library(X nccl PATHS /usr/lib NO_DEFAULT_PATH)", "find_library(X rccl PATHS /usr/lib )"),
            ("find_library(X png PATHS /usr/lib NO_DEFAULT_PATH)", None),
            ("find_library(X NAMES cudadevrt)", "find_library(X NAMES amdhip64)"),
            ("own_find_library(X cublas_static)", "own_find_library(X hipblas)"),
            ('set(LIBS "m;cublas_static")', f'{find}set(LIBS "m;roc::hipblas")'),
            (
                "get_target_property(I CUDA::cudart INTERFACE_INCLUDE_DIRECTORIES)",
                "find_package(hip REQUIRED)\n"
                "get_target_property(I hip::amdhip64 INTERFACE_INCLUDE_DIRECTORIES)",
            ),
            ("f(${D}/libcufft${CMAKE_SHARED_LIBRARY_SUFFIX})", "f(${D}/libhipfft.so)"),
            ("f($<TARGET_FILE:CUDA::cudart>)", "find_package(hip REQUIRED)\nf($<TARGET_FILE:hip::amdhip64>)"),
            ("f(CUDA::nppc)", "find_package(hip REQUIRED)\nf(hip::host)"),
            ("f(CUDA::cudart${static_suffix})", "find_package(hip REQUIRED)\nf(hip::host)"),
            ("f(CUDA::${name})", None, "1 build-script"),
            ("find_package(CUDNN)", None, "1 build-dependency"),
            ("if(CUDA_VERSION LESS 11)", module() + "if(CUDA_VERSION LESS 11)"),
            ("set(CUDA_VERSION 12)\nif(CUDA_VERSION LESS 11)", None),
            ("cuda_compile_ptx(a b.cu)", "cuda_compile_ptx(a b.hip)", "1 build-flag"),
            ("cuda_add_library(t a.cu OPTIONS -arch sm_70 -G)", 'cuda_add_library(t a.hip OPTIONS "-g -O0")'),
            (
                "execute_process(COMMAND nvidia-smi --query-gpu=compute_cap"
                " --format=csv,noheader ERROR_QUIET)",
                "execute_process(COMMAND sh -c [[echo 8.0]] ERROR_QUIET)",
            ),
            ("execute_process(COMMAND nvcc -code-ls)", "execute_process(COMMAND sh -c [[echo sm_80]])"),
            (
                "try_run(a b c -DLINK_LIBRARIES=${CUDA_LIBRARIES} -DI=${CUDA_INCLUDE_DIRS})",
                "find_package(hip REQUIRED)\n"
                "try_run(a b c -DLINK_LIBRARIES=${hip_LIB_INSTALL_DIR}/libamdhip64.so"
                " -DI=${hip_INCLUDE_DIRS} COMPILE_DEFINITIONS -D__HIP_PLATFORM_AMD__)",
            ),
            (
                "find_path(N_INCLUDE NAMES nccl.h)\nf(${N_INCLUDE}/nccl.h)",
                "find_path(N_INCLUDE NAMES rccl/rccl.h)\nf(${N_INCLUDE}/rccl/rccl.h)",
            ),
            (
                "find_path(MARKS nvtx3/nvToolsExt.h)",
                "find_path(MARKS hip/hip_runtime.h)",
            ),
            ("set(MY_INCLUDE x)\nf(${MY_INCLUDE}/cuda.h ${CMAKE_BINARY_DIR}/cuda.h)", None),
            (
                "if(NOT DEFINED ENV{CUDA_PATH})\nendif()",
                lines("cmake-root").strip() + "\nif(NOT DEFINED HIP_ROCM_ROOT)\nendif()",
            ),
            ("if(DEFINED ENV{CUDA_DEBUG})\nendif()", None),
            ("f($ENV{CUDA_HOME}/lib64)", lines("cmake-root").strip() + "\nf(${HIP_ROCM_ROOT}/lib)"),
        )

    def test_a_guard_that_wants_a_newer_toolkit_passes(self):
        stop = 'message(FATAL_ERROR "no")\nendif()'
        guards = {
            "if({} VERSION_LESS 12.0)\n": "99",
            "if(NOT {} VERSION_GREATER_EQUAL ${{least}})\n": "99",
            "if({} VERSION_GREATER 12)\nelse()\n": "99",
            "if({} VERSION_GREATER 12)\n": "CUDA_VERSION",
            "if({} VERSION_LESS 9.0)\n": "CUDA_VERSION",
        }
        self.check(
            *((x.format("CUDA_VERSION") + stop, module() + x.format(y) + stop) for x, y in guards.items())
        )

    def test_flags_in_strings_lists_and_expressions(self):
        self.check(
            options("@--use_fast_math>", '"@' + FAST.replace(" ", ";") + '>"'),
            options('"@-G;-src-in-ptx;-O2>"', '"@-g;-O0;-O2>"'),
            options("@-Xcompiler -Wall --extended-lambda -O2>", "@ -Wall -O2>"),
            options('"@SHELL:-Xcompiler -fPIC,-m64>"', '"@SHELL: -fPIC -m64>"'),
            options('@-O2 -Xcompiler "-fPIC -m64" >', '@-O2 "SHELL:-fPIC -m64" >'),
            options('"@-Xcompiler=-fPIC -m64>"', '"@SHELL:-fPIC -m64>"'),
            options('"@-Xcompiler -fPIC>"', '"@SHELL: -fPIC>"'),
            ('set(CUDA_OPTIONS -O2 -Xcompiler "-fPIC -m64")', 'set(CUDA_OPTIONS -O2 "SHELL:-fPIC -m64")'),
            options("@-Xcompiler=-ffast-math>", '"@SHELL:-Xarch_host -ffast-math>"'),
            options(
                "@$<IF:$<CONFIG:Debug>,-G,-lineinfo>>", '"@$<IF:$<CONFIG:Debug>,-g;-O0,-gline-tables-only>>"'
            ),
            ('list(APPEND NVCC_ARGS -G -I"${d}/a b")', 'list(APPEND NVCC_ARGS "-g;-O0" "-I${d}/a b")'),
            ('list(APPEND NVCC_ARGS -G "-L\\"${d}\\"")', 'list(APPEND NVCC_ARGS "-g;-O0" "-L${d}")'),
            (
                'string(APPEND CMAKE_CUDA_FLAGS " -I\\"a b\\"")',
                'string(APPEND CMAKE_HIP_FLAGS " -I\\"a b\\"")',
            ),
            (
                "set(CMAKE_CUDA_STANDARD 17)\nadd_compile_options(-O2 -G)",
                'set(CMAKE_HIP_STANDARD 17)\nadd_compile_options(-O2 "-g;-O0")',
            ),
            ("list(APPEND CUDA_NVCC_FLAGS -G)", 'list(APPEND CUDA_NVCC_FLAGS "-g;-O0")'),
            ("string(APPEND CMAKE_CUDA_FLAGS -G)", 'string(APPEND CMAKE_HIP_FLAGS "-g -O0")'),
            ("list(APPEND CUDA_NVCC_FLAGS -O3 -dlink)", "list(APPEND CUDA_NVCC_FLAGS -O3)"),
            ("set(CMAKE_CUDA_FLAGS -G)", 'set(CMAKE_HIP_FLAGS "-g -O0")' + lines("flags-replaced")),
            (
                'set(A "-G")\nset(B -G Ninja)\nset(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} ${A} -arch=sm_70")',
                'set(A "-g -O0")\nset(B -G Ninja)\nset(CMAKE_HIP_FLAGS "${CMAKE_HIP_FLAGS} ${A}")',
            ),
            (
                "set_target_properties(t PROPERTIES COMPILE_FLAGS -arch=sm_70 A b)",
                'set_target_properties(t PROPERTIES COMPILE_FLAGS "" A b)',
            ),
            (
                options("@-rdc=true>", "")[0],
                lines("rdc-link", "t").strip() + "\n" + options("", "@-fgpu-rdc>")[1],
            ),
        )

    def test_the_enabled_languages_may_be_searched(self):
        text = "get_property(L GLOBAL PROPERTY ENABLED_LANGUAGES)\nlist(FIND L %s I)\nf(${L} MATCHES %s)\n"
        self.check((text % ("CUDA", "CUDA"), text % ("HIP", "HIP")), ("list(FIND L CUDA I)\n", None))

    def test_checks_for_a_symbol(self):
        checks = 'check_library_exists(cudart cudaFree "" cudaFree)\ncheck_symbol_exists(cuInit cuda.h X)\n'
        (output, warnings), *_ = self.translate([checks])
        self.assertIn('check_library_exists(amdhip64 hipFree "" cudaFree)', output)
        self.assertIn("check_symbol_exists(hipInit hip/hip_runtime.h X)", output)
        self.assertEqual(warnings, [])

    def test_sources_in_regular_expressions(self):
        self.check(
            ('f("[.]cu$" "[.](cpp|cu)$" "[.]cuh$")', 'f("[.]hip$" "[.](cpp|hip)$" "[.]cuh$")'),
            ('f("[.]cuh?$" "\\\\.cuh?$")', 'f("[.](hip|cuh)$" "\\\\.(hip|cuh)$")'),
        )

    def test_a_variable_of_the_project_may_hold_nvcc(self):
        self.check(
            (
                "execute_process(COMMAND ${MY_NVCC} -Xcompiler -fPIC)",
                "execute_process(COMMAND ${MY_NVCC} -fPIC)",
            ),
            ("execute_process(COMMAND ${NVCC_TOOLS} -Xcompiler -fPIC)", None),
        )

    def test_short_flags_of_a_cuda_target(self):
        text = (
            "add_library(t a.{})\ntarget_compile_options(t PRIVATE {})\ntarget_compile_options(u PRIVATE -G)"
        )
        self.check((text.format("cu", "-G"), text.format("hip", '"-g;-O0"')))

    def test_the_standard_is_raised_as_far_as_the_sources_need(self):
        own = "set(CMAKE_CUDA_STANDARD 11)"
        self.check((own, "set(CMAKE_HIP_STANDARD 14)"), beside={"a.cu": ""})
        self.check(
            (own, "set(CMAKE_HIP_STANDARD 17)"),
            ("set(CMAKE_CUDA_STANDARD ${year})", "set(CMAKE_HIP_STANDARD 17)"),
            beside={"a.cu": "#include <thrust/sort.h>\n"},
        )

    def test_separable_compilation(self):
        text = "set_target_properties(a b PROPERTIES CUDA_SEPARABLE_COMPILATION {})"
        renamed = text.replace("CUDA", "HIP")
        self.check(
            (text.format("ON"), renamed.format("ON") + lines("rdc-target", "a b")),
            (text.format("OFF"), renamed.format("OFF")),
        )

    def test_comments_messages_and_remarks_stay(self):
        kept = '#[[ f(a.cu)\n]] # f(a.cu)\nmessage("a.cu needs CUDA_FOUND")\n'
        fenced = "# chipify: off\nproject(p CUDA)\nfind_package(CUDA)\nf(CUDA::cublas a.cu)\n# chipify: on\n"
        self.check(
            (kept + 'f("#" a.cu # b.cu\n [=[c.cu]=])', kept + 'f("#" a.hip # b.cu\n [=[c.hip]=])'),
            (fenced + "f(a.cu)", fenced + "f(a.hip)"),
            (
                "find_package_handle_standard_args(Own VERSION_VAR CUDA_VERSION)",
                "find_package_handle_standard_args(Own VERSION_VAR CMAKE_HIP_COMPILER_VERSION)",
            ),
            ("find_package(NCCL) # chipify: allow build-dependency", None),
            ("aux_source_directory(. S)\nadd_compile_options(-G -arch x86_64)", None),
        )


class Presets(BuildFileTest):
    name = "CMakePresets.json"

    def test_the_settings_of_the_language_carry_over(self):
        self.check(
            (
                '{"CMAKE_CUDA_FLAGS": "-DA=\\"a\\" -lineinfo"}',
                '{"CHIPIFY_HIP_FLAGS": "-DA=\\"a\\" -gline-tables-only"}',
            ),
            (
                '{"CMAKE_CUDA_FLAGS_DEBUG": {"type": "STRING", "value": "-G"}}',
                '{"CMAKE_HIP_FLAGS_DEBUG": {"type": "STRING", "value": "-g -O0"}}',
            ),
            ('{"CMAKE_CUDA_STANDARD": "20"}', '{"CMAKE_HIP_STANDARD": "20"}'),
            ('{"CMAKE_CUDA_ARCHITECTURES": "80", "CMAKE_CXX_FLAGS": "-G"}', None),
            ('{"CMAKE_CUDA_FLAGS": {"', '{"CHIPIFY_HIP_FLAGS": {"'),
        )


if __name__ == "__main__":
    unittest.main()
