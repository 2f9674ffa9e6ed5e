"""Saving edits to the output as fixes, and applying them."""

import json
import shutil
import unittest

from fix_support import BROKEN, MENDED, SOURCE, FixTest
from tree_support import CUDA, NEEDS_COMPAT, ODD_NAMES, stamps

ONLY_THE_EDIT = [f"-    {BROKEN}", f"+    {MENDED}"]


class EditedTest(FixTest):
    def setUp(self):
        super().setUp()
        self.write({"src/x.cu": SOURCE, "src/y.cu": CUDA})
        self.mirror()
        self.edit("hip/x.hip", BROKEN, MENDED)

    def assert_mended(self):
        self.assertEqual(self.read("hip/x.hip"), self.translation().replace(BROKEN, MENDED))


class Life(EditedTest):
    def test_edit_change_save_wipe_change_conflict_resolve(self):
        self.edit("src/x.cu", "a = 1", "a = 10")
        self.assertIn("--save-fixes", self.mirror(status=2).stderr)
        self.assertIn("Hand fixes: 1 saved, 1 applied.", self.save().stderr)
        self.assertEqual(list(self.tree("fixes")), ["x.hip.patch"])
        self.assertEqual(self.changed_lines(), ONLY_THE_EDIT)
        self.assert_mended()

        self.wipe()
        self.apply("--Werror")
        self.assert_mended()

        self.edit("src/x.cu", "int alpha", "// New.\n\nint alpha")
        self.edit("src/x.cu", "b += device", "b -= device")
        self.apply("--Werror")
        self.assert_mended()

        output, patch = self.read("hip/x.hip"), self.read("fixes/x.hip.patch")
        self.edit("src/x.cu", BROKEN, "cudaCGSynchronize(device + 1);")
        self.edit("src/y.cu", "f(", "g(")
        for _ in range(2):
            self.assertRegex(
                self.apply(status=2).stderr,
                r"fixes/x.hip.patch:8:1: error: .* at src/x.cu:13 \[fix-conflict\]\n    8 \| -    cudaCG",
            )
        self.apply("--force", status=2)
        self.assertEqual((self.read("hip/x.hip"), self.read("fixes/x.hip.patch")), (output, patch))
        self.assertIn("g(", self.read("hip/y.hip"))

        (self.root / "fixes/x.hip.patch").unlink()
        self.apply()
        self.edit("hip/x.hip", "cudaCGSynchronize", "hipSetDevice")
        self.save()
        self.wipe()
        self.apply("--Werror")
        self.assertEqual(
            self.read("hip/x.hip"), self.translation().replace("cudaCGSynchronize", "hipSetDevice")
        )


