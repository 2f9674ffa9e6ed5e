"""The translated operations, run on the model of an AMD GPU and on the host, give what an NVIDIA GPU gave."""

import math
import re
import struct
import unittest

import recording
import rows
from declared_operations import NO_FUNCTIONS_OF_NUMBERS, UNAVAILABLE, declarations
from operation import Tolerance
from suites import host_source, operations, runs, suites
from toolchain import STRICT, CompilerTest, hip_dir
from typed import kinds

FLOATS = {"h": ("e", 16, 0), "g": ("f", 16, 16), "f": ("f", 32, 0), "d": ("d", 64, 0)}
# These have no result to record. test_amd.py compiles them.
UNRECORDED = {"macros", "control", "pipeline"}


def number(kind, bits):
    code, width, padding = FLOATS[kind]
    return struct.unpack("<" + code, (bits << padding).to_bytes((width + padding) // 8, "little"))[0]


def rank(kind, bits):
    sign = 1 << (FLOATS[kind][1] - 1)
    return sign - bits if bits & sign else bits


def is_close(kind, ours, theirs, tolerance):
    if kind in "HG":
        return all(
            is_close(kind.lower(), ours >> x & 0xFFFF, theirs >> x & 0xFFFF, tolerance) for x in (0, 16)
        )
    if ours == theirs or kind not in FLOATS or ours >> FLOATS[kind][1]:
        return ours == theirs
    gap = abs(number(kind, ours) - number(kind, theirs))
    steps = abs(rank(kind, ours) - rank(kind, theirs))
    return not math.isnan(gap) and (steps <= tolerance.ulps or gap <= tolerance.distance)


def case_agrees(operation, ours, theirs):
    bound = operation.tolerance
    if ours == theirs or not bound:
        return ours == theirs
    if bound.share:
        sizes = [abs(number(kind, x)) for kind, x in zip(operation.outputs, theirs, strict=True)]
        bound = Tolerance(bound.ulps, bound.share * max(filter(math.isfinite, sizes), default=0))
    return all(is_close(*x, bound) for x in zip(operation.outputs, ours, theirs, strict=True))


def difference(operation, ours, theirs):
    """In words, or None."""
    width = len(operation.outputs)
    for start in range(0, len(theirs.first), width):
        mine, recorded = (x.first[start : start + width] for x in (ours, theirs))
        if not case_agrees(operation, mine, recorded):
            words = (" ".join(f"{x:x}" for x in values) for values in (mine, recorded))
            return "case {} gives {}, and NVIDIA's {}".format(start // width, *words)
    if not operation.tolerance and ours.checksum != theirs.checksum:
        return "a later case differs"
    return None


class Recorded(CompilerTest):
    def assert_recorded(self, done, output):
        recorded = recording.load()
        results = recording.split(output, [x for x, _ in done])
        faults = [
            f"{x.label}, on the {side}: {fault}"
            for (x, side), ours in zip(done, results, strict=True)
            if (fault := difference(x, ours, recorded[x.label]))
        ]
        self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_results_are_nvidias(self):
        import model_support

        for name, suite in suites().items():
            with self.subTest(name):
                source, flags = self.translate(name)
                program = model_support.build([source], "gfx90a", self.scratch / name, flags)
                self.assert_recorded(runs(suite), model_support.run(program))

    def test_small_floats_are_nvidias_under_gcc(self):
        listed = [x for name in ("halves", "fp8") for x in suites()[name] if x.also_on_host]
        hip = self.translate_with_runner("host", "main.cpp", host_source(listed))
        rocm = ("-D__HIP_PLATFORM_AMD__", "-isystem", hip_dir() / "include")
        self.succeed("g++", "-std=c++14", *STRICT, *rocm, hip / "main.cpp")
        self.assert_recorded([(x, "host") for x in listed], self.succeed("./a.out"))


class Coverage(unittest.TestCase):
    def setUp(self):
        self.called = set(re.findall(r"(\w+)\(", " ".join(x.cuda for x in operations())))

    def test_the_recording_is_of_these_operations(self):
        self.assertEqual([x.label for x in operations()], list(recording.load()), "run recording.py again")

    def test_every_stand_in_with_a_result_is_called(self):
        wanted = {
            name
            for name, row in rows.names().items()
            if row["kind"] == "function" and row["compat"] not in UNRECORDED
        }
        # What several threads do together is recorded by the probes of the lanes.
        probes = "".join(path.read_text() for path in (rows.ROOT / "tests/lanes/cuda").iterdir())
        self.assertEqual(wanted - self.called - set(re.findall(r"(\w+)\(", probes)), set())

    def test_every_declared_function_of_numbers_is_called(self):
        wanted = {
            name
            for library in ("device", "half", "bf16", "fp8", "complex")
            for result, name, parameters in declarations(library)
            if kinds(result)
            and any(map(kinds, parameters))
            and not re.fullmatch(f"{NO_FUNCTIONS_OF_NUMBERS}|{UNAVAILABLE}", name)
        }
        self.assertGreater(len(wanted), 700)
        self.assertEqual(wanted - self.called, set())

    def test_a_tolerance_has_limits(self):
        one, infinity, nan = 0x3F800000, 0x7F800000, 0x7FFFFFFF
        self.assertTrue(is_close("f", one + 2, one, Tolerance(2)))
        self.assertFalse(is_close("f", one + 3, one, Tolerance(2)))
        self.assertFalse(is_close("f", one | 1 << 31, one, Tolerance(2)))
        self.assertFalse(is_close("f", nan, infinity, Tolerance(1 << 30)))
        self.assertFalse(is_close("H", 0x3C003C00, 0x3C033C00, Tolerance(2)))


class Advice(unittest.TestCase):
    def test_what_has_no_plain_equivalent_gets_its_own_advice(self):
        for opcode, operands, advice in (
            ("mma.sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", "{dddd}{ss}{ss}{ssss}ss", "ptx-matrix"),
            ("wgmma.fence.sync.aligned", "", "ptx-matrix"),
            ("ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8", "Dm", "ptx-fragment"),
            ("cp.async.bulk.global.shared::cta.bulk_group", "mms", "ptx-async-copy"),
            ("fence.proxy.async", "", "ptx-async-copy"),
            ("mbarrier.expect_tx.shared.b64", "ms", "ptx-mbarrier"),
            ("bar.red.popc.u32", "dsss", "ptx-barrier"),
            ("barrier.cluster.arrive", "", "ptx-cluster"),
            ("ld.acquire.cluster.u32", "dm", "ptx-cluster"),
            ("ld.local.u32", "dm", "ptx-address-space"),
            ("cvta.to.const.u64", "ds", "ptx-address-space"),
            ("exit", "", "ptx-branch"),
            ("prmt.b32.f4e", "dsss", "ptx-other"),
            ("mad24.hi.sat.s32", "dsss", "ptx-other"),
        ):
            row = rows.ptx_row(opcode, operands)
            self.assertEqual((row["function"], row["advice"]), ("-", advice), opcode)


if __name__ == "__main__":
    unittest.main()
