"""A hurried command loses nothing, and does not do nothing in silence."""

import shutil
import unittest

from tree_support import CUDA, HIP, NEEDS_COMPAT, TreeTest, stamps


class OtherSources(TreeTest):
    def setUp(self):
        super().setUp()
        self.write({"src/a.cu": CUDA, "src/sub/b.cu": CUDA, "other/c.cu": CUDA})
        self.mirror()

    def assert_refused(self, source):
        before = self.tree()
        self.assertRegex(
            self.chipify(source, "-o", "hip", status=2).stderr, r"^hip: error: .*\[other-sources\]"
        )
        self.assertEqual(self.tree(), before)

    def test_a_part_another_tree_and_the_folder_above_are_refused(self):
        for is_clone in (False, True):
            for source in ("src/sub", "other", "."):
                with self.subTest(source, is_clone=is_clone):
                    if is_clone:
                        shutil.rmtree(self.root / "hip/.chipify/local")
                    self.assert_refused(source)

    def test_the_switch_can_be_asked_for(self):
        self.chipify("other", "-o", "hip", "--switch-sources")
        self.assertEqual(list(self.tree()), ["c.hip"])
        self.assert_refused("src")

    def test_sources_may_move_grow_and_be_deleted(self):
        (self.root / "src").rename(self.root / "cuda")
        (self.root / "cuda/a.cu").unlink()
        self.chipify("cuda", "-o", "hip")
        shutil.rmtree(self.root / "cuda/sub")
        self.chipify(self.root / "cuda", "other", "-o", "hip")
        self.assertEqual(list(self.tree()), ["c.hip"])


class OwnFiles(TreeTest):
    def test_a_file_that_equals_a_copy_stays_the_users(self):
        self.write({"src/a.cu": CUDA, "src/LICENSE": "l", "src/README": "r", "LICENSE": "l", "README": "r"})
        self.chipify("src", "-o", ".")
        self.chipify("src", "-o", ".", "--check")
        (self.root / "src/LICENSE").unlink()
        self.write({"src/README": "other"})
        self.assertRegex(self.chipify("src", "-o", ".", status=2).stderr, r"README: .*did not write it")
        self.assertEqual((self.read("LICENSE"), self.read("README")), ("l", "r"))

    def test_a_file_that_equals_a_translation_is_backed_up(self):
        self.write({"src/a.cu": CUDA, "hip/a.hip": HIP})
        self.assertIn("1 file taken over", self.mirror().stderr)
        (self.root / "src/a.cu").unlink()
        self.mirror()
        self.assertEqual(self.read("hip/.chipify/local/backup-1/a.hip"), HIP)


class Checkouts(TreeTest):
    def clone(self, committed, checked_out):
        self.git("init", "-q")
        self.git("-c", f"core.autocrlf={committed}", "add", "-A")
        self.git("commit", "-qm", "first")
        self.git("clone", "-q", "-c", f"core.autocrlf={checked_out}", ".", "clone")
        self.root = self.root / "clone"

    def check(self, ending, committed, checked_out):
        self.write({"src/a.cu": NEEDS_COMPAT.replace("\n", ending), "src/b.cu": CUDA.replace("\n", ending)})
        self.mirror()
        self.clone(committed, checked_out)
        self.mirror("--check")
        self.assertIn("up to date", self.mirror().stderr)
        self.git("diff", "--exit-code")
        self.edit("src/a.cu", "x, 1", "x, 2")
        self.edit("hip/b.hip", "(p)", "(0)")
        self.mirror("--save-fixes", "fixes")
        self.assertIn("x, 2", self.read("hip/a.hip"))
        self.assertEqual(list(self.tree("fixes")), ["b.hip.patch"])
        self.assertEqual(self.read("fixes/b.hip.patch").count("\n+v"), 1)

    def test_made_on_linux_and_cloned_on_windows(self):
        self.check("\n", "false", "true")

    def test_made_on_windows_and_cloned_on_linux(self):
        self.check("\r\n", "true", "false")


