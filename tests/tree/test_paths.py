"""Odd names, links, and runs that are refused."""

import os
import unittest

from tree_support import CUDA, HIP, ODD_NAMES, TreeTest, stamps


class Names(TreeTest):
    def test_odd_names_are_written_recorded_and_removed(self):
        self.write({f"src/{name}/{name}.cu": f"{CUDA}// {i}\n" for i, name in enumerate(ODD_NAMES)})
        self.mirror()
        expected = {f"{name}/{name}.hip": f"{HIP}// {i}\n".encode() for i, name in enumerate(ODD_NAMES)}
        self.assertEqual(self.tree(), expected)
        for name in ODD_NAMES:
            (self.root / f"src/{name}/{name}.cu").unlink()
        self.mirror()
        self.assertEqual(self.tree(), {})

    def test_of_two_equally_near_headers_the_shallower_is_meant(self):
        code = '#include <cuda.h>\n#include "address.h"\nAddress next(Address at) { return at + 4; }\n'
        self.write(
            {
                "src/app/a.cu": code,
                "src/external/other/address.h": "typedef long Address;\n",
                "src/lib/address.h": "typedef CUdeviceptr Address;\n",
            }
        )
        self.mirror()
        self.assertIn(b"(char *)at + 4", self.tree()["app/a.hip"])

    def test_name_with_a_leading_dash(self):
        self.write({"-n.cu": CUDA})
        self.assertEqual(self.chipify("--", "-n.cu").stdout.decode(), HIP)

    def test_longest_name(self):
        self.write({f"src/{'a' * 251}.cu": CUDA, f"src/{'b' * 252}.cu": CUDA})
        self.assertIn("File name too long", self.mirror(status=2).stderr)
        self.assertEqual(list(self.tree()), ["a" * 251 + ".hip"])

    def test_several_inputs_all_arrive(self):
        self.write({"one/a.cu": CUDA, "one/d/b.cu": CUDA, "two/d/c.cu": CUDA, "three/e.cu": CUDA})
        self.chipify("one/", "./two", "three/e.cu", "one/a.cu", "-o", "deep/er/hip")
        self.assertEqual(sorted(self.tree("deep/er/hip")), ["a.hip", "d/b.hip", "d/c.hip", "e.hip"])


class Links(TreeTest):
    def setUp(self):
        super().setUp()
        self.write({"src/a.cu": CUDA, "outside/o.cu": CUDA})

    def test_links_within_the_tree_stay_links(self):
        self.write({"src/d/x.h": ""})
        self.link("src/b.cu", "a.cu")
        self.link("src/e", "d")
        self.link("src/absolute.h", self.root / "src/y.h")
        self.write({"src/y.h": ""})
        self.mirror()
        links = {name: text for name, text in self.tree().items() if isinstance(text, str)}
        self.assertEqual(links, {"b.hip": "link to a.hip", "e": "link to d", "absolute.h": "link to y.h"})

    def test_links_out_of_the_tree_become_copies(self):
        self.link("src/b.cu", "../outside/o.cu")
        self.link("src/d", "../outside")
        before = stamps(self.root / "outside")
        self.mirror()
        self.assertEqual(self.tree(), dict.fromkeys(("a.hip", "b.hip", "d/o.hip"), HIP.encode()))
        self.assertEqual(stamps(self.root / "outside"), before)

    def test_dangling_and_circular_links(self):
        self.link("src/gone.cu", "nowhere.cu")
        self.link("src/self.cu", "self.cu")
        self.link("src/d/loop", "..")
        self.link("src/up", "..")
        self.assertEqual(self.mirror().stderr.count("[skipped-file]"), 3)
        links = {"gone.cu": "link to nowhere.cu", "self.cu": "link to self.cu", "d/loop": "link to .."}
        self.assertEqual(self.tree(), {"a.hip": HIP.encode(), **links})

    def test_pipe_in_the_tree_is_skipped(self):
        os.mkfifo(self.root / "src/pipe.cu")
        self.assertIn("src/pipe.cu: warning", self.mirror().stderr)
        self.assertEqual(list(self.tree()), ["a.hip"])

    def test_output_folder_may_be_a_link(self):
        (self.root / "real").mkdir()
        self.link("hip", "real")
        self.mirror()
        self.assertEqual(self.read("real/a.hip"), HIP)

    def test_output_inside_the_input_is_not_read(self):
        self.write({"src/build/keep.txt": ""})
        for output in ("src/hip", "src/build/hip", "src/hip"):
            self.chipify("src", "-o", output)
            self.assertEqual(sorted(self.tree(output)), ["a.hip", "build/keep.txt"])

    def test_second_run_into_a_new_folder_of_the_input_writes_nothing(self):
        self.chipify("src", "-o", "src/new/hip")
        self.chipify("src", "-o", "src/new/hip", "--check")


