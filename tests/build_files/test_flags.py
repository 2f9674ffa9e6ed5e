"""The flags that chipify writes, as the HIP compiler reads them."""

import re
import subprocess
import unittest

from build_support import BuildFileTest, table
from support import hipcc


class Flags(BuildFileTest):
    def jobs(self, flags):
        """The arguments of the device's and the host's compilation."""
        self.write({"a.hip": ""})
        command = [hipcc(), "-###", "-c", "a.hip", *flags.split()]
        result = subprocess.run(command, cwd=self.root, capture_output=True, text=True)
        self.assertNotRegex(result.stderr, r"error: |warning: ")
        self.assertEqual(result.returncode, 0, result.stderr)
        return [line for line in result.stderr.splitlines() if '"-cc1"' in line]

    def test_the_compiler_knows_every_flag_that_is_written(self):
        rows = [row for row in table("flags.tsv") if "list" not in row["effect"] and row["where"] != "other"]
        forms = {row["hip"] for row in rows if "{}" not in row["hip"]} - {"", "=", "-", "--version"}
        modes = {form for form in forms if re.search(r"-[EM]\b|-MM|-MP|-r$|-only|-no-hip-rt|-save", form)}
        self.assertTrue(self.jobs(" ".join(sorted(forms - modes))))
        for form in modes - {"-r", "-no-hip-rt", "-MP", "-E", "-M", "-MM", "-fsyntax-only"}:
            self.assertTrue(self.jobs(form))

    def test_flags_that_change_results_reach_the_right_code(self):
        cases = [
            ("-use_fast_math", "-fdenormal-fp-math-f32=preserve-sign", 0),
            ("-use_fast_math", "oclc_correctly_rounded_sqrt_off", 0),
            ("-use_fast_math", "-fgpu-approx-transcendentals", 0),
            ("-ftz=true", "-fdenormal-fp-math-f32=preserve-sign", 0),
            ("--fmad false", "-ffp-contract=off", 0),
            ("--default-stream per-thread", "-fgpu-default-stream=per-thread", 1),
            ("-rdc=true", "-fgpu-rdc", 0),
            ("-Xcompiler -ffast-math", "-ffinite-math-only", 1),
            ("-DA=1,B=2", '"B=2"', 0),
        ]
        plain = self.jobs("")
        results = self.translate([f"NVCCFLAGS = {case[0]}" for case in cases])
        for (flags, sign, side), (output, _) in zip(cases, results, strict=True):
            with self.subTest(flags):
                jobs = self.jobs(output.removeprefix("NVCCFLAGS ="))
                self.assertIn(sign, jobs[side])
                self.assertNotIn(sign, plain[side])
                self.assertNotIn("-ffinite-math-only", jobs[0])


if __name__ == "__main__":
    unittest.main()
