"""Running compilers from a test."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from rows import HEADERS
from suites import source, suites

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "programs"
RUNNER = ("runner.cuh", "inputs.h", "outputs.h", "values.h")
STRICT = ("-Wall", "-Wextra", "-Werror", f"-I{HEADERS}")


def hip_dir() -> Path:
    return Path(os.environ["HIP_DIR"])


class CompilerTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name

    def succeed(self, *command: str | Path) -> bytes:
        done = subprocess.run(command, cwd=self.scratch, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr.decode(errors="replace")[:6000])
        return done.stdout

    def hipcc(self, *arguments: str | Path) -> bytes:
        return self.succeed(hip_dir() / "bin/hipcc", "-std=c++14", *STRICT, "-I.", *arguments)

    def translate_with_runner(self, folder: str, main: str, text: str) -> Path:
        """The folder of a program's translation, which must have no warning."""
        cuda, hip = self.scratch / f"{folder}_cuda", self.scratch / f"{folder}_hip"
        cuda.mkdir()
        for name in RUNNER:
            shutil.copy(HERE / name, cuda)
        (cuda / main).write_text(text)
        done = subprocess.run([os.environ["CHIPIFY"], cuda, "-o", hip], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr.count("warning:")), (0, 0), done.stderr[:6000])
        return hip

    def translate(self, suite: str) -> tuple[Path, list[str]]:
        """The suite's program, and the flags to compile it with."""
        hip = self.translate_with_runner(suite, "main.cu", source(suites()[suite], for_amd=True))
        return hip / "main.hip", [
            "-std=c++14",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-Wno-missing-braces",
            "-Wno-unused-variable",
            f"-I{HEADERS}",
        ]
