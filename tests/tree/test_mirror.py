"""The output folder follows the sources, and keeps what is not chipify's."""

import os
import shutil
import unittest

from tree_support import CUDA, HIP, NEEDS_COMPAT, WARNS, TreeTest, stamps

PROJECT = {
    "src/a.cu": CUDA,
    "src/lib/b.cuh": CUDA,
    "src/lib/plain.h": "int x;\n",
    "src/doc/notes.txt": "cudaFree\n",
}


class MirrorTest(TreeTest):
    def setUp(self):
        super().setUp()
        self.write(PROJECT)


class FirstRun(MirrorTest):
    def test_sources_are_only_read(self):
        before = stamps(self.root / "src")
        self.mirror()
        self.assertEqual(stamps(self.root / "src"), before)
        expected = {"a.hip": HIP, "lib/b.cuh": HIP, "lib/plain.h": "int x;\n", "doc/notes.txt": "cudaFree\n"}
        self.assertEqual(self.tree(), {name: text.encode() for name, text in expected.items()})

    def test_existing_empty_output_folder_is_filled(self):
        (self.root / "hip").mkdir()
        self.mirror()
        self.assert_as_fresh()

    def test_extensions_count_in_any_case(self):
        self.write({"src/U.CU": CUDA, "src/V.CPP": CUDA})
        self.mirror()
        self.assertEqual([self.read("hip/U.hip"), self.read("hip/V.CPP")], [HIP, HIP])

    def test_modes_are_kept_and_followed(self):
        for modes in ((0o755, 0o444), (0o400, 0o750)):
            (self.root / "src/a.cu").chmod(modes[0])
            (self.root / "src/doc/notes.txt").chmod(modes[1])
            self.mirror()
            found = [(self.root / "hip" / name).stat().st_mode & 0o777 for name in ("a.hip", "doc/notes.txt")]
            self.assertEqual(tuple(found), modes)

    def test_version_control_and_build_folders_are_skipped(self):
        self.write(
            {f"src/{name}/x.cu": CUDA for name in (".git", "lib/.svn", ".hg", "b/CMakeFiles/id", ".hidden")}
        )
        self.write({"src/b/CMakeCache.txt": ""})
        self.mirror()
        self.assertEqual([str(p.parent.name) for p in (self.root / "hip").rglob("x.hip")], [".hidden"])

    def test_manifest_is_sorted_and_the_same_anywhere(self):
        self.mirror("-j", "1")
        shutil.copytree(self.root / "src", self.root / "moved/tree")
        self.chipify(self.root / "moved/tree", "-o", self.root / "moved/out", "-j", "8")
        manifest = self.read("hip/.chipify/manifest")
        self.assertEqual(manifest, self.read("moved/out/.chipify/manifest"))
        header, *lines = manifest.splitlines()
        self.assertEqual(header, "chipify-manifest 1")
        for line in lines:
            self.assertRegex(line, r"^[fd] [0-9a-f]{32} ")
        paths = ["a.hip", "doc", "doc/notes.txt", "lib", "lib/b.cuh", "lib/plain.h"]
        self.assertEqual([line[35:] for line in lines], paths)

    def test_output_can_be_committed_and_cloned(self):
        (self.root / "src/empty").mkdir()
        self.mirror()
        self.git("init", "-q")
        self.git("add", ".")
        self.assertEqual(self.git("ls-files", "hip/.chipify"), b"hip/.chipify/manifest\n")
        self.git("commit", "-qm", "Add")
        self.git("clone", "-q", ".", "clone")
        self.mirror("--check", cwd=self.root / "clone")
        self.edit("clone/src/a.cu", "f(", "g(")
        self.mirror(cwd=self.root / "clone")
        self.assertIn("g(", self.read("clone/hip/a.hip"))