class Saving(EditedTest):
    def test_format(self):
        self.save()
        self.assertEqual(
            self.read("fixes/x.hip.patch"),
            "chipify-fix 1\n--- a/x.hip\n+++ b/x.hip\n@@ -8,7 +8,7 @@ in beta\n \n int beta(int device) {\n"
            f"     int b = 2;\n-    {BROKEN}\n+    {MENDED}\n     b += device;\n     return b;\n }}\n",
        )
        self.translation()
        self.git("apply", "../fixes/x.hip.patch", cwd=self.root / "plain")
        self.assertEqual(self.read("plain/x.hip"), self.read("hip/x.hip"))

    def test_saving_or_applying_again_writes_nothing(self):
        self.save()
        before = stamps(self.root)
        self.save()
        self.apply()
        self.apply("--check")
        self.assertEqual(stamps(self.root), before)

    def test_later_edits_add_to_the_fix_and_undoing_all_removes_it(self):
        self.save()
        self.edit("hip/x.hip", "c = 3", "c = 4")
        self.edit("src/x.cu", "a = 1", "a = 10")
        self.save()
        self.assertEqual(self.changed_lines(), [*ONLY_THE_EDIT, "-    int c = 3;", "+    int c = 4;"])
        self.write({"hip/x.hip": self.translation()})
        self.assertIn("1 removed", self.save().stderr)
        self.assertEqual(self.tree("fixes"), {})
        self.apply("--check")

    def test_edit_is_saved_even_if_the_source_changed_at_the_same_line(self):
        self.edit("src/x.cu", BROKEN, "other(device);")
        self.assertIn("[fix-conflict]", self.save(status=2).stderr)
        self.assertEqual(self.changed_lines(), ONLY_THE_EDIT)
        self.assertIn(MENDED, self.read("hip/x.hip"))
        self.edit("hip/x.hip", "c = 3", "c = 4")
        self.save(status=2)
        self.assertEqual(len(self.changed_lines()), 4)
        self.edit("fixes/x.hip.patch", BROKEN, "other(device);")
        self.apply()
        self.assertIn(MENDED, self.read("hip/x.hip"))

    def test_edit_is_saved_even_if_the_source_is_gone(self):
        (self.root / "src/x.cu").rename(self.root / "src/z.cu")
        self.assertRegex(self.save(status=2).stderr, r"fixes/x.hip.patch: error: .*no source becomes")
        self.assertIn(MENDED, self.read("hip/x.hip"))
        (self.root / "fixes/x.hip.patch").rename(self.root / "fixes/z.hip.patch")
        self.apply()
        self.assertEqual(sorted(self.tree()), ["y.hip", "z.hip"])
        self.assertIn(MENDED, self.read("hip/z.hip"))

    def test_patch_that_changed_meanwhile_is_merged_with_the_edit(self):
        self.save()
        self.edit("fixes/x.hip.patch", MENDED, "theirs(device);")
        self.edit("hip/x.hip", "c = 3", "c = 4")
        self.save()
        self.assertEqual(self.changed_lines()[1::2], ["+    theirs(device);", "+    int c = 4;"])

    def test_patch_that_changed_at_the_edit_is_not_replaced(self):
        self.save()
        self.edit("fixes/x.hip.patch", MENDED, "theirs(device);")
        self.edit("hip/x.hip", MENDED, "ours(device);")
        self.assertIn("[unsaved-edit]", self.save(status=2).stderr)
        self.assertIn("theirs", self.read("fixes/x.hip.patch"))
        self.assertIn("ours", self.read("hip/x.hip"))

    def test_output_made_without_the_fixes_does_not_undo_them(self):
        self.save()
        self.mirror()
        self.edit("hip/x.hip", "c = 3", "c = 4")
        self.save()
        self.assertEqual(len(self.changed_lines()), 4)

    def test_saving_into_another_folder_takes_the_earlier_fixes_along(self):
        self.save()
        self.mirror("--save-fixes", "other")
        self.assertEqual(self.tree("other"), self.tree("fixes"))

    def test_editor_that_converts_line_ends_or_adds_a_mark_makes_no_edit(self):
        self.write({"hip/x.hip": "\ufeff" + self.read("hip/x.hip").replace("\n", "\r\n")})
        self.save()
        self.assertEqual(self.changed_lines(), ONLY_THE_EDIT)
        self.assert_mended()

    def test_new_file_in_the_output_is_named(self):
        self.write({"hip/mine.h": "int x;\n", "hip/x.o": ""})
        messages = self.save().stderr
        self.assertRegex(messages, r"hip/mine.h: warning: .*\[unsaved-edit\]")
        self.assertNotIn("x.o", messages)

    def test_originals_outlast_many_runs_in_bounded_space(self):
        for i in range(12):
            self.write({"src/big.h": f"// {i}\n" + "int x;\n" * 60000})
            self.mirror(status=2)
        self.assertLess((self.root / "hip/.chipify/local/pristine").stat().st_size, 2 << 20)
        self.edit("src/x.cu", "a = 1", "a = 10")
        self.save()
        self.assertEqual(self.changed_lines(), ONLY_THE_EDIT)

    def test_usage(self):
        for arguments, cause in (
            ("src --diff --save-fixes f", "give -o DIR"),
            ("src -o hip --check --save-fixes f", "no --check"),
            ("src -o hip --save-fixes f --fixes g", "must name that folder"),
            ("src -o hip --save-fixes src", "folder of their own"),
            ("src -o hip --save-fixes hip", "folder of their own"),
            ("src -o hip --fixes missing", "missing: error"),
            ("src -o hip --fixes src/x.cu", "Not a directory"),
        ):
            with self.subTest(arguments):
                before = stamps(self.root)
                self.assertIn(cause, self.chipify(*arguments.split(), status=2).stderr)
                self.assertEqual(stamps(self.root), before)


