"""A fix lands where it belongs after the source has changed, or is a conflict. It never lands elsewhere."""

import random
import re
import unittest

from fix_support import BROKEN, MENDED, SOURCE, FixTest
from tree_support import NEEDS_COMPAT

BETA = SOURCE[SOURCE.index("int beta") : SOURCE.index("int gamma")]


class Places(FixTest):
    def fix(self, source, old, new):
        self.write({"src/x.cu": source})
        self.mirror()
        self.edit("hip/x.hip", old, new)
        self.save()

    def assert_applies(self, source, old, new, *options):
        self.write({"src/x.cu": source})
        self.apply(*options)
        self.assertEqual(self.read("hip/x.hip"), self.translation(*options).replace(old, new, 1))

    def conflict(self, source):
        before = self.tree()
        self.write({"src/x.cu": source})
        messages = self.apply(status=2).stderr
        self.assertIn("[fix-conflict]", messages)
        self.assertEqual(self.tree(), before)
        return messages

    def test_changes_right_beside_a_replaced_line(self):
        self.fix(SOURCE, BROKEN, MENDED)
        for source in (
            SOURCE.replace("b = 2", "b = 5").replace("b += device", "b *= device"),
            SOURCE.replace(BROKEN, f"before();\n    {BROKEN}\n    after();"),
            SOURCE.replace(BETA, "") + BETA,
            SOURCE + "void other(int device) {\n    " + BROKEN + "\n}\n",
            SOURCE.replace("\n", "\r\n"),
            "\ufeff" + SOURCE,
        ):
            with self.subTest(source):
                self.assert_applies(source, BROKEN, MENDED)

    def test_changes_right_beside_an_added_line(self):
        edit = ("    cudaCG", "    mine();\n    cudaCG")
        self.fix(SOURCE, *edit)
        self.assert_applies(SOURCE.replace("b = 2", "b = 5"), *edit)
        self.assertIn("ambiguous", self.conflict(SOURCE.replace("    cudaCG", "    theirs();\n    cudaCG")))

    def test_line_added_at_the_end(self):
        self.fix(SOURCE, "return c;\n}\n", "return c;\n}\n// Mine.\n")
        self.assert_applies(SOURCE + "int more;\n", "return c;\n}\n", "return c;\n}\n// Mine.\n")
        self.assert_applies(SOURCE.rstrip(), "return c;\n}", "return c;\n}\n// Mine.\n")

    def test_copy_of_the_place_is_ambiguous(self):
        self.fix(SOURCE, BROKEN, MENDED)
        self.assertIn(
            "ambiguous between src/x.cu:11 and line 18", self.conflict(SOURCE.replace(BETA, BETA * 2))
        )

    def test_same_line_elsewhere_does_not_take_the_fix(self):
        twin = BETA.replace("beta", "delta")
        self.fix(SOURCE + twin, BROKEN, MENDED)
        self.assertIn("alike", self.read("fixes/x.hip.patch"))
        self.assert_applies(SOURCE.replace("a = 1", "a = 2") + twin, BROKEN, MENDED)
        self.conflict(SOURCE.replace(BROKEN, "other();") + twin)
        self.conflict(SOURCE.replace(BETA, "") + twin)

    def test_context_grows_until_it_tells_twins_apart(self):
        body = "".join(f"    step({i});\n" for i in range(21))
        source = f"void one() {{\n{body}}}\nvoid two() {{\n{body}}}\n"
        self.fix(source, "step(10)", "leap(10)")
        self.assert_applies(
            f"void zero() {{\n{body}}}\n".replace("(10)", "(0)") + source, "step(10)", "leap(10)"
        )

    def test_added_includes_come_and_go(self):
        source = "#include <stdio.h>\nint first;\nint second;\nint third;\nint fourth;\n"
        for edit in (("int first;", "long first;"), ("int first;", "int mine;\nint first;")):
            for saved, later in ((source, source + NEEDS_COMPAT), (source + NEEDS_COMPAT, source)):
                with self.subTest(edit=edit, saved=saved):
                    self.fix(saved, *edit)
                    self.assert_applies(later, *edit)
                    self.assert_applies(source + NEEDS_COMPAT, *edit, "--compat-include", "my/prefix")
                    (self.root / "fixes/x.hip.patch").unlink()

    def test_fix_inside_and_around_what_the_translation_wrote(self):
        source = "void f() {\n  cuda\\\nFree(0);\n  k<< <1,\n 2>> >();\n}\n" + NEEDS_COMPAT
        self.write({"src/x.cu": source})
        lines = self.translation().splitlines(keepends=True)
        self.mirror()
        for i in range(len(lines)):
            for new in ([], ["mine\n"], ["mine\n", lines[i]]):
                edited = "".join(lines[:i] + new + lines[i + 1 :])
                self.write({"hip/x.hip": edited})
                self.save()
                self.assertEqual(self.read("hip/x.hip"), edited)


