"""Programs that are ported this way print on the model what they printed on an NVIDIA GPU."""

import shutil
import unittest

import model_support
from portable_support import PortableTest
from support import REPOSITORY

TESTS = REPOSITORY / "tests"
LATE_CHECK = """#include <cstdio>
__global__ void nothing() {}
int main() {
    nothing<<<1, 5000>>>();
    nothing<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%d", cudaGetLastError() != cudaSuccess);
    cudaSetDevice(1000);
    cudaDeviceSynchronize();
    printf("%d", cudaGetLastError() != cudaSuccess);
    printf("%d", cudaGetLastError() != cudaSuccess);
}
"""


class Programs(PortableTest):
    def printed(self, name):
        folder = self.root / "chipify_compat"
        flags = ["-std=c++17", f"-I{folder}/include", f"-include{folder}/aliases.h"]
        program = model_support.build([self.root / f"{name}.cu"], "gfx90a", self.root / name, flags)
        return model_support.run(program).decode()

    def test_those_of_the_usual_way_as_one_project(self):
        names = ("runtime", "threads", "vectors", "half_places", "tensor_cores", "forgiven")
        probes = ("ptx_programs", "libcu_threads")
        for name in names:
            shutil.copy(TESTS / f"programs/{name}.cu", self.root)
        for name in (*(f"{probe}.cu" for probe in probes), "probe.cuh"):
            shutil.copy(TESTS / "lanes/cuda" / name, self.root)
        self.port()
        for name in names:
            with self.subTest(name):
                self.assertEqual(self.printed(name), (TESTS / f"programs/{name}.out").read_text())
        for name in probes:
            with self.subTest(name):
                self.assertEqual(
                    self.printed(name), (TESTS / f"lanes/recorded/{name}.txt").read_text().split("\n", 1)[1]
                )

    def test_errors_are_kept_with_no_edit(self):
        self.port({"late.cu": LATE_CHECK})
        self.assertEqual(self.read("late.cu"), LATE_CHECK)
        self.assertEqual(self.printed("late"), "110")


if __name__ == "__main__":
    unittest.main()
