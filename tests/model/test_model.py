"""The model must behave as AMD's manuals and HIP's source say, also where that makes a CUDA program fail."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from model_support import ARCHITECTURES, Failure, build, run

PROGRAMS = Path(__file__).resolve().parent / "programs"


class Model(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.work = Path(folder.name)
        for name in ("lockstep", "runtime"):
            for arch in ARCHITECTURES:
                flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror"]
                build([PROGRAMS / f"{name}.hip"], arch, cls.work / f"{name}-{arch}", flags)

    def lines(self, name, arch, *arguments):
        """What a program prints before its count of checks, which includes each check that fails."""
        *lines, count = (
            run(self.work / f"{name}-{arch}", arguments=arguments, steps=100_000).decode().splitlines()
        )
        self.assertRegex(count, r"^[1-9]\d* checks$")
        return lines

    def assert_stops(self, reason, *program):
        with self.assertRaisesRegex(Failure, reason) as stop:
            self.lines(*program)
        self.assertEqual(stop.exception.status, 70)

    def test_lanes_run_in_lockstep(self):
        printed = "a text that is longer than one packet of the protocol holds 007 1.50 1099511627776%"
        for arch in ARCHITECTURES:
            with self.subTest(arch=arch):
                self.assertEqual(self.lines("lockstep", arch), [printed])

    def test_a_lock_hangs_only_where_warps_share_a_wavefront(self):
        self.assert_stops("seems to hang", "lockstep", "gfx90a", "lock")
        self.assertEqual(self.lines("lockstep", "gfx1100", "lock"), [])

    def test_what_is_not_modelled_stops_the_program(self):
        self.assert_stops("not modelled: asm v_nop", "lockstep", "gfx90a", "assembly")

    def test_the_runtime(self):
        for arch, device in (("gfx90a", "9.0, 90, 64 lanes"), ("gfx1100", "11.0, 110, 32 lanes")):
            with self.subTest(arch=arch):
                self.assertEqual(
                    self.lines("runtime", arch), ["after a success: hipSuccess", f"{arch}: {device}"]
                )

    def test_an_error_stays_in_the_preview_of_rocm_7(self):
        with mock.patch.dict(os.environ, DEBUG_HIP_7_PREVIEW="1"):
            self.assertIn("after a success: hipErrorInvalidDevice", self.lines("runtime", "gfx90a"))

    def test_too_much_shared_memory_does_not_build(self):
        source = self.work / "large.hip"
        source.write_text(
            "__attribute__((global)) void large(int n) {\n"
            "    __attribute__((shared)) volatile char bytes[70000];\n"
            "    bytes[n] = 1;\n"
            "}\n"
        )
        with self.assertRaisesRegex(Failure, "has 70000 bytes of shared memory"):
            build([source], "gfx90a", self.work / "large")


if __name__ == "__main__":
    unittest.main()