class Reruns(MirrorTest):
    def setUp(self):
        super().setUp()
        self.mirror()

    def test_second_run_writes_nothing_and_says_the_same(self):
        self.write({"src/w.cu": WARNS + NEEDS_COMPAT})
        self.link("src/l.h", "lib/plain.h")
        first = self.mirror("-q", "--Werror", status=1)
        before = stamps(self.root)
        self.assertEqual(self.mirror("-q", "--Werror", status=1).stderr, first.stderr)
        self.assertIn("hip: up to date.", self.mirror().stderr)
        self.assertEqual(stamps(self.root), before)

    def test_only_the_changed_output_is_written(self):
        before = stamps(self.root / "hip/lib")
        status = (self.root / "src/a.cu").stat()
        self.edit("src/a.cu", "f(", "g(")
        os.utime(self.root / "src/a.cu", ns=(status.st_atime_ns, status.st_mtime_ns))
        self.write({"src/new.cu": CUDA})
        self.assertIn("2 files written, 0 removed", self.mirror().stderr)
        self.assertEqual(stamps(self.root / "hip/lib"), before)
        self.assert_as_fresh()

    def test_outputs_of_deleted_sources_go_with_their_folders(self):
        shutil.rmtree(self.root / "src/lib")
        self.assertIn("2 removed", self.mirror().stderr)
        self.assertFalse((self.root / "hip/lib").exists())
        self.assert_as_fresh()

    def test_file_folder_and_link_take_each_others_place(self):
        def make(kind):
            if kind == "link":
                self.link("src/x", "lib")
            else:
                self.write({"src/x/deep/y.cu" if kind == "folder" else "src/x": CUDA})

        for kind in ("file", "folder", "link", "file", "link", "folder", "file"):
            with self.subTest(kind):
                make(kind)
                self.mirror()
                self.assert_as_fresh()
                (shutil.rmtree if kind == "folder" else os.unlink)(self.root / "src/x")

    def test_compatibility_headers_come_and_go(self):
        self.write({"src/a.cu": NEEDS_COMPAT})
        self.mirror()
        self.assertIn("chipify_compat/warp.h", self.tree())
        self.write({"src/a.cu": CUDA})
        self.mirror()
        self.assertFalse((self.root / "hip/chipify_compat").exists())

    def test_output_that_stays_keeps_its_compatibility_headers(self):
        self.write({"src/a.cu": NEEDS_COMPAT})
        self.mirror()
        before = self.tree()
        self.write({"src/a.cu": CUDA.encode("utf-16-le")})
        self.mirror(status=2)
        self.assertEqual(self.tree(), before)
        self.write({"src/a.cu": CUDA})
        self.mirror()
        self.assert_as_fresh()

    def test_deleted_output_comes_back(self):
        shutil.rmtree(self.root / "hip/lib")
        self.mirror()
        self.assert_as_fresh()

    def test_run_on_one_file_leaves_the_rest(self):
        self.write({"other.cu": CUDA})
        before = self.tree()
        self.chipify("other.cu", "-o", "hip")
        self.assertEqual(self.tree(), before | {"other.hip": HIP.encode()})

    def test_missing_source_folder_removes_nothing(self):
        before = self.tree()
        shutil.rmtree(self.root / "src")
        self.assertIn("src: error: cannot read it", self.mirror(status=2).stderr)
        self.assertEqual(self.tree(), before)


class UsersFiles(MirrorTest):
    def backups(self):
        return sorted(
            p.read_text() for p in self.root.glob("hip/.chipify/local/backup-*/**/*") if p.is_file()
        )

    def test_foreign_file_is_kept_and_the_others_are_done(self):
        self.write({"hip/a.hip": "mine", "hip/extra.txt": "mine too"})
        self.assertRegex(
            self.mirror(status=2).stderr, r"hip/a.hip: error: .*did not write it \[blocked-output"
        )
        self.assertEqual([self.read("hip/a.hip"), self.read("hip/lib/b.cuh")], ["mine", HIP])
        self.mirror(status=2)
        self.assertIn("[backed-up]", self.mirror("--force").stderr)
        self.assertEqual([self.read("hip/a.hip"), self.read("hip/extra.txt")], [HIP, "mine too"])
        self.assertEqual(self.backups(), ["mine"])

    def test_edited_file_is_kept_until_forced_and_no_backup_replaces_another(self):
        self.mirror()
        for text in ("first", "second"):
            self.write({"hip/lib/b.cuh": text})
            self.assertIn("changed after chipify wrote it", self.mirror(status=2).stderr)
            self.assertEqual(self.read("hip/lib/b.cuh"), text)
            self.mirror("--force")
        self.assertEqual(self.backups(), ["first", "second"])
        self.assert_as_fresh()

    def test_edited_output_of_a_deleted_source_is_kept_until_forced(self):
        self.mirror()
        self.write({"hip/lib/b.cuh": "mine"})
        shutil.rmtree(self.root / "src/lib")
        for _ in range(2):
            self.assertIn("hip/lib/b.cuh: error: not removed", self.mirror(status=2).stderr)
        self.assertEqual(self.read("hip/lib/b.cuh"), "mine")
        self.mirror("--force")
        self.assertEqual(self.backups(), ["mine"])
        self.assertFalse((self.root / "hip/lib").exists())

    def test_folder_with_a_foreign_file_stays(self):
        self.mirror()
        self.write({"hip/lib/b.o": "object"})
        shutil.rmtree(self.root / "src/lib")
        self.mirror("--force")
        self.assertEqual(self.tree("hip/lib"), {"b.o": b"object"})

    def test_folder_and_file_in_each_others_way(self):
        self.write({"hip/a.hip/inner": "one", "hip/lib": "two"})
        self.assertEqual(self.mirror(status=2).stderr.count("[blocked-output]"), 2)
        self.mirror("--force")
        self.assertEqual(self.backups(), ["one", "two"])
        self.assert_as_fresh()

    def test_file_that_equals_its_output_is_adopted(self):
        self.write({"hip/a.hip": HIP})
        self.mirror()
        self.assert_as_fresh()


