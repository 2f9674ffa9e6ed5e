"""chipify.json."""

import json
import os
import unittest
from unittest import mock

from tree_support import CUDA, HIP, NEEDS_COMPAT, WARNS, TreeTest, stamps

PROJECT = {"version": 1, "sources": ["src"], "output": "hip"}


class ConfigTest(TreeTest):
    def configure(self, name="chipify.json", **more):
        self.write({name: json.dumps(PROJECT | more, indent=2)})

    def setUp(self):
        super().setUp()
        self.write({"src/a.cu": CUDA, "src/sub/b.cu": CUDA})


class Named(ConfigTest):
    def configured(self, *arguments, **options):
        return self.chipify("--config", "chipify.json", *arguments, **options)

    def test_file_holds_the_whole_command(self):
        self.write({"src/w.cu": WARNS})
        self.configure(exclude="sub", Werror=True, quiet=False, jobs=2.0, warp=32, allow=[], fixes="none-yet")
        self.assertIn("files written", self.configured(status=1).stderr)
        self.assertEqual(sorted(self.tree()), ["a.hip", "w.hip"])

    def test_paths_start_at_the_file(self):
        self.write({"tools/my.tsv": "cuda\thip\ncudaFree\tmyFree\n", "elsewhere/x": ""})
        self.configure("tools/c.json", sources="../src", output="../hip", map="my.tsv", report=["r.md"])
        self.chipify("--config", "../tools/c.json", cwd=self.root / "elsewhere")
        self.assertIn("myFree", self.read("hip/a.hip"))
        self.assertTrue((self.root / "tools/r.md").exists())

    def test_command_line_wins_wherever_it_stands(self):
        self.write({"src/a.cu": CUDA + NEEDS_COMPAT, "src/c.cu": ""})
        self.write({f"{name}.tsv": f"cuda\thip\ncudaFree\t{name}Free\n" for name in ("file", "line")})
        self.configure(warp="native", map="file.tsv", exclude=["sub"])
        options = ["-o", "other", "--warp", "32", "--map", "line.tsv", "--exclude", "c.cu"]
        self.chipify(*options, "--config", "chipify.json")
        self.assertFalse((self.root / "hip").exists())
        self.assertIn("lineFree", self.read("other/a.hip"))
        self.assertIn("chipify_shfl", self.read("other/a.hip"))
        self.assertEqual([name for name in self.tree("other") if "compat" not in name], ["a.hip"])

    def test_modes_that_write_nothing_pass_over_what_the_file_would_write(self):
        self.configure(
            report="r.json", patch="p.patch", verify=True, arch="gfx90a", **{"compiler-flag": "-O1"}
        )
        before = stamps(self.root)
        self.assertIn(b"rename to src/a.hip", self.configured("--diff").stdout)
        self.assertIn(b"hip/a.hip", self.configured("--list-outputs").stdout)
        self.assertIn(b"hipFree", self.configured("--explain", "cudaFree").stdout)
        self.configured("--check", status=1)
        self.assertEqual(self.configured("src/a.cu").stdout.decode(), HIP)
        self.assertEqual(stamps(self.root), before)

    def test_run_on_a_part_does_not_empty_the_output(self):
        self.configure()
        self.configured("./src/")
        self.assertIn("-o DIR", self.configured("src/sub", status=2).stderr)
        self.assertEqual(sorted(self.tree()), ["a.hip", "sub/b.hip"])

    def test_as_windows_saves_it(self):
        text = json.dumps(PROJECT, indent=2).replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            with self.subTest(encoding):
                self.write({"chipify.json": text.encode(encoding)})
                self.assertEqual(self.configured("--list-outputs").stdout, b"hip/a.hip\nhip/sub/b.hip\n")

    def test_each_fault_is_named_and_nothing_is_written(self):
        for text, cause in (
            ('{"ouptut": "x"}', 'no key "ouptut"; did you mean "output"'),
            ('{"sources_only": true}', 'did you mean "sources-only"'),
            ('{"--werror": true}', 'did you mean "Werror"'),
            ('{"excludes": []}', 'did you mean "exclude"'),
            ('{"src": "src"}', 'no key "src"'),
            ('{"zzzzzzzz": 1}', "the keys are the long options"),
            ('{"force": true}', "command line only"),
            ('{"Werror": "yes"}', "takes true or false"),
            ('{"output": ["a"]}', "takes one string"),
            ('{"exclude": [null]}', "a list of strings"),
            ('{"warp": 64}', "32|native"),
            ('{"version": 2, "new-key": 1}', "newer chipify"),
            ('{"version": "1"}', "the number 1"),
            ("[]", "must be a JSON object"),
            ('{\n  "quiet": true,\n}', "chipify.json:3:1: error: this is not JSON"),
            ('{"quiet": true, "quiet": false}', "duplicate"),
            ('{"output": "a\\u0000b"}', "not JSON"),
            ("", "not JSON"),
        ):
            with self.subTest(text):
                self.write({"chipify.json": text})
                messages = self.configured("src", "-o", "hip", status=2).stderr
                self.assertIn(cause, messages)
                self.assertRegex(messages, r"^chipify.json:.*\[bad-config\]")
                self.assertEqual(messages.count("error:"), 1)
                self.assertFalse((self.root / "hip").exists())

    def test_usage(self):
        self.assertIn("chipify.json: error: cannot read it", self.configured(status=2).stderr)
        self.assertIn("only one of", self.configured("src/a.cu", "--no-config", status=2).stderr)


class Found(ConfigTest):
    def run_api(self, *arguments, **options):
        with mock.patch.dict(os.environ, CHIPIFY=os.environ["API_USER"]):
            return self.chipify(*arguments, **options)

    def finding(self, *arguments, **options):
        return self.run_api("+", *arguments, **options)

    def test_library_reads_none_unless_asked(self):
        self.write({"chipify.json": "broken"})
        self.run_api("src/a.cu")
        self.finding("src/a.cu", status=2)
        self.finding("src/a.cu", "--no-config")

    def test_without_a_source_it_is_found_above_the_current_folder(self):
        self.configure()
        self.finding(cwd=self.root / "src/sub")
        self.assertEqual(sorted(self.tree()), ["a.hip", "sub/b.hip"])

    def test_nearest_above_the_source_wins(self):
        self.write({"chipify.json": "broken", "src/chipify.json": '{"exclude": "sub", "output": "../hip"}'})
        self.finding("src")
        self.assertEqual(sorted(self.tree()), ["a.hip", "chipify.json"])

    def test_found_file_cannot_write_outside_its_project(self):
        self.write({"project/src/a.cu": CUDA})
        self.link("project/link", "..")
        for more in ({"output": "../hip"}, {"output": "link/hip"}, {"report": str(self.root / "r.md")}):
            with self.subTest(more):
                self.configure("project/chipify.json", **more)
                before = stamps(self.root)
                self.assertIn("leads out", self.finding(cwd=self.root / "project", status=2).stderr)
                self.assertEqual(stamps(self.root), before)
        self.chipify("--config", "chipify.json", cwd=self.root / "project")


if __name__ == "__main__":
    unittest.main()
