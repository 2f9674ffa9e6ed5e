"""What the tests of the program share. CTest sets CHIPIFY to the program, and HIP_DIR to a HIP toolchain."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent


def write_tree(root, files):
    for name, content in files.items():
        path = Path(root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def read_tree(root, without=(".chipify", ".git")):
    """Each file's bytes, and each link's text, by relative path."""
    found = {}
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name not in without]
        for path in (Path(folder) / name for name in files + folders):
            if path.is_symlink():
                found[str(path.relative_to(root))] = f"link to {os.readlink(path)}"
            elif path.is_file():
                found[str(path.relative_to(root))] = path.read_bytes()
    return found


def rocm_release():
    text = (Path(os.environ["HIP_DIR"]) / "include/hip/hip_version.h").read_text()
    return ".".join(re.findall(r"#define HIP_VERSION_(?:MAJOR|MINOR) (\d+)", text))


def rocm_programs():
    """The folder with AMD's own hipcc, if the toolchain has that."""
    rocm = Path(os.environ["HIP_DIR"])
    return rocm / "driver/bin" if (rocm / "driver").is_dir() else rocm / "bin"


def hipcc():
    return str(Path(os.environ["HIP_DIR"]) / "bin/hipcc")


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder, `self.root`, in which the program runs."""

    maxDiff = None

    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="chipify-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.root, ignore_errors=True)

    def write(self, files):
        write_tree(self.root, files)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def chipify(self, *arguments, status=0, **options):
        """Runs the program and checks its exit status. `stdout` is bytes, and `stderr` text."""
        options.setdefault("cwd", self.root)
        command = [os.environ["CHIPIFY"], *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, timeout=300, **options)
        result.stderr = result.stderr.decode(errors="replace")
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def git(self, *arguments, **options):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
        options.setdefault("cwd", self.root)
        result = subprocess.run(command, capture_output=True, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout
