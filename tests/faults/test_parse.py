"""A parse that crashes or runs away costs only its own unit's facts."""

import unittest

from support import ProgramTest

STEP = "#include <cuda.h>\nCUdeviceptr next(CUdeviceptr p) { cudaFree(0); return p + 4; }\n"
DOUBLING = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))


class ParseTest(ProgramTest):
    def assert_only_that_unit_suffers(self, text, reason, others=None):
        self.write({"src/bad.cu": text + STEP, "src/early.cu": STEP, "src/later.cu": STEP, **(others or {})})
        said = self.chipify("src", "-o", "hip", "-j", "1").stderr
        self.assertRegex(said, rf"src/bad\.cu: warning: the parse of this unit {reason}.*\[unparsed\]")
        self.assertEqual(said.count("warning:"), 1)
        self.assertIn(text + "#include <hip/hip_runtime.h>\n", self.read("hip/bad.hip"))
        self.assertIn("hipFree(0); return p + 4;", self.read("hip/bad.hip"))
        for name in ("early", "later"):
            self.assertIn("hipFree(0); return (char *)p + 4;", self.read(f"hip/{name}.hip"))

    def test_a_crash(self):
        self.assert_only_that_unit_suffers("int deep = " + "-" * 400000 + "1;\n", "crashed")

    def test_an_include_bomb(self):
        headers = {f"src/h{i}.h": f'#include "h{i + 1}.h"\n' * 2 for i in range(40)}
        headers["src/h40.h"] = ";\n"
        self.assert_only_that_unit_suffers(
            '#include "h0.h"\n', "(took more than 20 seconds|crashed)", headers
        )

    def test_a_macro_that_doubles(self):
        text = f"#define M0 1,\n{DOUBLING}int many[] = {{M40}};\n"
        self.assert_only_that_unit_suffers(text, "(took more than 20 seconds|crashed)")

    def test_a_copy_of_cutlass_is_parsed_only_as_far_as_it_is_included(self):
        header = STEP.replace("CUdeviceptr next", "inline CUdeviceptr next")
        self.write({"src/cutlass/used.h": header, "src/cutlass/unused.h": header, "src/own.h": header})
        self.write({"src/a.cu": '#include "cutlass/used.h"\n'})
        self.chipify("src", "-o", "hip")
        stepped = [
            name
            for name in ("cutlass/used.h", "cutlass/unused.h", "own.h")
            if "(char *)p" in self.read(f"hip/{name}")
        ]
        self.assertEqual(stepped, ["cutlass/used.h", "own.h"])

    def test_a_branch_that_is_switched_off_in_a_copy_of_eigen_is_not_parsed(self):
        header = "#ifdef FAST\n" + STEP.replace("CUdeviceptr next", "inline CUdeviceptr next") + "#endif\n"
        self.write({"src/Eigen/fast.h": header, "src/own.h": header})
        self.write({"src/a.cu": '#include "Eigen/fast.h"\n', "src/b.cu": '#include "own.h"\n'})
        self.chipify("src", "-o", "hip")
        self.assertNotIn("(char *)p", self.read("hip/Eigen/fast.h"))
        self.assertIn("(char *)p", self.read("hip/own.h"))

    def test_a_template_without_end_costs_nothing(self):
        endless = "template <int N> struct A : A<N + 1> {};\nA<0> a;\n"
        self.write({"src/a.cu": endless + STEP})
        self.assertNotIn("[unparsed]", self.chipify("src", "-o", "hip").stderr)
        self.assertIn("return (char *)p + 4;", self.read("hip/a.hip"))

    def test_after_very_many_instances_one_of_another_type_is_still_read(self):
        body = "n = n + N; " * 200
        text = f"template <int N, class T> T step(T p, int n) {{ {body}return p + 4; }}\n"
        uses = "".join(f"long use{n}() {{ return step<{n}>(0L, 0); }}\n" for n in range(1000))
        last = "CUdeviceptr last(CUdeviceptr p) { return step<0>(p, 0); }\n"
        self.write({"src/a.cu": f"#include <cuda.h>\n{text}{uses}{last}"})
        self.assertNotIn("[unparsed]", self.chipify("src", "-o", "hip").stderr)
        self.assertIn("return chipify_bytes(p) + 4;", self.read("hip/a.hip"))

    def test_a_later_unit_has_a_headers_bodies_if_their_types_are_known(self):
        header = (
            "#include <cuda.h>\n#include <other/library.h>\nKIND\n"
            "template <class T> T step(const Stride &by, T p) { return p + by.bytes; }\n"
            "template <class T> T leap(other::Tensor &by, T p) { return p + 8; }\n"
        )
        use = '#include "step.cuh"\nvoid f(Stride s, other::Tensor t, TYPE p) { step(s, p); leap(t, p); }\n'
        units = {"src/a.cu": use.replace("TYPE", "long"), "src/b.cu": use.replace("TYPE", "CUdeviceptr")}
        for kind in (
            "struct Stride { int bytes; };",
            "#define MAKE(S) struct S { int bytes; };\nMAKE(Stride)",
        ):
            self.write({"src/step.cuh": header.replace("KIND", kind), **units})
            self.assertNotIn("warning", self.chipify("src", "-o", "hip").stderr)
            self.assertIn("return chipify_bytes(p) + by.bytes;", self.read("hip/step.cuh"))

    def test_a_constant_that_only_the_build_knows_is_not_the_hosts(self):
        text = (
            "namespace gas {\n#ifdef AIR\nconstexpr int model = 0;\n#endif\n"
            "#ifdef STEAM\nconstexpr int model = 1;\n#endif\n"
            "constexpr double ratio = model == 0 ? 1.4 : 1.2;\nKIND double heat = 1 / (ratio - 1);\n}\n"
            "struct S { double e; __host__ __device__ void set() { using namespace gas; e = heat; } };\n"
            "__global__ void warm(S *s) { s->set(); }\n"
        )
        for kind, warnings in (("constexpr", 0), ("static", 1)):
            self.write({"src/a.cu": text.replace("KIND", kind)})
            self.assertEqual(self.chipify("src", "-o", "hip").stderr.count("only the host has"), warnings)

    def test_the_warning_stays_on_a_rerun(self):
        self.write({"src/a.cu": "int deep = " + "-" * 400000 + "1;\n"})
        for _ in range(2):
            self.assertIn("[unparsed]", self.chipify("src", "-o", "hip").stderr)


if __name__ == "__main__":
    unittest.main()
