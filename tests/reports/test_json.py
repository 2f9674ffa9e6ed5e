"""The JSON report, against the files that the run wrote and against its documentation."""

import os
import re

from reports_support import MISSING, ODD_NAMES, WARNED, ReportTest
from support import REPOSITORY, read_tree


def exact(record, key):
    return bytes.fromhex(record[f"{key}_hex"]) if f"{key}_hex" in record else record[key].encode()


def keys_of(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_of, value.values()))
    return set().union(*map(keys_of, value)) if isinstance(value, list) else set()


def rules_of(data):
    return {edit["rule"] for file in data["files"] for edit in file["edits"]}


class JsonTest(ReportTest):
    def statuses(self, *arguments, **options):
        return {file["input"]: file["status"] for file in self.data(*arguments, **options)["files"]}

    def assert_edits_give_the_output(self, data):
        written = read_tree(self.root / "hip")
        for file in data["files"]:
            source = text = (self.root / os.fsdecode(exact(file, "input"))).read_bytes()
            for edit in reversed(file["edits"]):
                start, old = edit["offset"], exact(edit, "old")
                self.assertEqual(source[start : start + len(old)], old)
                before = source[:start].removeprefix(b"\xef\xbb\xbf").split(b"\n")
                self.assertEqual((edit["line"], edit["column"]), (len(before), len(before[-1]) + 1))
                text = text[:start] + exact(edit, "new") + text[start + len(old) :]
            self.assertEqual(text, written.pop(os.fsdecode(exact(file, "output"))))
        self.assertCountEqual(written, data["compat_headers"])

    def test_the_edits_turn_each_input_into_its_output(self):
        self.copy_project()
        self.assert_edits_give_the_output(self.data("-o", "hip"))

    def test_line_directives_and_their_absolute_paths_are_left_out(self):
        self.copy_project()
        data = self.data("-o", "hip", "--line-directives")
        self.assertIn("#line", self.read("hip/check.h"))
        self.assertEqual(data, self.data("-o", "hip"))

    def test_so_they_do_in_a_build_file(self):
        self.write({"src/Makefile": "a: a.cu\n\tnvcc -o a a.cu -lcublas\n", "src/a.cu": ""})
        data = self.data("-o", "hip")
        self.assert_edits_give_the_output(data)
        self.assertEqual(rules_of(data), {"build"})

    def test_so_they_do_with_a_hand_fix_until_it_conflicts(self):
        self.write({"src/a.cu": "cudaError_t a;\n" + WARNED})
        self.chipify("src", "-o", "hip")
        self.write({"hip/a.hip": self.read("hip/a.hip").replace(MISSING, "mine")})
        self.chipify("src", "-o", "hip", "--save-fixes", "fixes")
        data = self.data("-o", "hip", "--fixes", "fixes")
        self.assert_edits_give_the_output(data)
        self.assertEqual(data["files"][0]["status"], "ready")
        self.assertLessEqual({"fix", "rename"}, rules_of(data))
        self.write({"src/a.cu": "cudaError_t a;\n"})
        self.assertEqual(self.statuses("-o", "hip", "--fixes", "fixes", status=2), {"src/a.cu": "failed"})

    def test_so_they_do_for_any_bytes_and_names(self):
        self.write_odd_project()
        self.write({"src/ptx.cu": b'__device__ void f() { asm("membar.gl;" /* \xe9 */ ::: "memory"); }\n'})
        data = self.data("-o", "hip")
        self.assert_edits_give_the_output(data)
        self.assertIn("old_hex", keys_of(data))
        warned = {os.fsdecode(exact(each, "file")) for each in data["diagnostics"]}
        self.assertLessEqual({f"src/{name}" for name in ODD_NAMES}, warned)

    def test_the_map_and_the_totals(self):
        self.copy_project()
        data = self.data()
        self.assertEqual((data["format"], data["version"], data["output"]), ("chipify-report", 1, None))
        self.assertEqual(
            [(file["input"], file["output"], file["changed"], file["status"]) for file in data["files"]],
            [
                ("src/app/buffers.cpp", "app/buffers.cpp", True, "ready"),
                ("src/app/main.cu", "app/main.hip", True, "needs-work"),
                ("src/app/monitor.cpp", "app/monitor.cpp", False, "needs-work"),
                ("src/check.h", "check.h", True, "ready"),
                ("src/kernels/norm.cu", "kernels/norm.hip", True, "waiting"),
                ("src/kernels/scale.cu", "kernels/scale.hip", True, "ready"),
                ("src/kernels/sum.cu", "kernels/sum.hip", True, "waiting"),
                ("src/kernels/warp.cuh", "kernels/warp.cuh", True, "needs-work"),
                ("src/notes.txt", "notes.txt", False, "unchanged"),
            ],
        )
        status = {"unchanged": 1, "ready": 3, "waiting": 2, "needs-work": 3, "failed": 0}
        edits = sum(len(file["edits"]) for file in data["files"])
        self.assertEqual(
            data["totals"],
            {
                "files": 9,
                "changed": 7,
                "edits": edits,
                "errors": 0,
                "warnings": 5,
                "notes": [each["level"] for each in data["diagnostics"]].count("note"),
                "status": status,
            },
        )

    def test_a_file_that_is_left_out_has_no_output(self):
        self.copy_project()
        data = self.data("-o", "hip", "--changed-only")
        left_out = [file["input"] for file in data["files"] if file["output"] is None]
        self.assertEqual(left_out, ["src/app/monitor.cpp", "src/notes.txt"])

    def test_libraries(self):
        self.copy_project()
        self.write(
            {
                "src/more.cu": "#include <curand.h>\n#include <npp.h>\nint mine;\n",
                "src/nvidia.cu": "#ifndef __HIP_PLATFORM_AMD__\n#include <cufft.h>\n#endif\n",
                "map.tsv": "cuda\thip\nmine\tyours\n",
            }
        )
        hip, *others = self.data("--map", "map.tsv")["libraries"]
        self.assertEqual((hip["rocm"], hip["cuda"][0]), ("HIP", "runtime"))
        self.assertEqual(
            [(each["rocm"], each["use"], each["cuda"], each["files"]) for each in others],
            [
                ("hipBLAS", "required", ["cublas"], 1),
                ("hipRAND", "required", ["curand"], 1),
                ("rocRAND", "required", ["curand"], 1),
                ("ROCm SMI", "manual", ["nvml"], 1),
                (None, "none", ["npp"], 1),
            ],
        )

    def test_only_guesses_are_heuristic(self):
        self.copy_project()
        self.write(
            {
                "src/t.cu": "int acmeCudaSize;\n",
                "map.tsv": "cuda\thip\tkind\nacmeCuda(.+)\tacmeHip$1\tpattern\n",
            }
        )
        edits = [edit for file in self.data("--map", "map.tsv")["files"] for edit in file["edits"]]
        self.assertEqual({edit["rule"] for edit in edits if edit["heuristic"]}, {"paste", "pattern"})

    def test_every_site_is_there_unless_it_is_allowed(self):
        self.write({"src/a.cu": WARNED * 3})
        sites = [(each["line"], each["column"], each["cause"]) for each in self.data()["diagnostics"]]
        self.assertEqual(sites, [(line, 12, MISSING) for line in (1, 2, 3)])
        self.assertEqual(self.statuses("--allow", "no-equivalent"), {"src/a.cu": "ready"})

    def test_a_warning_holds_up_whatever_includes_it_for_amd(self):
        self.write(
            {
                "src/bad.h": '#include "between.h"\n' + WARNED,
                "src/between.h": '#include "bad.h"\n',
                "src/far.cu": '#include "between.h"\n',
                "src/guarded.cu": '#ifndef __HIP_PLATFORM_AMD__\n#include "bad.h"\n#endif\n',
            }
        )
        statuses = self.statuses()
        self.assertEqual((statuses["src/far.cu"], statuses["src/guarded.cu"]), ("waiting", "ready"))

    def test_a_file_that_cannot_be_written_has_failed(self):
        self.write({"src/a.cu": "cudaError_t a;\n", "src/b.cu": "cudaError_t b;\n", "hip/a.hip": "mine\n"})
        self.assertEqual(self.statuses("-o", "hip", status=2), {"src/a.cu": "failed", "src/b.cu": "ready"})

    def test_every_key_and_rule_is_documented(self):
        self.copy_project()
        documented = set(re.findall(r"`([\w-]+)`", (REPOSITORY / "docs/review.md").read_text()))
        rules = set(
            re.findall(r'\[RULE_\w+\] = \{"([\w-]+)"', (REPOSITORY / "src/report/wording.c").read_text())
        )
        self.assertIn("rename", rules)
        self.assertEqual((keys_of(self.data()) | rules) - documented, {"line-directive"})
