"""The patch, applied by git, makes the sources what the output folder holds."""

import random
import subprocess
import unittest

from tree_support import CUDA, HIP, NEEDS_COMPAT, ODD_NAMES, TreeTest, programs, stamps


class Patch(TreeTest):
    def assert_patch_gives_the_output(self, *options):
        self.git("init", "-q")
        before = stamps(self.root)
        patch = self.chipify("src", "--diff", *options).stdout
        self.assertEqual(stamps(self.root), before)
        self.mirror("--patch", "all.patch", *options)
        self.assertEqual((self.root / "all.patch").read_bytes(), patch)
        self.git("apply", "all.patch")
        self.assertEqual(self.tree("src"), self.tree())
        self.assertEqual(programs(self.root / "src"), programs(self.root / "hip"))
        self.assertEqual(self.chipify("src", "--diff", *options).stdout, b"")
        return patch

    def test_format(self):
        self.write({"src/a.cu": CUDA, "src/empty.cu": "", "src/same.h": "int x;\n"})
        self.assertEqual(
            self.assert_patch_gives_the_output().decode(),
            "diff --git a/src/a.cu b/src/a.hip\nrename from src/a.cu\nrename to src/a.hip\n"
            "--- a/src/a.cu\n+++ b/src/a.hip\n@@ -1,2 +1,2 @@\n"
            "-#include <cuda_runtime.h>\n-void f(void *p) { cudaFree(p); }\n"
            "+#include <hip/hip_runtime.h>\n+void f(void *p) { (void)hipFree(p); }\n"
            "diff --git a/src/empty.cu b/src/empty.hip\nrename from src/empty.cu\nrename to src/empty.hip\n",
        )

    def test_line_ends_and_encodings(self):
        contents = [
            CUDA.replace("\n", "\r\n").encode(),
            CUDA.replace("\n", "\r").encode(),
            CUDA.rstrip().encode(),
            CUDA.encode() + b"int last;",
            b"\xef\xbb\xbf__global__ void k() {}\r\n",
            b"#pragma once",
            b"// \xe9\xd6\xd0 \0\n-- x\n++ y\n" + CUDA.encode(),
            CUDA.encode("utf-16"),
            CUDA.encode("utf-32"),
            "int plain;\n".encode("utf-16"),
        ]
        self.write({f"src/{i}.{kind}": text for i, text in enumerate(contents) for kind in ("cu", "cuh")})
        self.assert_patch_gives_the_output()

    def test_odd_names(self):
        self.write({f"src/{name}/{name}.{kind}": CUDA for name in ODD_NAMES for kind in ("cu", "h")})
        self.write({f"src/{name}.cu": "" for name in ODD_NAMES})
        self.assert_patch_gives_the_output()

    def test_modes_links_and_compatibility_headers(self):
        self.write({"src/d/a.cu": NEEDS_COMPAT, "src/run.h": CUDA, "outside.cu": CUDA, "outside.h": CUDA})
        for name in ("src/d/a.cu", "src/run.h"):
            (self.root / name).chmod(0o755)
        self.link("src/d/b.cu", "a.cu")
        self.link("src/shallow.cu", "d/a.cu")
        self.link("src/o.cu", "../outside.cu")
        self.link("src/o.h", "../outside.h")
        self.link("src/absolute.h", self.root / "src/run.h")
        self.assertIn(b"+++ b/src/chipify_compat/warp.h", self.assert_patch_gives_the_output())
        self.assertEqual(self.read("outside.h"), CUDA)

    def test_edits_at_random_distances(self):
        choose = random.Random(1)
        lines = ["cudaFree(p);", "k<< <1, 2>> >();", "cuda\\\nFree(p);", "", "", *["x++;"] * 12]
        for i in range(60):
            body = "\n".join(["void f() {", *choose.choices(lines, k=choose.randrange(40)), "}"])
            text = body + choose.choice(["", "\n"])
            self.write({f"src/{i}.cu": text.replace("\n", choose.choice(["\n", "\r\n"]))})
        self.assert_patch_gives_the_output()

    def test_paths_start_at_the_work_tree(self):
        self.write({"project/src/a.cu": CUDA})
        self.git("init", "-q")
        for folder, source in (("project/src", "."), ("project", "src"), ("..", self.root / "project/src")):
            patch = self.chipify(source, "--diff", cwd=self.root / folder).stdout
            self.assertIn(b"rename from project/src/a.cu\n", patch)
        self.git("apply", input=patch, cwd=self.root / "project")
        self.assertEqual(self.tree("project/src"), {"a.hip": HIP.encode()})

    def test_paths_start_at_the_current_folder_without_git(self):
        self.write({"src/a b.cu": CUDA})
        patch = self.chipify(self.root / "src", "--diff").stdout
        subprocess.run(["patch", "-sp1"], input=patch, cwd=self.root, check=True)
        self.assertEqual(self.tree("src"), {"a b.hip": HIP.encode()})

    def test_patch_file_among_the_sources_is_not_mirrored(self):
        self.write({"src/a.cu": CUDA})
        for _ in range(2):
            self.mirror("--patch", "src/port.patch")
        self.assertEqual(list(self.tree()), ["a.hip"])

    def test_patch_file_in_a_new_folder(self):
        self.write({"src/a.cu": CUDA})
        self.mirror("--patch", "review/port.patch")
        self.assertIn("rename to src/a.hip", self.read("review/port.patch"))


if __name__ == "__main__":
    unittest.main()
