"""Damaged sources and maps never crash the program. CI also runs this under sanitizers."""

import os
import shutil
import subprocess
import unittest

import trees
from support import REPOSITORY, ProgramTest, write_tree

TABLES = ["rules/calls", "rules/macros", "rules/strings", "compat/ptx", "compat/warp", "patterns", "headers"]


class Fuzz(ProgramTest):
    def test_sources_with_their_conditionals_and_ptx(self):
        for seed, rng in trees.seeds(3):
            with self.subTest(seed=seed):
                shutil.rmtree(self.root / "src", ignore_errors=True)
                samples = list(trees.SAMPLES.items()) + [("ptx.cu", trees.SAMPLES["ptx/plain.cu"])] * 5
                for copy in range(20):
                    files = {
                        f"{i}{os.path.basename(k)}": trees.damaged(rng, x) for i, (k, x) in enumerate(samples)
                    }
                    write_tree(self.root / f"src/{copy}", files)
                self.assertTrue(self.chipify("src", "--diff", "-q").stdout.startswith(b"diff --git"))

    def test_maps(self):
        write_tree(self.root / "src", trees.SAMPLES)
        statuses = set()
        for seed, rng in trees.seeds(60):
            lines = (REPOSITORY / f"mappings/{rng.choice(TABLES)}.tsv").read_bytes().splitlines(keepends=True)
            header, *rows = [x for x in lines if not x.startswith(b"#")]
            rows = rng.sample(rows, 3)
            rows[0] = (
                trees.damaged(rng, rows[0])
                if seed % 2
                else rows[0].replace(*rng.sample([b"1", b"2", b"9", b""], 2), 1)
            )
            self.write({"my.map": header + b"".join(rows[::-1])})
            command = [os.environ["CHIPIFY"], "src", "--diff", "--map", "my.map"]
            result = subprocess.run(command, cwd=self.root, capture_output=True, timeout=120)
            self.assertIn(result.returncode, (0, 2), (seed, result.stderr[-2000:]))
            self.assertEqual(b"[bad-map]" in result.stderr, result.returncode == 2, seed)
            statuses.add(result.returncode)
        self.assertEqual(statuses, {0, 2})


class Limits(ProgramTest):
    def test_a_source_past_the_limit_is_refused_and_the_rest_is_done(self):
        self.write({"src/big.cu": "", "src/small.cu": "cudaEvent_t e;\n"})
        os.truncate(self.root / "src/big.cu", (64 << 20) + 1)
        result = self.chipify("src", "-o", "hip", status=2)
        self.assertRegex(result.stderr, r"src/big\.cu: error: .*64 MiB \[too-large\]")
        self.assertIn("hipEvent_t", self.read("hip/small.hip"))

    def test_nesting_past_the_limit_is_refused(self):
        for text in (
            "cudaFree" + "(" * 1002 + ")" * 1002,
            "#if A\n" * 1001 + "cudaFree(0);\n" + "#endif\n" * 1001,
        ):
            self.write({"a.cu": text})
            result = self.chipify("a.cu", status=2)
            self.assertRegex(result.stderr, r"a\.cu: error: .*1000 deep \[too-large\]")
            self.assertEqual(result.stdout, b"")

    def test_nothing_within_the_limits_overflows_the_stack_or_stalls(self):
        d, n = 990, 50000
        nested = {
            "parentheses": "(" * d + "cudaFree(0)" + ")" * d,
            "calls": "cudaFree(" * d + ")" * d,
            "casts": "cudaFuncSetCacheConfig(" * d + "k" + ", 0)" * d + "; cudaFree(0);",
            "braces": "void f() " + "{ cudaFree(0);" * d + "}" * d,
            "initializers": "void f() { int x = " + "{y," * d + "cudaFree(0)" + "}" * d + "; }",
            "namespaces": "namespace a { cudaEvent_t e; " * d + "cudaFree(0);" + "}" * d,
            "unclosed": "cudaFree(" + "(<" * d,
            "templates": "cub::WarpReduce<" * n + "int" + "> " * n + "x; cudaFree(0);",
            "qualifiers": "cub::" * d + "x; cudaFree(0);",
            "members": "cudaDeviceProp p; int x = " + "(" * d + "p" + ").major" * d + "; cudaFree(0);",
            "branches": "#if __CUDA_ARCH__ > 500\n" * d + "cudaFree(0);\n" + "#else\n#endif\n" * d,
            "arms": "#if 0\n"
            + "#elif __CUDA_ARCH__ == 800\nmma::x(__nv_fp4_e2m1);\n" * n
            + "#endif\ncudaFree(0);",
            "conditions": "#if " + "(" * d + "!" * n + "__CUDA_ARCH__" + ")" * d + "\ncudaFree(0);\n#endif\n",
            "sums": "void f() { k<<<1, 1, " + "1+" * n + "1>>>(); cudaFree(0); }",
            "macros": "".join(f"#define M{i} (M{i + 1} + M{i + 1})\n" for i in range(n))
            + "k<<<1, 1, M0>>>(); cudaFree(0);",
            "launches": "k<<<" * n + "cudaFree(0);",
            "ifs": "__global__ void f() { " + "if (lane) while (x) " * n + "cudaFree(0); }",
            "ptx": 'void f() { asm("' + "{" * n + "mov.u32 %0, 1;" + "}" * n + '" : "=r"(x)); cudaFree(0); }',
        }
        for name, text in nested.items():
            with self.subTest(name):
                self.write({"a.cu": text})
                start = os.times()
                result = self.chipify("a.cu")
                self.assertIn(b"hipFree(", result.stdout)
                # The parse may use up its 20 seconds. Quadratic work outside it would take minutes.
                self.assertLess(os.times().children_user - start.children_user, 40)


if __name__ == "__main__":
    unittest.main()
