"""The baseline, what --check shows, and the commands that the hook and the recipe for CI run."""

import re
import shlex
import shutil
import unittest

from support import REPOSITORY
from tree_support import CUDA, ODD_NAMES, WARNS, TreeTest, stamps

OTHER = "void h() { cudaCGSynchronize(1); }\n"


class Baseline(TreeTest):
    def setUp(self):
        super().setUp()
        self.write({"src/d/a.cu": WARNS * 2})
        self.chipify("src", "--baseline", "known", "--write-baseline", "--Werror")

    def strict(self, *arguments, **options):
        return self.mirror("--baseline", "known", "--Werror", *arguments, **options).stderr

    def test_format(self):
        row = f"d/a.cu\tno-equivalent\tcudaCGSynchronize\t{WARNS}"
        self.assertEqual(self.read("known"), "chipify-baseline 1\n" + row * 2)

    def test_known_warnings_become_notes(self):
        self.assertNotIn("warning:", self.strict())
        self.assertIn("2 known warnings in the baseline", self.strict("--check"))
        self.assertIn("src/d/a.cu:1:12: note:", self.strict("-v"))

    def test_moved_and_reindented_lines_stay_known(self):
        self.write(
            {"src/d/a.cu": ("\ufeff" + WARNS + CUDA + "\t" + WARNS.replace(" ", "  ")).replace("\n", "\r\n")}
        )
        self.strict()

    def test_it_holds_from_any_folder(self):
        shutil.copytree(self.root / "src", self.root / "moved")
        self.chipify(".", "--diff", "--baseline", "../known", "--Werror", cwd=self.root / "moved")

    def test_new_warnings_fail(self):
        for files, place in (
            ({"src/d/a.cu": WARNS * 3}, "src/d/a.cu:3:"),
            ({"src/d/a.cu": OTHER + WARNS}, "src/d/a.cu:1:"),
            ({"src/d/a.cu": "", "src/b.cu": WARNS}, "src/b.cu:1:"),
        ):
            with self.subTest(files):
                self.write(files)
                messages = self.strict(status=1)
                self.assertIn(place, messages)
                self.assertIn("1 warning in 1 file", messages)

    def test_any_name_and_any_bytes(self):
        line = b'"s"\t/* \xe9 \0 \\ */' + WARNS.encode()
        self.write({f"src/{name}.cu": line for name in ODD_NAMES} | {"src/wide.cu": CUDA.encode("utf-16")})
        self.link("src/gone.cu", "nowhere")
        self.strict("--write-baseline")
        self.chipify(self.root / "src", "--diff", "--baseline", "known", "--Werror")

    def test_writing_the_same_again_leaves_the_file(self):
        before = stamps(self.root)
        self.chipify("src", "--baseline", "known", "--write-baseline")
        self.assertEqual(stamps(self.root), before)

    def test_run_with_errors_leaves_the_file(self):
        before = self.read("known")
        self.write({"src/d/a.cu": WARNS.encode("utf-16-le")})
        self.assertIn("baseline is not written", self.strict("--write-baseline", status=2))
        self.assertEqual(self.read("known"), before)

    def test_as_windows_saves_it(self):
        text = self.read("known").replace("\n", "\r\n") + "\r\n"
        for encoding in ("utf-8-sig", "utf-16"):
            self.write({"known": text.encode(encoding)})
            self.strict()

    def test_faults_are_named(self):
        for text, options, cause in (
            ("chipify-baseline 2\n", ["--write-baseline"], "known:1: error: a newer chipify"),
            ("int precious;\n", ["--write-baseline"], "known:1: error: this is not a baseline"),
            ("chipify-baseline 1\n\n<<<<<<< HEAD\n", [], "known:3: error"),
        ):
            with self.subTest(text):
                self.write({"known": text})
                self.assertIn(cause, self.strict(*options, status=2))
                self.assertEqual(self.read("known"), text)
        self.strict("--write-baseline")

    def test_usage(self):
        self.assertIn("Make it with --write-baseline", self.mirror("--baseline", "missing", status=2).stderr)
        self.assertIn("give --baseline FILE", self.mirror("--write-baseline", status=2).stderr)
        self.assertIn("writes a file", self.strict("--write-baseline", "--check", status=2))


class Check(TreeTest):
    def test_it_prints_a_patch_of_what_would_change(self):
        self.write({"src/a.cu": CUDA, "src/b c.txt": "one\r\ntwo", "src/d.bin": b"\0"})
        self.mirror()
        self.assertEqual(self.mirror("--check").stdout, b"")
        self.edit("src/a.cu", "cudaFree", "cudaFreeHost")
        self.write({"src/b c.txt": "zero\r\none\r\ntwo\r\n", "src/d.bin": b"\0\0"})
        self.assertEqual(self.mirror("--check", "-q", status=1).stdout, b"")
        patch = self.mirror("--check", status=1).stdout
        self.assertIn(b"+++ b/hip/a.hip\n@@ -1,2 +1,2 @@\n #include <hip/hip_runtime.h>\n-void f", patch)
        self.git("apply", input=patch)
        self.assertEqual(
            re.findall(r"(\S+): warning", self.mirror("--check", status=1).stderr), ["hip/d.bin"]
        )

    def test_command_of_the_recipe_for_ci(self):
        manual = "".join((REPOSITORY / "docs" / page).read_text() for page in ("review.md", "customising.md"))
        command = re.search(r"run: chipify (.*)", manual)[1].split()
        self.write({"src/a.cu": WARNS, "chipify.json": re.search(r"```json\n(.*?)```", manual, re.S)[1]})
        self.chipify("--write-baseline")
        self.chipify(*command)
        self.write({"src/a.cu": WARNS + OTHER})
        self.assertIn("src/a.cu:2:", self.chipify(*command, status=1).stderr)
        self.assertIn("cudaCGSynchronize", self.read("review.md"))
        self.assertIn("no-equivalent", self.read("review.sarif"))

    def test_commands_of_the_hooks(self):
        entries = re.findall(r"entry: (.*)", (REPOSITORY / ".pre-commit-hooks.yaml").read_text())
        check, update = (shlex.split(entry)[1:] for entry in entries)
        self.write({"src/a.cu": CUDA, "chipify.json": '{"sources": "src", "output": "hip"}'})
        self.chipify(*check, status=1)
        self.chipify(*update)
        self.chipify(*check)


if __name__ == "__main__":
    unittest.main()
