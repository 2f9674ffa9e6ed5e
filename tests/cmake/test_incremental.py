"""What a build does after each kind of change: for both functions, with both generators."""

import json
import time
import unittest

from projects import MAKE, ProjectTest
from support import read_tree

FILES = {
    "src/kernel.cu": '#include "shared.h"\n__global__ void kernel() {}\n',
    "src/host.cpp": '#include "shared.h"\n#include "table.def"\nint host = cudaSuccess;\n',
    "src/plain file.cpp": "int plain() { return old_name; }\n",
    "src/shared.h": "#include <cuda_runtime_api.h>\n",
    "src/table.def": '#include "rows.def"\n',
    "src/rows.def": "int rows = 1;\n",
    "src/notes [draft.txt": "",
}
MAP = "cuda\thip\nold_name\t"
PROFILE = "chipify-profile 1\n"
ALL = ["host.cpp", "kernel.hip", "plain file.cpp"]


class Incremental:
    """`library` makes the static library NAME of src/, with OPTIONS."""

    only_preprocesses = True

    def start(self, options="", names=("one",), folder=""):
        self.add(FILES)
        self.project(
            "".join(self.library.format(name=name, options=options, folder=folder) for name in names),
            "CXX HIP",
        )
        self.configure()
        return self.build()

    def add(self, files):
        # File times advance in ticks of a few milliseconds.
        time.sleep(0.02)
        super().add(files)

    def test_a_change_compiles_only_what_it_affects(self):
        self.assertEqual(self.start(), ALL)
        self.assert_idle()

        self.add({"src/host.cpp": FILES["src/host.cpp"] + "int more = cudaErrorNotReady;\n"})
        self.assertEqual(self.build(), ["host.cpp"])
        self.assertIn("more = hipErrorNotReady", self.preprocessed("host.cpp"))

        self.add({"src/shared.h": FILES["src/shared.h"] + "cudaStream_t stream();\n"})
        self.assertEqual(self.build(), ["host.cpp", "kernel.hip"])
        self.assertIn("hipStream_t stream()", self.preprocessed("kernel.hip"))

        self.add({"src/rows.def": "int rows = cudaErrorNotReady;\n"})
        self.assertEqual(self.build(), ["host.cpp"])
        self.assertIn("rows = hipErrorNotReady", self.preprocessed("host.cpp"))

        self.add({"src/shared.h": self.read("my project/src/shared.h")})
        self.assertEqual(self.build(), [])
        self.assert_idle()

        self.add(
            {"src/new.h": "cudaEvent_t event();\n", "src/host.cpp": '#include "shared.h"\n#include "new.h"\n'}
        )
        self.assertEqual(self.build(), ["host.cpp"])
        self.add({"src/new.h": "cudaEvent_t later();\n"})
        self.assertEqual(self.build(), ["host.cpp"])
        self.assertIn("hipEvent_t later()", self.preprocessed("host.cpp"))

        self.add({"src/new.cpp": "int fresh;\n"})
        self.assertEqual(self.build(), ["new.cpp"])

        for name in ("new.cpp", "table.def", "rows.def"):
            (self.source / "src" / name).unlink()
        self.assertEqual(self.build(), [])
        self.assertEqual(list(self.folder.rglob("new.cpp")), [])
        self.assert_idle()

        next(self.folder.rglob("plain file.cpp")).unlink()
        self.assertEqual(self.build(), ["plain file.cpp"])
        self.assert_idle()

    def test_a_name_that_no_rule_can_hold_breaks_nothing(self):
        odd = ["C#/binding.h", 'notes "v2".txt', 'q"/a.h', "a|b.h", "a;b.h", "50%:.h", "a\\b.h", "${x}.h"]
        self.add({f"src/{name}": "int first;\n" for name in odd})
        self.assertEqual(self.start(), ALL)
        self.add({"src/host.cpp": '#include "C#/binding.h"\n'})
        self.assertEqual(self.build(), ["host.cpp"])
        self.add({"src/C#/binding.h": "int second = cudaErrorNotReady;\n"})
        self.assertEqual(self.build(), ["host.cpp"])
        self.assertIn("second = hipErrorNotReady", self.preprocessed("host.cpp"))
        self.assertEqual(self.build(), [])
        self.assertNotIn("Configuring", self.printed)

    def test_targets_share_a_folder_and_leave_it_alone(self):
        self.assertEqual(self.start(names=("one", "two", "three")), sorted(ALL * 3))
        self.assertEqual(self.printed.count("Translating"), 1)
        self.assertEqual(set(read_tree(self.source, without=())), {*FILES, "CMakeLists.txt"})
        self.assertEqual(
            read_tree(self.source / "src"), {name[4:]: text.encode() for name, text in FILES.items()}
        )
        self.build("--target", "clean")
        self.assertEqual(self.build("--target", "two"), ALL)

    def assert_rebuilt_with(self, text):
        self.assertEqual(self.build(), ["plain file.cpp"])
        self.assertIn(text, self.preprocessed("plain_file.cpp"))

    def test_files_that_options_name_are_inputs_and_a_stray_config_is_not(self):
        self.add(
            {
                "my map.tsv": MAP + "first",
                "p/own": PROFILE + "extends base",
                "p/base": PROFILE + "map more.tsv",
            }
        )
        self.add({"p/more.tsv": "cuda\thip\n", "chipify.json": '{"output": "stray", "exclude": "plain*"}'})
        self.start('--map "my map.tsv" --profile p/own')
        self.assertIn("return first", self.preprocessed("plain_file.cpp"))
        self.add({"my map.tsv": MAP + "second"})
        self.assert_rebuilt_with("return second")
        self.add({"p/more.tsv": "cuda\thip\nplain\tby_profile\n"})
        self.assert_rebuilt_with("int by_profile()")
        self.assertFalse((self.source / "stray").exists())

    def test_a_config_brings_its_maps_fixes_and_baseline(self):
        config = {
            "sources": ["../src"],
            "output": "../hip",
            "map": ["a.tsv"],
            "fixes": "fixes",
            "baseline": "known",
        }
        self.add(
            {
                "c/config.json": json.dumps(config),
                "c/a.tsv": MAP + "first",
                "c/b.tsv": MAP + "second",
                **FILES,
            }
        )
        self.chipify("--config", "c/config.json", "--write-baseline", cwd=self.source)
        self.start("--config c/config.json", folder="SOURCE_DIR src")
        self.assertIn("return first", self.preprocessed("plain_file.cpp"))
        self.add({"c/config.json": json.dumps(config | {"map": "b.tsv"})})
        self.assert_rebuilt_with("return second")
        self.chipify("--config", "c/config.json", cwd=self.source)
        for value in ("fixed", "fixed_again"):
            self.add({"hip/plain file.cpp": f"int plain() {{ return {value}; }}\n"})
            self.chipify("--config", "c/config.json", "--save-fixes", "c/fixes", cwd=self.source)
            self.assert_rebuilt_with(f"return {value};")
        self.add({"c/known": self.read("my project/c/known")})
        self.assertEqual(self.build(), [])
        self.assertIn("Translating", self.printed)

    def test_a_failed_translation_fails_every_build_until_it_is_mended(self):
        self.start("--Werror")
        self.add({"src/plain file.cpp": "#include <cudnn.h>\n"})
        for _ in range(2):
            self.assertEqual(self.build(succeeds=False), [])
            self.assertIn(f"{self.source}/src/plain file.cpp:1:10: warning:", self.printed)
        self.add({"src/plain file.cpp": "int mended;\n"})
        self.assertEqual(self.build(), ["plain file.cpp"])

        self.add({"src/kernel.cu": "__global__ void kernel() {}\n\n#error mistake\n"})
        self.build(succeeds=False)
        self.assertIn(f"{self.source}/src/kernel.cu:3:2: error: mistake", self.printed)


class TranslateNinja(Incremental, ProjectTest):
    library = """chipify_translate(SOURCE_DIR src OUT_SOURCES sources OPTIONS {options})
add_library({name} STATIC ${{sources}})
target_compile_definitions({name} PRIVATE __HIP_PLATFORM_AMD__)
target_include_directories({name} SYSTEM PRIVATE ${{CMAKE_HIP_COMPILER_ROCM_ROOT}}/include)
"""


class TargetNinja(Incremental, ProjectTest):
    library = """file(GLOB sources CONFIGURE_DEPENDS src/*.cu src/*.cpp)
add_library({name} STATIC ${{sources}})
chipify_target({name} {folder} OPTIONS {options})
"""


class TranslateMake(TranslateNinja):
    generator = MAKE


class TargetMake(TargetNinja):
    generator = MAKE


if __name__ == "__main__":
    unittest.main()
