import shutil

from tree_support import TreeTest

SOURCE = """\
#include <cuda_runtime.h>

int alpha(void *p) {
    int a = 1;
    cudaFree(p);
    return a;
}

int beta(int device) {
    int b = 2;
    cudaCGSynchronize(device);
    b += device;
    return b;
}

int gamma() {
    int c = 3;
    cudaDeviceReset();
    return c;
}
"""
BROKEN = "cudaCGSynchronize(device);"
MENDED = "hipSetDevice(device);"


class FixTest(TreeTest):
    def save(self, *arguments, **options):
        return self.mirror("--save-fixes", "fixes", *arguments, **options)

    def apply(self, *arguments, **options):
        return self.mirror("--fixes", "fixes", *arguments, **options)

    def wipe(self):
        shutil.rmtree(self.root / "hip")

    def translation(self, *arguments):
        """src/x.cu, translated without fixes."""
        self.chipify("src", "-o", "plain", *arguments)
        return self.read("plain/x.hip")

    def changed_lines(self, patch="fixes/x.hip.patch"):
        return [line for line in self.read(patch).splitlines()[3:] if line[0] in "+-"]
