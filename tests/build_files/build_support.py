"""Translates many small build files in one run of the program."""

import re
import shutil

from support import REPOSITORY, ProgramTest, read_tree

ADDED = (
    r"HIP_\w+ ?\??=|ROCM_PATH \?= \$\(first|# Choose the GPUs|# The HIP comp"
    r"|for ROCM_PATH|  if \[ -f|done|\[ -f"
)
PROLOGUE = re.compile(rf"^(?:(?:{ADDED}).*\n)+\r?\n", re.M)


def table(name):
    lines = (REPOSITORY / "mappings/build" / name).read_text().splitlines()
    header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [dict(zip(header, row + [""] * len(header), strict=False)) for row in rows]


class BuildFileTest(ProgramTest):
    name = "Makefile"

    def translate(self, texts, beside=None):
        """Gives each text's translation and its warnings, and checks that a second run changes nothing."""
        for folder in ("in", "out", "again"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
        for index, text in enumerate(texts):
            files = {self.name: text, **(beside or {})}
            self.write({f"in/{index}/{name}": content for name, content in files.items()})
        errors = self.chipify("in", "-o", "out").stderr
        self.chipify("out", "-o", "again")
        once, twice = read_tree(self.root / "out"), read_tree(self.root / "again")
        for name in once:
            self.assertEqual(once[name].decode(), twice[name].decode(), name)
        warnings = [[] for _ in texts]
        pattern = rf"^in/(\d+)/{re.escape(self.name)}:(\d+):\d+: warning: .*\[([\w-]+)\]$"
        for index, line, code in re.findall(pattern, errors, re.M):
            warnings[int(index)].append(f"{line} {code}")
        return [(self.read(f"out/{index}/{self.name}"), warnings[index]) for index in range(len(texts))]

    def check(self, *cases, beside=None):
        """Each case is a text, what it becomes (None if it stays), and its warnings as "LINE CODE"."""
        results = self.translate([case[0] for case in cases], beside)
        for (text, expected, *codes), (output, warnings) in zip(cases, results, strict=True):
            with self.subTest(text):
                self.assertEqual(PROLOGUE.sub("", output), text if expected is None else expected)
                self.assertEqual(warnings, codes)
                if expected is None:
                    self.assertEqual(output, text)
