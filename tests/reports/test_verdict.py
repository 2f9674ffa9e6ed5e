"""When a project is called ready, and the kernels to tune: in the terminal, in Markdown and in JSON."""

import json
import time

from reports_support import CLEAN, DOES_NOT_COMPILE, ReportTest, matrix_kernels


class Ready(ReportTest):
    def verdict(self, *arguments, **options):
        """The Markdown's heading must say the same."""
        self.markdown = self.report("md", "--report", "r.json", *arguments, **options)
        self.json = json.loads(self.read("r.json"))
        verdict = self.json["verdict"]
        self.assertIn(f"## CUDA to HIP: {verdict['headline']}\n", self.markdown)
        self.assertEqual("ready" in verdict["headline"], verdict["ready"])
        return verdict

    def files(self):
        return {file["input"]: (file["status"], file["compiles"]) for file in self.json["files"]}

    def test_without_verify_it_is_only_read(self):
        self.write({"src/a.cu": CLEAN})
        verdict = self.verdict()
        self.assertEqual((verdict["ready"], verdict["checked"], verdict["units"]), (True, "read", 0))
        self.assertIn("read, not compiled", verdict["headline"])
        self.assertIn("nothing was compiled", self.markdown)
        self.assertEqual(self.files(), {"src/a.cu": ("ready", None)})

    def test_with_verify_it_tells_what_compiles(self):
        self.write({"src/a.cu": '#include "a.h"\n', "src/a.h": CLEAN, "src/unused.h": CLEAN})
        verify = ("-o", "hip", "--verify", "--arch", "gfx942")
        verdict = self.verdict(*verify, env=self.mock_rocm())
        self.assertEqual(
            (verdict["ready"], verdict["checked"], verdict["gpus"]), (True, "compiled", ["gfx942"])
        )
        self.assertIn("1 of 1 unit compiled for gfx942", self.markdown)

        self.write({"src/b.cu": DOES_NOT_COMPILE})
        verdict = self.verdict(*verify, env=self.mock_rocm(), status=1)
        self.assertEqual((verdict["ready"], verdict["units"], verdict["failed_units"]), (False, 2, 1))
        self.assertIn("`src/b.cu`: does not compile", self.markdown)
        compiles = {"src/a.cu": True, "src/a.h": True, "src/b.cu": False, "src/unused.h": None}
        self.assertEqual(self.files(), {path: ("ready", each) for path, each in compiles.items()})

    def test_verify_without_a_compiler_is_not_ready(self):
        self.write({"src/a.cu": CLEAN})
        environment = self.mock_rocm() | {"CHIPIFY_SYSROOT": str(self.root / "src")}
        verdict = self.verdict("-o", "hip", "--verify", env=environment, status=2)
        self.assertEqual((verdict["ready"], verdict["checked"]), (False, "read"))

    def test_a_build_file_that_needs_a_person(self):
        makefile = "all:\n\tnvcc a.cu\n"
        for name, text, *arguments in (
            ("Makefile", makefile + "\tnvprune a.out\n"),
            ("Makefile", makefile, "--no-build-files"),
            ("Makefile", makefile, "--sources-only"),
            ("build.sh", "#!/bin/sh\nnvcc a.cu\n", "--no-build-files"),
            ("meson.build", "dependency('cuda')\n"),
            ("meson.build", "executable('a', 'a.cu')\n"),
        ):
            with self.subTest(text=text, arguments=arguments):
                self.write({"src/a.cu": CLEAN, f"src/{name}": text})
                verdict = self.verdict(*arguments)
                (self.root / "src" / name).unlink()
                self.assertEqual(verdict["headline"], "1 build file needs work")
                self.assertEqual(verdict["open_build_files"], [f"src/{name}"])
                self.assertIn(f"**Build files that need work:** `src/{name}`", self.markdown)

    def test_build_files_that_need_nobody(self):
        self.write(
            {"src/a.cu": CLEAN, "src/Makefile": "all:\n\tnvcc a.cu\n", "src/doc/meson.build": "# CUDA\n"}
        )
        self.assertTrue(self.verdict()["ready"])

    def test_a_warning_about_the_run_is_not_ready(self):
        self.write({"src/a.cu": CLEAN})
        self.assertEqual(self.verdict("-I", "missing")["headline"], "The run has 1 warning")


class Tuning(ReportTest):
    def listed(self, *arguments):
        """The lines under the summary's heading."""
        lines = self.chipify("src", "-o", "hip", *arguments).stderr.splitlines()
        (heading,) = (line for line in lines if line.startswith("Places to tune:"))
        self.assertIn("rocWMMA", heading)
        return [line.strip() for line in lines[lines.index(heading) :] if line.startswith("  ")]

    def test_the_summary_names_the_first_kernels_and_with_v_all(self):
        self.write({"src/a.cu": matrix_kernels(12)})
        kernels = [f"src/a.cu:{n + 2}: product{n}" for n in range(12)]
        self.assertEqual(self.listed(), [*kernels[:10], "and 2 more, which -v lists"])
        self.assertEqual(self.listed("-v"), kernels)
        for quiet in (["-q"], ["--allow", "tuning"]):
            self.assertNotIn("tune", self.chipify("src", "-o", "hip", *quiet).stderr)

    def test_a_rerun_that_the_memo_answers_names_them_too(self):
        self.write({"src/a.cu": matrix_kernels(1)})
        # No memo is kept of a source that has only just been written.
        time.sleep(0.1)
        self.listed()
        memo = self.root / "hip/.chipify/local/memo"
        stored = memo.stat().st_mtime_ns
        (self.root / "hip/.chipify/local/units").unlink()
        self.assertEqual(self.listed(), ["src/a.cu:2: product0"])
        self.assertEqual(memo.stat().st_mtime_ns, stored)

    def test_the_reports_list_them_and_the_project_is_ready(self):
        self.write({"src/a.cu": matrix_kernels(2)})
        data = self.data("--Werror")
        self.assertEqual((data["verdict"]["ready"], data["totals"]["warnings"]), (True, 0))
        self.assertEqual(
            [(each["kernel"], each["file"], each["line"]) for each in data["tuning"]],
            [("product0", "src/a.cu", 2), ("product1", "src/a.cu", 3)],
        )
        self.assertIn(("rocWMMA", "optional"), [(each["rocm"], each["use"]) for each in data["libraries"]])
        self.assertIn("rocWMMA", data["tuning"][0]["advice"])
        self.assertRegex(
            self.report("md"),
            r"### Places to tune\n\n2 kernels .*rocWMMA.*\n\n- `product0` at `src/a.cu:2`\n",
        )

    def test_without_such_kernels_nothing_is_said(self):
        self.write({"src/a.cu": CLEAN})
        self.assertEqual(self.data()["tuning"], [])
        self.assertNotIn("tune", self.report("md") + self.chipify("src", "-o", "hip").stderr)
