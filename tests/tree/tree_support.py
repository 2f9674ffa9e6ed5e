"""Small inputs, and ways to look at a tree, for the tests of the output folder."""

import os
import shutil
from pathlib import Path

from support import ProgramTest, read_tree

RUNTIME = "#include <hip/hip_runtime.h>\n"
CUDA = "#include <cuda_runtime.h>\nvoid f(void *p) { cudaFree(p); }\n"
HIP = RUNTIME + "void f(void *p) { (void)hipFree(p); }\n"
NEEDS_COMPAT = "__device__ int f(int x) { return __shfl_down_sync(0xffffffff, x, 1); }\n"
WARNS = "void g() { cudaCGSynchronize(0); }\n"
ODD_NAMES = ["a b", "it's", 'q"q', "(p)", "a&b", "a;b", "$HOME", "-n", "k[1]", "k1", "µ中", "t\tb", "n\nl"]
ODD_NAMES += ["back\\slash", " lead", "%s%n", os.fsdecode(b"caf\xe9")]


def stamps(root):
    """What tells whether anything under `root` was written, even with the same bytes."""
    paths = [Path(folder) / name for folder, folders, files in os.walk(root) for name in folders + files]
    return {path: (s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for path in paths for s in [path.lstat()]}


def programs(root):
    return {name for name in read_tree(root) if (Path(root) / name).lstat().st_mode & 0o100}


class TreeTest(ProgramTest):
    def mirror(self, *arguments, **options):
        return self.chipify("src", "-o", "hip", *arguments, **options)

    def tree(self, name="hip"):
        return read_tree(self.root / name)

    def link(self, name, target):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).symlink_to(target)

    def edit(self, name, old, new):
        path = self.root / name
        content = path.read_bytes()
        self.assertIn(old.encode(), content)
        path.write_bytes(content.replace(old.encode(), new.encode(), 1))

    def assert_as_fresh(self, *arguments):
        """The output folder, its manifest too, is what a first run would make."""
        shutil.rmtree(self.root / "fresh", ignore_errors=True)
        self.chipify("src", "-o", "fresh", *arguments)
        self.assertEqual(self.tree(), self.tree("fresh"))
        self.assertEqual(self.read("hip/.chipify/manifest"), self.read("fresh/.chipify/manifest"))
