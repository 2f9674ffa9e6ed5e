"""Damaged records are repaired, and no record, link or fix makes a run touch what is outside the output."""

import os
import shutil
import unittest

from tree_support import CUDA, HIP, NEEDS_COMPAT, TreeTest, stamps

MANIFEST = "hip/.chipify/manifest"
PRISTINE = "hip/.chipify/local/pristine"


class DamageTest(TreeTest):
    def setUp(self):
        super().setUp()
        self.write({"src/a.cu": CUDA, "src/d/b.cu": CUDA})
        self.mirror()


class Records(DamageTest):
    def test_damaged_or_lost_manifest_is_written_anew(self):
        sound = (self.root / MANIFEST).read_bytes()
        nul_in_a_hash = sound[:25] + b"\0" + sound[26:]
        for content in (b"", sound[:70], sound[19:], b"\0\xff" * 99, sound + b"f 0 x\n", nul_in_a_hash):
            with self.subTest(content):
                self.write({MANIFEST: content})
                self.assertIn("[manifest]", self.mirror().stderr)
                self.assertEqual((self.root / MANIFEST).read_bytes(), sound)
        shutil.rmtree(self.root / "hip/.chipify")
        self.mirror()
        self.assert_as_fresh()

    def test_without_a_manifest_nothing_is_replaced_on_a_guess(self):
        self.write({MANIFEST: "?", "src/a.cu": CUDA + "// new\n"})
        self.assertIn("[blocked-output]", self.mirror(status=2).stderr)
        self.assertEqual(self.read("hip/a.hip"), HIP)

    def test_manifest_from_a_merge_or_a_windows_checkout(self):
        ours = self.read(MANIFEST)
        self.edit("src/a.cu", "f(", "g(")
        self.mirror()
        merged = f"<<<<<<< HEAD\n{self.read(MANIFEST)}=======\n{ours}>>>>>>> other\n"
        self.write({MANIFEST: "\ufeff" + merged.replace("\n", "\r\n")})
        self.edit("src/a.cu", "g(", "h(")
        self.mirror()
        self.assert_as_fresh()

    def test_newer_formats_are_refused(self):
        self.edit("src/a.cu", "f(", "g(")
        for name in (MANIFEST, PRISTINE):
            with self.subTest(name):
                self.edit(name, " 1\n", " 2\n")
                before = stamps(self.root)
                self.assertIn(f"{name}: error: a newer chipify", self.mirror("--force", status=2).stderr)
                self.assertEqual(stamps(self.root), before)
                self.edit(name, " 2\n", " 1\n")

    def test_manifest_that_never_ends(self):
        (self.root / MANIFEST).unlink()
        os.mkfifo(self.root / MANIFEST)
        self.assertIn(f"{MANIFEST}: error", self.mirror(status=2).stderr)

    def test_damaged_originals_are_stored_again(self):
        sound = (self.root / PRISTINE).read_bytes()
        for content in (b"", sound[:60], sound[:150], sound.replace(b"hipFree", b"hipFrxe"), sound + b"x"):
            with self.subTest(content):
                self.write({PRISTINE: content, "hip/a.hip": HIP + "// mine\n"})
                shutil.rmtree(self.root / "fixes", ignore_errors=True)
                self.mirror("--save-fixes", "fixes")
                self.assertTrue(self.read("fixes/a.hip.patch").endswith("hipFree(p); }\n+// mine\n"))
                self.mirror()


class Outside(DamageTest):
    def setUp(self):
        super().setUp()
        self.write({"outside/b.hip": HIP})
        self.before = stamps(self.root / "outside")

    def tearDown(self):
        self.assertEqual(stamps(self.root / "outside"), self.before)

    def replace_by_link(self, name, target):
        path = self.root / name
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
        self.link(name, self.root / target)

    def test_manifest_and_journal_that_name_other_files(self):
        self.link("hip/way", "../outside")
        record = self.read(MANIFEST).splitlines()[1].removesuffix("a.hip")
        paths = ["../outside/b.hip", self.root / "outside/b.hip", "d/../../outside/b.hip", "way/b.hip"]
        paths.append('"\\056\\056/outside/b.hip"')
        for name in (MANIFEST, "hip/.chipify/local/journal"):
            self.write({name: self.read(MANIFEST) + "".join(f"{record}{path}\n" for path in paths)})
            self.mirror("--force")

    def test_link_in_place_of_an_output(self):
        self.write({"src/a.cu": NEEDS_COMPAT})
        self.mirror()
        for name, target in (
            ("hip/d/b.hip", "outside/b.hip"),
            ("hip/d", "outside"),
            ("hip/chipify_compat", "outside"),
        ):
            for options in ([], ["--changed-only"]):
                with self.subTest(name=name, options=options):
                    self.edit("src/d/b.cu", "void", "/**/ void")
                    self.replace_by_link(name, target)
                    self.mirror(*options, "--save-fixes", "fixes", status=2)
                    self.mirror(*options, "--force")
                    self.assert_as_fresh()

    def test_link_in_place_of_a_folder_whose_sources_are_gone(self):
        self.replace_by_link("hip/d", "outside")
        shutil.rmtree(self.root / "src/d")
        self.mirror("--force")

    def test_link_that_chipify_wrote_becomes_a_folder(self):
        self.link("src/e", self.root / "outside/later")
        self.mirror()
        (self.root / "src/e").unlink()
        self.write({"src/e/b.cu": CUDA})
        self.mirror()
        self.assert_as_fresh()

    def test_links_among_the_records(self):
        files = ["lock", "journal", "pristine", "new-0", "new-state", ".gitignore"]
        links = [(f"local/{name}", f"outside/{target}") for name in files for target in ("b.hip", "new")]
        links += [
            ("manifest", "outside/b.hip"),
            ("local/backup-1", "outside"),
            ("local", "outside"),
            ("", "outside"),
        ]
        for name, target in links:
            with self.subTest(name=name, target=target):
                self.write({"hip/a.hip": "mine"})
                self.edit("src/d/b.cu", "void", "/**/ void")
                self.replace_by_link(f"hip/.chipify/{name}", target)
                refused = name in ("", "local", "local/lock")
                self.mirror("--force", "-j1", status=2 if refused else 0)
                self.assertEqual(stamps(self.root / "outside"), self.before)
                shutil.rmtree(self.root / "hip")
                self.mirror()

    def test_paths_in_a_fix_mean_nothing(self):
        header = "chipify-fix 1\n--- a/../outside/b.hip\n+++ b/../outside/b.hip\n"
        self.write({"fixes/a.hip.patch": f"{header}@@ -2 +2 @@\n-{HIP.splitlines()[1]}\n+mine\n"})
        self.mirror("--fixes", "fixes")
        self.assertIn("mine", self.read("hip/a.hip"))

    def test_links_among_the_fixes(self):
        self.write({"hip/d/b.hip": HIP + "// mine\n"})
        for name, target in (("fixes/d", "outside"), ("fixes/d/b.hip.patch", "outside/b.hip")):
            with self.subTest(name):
                self.link(name, self.root / target)
                self.assertIn("[unsaved-edit]", self.mirror("--save-fixes", "fixes", status=2).stderr)
                self.assertIn("mine", self.read("hip/d/b.hip"))
                shutil.rmtree(self.root / "fixes")


if __name__ == "__main__":
    unittest.main()