class RandomHistories(FixTest):
    """Each line has a hidden identity, so the one right result is known."""

    COMMON = ["", "}", "cudaDeviceReset();", "__syncthreads();", "i++;"]

    def new_line(self):
        self.count += 1
        return self.count, self.choose.choice(
            self.COMMON
        ) if self.choose.random() < 0.4 else f"f{self.count}();"

    def changed(self, lines, spared):
        lines = list(lines)
        for _ in range(self.choose.randrange(1, 5)):
            at = self.choose.randrange(len(lines))
            removed = 0 if lines[at][0] == spared else self.choose.randrange(2)
            lines[at : at + removed] = [self.new_line() for _ in range(self.choose.randrange(3))]
        return lines

    def write_sources(self, files):
        self.write(
            {f"src/{i}.txt": "".join(text + "\n" for _, text in lines) for i, lines in enumerate(files)}
        )

    def test_replaced_line_is_found_or_reported(self):
        self.choose, self.count = random.Random(5), 0
        files = [[self.new_line() for _ in range(40)] for _ in range(400)]
        targets = [self.choose.choice(lines)[0] for lines in files]

        def fixed(lines, target):
            return "".join(("mine();" if identity == target else text) + "\n" for identity, text in lines)

        self.write_sources(files)
        self.mirror()
        self.write({f"hip/{i}.txt": fixed(lines, targets[i]) for i, lines in enumerate(files)})
        self.save()
        files = [self.changed(lines, target) for lines, target in zip(files, targets, strict=True)]
        self.write_sources(files)
        conflicts = {int(i) for i in re.findall(r"fixes/(\d+).txt.patch:", self.apply(status=2).stderr)}
        self.assertLess(len(conflicts), len(files) // 20)
        wrong = [i for i, lines in enumerate(files) if self.read(f"hip/{i}.txt") != fixed(lines, targets[i])]
        self.assertEqual(set(wrong) - conflicts, set())

    def test_any_edit_comes_back_exactly(self):
        self.choose, self.count = random.Random(6), 0
        pieces = [*self.COMMON, "#include <cuda.h>", "k<< <1, 2>> >();", "x; ", "x;\r", "-- a", "@@", "\\ b"]

        def text(lines):
            return "\n".join(lines) + self.choose.choice(["", "\n"])

        files = [self.choose.choices(pieces, k=self.choose.randrange(30)) for _ in range(300)]
        self.write({f"src/{i}.cu": "// Top.\n" + text(lines) for i, lines in enumerate(files)})
        self.mirror()
        edited = {}
        for name, content in self.tree().items():
            lines = content.decode().split("\n")
            for _ in range(self.choose.randrange(1, 6)):
                at = self.choose.randrange(len(lines) + 1)
                lines[at : at + self.choose.randrange(3)] = self.choose.choices(
                    pieces, k=self.choose.randrange(3)
                )
            edited[name] = ("\n" + text(lines)).encode()
        self.write({f"hip/{name}": content for name, content in edited.items()})
        self.save()
        self.wipe()
        self.apply()
        self.assertEqual(self.tree(), edited)

    def test_rewritten_file_is_saved_whole(self):
        self.write({"src/x.h": "".join(f"int a{i};\n" for i in range(5000))})
        self.mirror()
        edited = self.read("hip/x.h").replace("int", "long")
        self.write({"hip/x.h": edited})
        self.save()
        self.wipe()
        self.apply()
        self.assertTrue(self.read("hip/x.h") == edited)


if __name__ == "__main__":
    unittest.main()