class InAClone(EditedTest):
    def setUp(self):
        super().setUp()
        self.save()
        shutil.rmtree(self.root / "hip/.chipify/local")
        self.edit("hip/x.hip", "c = 3", "c = 4")

    def test_original_is_made_again(self):
        self.save()
        self.assertEqual(len(self.changed_lines()), 4)

    def test_any_run_stores_the_originals(self):
        self.apply(status=2)
        self.edit("src/x.cu", "a = 1", "a = 10")
        self.save()
        self.assertEqual(len(self.changed_lines()), 4)

    def test_original_that_cannot_be_made_again_loses_nothing(self):
        self.edit("src/x.cu", "a = 1", "a = 10")
        self.assertRegex(self.save(status=2).stderr, r"hip/x.hip: error: .*\[unsaved-edit\]")
        self.assertEqual(self.changed_lines(), ONLY_THE_EDIT)
        self.assertIn("c = 4", self.read("hip/x.hip"))
        self.edit("src/x.cu", "a = 10", "a = 1")
        self.save()
        self.assertEqual(len(self.changed_lines()), 4)


class Applying(EditedTest):
    def setUp(self):
        super().setUp()
        self.save()

    def test_patch_and_report_show_the_fix(self):
        self.apply("--report", "r.json")
        edits = [edit for file in json.loads(self.read("r.json"))["files"] for edit in file["edits"]]
        self.assertEqual(sum("fix" in edit["rule"] for edit in edits), 1)
        self.git("apply", input=self.chipify("src", "--diff", "--fixes", "fixes").stdout)
        self.assertEqual(self.tree("src"), self.tree())

    def test_one_file_gets_its_fix_and_ignores_the_others(self):
        self.assertIn(MENDED.encode(), self.chipify("src/x.cu", "--fixes", "fixes").stdout)
        self.chipify("src/y.cu", "--fixes", "fixes")

    def test_only_warnings_on_replaced_lines_go_quiet(self):
        self.edit("src/x.cu", "return c;", "return cudaCGSynchronize(c);")
        messages = self.apply().stderr
        self.assertIn("src/x.cu:19:12: warning", messages)
        self.assertIn("1 warning in 1 file", messages)

    def test_check_knows_the_fixes(self):
        self.mirror("--check", status=1)
        self.edit("fixes/x.hip.patch", MENDED, "theirs(device);")
        self.assertIn(b"+    theirs(device);", self.apply("--check", status=1).stdout)

    def test_patch_as_checkouts_and_editors_leave_it(self):
        patch = self.read("fixes/x.hip.patch")
        for name, variant in {
            "CRLF": patch.replace("\n", "\r\n"),
            "byte-order mark": "\ufeff" + patch,
            "UTF-16": patch.encode("utf-16"),
            "no trailing spaces": patch.replace("\n \n", "\n\n"),
            "no last newline": patch.rstrip(),
            "empty lines at the end": patch + "\n\n",
            "a note": patch.replace("--- a", "HIP has no such call.\n\n--- a"),
            "from git diff": patch.replace("chipify-fix 1", "diff --git a/x.hip b/x.hip\nindex 1..2 100644"),
        }.items():
            with self.subTest(name):
                self.write({"fixes/x.hip.patch": variant, "fixes/README.md": "Not a patch."})
                self.apply("--check")

    def test_damaged_patch_is_named_and_the_old_output_stays(self):
        patch, output = self.read("fixes/x.hip.patch"), self.read("hip/x.hip")
        for variant, cause in (
            (patch.replace("fix 1", "fix 2"), ":1:1: .*newer chipify"),
            (patch[:-20], ":4:1: .*its header does not say"),
            (patch.replace("@@ -8", "@@ 8"), ":4:1: .*not a hunk's header"),
            (patch.replace("@@ -8", " @ -8"), ":9:1: .*belongs to no hunk"),
            (patch.replace("-    cuda", "<<<<<<< HEAD\n-    cuda"), ":8:1: .*must start with"),
            (patch + "diff --git a/y b/y\n", ":13:1: .*only one file"),
            ("", ":1:1: .*not a patch"),
        ):
            with self.subTest(cause):
                self.write({"fixes/x.hip.patch": variant})
                self.assertRegex(self.save(status=2).stderr, rf"fixes/x.hip.patch{cause}.*\[bad-fix\]")
                self.assertEqual((self.read("hip/x.hip"), self.read("fixes/x.hip.patch")), (output, variant))


