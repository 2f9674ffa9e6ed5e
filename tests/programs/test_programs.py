"""Each NAME.cu here, once translated, must print NAME.out on the model, as it did on an NVIDIA GPU.

A program with a line `// warning: CODE` must get that warning instead, and is not run. Any other gets none.
`test_programs.py -k NAME` tests one program.
"""

import re
import unittest
from pathlib import Path

import model_support
from support import ProgramTest

HERE = Path(__file__).resolve().parent
SOURCES = sorted(HERE.glob("*.cu"))


class Programs(ProgramTest):
    def check(self, source):
        messages = self.chipify(source, "-o", self.root).stderr
        codes = re.findall(r"(?m)^\s*// warning: (\S+)", source.read_text())
        for code in codes:
            self.assertRegex(messages, rf"warning: .*\[{code}\]")
        if codes:
            return
        self.assertNotIn("warning:", messages)
        recorded = source.with_suffix(".out").read_text()
        for arch in model_support.ARCHITECTURES:
            with self.subTest(arch=arch):
                unit = self.root / f"{source.stem}.hip"
                program = model_support.build([unit], arch, self.root / arch, ["-std=c++17"])
                self.assertEqual(model_support.run(program).decode(), recorded)

    def test_each_recording_has_text_and_a_program(self):
        self.assertTrue(SOURCES)
        for recording in HERE.glob("*.out"):
            self.assertIn(recording.with_suffix(".cu"), SOURCES)
            self.assertTrue(recording.read_text(), f"{recording.name} is empty")


for path in SOURCES:
    setattr(Programs, f"test_{path.stem}", lambda self, source=path: self.check(source))

if __name__ == "__main__":
    unittest.main()
