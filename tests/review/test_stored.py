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


if __name__ == "__main__":
    unittest.main()
