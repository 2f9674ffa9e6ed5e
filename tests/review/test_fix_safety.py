"""A fix stays in its function, hides no warning that still holds, and never goes without a word."""

import shutil
import unittest

from fix_support import BROKEN, MENDED, SOURCE, FixTest
from support import REPOSITORY

BODY = """(float *p, int n) {
    int threads = 256;
    int blocks = n / 256;
    prepare(p);
    run(p, blocks, threads);
    cudaDeviceSynchronize();
    finish(p);
}

"""


def functions(*heads):
    return "".join(head.replace("()", BODY) if "()" in head else f"void {head}{BODY}" for head in heads)


def changed(text):
    return text.replace("    run(", "    check(p);\n    run(", 1)


class Functions(FixTest):
    def save_in_first(self, source):
        self.write({"src/a.cu": source})
        self.mirror()
        self.edit("hip/a.hip", "blocks, threads", "blocks, 64")
        self.save()

    def fixed_places(self, source, *options):
        self.write({"src/a.cu": source})
        self.apply(*options)
        return ["blocks, 64" in part for part in self.read("hip/a.hip").split("prepare(p)")[1:]]

    def assert_conflict(self, source, reason):
        self.write({"src/a.cu": source})
        self.assertRegex(self.apply(status=2).stderr, rf"{reason}.*\[fix-conflict\]")

    def test_a_copy_does_not_take_it(self):
        self.save_in_first(functions("alpha"))
        self.assertEqual(self.fixed_places(changed(functions("alpha", "beta")), "--Werror"), [True, False])
        self.assertEqual(self.fixed_places(functions("beta", "alpha"), "--Werror"), [False, True])
        self.assert_conflict(functions("alpha", "beta").replace("threads);", "n);", 1), "has changed")

    def test_a_look_alike_does_not_inherit_it(self):
        overload = "void alpha()".replace("()", BODY.replace("float", "double"))
        for first, second in (
            (functions("alpha"), functions("beta")),
            (functions("alpha"), overload),
            (functions("A::run"), functions("B::run")),
            (f"struct A {{\n{functions('f')}}};\n", f"struct B {{\n{functions('f')}}};\n"),
            (f"namespace a {{\n{functions('f')}}}\n", f"namespace b {{\n{functions('f')}}}\n"),
            ("TEST(A, b)" + BODY[17:], "TEST(A, c)" + BODY[17:]),
        ):
            with self.subTest(second[:24]):
                shutil.rmtree(self.root / "fixes", ignore_errors=True)
                shutil.rmtree(self.root / "hip", ignore_errors=True)
                self.save_in_first(first + second)
                self.assertEqual(self.fixed_places(second + first), [False, True])
                self.assert_conflict(second, "is no longer in")

    def test_its_function_may_get_other_parameters(self):
        self.save_in_first(functions("alpha", "beta"))
        source = functions("alpha", "beta").replace("int n)", "long n, int more)", 1)
        self.assertEqual(self.fixed_places(source, "--Werror"), [True, False])

    def test_after_a_renaming_it_applies_with_a_warning_until_it_is_saved_again(self):
        self.save_in_first(functions("alpha"))
        self.assertEqual(self.fixed_places(functions("omega")), [True])
        self.assertRegex(self.apply().stderr, r"made in 'alpha'.*in 'omega' \[fix-moved\]")
        self.save("--Werror")
        self.assertIn("@@ in omega\n", self.read("fixes/a.hip.patch"))

    def test_a_patch_from_version_1_names_no_function_and_still_stays_out_of_others(self):
        stored = REPOSITORY / "tests/fixtures/stored/version1-look-alikes"
        shutil.copytree(stored / "alone", self.root / "fixes")
        self.assertEqual(self.fixed_places(changed(functions("alpha"))), [True])
        self.assert_conflict(changed(functions("alpha", "beta")), "ambiguous")
        shutil.copytree(stored / "beside-beta", self.root / "fixes", dirs_exist_ok=True)
        self.assertEqual(self.fixed_places(changed(functions("alpha", "beta"))), [True, False])
        self.assert_conflict(functions("beta"), "has changed")


class Warnings(FixTest):
    def warns_after(self, name, source, old, new):
        shutil.rmtree(self.root / "fixes", ignore_errors=True)
        shutil.rmtree(self.root / "hip", ignore_errors=True)
        self.write({f"src/{name}": source})
        self.assertIn("warning:", self.mirror().stderr)
        self.edit(f"hip/{name.replace('.cu', '.hip')}", old, new)
        return "warning:" in self.save().stderr

    def test_a_name_that_is_still_there(self):
        for new, stays in {
            f"\t{BROKEN}": True,
            f"{BROKEN} // later": True,
            "cudaCGSynchronize(\n        device);": True,
            "cudaCGSynchronize(0);": True,
            f"// {BROKEN}": False,
            f"{MENDED} /* was {BROKEN} */": False,
            f"{BROKEN} // chipify: allow no-equivalent": False,
        }.items():
            with self.subTest(new):
                self.assertEqual(self.warns_after("x.cu", SOURCE, BROKEN, new), stays)

    def test_a_line_that_says_what_it_said(self):
        source = 'void f() {\n    load("k.cubin", cudaSuccess);\n}\n'
        self.assertTrue(self.warns_after("x.cu", source, '"k.cubin", hip', '  "k.cubin",\n hip'))
        self.assertFalse(self.warns_after("x.cu", source, "k.cubin", "k.co"))

    def test_in_a_build_file(self):
        self.assertTrue(self.warns_after("Makefile", "R = nvidia-smi -L\n", "R = ", "R   = "))
        self.assertFalse(
            self.warns_after("Makefile", "R = nvidia-smi -L\n", "nvidia-smi -L", "amd-smi # nvidia-smi")
        )


class Dropping(FixTest):
    def setUp(self):
        super().setUp()
        self.write({"src/x.cu": SOURCE})
        self.mirror()
        self.edit("hip/x.hip", BROKEN, MENDED)
        self.save()
        self.fixed = self.read("hip/x.hip")

    def assert_dropped(self, said, level):
        self.assertRegex(said, rf"hip/x\.hip: {level}: its hand fix is taken out.*\[fix-dropped\]")
        self.assertIn(BROKEN, self.read("hip/x.hip"))
        self.assertEqual(self.read("hip/.chipify/local/backup-1/x.hip"), self.fixed)

    def test_a_run_that_forgets_the_fixes(self):
        self.assert_dropped(self.mirror().stderr, "warning")
        self.assertNotIn("fix", self.mirror().stderr)

    def test_the_same_in_a_fresh_clone(self):
        shutil.rmtree(self.root / "hip/.chipify/local")
        self.assert_dropped(self.mirror().stderr, "warning")

    def test_a_folder_that_is_missing(self):
        self.write({"chipify.json": '{"sources": "src", "output": "hip", "fixes": "moved"}'})
        self.assert_dropped(self.chipify().stderr, "warning")

    def test_a_patch_that_was_deleted(self):
        (self.root / "fixes/x.hip.patch").unlink()
        self.assert_dropped(self.apply("-q").stderr, "note")

    def test_a_run_on_one_file_takes_the_projects_fixes(self):
        self.write({"chipify.json": '{"sources": "src", "output": "hip", "fixes": "fixes"}'})
        self.chipify("src/x.cu", "-o", "hip", "--Werror")
        self.assertEqual(self.read("hip/x.hip"), self.fixed)


if __name__ == "__main__":
    unittest.main()