class Refusals(TreeTest):
    def refused(self, *arguments):
        before = stamps(self.root)
        result = self.chipify(*arguments, status=2)
        self.assertEqual(stamps(self.root), before)
        self.assertEqual(result.stdout, b"")
        return result.stderr

    def setUp(self):
        super().setUp()
        self.write({"src/a.cu": CUDA})

    def test_output_that_is_the_source(self):
        self.link("alias", "src")
        for output in ("src", "./src/", "alias", "src/../src", "missing/../src", self.root / "src"):
            with self.subTest(output):
                self.assertIn("[output-is-source]", self.refused("src", "-o", output, "--force"))

    def test_output_that_would_land_on_a_source(self):
        self.write({"src/b.cuh": CUDA, "src/src/a.cuh": CUDA})
        self.assertIn("[output-is-source]", self.refused("src/b.cuh", "-o", "src", "--force"))
        self.assertIn("[output-is-source]", self.refused("src", "-o", ".", "--force"))
        self.assertIn("must be a folder", self.refused("src/a.cu", "-o", "src/a.cu"))

    def test_two_inputs_with_one_output(self):
        self.write({"other/a.cu": CUDA})
        self.assertRegex(self.refused("src", "other", "-o", "hip"), r"other/a.cu: .*src/a.cu.*\[same-output")
        self.assertIn("warning: this and src/a.cu", self.chipify("src", "other", "--report", "r.md").stderr)

    def test_a_hip_file_beside_its_source_costs_that_source_alone(self):
        self.write({"src/a.hip": "// mine\n", "src/b.cu": CUDA})
        self.assertRegex(self.mirror(status=2).stderr, r"src/a.cu: error: .*src/a.hip.*\[same-output")
        self.assertEqual(self.tree(), {"a.hip": b"// mine\n", "b.hip": HIP.encode()})
        self.assertNotIn(b"a.hip", self.chipify("src", "--diff", status=2).stdout)
        self.assertRegex(
            self.chipify("src", "--report", "r.json").stderr, r"src/a.cu: warning: .*\[same-output"
        )
        self.assertIn("hipFree", self.read("r.json").split('"src/b.cu"')[0])

    def test_hand_written_hip_beside_its_source(self):
        self.write({"src/a.hip": "mine"})
        self.assertIn("[blocked-output]", self.chipify("src/a.cu", "-o", "src", status=2).stderr)
        self.assertEqual(self.read("src/a.hip"), "mine")

    def test_patch_does_not_replace_another_file(self):
        self.assertIn("not a patch", self.refused("src", "--patch", "src/a.cu"))

    def test_usage(self):
        for arguments, cause in (
            ("", "no source"),
            ("src", "-o DIR or --diff"),
            ("missing -o hip", "missing: error: cannot read it"),
            ("src -o hip --sorces-only", "--sorces-only"),
            ("src -o", "a value must follow"),
            ("src -o hip --force=yes", "takes no value"),
            ("src --output=", "needs a value"),
            ("src -o hip --diff", "--diff writes nothing"),
            ("src --check", "--check needs"),
            ("src -o hip --check --force", "takes no --force"),
            ("src -o hip --check --list-outputs", "only one of"),
            ("src -o hip --check --patch p.patch", "--patch writes"),
            ("src -o hip -j 0", "--jobs takes"),
            ("src -o hip --warp 64", "32|native"),
            ("src -o hip --color maybe", "auto|always|never"),
            ("src -o hip --allow no-such-code", "no-such-code"),
            ("src/a.cu src/a.cu", "only one file"),
            ("- -o hip", "standard input"),
        ):
            with self.subTest(arguments):
                self.assertIn(cause, self.refused(*arguments.split()))


if __name__ == "__main__":
    unittest.main()
