"""The Markdown report, parsed by GitHub's own parser."""

import os
import re
import subprocess
from xml.etree import ElementTree

from reports_support import ODD_NAMES, WARNED, ReportTest

COMMENT_LIMIT = 65536


def text_of(node):
    return "".join(part.text or "" for part in node.iter() if part.tag in ("text", "code"))


class MarkdownTest(ReportTest):
    def parse(self, *arguments, **options):
        extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
        text = self.report("md", *arguments, **options).encode()
        self.assertLess(len(text), COMMENT_LIMIT)
        xml = subprocess.check_output([os.environ["CMARK_GFM"], *extensions, "-t", "xml"], input=text)
        return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", xml))

    def test_the_verdict_the_libraries_and_the_ranked_causes(self):
        self.copy_project()
        page = self.parse()
        self.assertEqual(text_of(page.find("heading")), "CUDA to HIP: 3 of 8 files need work")
        titles, numbers = (map(text_of, row) for row in page.find("table"))
        totals = dict(zip(titles, numbers, strict=True))
        self.assertEqual(
            [totals[key] for key in ("Ready", "Wait for a header", "Need work")], ["3", "2", "3"]
        )
        checks, libraries, *_ = map(text_of, page.findall("paragraph"))
        self.assertRegex(checks, "^Checked: .*nothing was compiled")
        self.assertRegex(libraries, "^ROCm libraries needed: .*hipBLAS")
        causes = list(map(text_of, page.find("list")))
        self.assertEqual(len(causes), 3)
        self.assertRegex(causes[0], r"^3 files: .*mapa.*src/kernels/warp.cuh:10")
        self.assertRegex(causes[1], r"^1 file: .*NVML.*likewise 2 other names")

    def test_a_clean_tree_and_an_empty_one(self):
        self.write({"src/a.txt": ""})
        self.assertIn("Nothing needs translating", text_of(self.parse()))
        self.write({"src/a.cu": "cudaError_t a;\n", "src/b.cu": ""})
        page = self.parse()
        self.assertIn("All 2 translated files are ready", text_of(page))
        self.assertIsNone(page.find("list"))

    def test_an_error_comes_first(self):
        self.copy_project()
        self.write({"hip/check.h": "mine\n"})
        page = self.parse("-o", "hip", status=2)
        self.assertIn("incomplete: 1 error", text_of(page.find("heading")))
        self.assertIn("blocked-output", text_of(page.find("list")[0]))

    def test_users_text_stays_text(self):
        self.write({f"src/{name}": WARNED for name in ODD_NAMES})
        self.write(
            {
                "src/z.cu": '#include "../<b>*x* @name `y` [a](b) www.example.com.h"\n',
                "<b>*x* @name `y` [a](b) www.example.com.h": "",
            }
        )
        page = self.parse("-I", "<i>~~gone~~")
        spans = [node.text for node in page.iter("code")]
        for name in ODD_NAMES:
            self.assertIn("src/" + os.fsencode(name).decode(errors="replace").replace("\n", " "), spans)
        self.assertIn("@name", spans)
        self.assertEqual(
            {node.tag for node in page.iter()} & {"link", "image", "emph", "strikethrough"}, set()
        )
        self.assertEqual({node.text for node in page.iter("html_inline")}, {"<br>"})
        self.assertEqual(len(page.findall(".//heading")), 2)
        self.assertNotRegex("".join(node.text for node in page.iter("text")), "[@#<*]")

    def test_it_stays_short_whatever_the_tree(self):
        folder = "/".join(["`" * 200] * 10)
        self.write(
            {
                f"src/{folder}/{n}.cu": f'__device__ void f() {{ asm("ldmatrix.{"x" * 500}{n};"); }}\n'
                for n in range(300)
            }
        )
        page = self.parse()
        self.assertEqual([len(each) for each in page.findall("list")], [10, 11])
        self.assertTrue(page.findall("list")[1].find(".//code").text.startswith("src/" + "`" * 200))
        self.assertIn("And 290 more causes", text_of(page))