class Check(MirrorTest):
    def check(self, status):
        before = stamps(self.root)
        result = self.mirror("--check", status=status)
        self.assertEqual(stamps(self.root), before)
        return result.stderr

    def test_missing_output_folder(self):
        self.assertEqual(self.check(1).count("it is missing"), 4)

    def test_each_stale_file_is_named(self):
        self.mirror()
        self.write({"hip/foreign.o": ""})
        self.assertIn("up to date", self.check(0))
        self.edit("src/a.cu", "f(", "g(")
        self.write({"src/new.cu": CUDA, "hip/lib/b.cuh": "edited"})
        (self.root / "src/lib/plain.h").unlink()
        (self.root / "src/doc/notes.txt").chmod(0o755)
        messages = self.check(1)
        for name in ("a.hip", "new.hip", "lib/b.cuh", "lib/plain.h", "doc/notes.txt"):
            self.assertRegex(messages, rf"hip/{name}: warning: .*\[stale-output\]")
        self.assertIn("5 files out of date", messages)

    def test_stale_manifest_is_a_finding(self):
        self.mirror()
        (self.root / "hip/.chipify/manifest").unlink()
        self.assertIn("hip/.chipify/manifest: warning", self.check(1))

    def test_file_in_place_of_an_empty_folder(self):
        (self.root / "src/empty").mkdir()
        self.mirror()
        (self.root / "hip/empty").rmdir()
        self.write({"hip/empty": ""})
        self.assertIn("hip/empty: warning", self.check(1))


class Selections(MirrorTest):
    def test_each_selection_and_the_way_back(self):
        everything = ["a.hip", "doc/notes.txt", "lib/b.cuh", "lib/plain.h"]
        for options, expected in (
            (["--sources-only"], ["a.hip", "lib/b.cuh", "lib/plain.h"]),
            ([], everything),
            (["--changed-only"], ["a.hip", "lib/b.cuh"]),
            (["--exclude", "lib/"], ["a.hip", "doc/notes.txt"]),
            (["--exclude", "*.h", "--exclude", "doc/*"], ["a.hip", "lib/b.cuh"]),
            (["--sources-only", "--changed-only"], ["a.hip", "lib/b.cuh"]),
        ):
            with self.subTest(options):
                listed = self.mirror("--list-outputs", *options).stdout.decode().split()
                self.assertEqual(listed, [f"hip/{name}" for name in expected])
                self.mirror(*options)
                self.assertEqual(sorted(self.tree()), expected)
                self.assert_as_fresh(*options)
                self.mirror("--check", *options)

    def test_changed_only_rerun_touches_no_folder(self):
        self.write({"src/same/portable.h": "// cudaFree\n"})
        self.mirror("--changed-only")
        self.assertEqual(sorted(os.listdir(self.root / "hip")), [".chipify", "a.hip", "lib"])
        before = stamps(self.root)
        self.mirror("--changed-only")
        self.assertEqual(stamps(self.root), before)

    def test_listing_writes_nothing_and_has_the_compatibility_headers(self):
        self.write({"src/w.cu": NEEDS_COMPAT})
        listed = self.mirror("--list-outputs").stdout.decode().split()
        self.assertFalse((self.root / "hip").exists())
        self.mirror()
        self.assertEqual(sorted(listed), sorted(f"hip/{name}" for name in self.tree()))


if __name__ == "__main__":
    unittest.main()
