"""Ten times the input takes about ten times the work, whichever way it grows."""

import os
import shutil
import unittest

from support import ProgramTest

KERNEL = (
    "__global__ void k@(float *p) { *p += 1; }\nint r@(float *p) { k@<<<1, 1>>>(p); return cudaFree(p); }\n"
)
UMBRELLA = '#include "h/@.cuh"\n'

# For the smaller size, how many there are of each file with @ in its name, and of each text in a list.
TREES = {
    "headers behind an umbrella": (1000, {"a.cu": [UMBRELLA], "h/@.cuh": "using namespace n@;\n" + KERNEL}),
    "typed headers": (
        200,
        {
            "a.cu": [UMBRELLA],
            "h/@.cuh": "int f@(CUdeviceptr q) { int a[] = {u@}; g(q + 1); return w.major; }\n",
        },
    ),
    "pasting headers": (
        400,
        {"a.cu": [UMBRELLA], "h/@.cuh": "#define M@(x) cuda##x\nint a@ = M@(Success);\n"},
    ),
    "switches in headers": (
        200,
        {
            "a.cu": [UMBRELLA],
            "all.h": [UMBRELLA],
            "h/@.cuh": '#include "all.h"\n#if __HIPCC__ && !S@\n#define S1@ 1\n#endif\n',
        },
    ),
    "files of one name": (500, {"p@/inc/util.h": "#include <cuda.h>\n", "p@/a.cu": '#include "util.h"\n'}),
    "copied prototypes": (1500, {"d/@.cpp": 'extern "C" int cuInit(int);\nvoid f() { cuInit(0); }\n'}),
    "device code elsewhere": (
        1000,
        {
            "a.cu": ["__device__ int g@();\n__global__ void k@() { g@(); }\n"],
            "b.cu": ["__device__ int g@() { return 0; }\n"],
        },
    ),
}

FILES = {
    "toolkit includes": (1000, "", "#if A@\n#include <cuda_bf16.h>\n#endif\n", ""),
    "comment marks in includes": (1000, "", "#include <a//b.h>\nint x@ = cudaFree(0);\n", ""),
    "using-directives": (1000, "", "using namespace n@;\nvoid f@() { reduce(a); }\n", ""),
    "namespace aliases": (3000, "", "namespace c@ = cub;\nc@::WarpReduce<int> r@;\n", ""),
    "one macro, defined again": (500, "", "#define M(x) cuda##x\nint v@ = M(Success);\n#undef M\n", ""),
    "overloads": (2000, "", "namespace n@ { int cudaFree(T@); }\nvoid f@() { cudaFree(0); }\n", ""),
    "members": (2000, "", "struct S@ { int hipFree; };\nvoid f@() { a.cudaFree(0); hipFree(0); }\n", ""),
    "members of bases": (
        300,
        "template <class T> struct B { T x; };\n",
        "template <class T> struct S@ : B<T> { __device__ T f() { return x; } };\n",
        "cudaEvent_t e;\n",
    ),
    "launch bounds": (2000, "const int N = 2;\n", "__global__ void __launch_bounds__(64, N) k@() {}\n", ""),
    "waiting kernels": (1000, "", "__global__ void k@(int *flag) { while (*flag); }\n", ""),
    "waits in a kernel": (1000, "__global__ void k(int *flag) {\n", "while (*flag);\n", "}\n"),
    "arguments": (3000, "void f(cudaDeviceProp p) { g(", "p.major, ", "0); }\n"),
    "PTX registers": (3000, 'void f(int a) { asm("{', ".reg .u32 t@; add.u32 t@, t0, 1;", '}" : "+r"(a)); }'),
    "warnings in a line": (1000, "#include <cudnn.h>\n", "cudnnT@ v@; ", ""),
}


def repeated(text, count):
    return "".join(text.replace("@", str(i)) for i in range(count))


def tree_of(files, count):
    tree = {}
    for name, text in files.items():
        for i in range(count if "@" in name else 1):
            own = repeated(text[0], count) if isinstance(text, list) else text.replace("@", str(i))
            tree["src/" + name.replace("@", str(i))] = own
    return tree


class Growth(ProgramTest):
    def seconds_for(self, tree):
        shutil.rmtree(self.root / "src", ignore_errors=True)
        self.write(tree)
        before = os.times().children_user
        self.assertIn(b"hip", self.chipify("src", "--diff", "-j", "1", "--report", "r.html").stdout)
        return os.times().children_user - before

    def assert_linear(self, small_tree, large_tree):
        # Square growth is a hundredfold. The rest allows for a busy machine and a coarse clock.
        self.assertLess(self.seconds_for(large_tree), 20 * self.seconds_for(small_tree) + 0.5)

    def test_trees(self):
        for name, (count, files) in TREES.items():
            with self.subTest(name):
                self.assert_linear(tree_of(files, count), tree_of(files, 10 * count))

    def test_files(self):
        for name, (count, head, text, tail) in FILES.items():
            with self.subTest(name):
                self.assert_linear(*({"src/a.cu": head + repeated(text, n * count) + tail} for n in (1, 10)))


if __name__ == "__main__":
    unittest.main()
