"""--map, --explain and --allow."""

import csv
import unittest

from support import REPOSITORY, ProgramTest

SOURCE = '#include "acme_cuda.h"\nvoid f() { acmeCudaRun(); cudaFree(0); }\n'
MAPPED = '#include "acme_hip.h"\nvoid f() { acmeHipRun(); myFree(0); }\n'
ROWS = [("acme_cuda.h", "acme_hip.h"), ("acmeCudaRun", "acmeHipRun"), ("cudaFree", "myFree")]


def table(separator, ending="\n", header=(), quote=""):
    rows = [header, *ROWS] if header else ROWS
    return "".join(separator.join(f"{quote}{x}{quote}" for x in row) + ending for row in rows)


class Maps(ProgramTest):
    def translate(self, content, source=SOURCE, status=0):
        self.write({"a.cpp": source, "my.map": content})
        return self.chipify("a.cpp", "--map", "my.map", status=status)

    def test_a_map_works_however_it_was_saved(self):
        for name, content in {
            "tabs": table("\t"),
            "no last newline": table("\t").rstrip(),
            "Windows": table("\t", "\r\n").encode("utf-8-sig"),
            "old Mac": table("\t", "\r"),
            "CSV": table(",", "\r\n", ("CUDA", "HIP"), '"'),
            "European CSV": "sep=;\n" + table(";", ";;\r\n", ("cuda", "hip")) + ";;;\r\n",
            "Unicode text": table("\t", "\r\n", ("from", "to")).encode("utf-16"),
            "typed": "# mine\n\n" + table(" \t ", "  \n"),
            "versioned": "# chipify-map 1\n" + table("\t"),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.translate(content).stdout.decode(), MAPPED)

    def test_a_pattern_matches_whole_names_in_code(self):
        source = 'int x = acmeCudaA + my_acmeCudaB; // acmeCudaC\nchar *s = "acmeCudaD";\n'
        result = self.translate("cuda\thip\tkind\nacmeCuda(\\w+)\tacmeHip$1\tpattern\n", source)
        self.assertEqual(result.stdout.decode(), source.replace("acmeCudaA", "acmeHipA"))

    def test_a_handle_gets_casts_whoever_declares_it(self):
        step = "acmePtr next(acmePtr p) { cudaFree(0); return p + 4; }\n"
        for head in ("#include <acme.h>\n", "typedef unsigned long long acmePtr;\n"):
            source = f"#include <cuda_runtime.h>\n{head}{step}"
            result = self.translate("cuda,hip,kind\nacmePtr,acmePtr,handle\n", source)
            self.assertIn(
                head + "acmePtr next(acmePtr p) { (void)hipFree(0); return (char *)p + 4; }",
                result.stdout.decode(),
            )

    def test_a_row_can_keep_a_name_or_warn(self):
        content = "cuda,hip,advice\ncudaFree,cudaFree\nacmeCudaRun,-,Ask for the AMD build.\n"
        result = self.translate(content)
        self.assertEqual(result.stdout.decode(), SOURCE)
        self.assertRegex(
            result.stderr, r"(?s)a\.cpp:2:12: warning: .*\[no-equivalent\].*Ask for the AMD build"
        )

    def test_a_bad_row_is_named_and_nothing_is_written(self):
        for content, line in (
            ("a\tb\nlonely\n", 2),
            ("a\tb\n\n# comment\na\tc\n", 4),
            ("cuda\thip\tkind\n(open\tx\tpattern\n", 2),
            ("cuda\thip\tkind\na(b)\t$2\tpattern\n", 2),
            ("cuda\thip\tkind\na\tb\tverb\n", 2),
            ('a,b\n"open,c\n', 2),
            ("acme.*\tx\n", 1),
            ("# chipify-map 2\na\tb\n", 2),
        ):
            with self.subTest(content):
                self.write({"src/a.cu": SOURCE, "my.map": content})
                result = self.chipify("src", "-o", "hip", "--map", "my.map", status=2)
                self.assertRegex(result.stderr, rf"my\.map:{line}(:\d+)?: error: .*\[bad-map\]")
                self.assertFalse((self.root / "hip").exists())

    def test_a_workbook_or_a_missing_map_is_refused(self):
        self.assertIn("not a text file", self.translate(b"PK\3\4\0\0\0\1", status=2).stderr)
        self.assertIn("absent.tsv", self.chipify("a.cpp", "--map", "absent.tsv", status=2).stderr)

    def test_a_pattern_cannot_hang_the_run(self):
        source = f"int {'a' * 60}_;\n" * 3000
        result = self.translate("cuda\thip\tkind\n(a|aa)+(?:b|c)\tx\tpattern\n", source)
        self.assertEqual(result.stdout.decode(), source)
        self.assertIn("[slow-pattern]", result.stderr)


class Explain(ProgramTest):
    def explain(self, *arguments):
        return self.chipify("--explain", *arguments).stdout.decode()

    def test_names_headers_and_instructions(self):
        self.assertIn("hipHostFree", self.explain("cudaFreeHost"))
        self.assertIn("hipblas/hipblas.h", self.explain("cublas_v2.h"))
        self.assertIn("MIOpen", self.explain("cudnnCreate"))
        self.assertIn("rocWMMA", self.explain("mma.sync"))
        self.assertIn("cudaNothing", self.chipify("--explain", "cudaNothing", status=2).stderr)

    def test_the_users_map_is_looked_up_too(self):
        self.write({"my.map": table("\t")})
        self.assertRegex(self.explain("cudaFree", "--map", "my.map"), r"myFree.*my\.map:3")

    def test_every_code_is_explained_and_in_the_manual(self):
        manual = (REPOSITORY / "docs/warnings.md").read_text()
        codes = 0
        for path in (REPOSITORY / "mappings/advice").glob("*codes.tsv"):
            lines = [x for x in path.read_text().splitlines() if not x.startswith("#")]
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
                self.assertIn(
                    " ".join(row["explanation"].split()), " ".join(self.explain(row["code"]).split())
                )
                self.assertTrue(f"`{row['code']}`" in manual, row["code"])
                codes += 1
        self.assertGreater(codes, 40)


class Allow(ProgramTest):
    def test_an_allowed_code_does_not_count(self):
        self.write({"a.cu": "#include <cudnn.h>\nint v = cudnnGetVersion();\n"})
        result = self.chipify("a.cu", "--Werror", "--allow", "no-header", status=1)
        self.assertEqual((result.stderr.count("warning:"), result.stderr.count("[no-equivalent]")), (1, 1))
        self.assertEqual(self.chipify("a.cu", "--Werror", "--allow", "no-header,no-equivalent").stderr, "")
        self.assertIn("no-such-code", self.chipify("a.cu", "--allow", "no-such-code", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
