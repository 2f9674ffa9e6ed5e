"""The SARIF report, read as code scanning reads it."""

import json
import os
import re
import urllib.parse
from collections import Counter

from reports_support import MISSING, ODD_NAMES, ODD_SOURCES, WARNED, ReportTest


def place_of(result):
    (location,) = result["locations"]
    return location["physicalLocation"]["artifactLocation"]["uri"], location["physicalLocation"]["region"]


class SarifTest(ReportTest):
    def sarif(self, *arguments, **options):
        log = json.loads(self.report("sarif", *arguments, **options))
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        return run

    def test_each_result_has_a_rule_with_help(self):
        self.copy_project()
        run = self.sarif()
        rules = run["tool"]["driver"]["rules"]
        self.assertCountEqual(
            [
                (result["ruleId"], result["level"], place_of(result)[1]["startLine"])
                for result in run["results"]
            ],
            [(each["code"], each["level"], each["line"]) for each in self.data()["diagnostics"]],
        )
        self.assertEqual(len(rules), len({result["ruleId"] for result in run["results"]}))
        for result in run["results"]:
            rule = rules[result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
            for key in ("shortDescription", "fullDescription", "help"):
                self.assertIn(len(rule[key]["text"]), range(20, 1025))

    def test_paths_start_at_the_git_root_wherever_the_run_does(self):
        self.write({"deep/er/src/a.cu": WARNED})
        self.git("init", "-q")
        (result,) = self.sarif(cwd=self.root / "deep/er")["results"]
        self.assertEqual(place_of(result)[0], "deep/er/src/a.cu")
        self.chipify(self.root / "deep/er/src/a.cu", "--report", "absolute.sarif")
        self.assertEqual(self.read("absolute.sarif"), self.read("report.sarif"))

    def test_each_uri_and_region_leads_to_the_name(self):
        self.write_odd_project()
        run = self.sarif()
        self.assertEqual(run["columnKind"], "utf16CodeUnits")
        self.assertEqual(len(run["results"]), len(ODD_NAMES) + len(ODD_SOURCES))
        for uri, region in map(place_of, run["results"]):
            self.assertRegex(uri, r"\A([\w/.~-]|%[0-9A-F]{2})+\Z")
            text = (self.root / os.fsdecode(urllib.parse.unquote_to_bytes(uri))).read_bytes()
            line = text.decode("utf-8-sig", "surrogateescape").split("\n")[region["startLine"] - 1]
            units = line.encode("utf-16-le", "surrogatepass")
            name = units[2 * region["startColumn"] - 2 : 2 * region["endColumn"] - 2]
            self.assertEqual(name.decode("utf-16-le"), MISSING, uri)

    def test_a_warning_about_a_whole_file_has_a_line(self):
        self.write({"src/a.cu": "cudaError_t a;\n".encode("utf-16")})
        (result,) = self.sarif()["results"]
        self.assertEqual((result["ruleId"], place_of(result)), ("encoding", ("src/a.cu", {"startLine": 1})))

    def test_what_lies_in_no_source_is_a_notification_and_stays_text(self):
        self.write({"src/a.cu": "cudaError_t a;\n"})
        run = self.sarif("-I", "[a](b){0}")
        (invocation,) = run["invocations"]
        (notification,) = invocation["toolExecutionNotifications"]
        self.assertEqual((run["results"], invocation["executionSuccessful"]), ([], True))
        self.assertRegex(notification["message"]["text"], "^" + re.escape(r"\[a\](b){{0}}: "))

    def test_an_error_in_one_file_does_not_fail_the_run(self):
        self.write({"src/a.cu": "cudaError_t a;\n", "hip/a.hip": "mine\n", "src/b.cu": WARNED})
        run = self.sarif("-o", "hip", status=2)
        (invocation,) = run["invocations"]
        (notification,) = invocation["toolExecutionNotifications"]
        self.assertIn("[blocked-output]", notification["message"]["text"])
        self.assertEqual((invocation["executionSuccessful"], notification["level"]), (True, "warning"))
        self.assertEqual([place_of(result)[0] for result in run["results"]], ["src/b.cu"])

    def test_over_the_limit_notes_go_first_and_it_says_so(self):
        uses = f"{MISSING};\n" * 25002
        self.write(
            {"src/a.cu": "void g() { cudaProfilerStart(); }\n", "src/b.cu": f"void f() {{\n{uses}}}\n"}
        )
        run = self.sarif()
        self.assertEqual(Counter(result["level"] for result in run["results"]), {"warning": 25000})
        self.assertIn("lacks 3.", run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"])
