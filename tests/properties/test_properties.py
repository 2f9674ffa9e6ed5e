"""What holds for any tree, on seeded random ones."""

import json
import os
import shutil
import unittest

import trees
from support import ProgramTest, read_tree, write_tree

OPTIONS = ([], ["--warp", "native"], ["--no-compat"], ["--sources-only"], ["--changed-only"])
# Its translation goes by a header's types and macros, and by what the build defines.
REACHED = """#include "address.h"
Address next(Address p) { return p + 4; }
#if defined(WIDE) && WITH_GL
CUdeviceptr wide(CUdeviceptr p) { return p + 8; }
#endif
#ifdef WITH_GL
void f() { cudaCGSynchronize(0); }
#endif
"""
BUILDS = ("GL ?= 0\nifeq ($(GL),1)\nFLAGS += -DWITH_GL\nendif\n", "app: reach/a.cu\n")


def exact(edit, key):
    return bytes.fromhex(edit[f"{key}_hex"]) if f"{key}_hex" in edit else edit[key].encode()


class Properties(ProgramTest):
    def each_tree(self, count, check, with_damage=True):
        for seed, rng in trees.seeds(count):
            with self.subTest(seed=seed):
                for old in self.root.iterdir():
                    shutil.rmtree(old) if old.is_dir() else old.unlink()
                write_tree(self.root / "src", trees.tree(rng, with_damage and seed % 3 > 0))
                check(rng)

    def translate_twice(self, *options):
        self.chipify("src", "-o", "once", *options)
        self.chipify("once", "-o", "twice", *options)

    def tree(self, name, **options):
        return read_tree(self.root / name, **options)

    def assert_same(self, left, right):
        self.assertEqual(sorted(left), sorted(right))
        for name, content in left.items():
            self.assertEqual(content.split(b"\n"), right[name].split(b"\n"), name)

    def test_bytes_outside_edits_are_kept(self):
        def check(rng):
            self.chipify("src", "-o", "hip", "--report", "report.json")
            sources, outputs = self.tree("src"), self.tree("hip")
            for file in json.loads(self.read("report.json"))["files"]:
                source, output = sources.pop(file["input"].removeprefix("src/")), outputs[file["output"]]
                for edit in reversed(file["edits"]):
                    old, start = exact(edit, "old"), edit["offset"]
                    self.assertEqual(source[start : start + len(old)], old)
                    source = source[:start] + exact(edit, "new") + source[start + len(old) :]
                self.assertEqual(source, output, file["input"])
            self.assertEqual(sources, {})

        self.each_tree(12, check)

    def test_other_encodings_change_no_byte_of_the_translation(self):
        def check(rng):
            plain = {name: content for name, content in self.tree("src").items() if content.isascii()}
            mark, comment = b"\xef\xbb\xbf", b"\xe9\xd6\xd0\xff"
            write_tree(self.root / "plain", {name: x.replace(b"// ", b"// @") for name, x in plain.items()})
            write_tree(
                self.root / "other", {k: mark + x.replace(b"// ", b"// " + comment) for k, x in plain.items()}
            )
            self.chipify("plain", "-o", "a")
            self.chipify("other", "-o", "b")
            wanted = {k: mark + x.replace(b"// @", b"// " + comment) for k, x in self.tree("a").items()}
            skipped = (".chipify", "chipify_compat")
            self.assert_same(
                self.tree("b", without=skipped), {k: wanted[k] for k in self.tree("a", without=skipped)}
            )

        self.each_tree(4, check, with_damage=False)

    def test_a_second_translation_changes_nothing(self):
        def check(rng):
            self.translate_twice(*rng.choice(OPTIONS[:3]))
            self.assert_same(self.tree("twice"), self.tree("once"))

        self.each_tree(12, check, with_damage=False)

    def test_an_overload_stays_where_the_output_keeps_a_name_like_one_of_cudas(self):
        code = "int cudaDeviceReset(int times) { return threadIdx.x; }\nstruct Pool { int cudaFree; };\n"
        self.write({"src/a.cuh": code})
        self.translate_twice()
        self.assertIn("int hipDeviceReset(int times)", self.read("once/a.cuh"))
        self.assert_same(self.tree("twice"), self.tree("once"))

    def test_a_call_after_an_unknown_macro_stays_a_call(self):
        code = "#include <nvml.h>\nint f(void *p, int cudaMemcpy) {\n  checked cudaFree(p);\n}\n"
        self.write({"src/a.cpp": code})
        self.translate_twice()
        self.assertIn("checked hipFree(p);", self.read("twice/a.cpp"))

    def test_a_macro_that_becomes_an_execution_space_brings_the_runtime(self):
        self.write({"src/a.cuh": "#include <cuda_fp16.h>\n_CCCL_DEVICE int one() { return 1; }\n"})
        self.translate_twice()
        self.assertIn("#include <hip/hip_runtime.h>", self.read("once/a.cuh"))
        self.assert_same(self.tree("twice"), self.tree("once"))

    def test_the_patch_gives_the_output(self):
        def check(rng):
            self.chipify("src", "-o", "hip", "--patch", "hip.patch")
            self.assertEqual(self.chipify("src", "--diff").stdout, (self.root / "hip.patch").read_bytes())
            self.git("apply", "--whitespace=nowarn", "hip.patch")
            self.assert_same(self.tree("src"), self.tree("hip"))

        self.each_tree(12, check)

    def test_threads_and_the_folders_place_do_not_matter(self):
        def check(rng):
            # Enough files for several batches.
            for copy in range(12):
                write_tree(self.root / f"src/copy{copy}", trees.tree(rng, with_damage=True))
            shutil.copytree(self.root / "src", self.root / "elsewhere/src")
            one = self.chipify("src", "-o", "hip", "-v", "-j1")
            eight = self.chipify("src", "-o", "hip", "-v", "-j8", cwd=self.root / "elsewhere")
            self.assertEqual(one.stderr, eight.stderr)
            self.assert_same(
                self.tree("hip", without=("local",)), self.tree("elsewhere/hip", without=("local",))
            )

        self.each_tree(2, check)

    def change_something(self, rng):
        path = self.root / "src" / rng.choice(sorted(self.tree("src")))
        before = path.stat()
        match rng.randrange(9):
            case 0:
                path.unlink()
            case 1:
                path.rename(path.with_name(f"moved{rng.randrange(1000)}{path.suffix}"))
            case 2:
                path.chmod(before.st_mode ^ 0o100)
            case 3:
                path.write_bytes(trees.mixed(rng))
            case 4:
                # Neither the size nor the time shows this one.
                path.write_bytes(path.read_bytes().replace(b"cuda", b"cude", 1))
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            case 5:
                with open(self.root / "src/owners/gpu.h", "a") as header:
                    header.write(
                        f"\nnamespace n{rng.randrange(99)} {{ int cudaMemset; }} using namespace pool;\n"
                    )
            case 6:
                header = rng.choice(["typedef CUdeviceptr Address;", "typedef long Address;", "#define WIDE"])
                self.write({"src/reach/address.h": f"#include <cuda.h>\n{header}\n"})
            case 7:
                self.write({"my.map": rng.choice(["cudaFree\tmine\n", "cudaMalloc\tyours\n"])})
            case 8:
                self.write({"src/Makefile": rng.choice(BUILDS)})

    def test_an_incremental_run_equals_a_fresh_one(self):
        def check(rng):
            self.write({"my.map": "a\tb\n", "src/reach/a.cu": REACHED, "src/reach/b.cpp": REACHED})
            options = []
            for _ in range(6):
                options = rng.choice(OPTIONS) if rng.random() < 0.3 else options
                for _ in range(rng.choice([0, 1, 1, 3])):
                    self.change_something(rng)
                shutil.rmtree(self.root / "fresh", ignore_errors=True)
                again = self.chipify("src", "-o", "hip", "-qv", "--map", "my.map", *options)
                self.assertEqual(
                    again.stderr,
                    self.chipify("src", "-o", "fresh", "-qv", "--map", "my.map", *options).stderr,
                )
                self.assert_same(self.tree("hip", without=("local",)), self.tree("fresh", without=("local",)))

        self.each_tree(6, check)


if __name__ == "__main__":
    unittest.main()