class SeveralSources(TreeTest):
    def test_beside_a_build_file_they_keep_their_paths(self):
        self.write({"Makefile": "app: src/gpu/a.cu\n", "src/gpu/a.cu": NEEDS_COMPAT, "include/a.h": CUDA})
        self.chipify("Makefile", "src/gpu", "include/a.h", "-o", "hip", "--Werror")
        self.assertIn("src/gpu/a.hip", self.read("hip/Makefile"))
        self.assertIn('"../../chipify_compat/', self.read("hip/src/gpu/a.hip"))
        self.assertEqual(self.read("hip/include/a.h"), HIP)
        self.git("apply", input=self.chipify("Makefile", "src/gpu", "include/a.h", "--diff").stdout)
        self.assertEqual(self.tree(), {k: v for k, v in self.tree(".").items() if not k.startswith("hip/")})

    def test_folders_alone_are_merged(self):
        self.write({"src/a.cu": CUDA, "include/a.h": CUDA})
        self.mirror("include")
        self.assertEqual(set(self.tree()), {"a.hip", "a.h"})


class Excludes(TreeTest):
    def setUp(self):
        super().setUp()
        self.write({"src/a.cu": CUDA, "src/third/t.cu": CUDA, "src/lib/third/u.cu": CUDA})

    def test_each_way_to_write_a_path(self):
        top = ["src/third", "./src/third/", "/third", str(self.root / "src/third"), "src/th*d"]
        for glob in [*top, "third", "**/third", "src/**/third"]:
            with self.subTest(glob):
                listed = self.mirror("--list-outputs", "--exclude", glob, "--Werror").stdout.decode().split()
                self.assertEqual(listed, ["hip/a.hip"] + ["hip/lib/third/u.hip"] * (glob in top))

    def test_a_path_in_a_config_starts_at_its_folder(self):
        self.write({"chipify.json": '{"sources": "src", "output": "hip", "exclude": "src/lib"}'})
        self.chipify(cwd=self.root / "src/third")
        self.assertEqual(set(self.tree()), {"a.hip", "third/t.hip"})

    def test_one_that_matches_nothing_is_told(self):
        said = self.mirror("--exclude", "src/thrid", "--Werror", status=1).stderr
        self.assertIn("warning: --exclude src/thrid matches nothing", said)
        said = self.mirror("--exclude", "*.bak", "--exclude", "build", "--Werror").stderr
        self.assertRegex(said, r"note: --exclude \*\.bak matches nothing.*\n.*note: --exclude build")


class PatchPlace(TreeTest):
    def test_the_command_that_applies_it_is_told(self):
        self.git("init", "-q")
        self.write({"src/a.cu": CUDA, "build/x": ""})
        before = stamps(self.root)
        result = self.chipify("../src", "--diff", "-q", cwd=self.root / "build")
        self.assertEqual(stamps(self.root), before)
        self.assertIn("git -C .. apply", result.stderr)
        self.assertEqual(self.chipify(".", "--diff", "-q", cwd=self.root / "src").stderr, "")
        self.git("-C", "..", "apply", input=result.stdout, cwd=self.root / "build")
        self.assertEqual(self.tree("src"), {"a.hip": HIP.encode()})


class Remarks(TreeTest):
    def translate(self, first, second):
        self.write({"a.cu": f"{first}\ncudaEvent_t kept;\n{second}\ncudaStream_t s;\n"})
        result = self.chipify("a.cu")
        self.assertIn(b"cudaEvent_t kept", result.stdout)
        return b"hipStream_t" in result.stdout, result.stderr

    def test_a_slip_still_ends_an_off(self):
        for on in ("// chipify: ON", "// chipify: on.", "// Chipify : on", "/*chipify:on*/", "// chipify on"):
            with self.subTest(on):
                self.assertEqual(self.translate("// CHIPIFY: Off, since it is NVIDIA's", on), (True, ""))

    def test_an_off_that_does_not_end_gets_a_warning(self):
        for end in ("", "// chipify: no", "// chipify: only here", "// chipify: off\n// chipify: on"):
            with self.subTest(end):
                self.assertRegex(
                    self.translate("// chipify: off", end)[1], r"a\.cu:1:1: warning: .*\[bad-remark\]"
                )


if __name__ == "__main__":
    unittest.main()
