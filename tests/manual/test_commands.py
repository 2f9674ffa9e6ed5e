"""Runs the manual's commands as a reader would: in a checkout, with chipify from the .deb, and ROCm."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import PAGES, blocks_of
from support import REPOSITORY, ProgramTest

BUILD = Path(os.environ["CHIPIFY"]).parent
# The script prints this where a page shows output, which must then stand since the last such place.
DIVIDER = "-- the page shows output here --"


def unpack_deb(folder):
    """Returns the prefix."""
    pack = ["cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", folder]
    subprocess.run(pack, check=True, stdout=subprocess.DEVNULL)
    (package,) = folder.glob("*.deb")
    subprocess.run(["dpkg", "-x", package, folder / "root"], check=True)
    return folder / "root/usr"


def environment_for(prefix):
    rocm = Path(os.environ["HIP_DIR"])
    (packages,) = prefix.rglob("pkgconfig")
    return {
        "PATH": f"{prefix}/bin:{rocm}/bin:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(packages),
        "PYTHONPATH": f"{prefix}/lib/python3/dist-packages",
        "CMAKE_PREFIX_PATH": str(prefix),
        "CMAKE_TOOLCHAIN_FILE": f"{rocm}/toolchain.cmake",
    }


def script_for(blocks, root):
    lines = ["set -o pipefail"]
    for block in blocks:
        if block.mark == "file":
            path = root / block.argument
            lines.append(f"mkdir -p {shlex.quote(str(path.parent))}")
            lines.append(f"printf %s {shlex.quote(block.text)} > {shlex.quote(str(path))}")
        elif block.mark == "output":
            lines.append(f"echo {shlex.quote(DIVIDER)}")
        elif block.language == "sh" and block.mark != "not run":
            for command in [block.argument, *block.text.replace("\\\n", "").splitlines()]:
                failure = shlex.quote(f"The block at line {block.line} failed at: {command}")
                lines.append(f"{{ :; {command}\n}} || {{ echo {failure}; exit 1; }}")
    return "\n".join(lines)


class Commands(ProgramTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="chipify-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.environment = environment_for(unpack_deb(Path(folder.name)))

    def run_page(self, page):
        root = self.root / page.stem
        shutil.copytree(REPOSITORY / "examples", root / "examples")
        (root / "build").symlink_to(BUILD)
        self.git("init", cwd=root)
        blocks = list(blocks_of(page))
        result = subprocess.run(
            ["bash", "-c", script_for(blocks, root)],
            cwd=root,
            env=self.environment | {"HOME": str(root)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )
        self.assertEqual(result.returncode, 0, result.stdout)
        shown = [block for block in blocks if block.mark == "output"]
        for block, printed in zip(shown, result.stdout.split(f"{DIVIDER}\n")[:-1], strict=True):
            parts = map(re.escape, block.text.split("...\n"))
            self.assertRegex(printed, "(?ms)^" + ".*^".join(parts), f"line {block.line}")

    def test_pages(self):
        for page in PAGES:
            with self.subTest(page=page.name):
                self.run_page(page)


if __name__ == "__main__":
    unittest.main()
