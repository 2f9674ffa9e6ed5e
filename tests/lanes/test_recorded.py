"""Translated CUDA programs must print on the model of an AMD GPU what they printed on an NVIDIA GPU."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

import model_support
from lanes_support import HERE, translate
from model_support import ARCHITECTURES

KERNELS = {"reduction", "scan", "broadcast", "compaction"}


def rows(text):
    """Maps each row's label, such as 'scan/96 2', to its values."""
    lines = [line.split(":") for line in text.splitlines() if not line.startswith("#")]
    table = dict(lines)
    assert table and len(table) == len(lines), "a program must print rows, each with a label of its own"
    return table


class Probes(unittest.TestCase):
    """Translates the probes once for a class of tests."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.work = Path(folder.name)
        cls.translated = cls.work / "hip"
        translate(HERE / "cuda", cls.translated)

    def differences(self, source, arch):
        """Maps the label of each row that differs to its recorded and its modelled values."""
        program = model_support.build([source], arch, self.work / "program", ["-std=c++17"])
        recorded = rows((HERE / "recorded" / f"{source.stem}.txt").read_text())
        modelled = rows(model_support.run(program, steps=1_000_000).decode())
        pairs = {label: (recorded.get(label), modelled.get(label)) for label in recorded | modelled}
        return {label: pair for label, pair in pairs.items() if pair[0] != pair[1]}


class RecordedValues(Probes):
    def test_every_probe_on_both_wavefront_sizes(self):
        names = sorted(path.stem for path in (HERE / "cuda").glob("*.cu"))
        self.assertEqual(names, sorted(path.stem for path in (HERE / "recorded").glob("*.txt")))
        for name in names:
            for arch in ARCHITECTURES:
                with self.subTest(program=name, arch=arch):
                    self.assert_no_differences(self.differences(self.translated / f"{name}.hip", arch))

    def assert_no_differences(self, differences):
        for label, (recorded, modelled) in differences.items():
            self.fail(f"{list(differences)} differ. {label}:\nNVIDIA{recorded}\nmodel {modelled}")


class Mutations(Probes):
    """Each plausible wrong port must be caught."""

    def mutant(self, name, file, pattern, replacement):
        tree = self.work / self._testMethodName
        shutil.copytree(self.translated, tree)
        text, count = re.subn(pattern, replacement, (tree / file).read_text())
        self.assertGreater(count, 0, f"{file} no longer has the code to mutate")
        (tree / file).write_text(text)
        return tree / f"{name}.hip"

    def failing_kernels(self, program, arch):
        return {label.split("/")[0] for label in self.differences(program, arch)}

    def assert_all_fail_on_64_lanes_only(self, program):
        self.assertEqual(self.failing_kernels(program, "gfx90a"), KERNELS)
        self.assertEqual(self.failing_kernels(program, "gfx1100"), set())

    def test_dropping_the_mask(self):
        program = self.mutant("kernels", "kernels.hip", r"chipify_(\w+)_sync\(0xffffffff, ", r"__\1(")
        self.assert_all_fail_on_64_lanes_only(program)

    def test_removing_the_upper_halfs_offset(self):
        program = self.mutant("kernels", "chipify_compat/warp_lane.h", r"__lane_id\(\) & 32U", "0")
        self.assert_all_fail_on_64_lanes_only(program)

    def test_voting_without_the_mask(self):
        program = self.mutant("warp", "chipify_compat/warp.h", r" & mask_;", ";")
        self.assertEqual(self.failing_kernels(program, "gfx90a"), {"two_masks"})

    def test_deleting_syncwarp(self):
        program = self.mutant("warp", "warp.hip", r"chipify_syncwarp\(\w*\);", "")
        self.assertEqual(self.failing_kernels(program, "gfx90a"), {"exchange_in_shared_memory"})

    def test_a_wide_tile_that_does_not_wait(self):
        program = self.mutant("groups", "chipify_compat/groups_wide.h", r"==\s+round_", "== ~0U")
        self.assertEqual(self.failing_kernels(program, "gfx90a"), {"wide_tiles"})

    def test_a_wide_tile_whose_counter_is_not_cleared(self):
        program = self.mutant("groups", "chipify_compat/groups_wide.h", r"\*arrivals_\(\) = 0;", ";")
        with self.assertRaisesRegex(AssertionError, "seems to hang"):
            self.differences(program, "gfx90a")

    def test_an_atomic_update_that_does_not_retry(self):
        program = self.mutant(
            "atomics", "chipify_compat/detail/atomic_update.h", r"(?s)(while \(!.*?)\);", r"\1 && 0);"
        )
        self.assertEqual(self.failing_kernels(program, "gfx90a"), {"contended"})


if __name__ == "__main__":
    unittest.main()