class KindsOfFile(FixTest):
    def assert_edits_last(self, edit, *options):
        self.mirror(*options)
        edited = {name: edit(content) for name, content in self.tree().items()}
        self.write({f"hip/{name}": content for name, content in edited.items()})
        self.save(*options)
        self.assertEqual(self.tree(), edited)
        self.wipe()
        self.apply(*options)
        self.assertEqual(self.tree(), edited)

    def test_any_text_in_any_encoding(self):
        self.write({f"src/{name}/{name}.cu": CUDA for name in ODD_NAMES})
        self.write(
            {
                "src/crlf.cu": CUDA.replace("\n", "\r\n"),
                "src/mark.cu": "\ufeff" + CUDA,
                "src/latin.cu": CUDA.encode() + b"// \xe9 \0\n",
                "src/wide.cu": CUDA.encode("utf-16"),
                "src/unended.cu": CUDA.rstrip(),
                "src/empty.cu": "",
                "src/plain.h": "int x;\n",
                "src/Makefile": "all:\n\tnvcc a.cu\n",
                "src/big.txt": "line\n" * 30000,
                "src/warp.cu": NEEDS_COMPAT,
            }
        )
        self.assert_edits_last(lambda content: content + b"// \xff mine")
        self.git("apply", input=self.chipify("src", "--diff", "--fixes", "fixes").stdout)
        self.assertEqual(self.tree("src"), self.tree())

    def test_copied_file_whose_source_changed_first(self):
        self.write({"src/d/run.sh": "one\ntwo\nthree\nfour\n"})
        self.mirror()
        self.edit("hip/d/run.sh", "two", "mine")
        self.edit("src/d/run.sh", "four", "theirs")
        self.save()
        self.wipe()
        self.apply("--changed-only")
        self.assertEqual(self.tree(), {"d/run.sh": b"one\nmine\nthree\ntheirs\n"})

    def test_large_copied_file_whose_source_changed_first(self):
        rows = "".join(f"row {i}\n" for i in range(50000))
        self.write({"src/table.csv": f"first\n{rows}last\n"})
        self.mirror()
        self.edit("hip/table.csv", "first", "mine")
        self.edit("src/table.csv", "last", "theirs")
        self.save()
        self.wipe()
        self.apply()
        self.assertEqual(self.tree(), {"table.csv": f"mine\n{rows}theirs\n".encode()})

    def test_binary_files_are_not_stored_twice(self):
        files = {"early.bin": b"\0" + b"x" * 500000, "late.bin": b"x" * 500000 + b"\0"}
        self.write({f"src/{name}": content for name, content in files.items()})
        self.mirror()
        self.assertEqual(self.tree(), files)
        self.assertLess((self.root / "hip/.chipify/local/pristine").stat().st_size, 1000)

    def test_binary_file_is_kept_but_not_saved(self):
        self.write({"src/a.bin": b"\0\1"})
        self.mirror()
        self.write({"hip/a.bin": b"\0\2"})
        self.assertIn("[unsaved-edit]", self.save(status=2).stderr)
        self.assertEqual(self.tree(), {"a.bin": b"\0\2"})

    def test_fixes_among_the_sources_are_not_mirrored(self):
        self.write({"src/x.cu": SOURCE})
        self.mirror()
        self.edit("hip/x.hip", BROKEN, MENDED)
        for _ in range(2):
            self.mirror("--save-fixes", "src/fixes")
        self.assertEqual(list(self.tree()), ["x.hip"])

    def test_line_directives_are_no_part_of_a_fix(self):
        self.write({"src/x.cu": "\ufeff" + NEEDS_COMPAT + SOURCE})
        self.mirror("--line-directives")
        self.assertIn("#line", self.read("hip/x.hip"))
        self.edit("hip/x.hip", BROKEN, MENDED + "\n    more();")
        self.edit("hip/x.hip", "int x)", "long x)")
        self.save("--line-directives")
        self.assertIn("more();\n#line 13\n", self.read("hip/x.hip"))
        self.edit("hip/x.hip", "c = 3", "c = 4")
        self.save("--line-directives")
        self.assertNotIn("#line", self.read("fixes/x.hip.patch"))
        self.apply()
        expected = self.translation().replace(BROKEN, MENDED + "\n    more();").replace("c = 3", "c = 4")
        self.assertEqual(self.read("hip/x.hip"), expected.replace("int x)", "long x)"))


if __name__ == "__main__":
    unittest.main()
