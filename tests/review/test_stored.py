"""What an earlier release stored opens whole. It wrote the output, fix and baseline in fixtures/stored."""

import shutil
import unittest

from support import REPOSITORY, ProgramTest


class Version1(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(REPOSITORY / "tests/fixtures/stored/version1", self.root, dirs_exist_ok=True)

    def test_the_config_map_fix_baseline_and_manifest(self):
        (self.root / "src/old.cu").unlink()
        self.write({"src/main.cu": self.read("src/main.cu") + "cudaEvent_t added;\n"})
        self.assertIn("1 known warning", self.chipify("--Werror").stderr)
        for text in ("acmeHipRun();", "hipSetDevice(0);", "hipEvent_t added;"):
            self.assertIn(text, self.read("hip/main.hip"))
        self.assertFalse((self.root / "hip/old.hip").exists())

    def test_the_stored_originals(self):
        self.write({"hip/main.hip": self.read("hip/main.hip") + "int by_hand;\n"})
        self.write({"src/main.cu": "cudaEvent_t added;\n" + self.read("src/main.cu")})
        self.chipify("--save-fixes", "fixes")
        for text in ("hipEvent_t added;", "hipSetDevice(0);", "int by_hand;"):
            self.assertIn(text, self.read("hip/main.hip"))

    def test_its_fix_is_not_taken_out_in_silence(self):
        self.assertIn("[fix-dropped]", self.chipify("src", "-o", "hip", "--no-config").stderr)

    def test_the_profile(self):
        result = self.chipify("--no-config", "--profile", "./acme.profile", "src/main.cu")
        self.assertIn(b"acmeProfiledRun();", result.stdout)


class FurtherEdits(ProgramTest):
    SOURCE = """#include <curand_kernel.h>
__global__ void k(curandState *s, unsigned *out, int n) {
    *out = curand(s) & (1u << n) - 1;
}
"""
    FIX = """chipify-fix 1
--- a/k.hip
+++ b/k.hip
@@ -3,3 +3,3 @@ in k
 __global__ void k(hiprandState *s, unsigned *out, int n) {
-    *out = hiprand(s) & (1u << n) - 1;
+    *out = 7;
 }
"""

    def test_a_fix_of_a_line_that_now_has_stand_ins(self):
        self.write({"src/k.cu": self.SOURCE, "fixes/k.hip.patch": self.FIX})
        self.chipify("src", "-o", "hip", "--fixes", "fixes")
        self.assertIn("{\n    *out = 7;\n}", self.read("hip/k.hip"))

    def test_a_fix_beside_a_name_that_now_has_another_target(self):
        source = self.SOURCE.replace("curand(s)", "curand((curandStateXORWOW *)s)")
        fix = self.FIX.replace("hiprand(s)", "hiprand((hiprandStateXORWOW *)s)")
        self.write({"src/k.cu": source, "fixes/k.hip.patch": fix})
        self.chipify("src", "-o", "hip", "--fixes", "fixes")
        self.assertIn("{\n    *out = 7;\n}", self.read("hip/k.hip"))

    def test_a_changed_source_still_conflicts(self):
        self.write({"src/k.cu": self.SOURCE.replace("1u", "2u"), "fixes/k.hip.patch": self.FIX})
        self.assertIn("[fix-conflict]", self.chipify("src", "-o", "hip", "--fixes", "fixes", status=2).stderr)


class MovedHeaders(ProgramTest):
    """That release had base.h and native.h beside the other compatibility headers."""

    def setUp(self):
        super().setUp()
        shutil.copytree(REPOSITORY / "tests/fixtures/stored/version1-headers", self.root, dirs_exist_ok=True)

    def assert_fixed(self):
        self.assertIn("#define FIXED_BASE", self.read("hip/chipify_compat/detail/base.h"))
        self.assertIn('"base.h"\n#define FIXED_NATIVE', self.read("hip/chipify_compat/detail/native.h"))
        self.assertIn('"detail/native.h"\n#define FIXED_DOT', self.read("hip/chipify_compat/dot.h"))
        self.assertFalse((self.root / "hip/chipify_compat/base.h").exists())

    def test_fixes_follow_them(self):
        self.assertNotIn("warning", self.chipify("src", "-o", "hip", "--fixes", "fixes").stderr)
        self.assert_fixed()

    def test_saving_again_moves_the_patch(self):
        self.chipify("src", "-o", "hip", "--fixes", "fixes")
        header = "hip/chipify_compat/detail/base.h"
        self.write({header: self.read(header) + "#define MORE\n"})
        self.chipify("src", "-o", "hip", "--save-fixes", "fixes")
        self.assertFalse((self.root / "fixes/chipify_compat/base.h.patch").exists())
        self.assertIn("+#define MORE", self.read("fixes/chipify_compat/detail/base.h.patch"))
        self.assert_fixed()


if __name__ == "__main__":
    unittest.main()
