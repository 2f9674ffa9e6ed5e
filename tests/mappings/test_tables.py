"""The tables agree with each other."""

import re
import unittest
from collections import Counter

from mapping_tables import ROOT, plain_rows, rows_of

ROWS = rows_of("**/*.tsv")
ADVICE = rows_of("**/*.tsv", "key", "message")
LIBRARIES = rows_of("libraries.tsv")
LIBRARY_NAMES = {row["library"] for row in LIBRARIES}
PLAIN = plain_rows()
CONDITIONS = {
    "",
    "warp32",
    "device-code",
    "device-side",
    "filtered-volume",
    "mipmap-options",
    "host-compiler",
    "kept-errors",
    "managed-memory",
    "no-shared-limit",
    "per-thread",
    "no-compat",
}


def repeated(keys):
    return [key for key, count in Counter(keys).items() if count > 1]


class Tables(unittest.TestCase):
    def assert_none(self, rows):
        self.assertEqual([row["place"] for row in rows], [])

    def test_the_tables_were_found(self):
        self.assertGreater(len(PLAIN), 5000)

    def test_advice_keys_exist(self):
        known = {""} | {row["key"] for row in ADVICE} | {f"={row['hip']}" for row in PLAIN}
        self.assert_none(row for row in ROWS if "key" not in row and row["advice"] not in known)

    def test_advice_is_complete_and_has_one_row(self):
        self.assert_none(row for row in ADVICE if not (row["code"] and row["message"] and row["advice"]))
        self.assert_none(row for row in ADVICE if row["level"] not in ("warning", "note"))
        self.assertEqual(repeated(row["key"] for row in ADVICE), [])

    def test_api_advice_is_used(self):
        used = {row["advice"] for row in ROWS}
        self.assert_none(row for row in ADVICE if row["table"] == "api" and row["key"] not in used)

    def test_libraries_exist(self):
        # In the tables for build files, a library is one to link with.
        rows = (row for row in ROWS + PLAIN if not row["place"].startswith("mappings/build/"))
        self.assert_none(row for row in rows if row["library"] not in LIBRARY_NAMES | {""})
        self.assert_none(row for row in ROWS if row["when"] not in LIBRARY_NAMES | CONDITIONS)
        self.assert_none(row for row in LIBRARIES if set(row["implies"].split()) - LIBRARY_NAMES)

    def test_code_can_include_each_library(self):
        headers = {row["library"] for row in PLAIN if row["kind"] == "header"}
        self.assert_none(row for row in PLAIN if row["library"] not in headers)

    def test_compatibility_headers_exist(self):
        present = {path.stem for path in (ROOT / "include/chipify_compat").glob("*.h")}
        self.assert_none(row for row in ROWS if row["compat"] not in present | {""})

    def test_a_name_has_one_plain_row(self):
        self.assertEqual(repeated((row["cuda"], row["when"], row["kind"] == "prefix") for row in PLAIN), [])

    def test_a_target_is_not_translated_again(self):
        changed = {row["cuda"] for row in PLAIN if row["hip"] != row["cuda"] and row["kind"] != "prefix"}
        self.assert_none(row for row in PLAIN if row["hip"] in changed)

    def test_a_missing_header_has_advice_for_headers(self):
        for_headers = {row["key"] for row in ADVICE if row["code"] == "no-header"}
        missing = (row for row in PLAIN if row["kind"] == "header" and row["hip"] == "-")
        self.assert_none(row for row in missing if row["advice"] not in for_headers)

    def test_a_rule_for_an_api_call_names_a_function_that_translates(self):
        functions = {row["cuda"] for row in PLAIN if row["kind"] == "function" and row["hip"] != "-"}
        rules = (row for row in rows_of("rules/calls*.tsv") if re.fullmatch(r"(cu|nvrtc)\w+", row["cuda"]))
        self.assert_none(row for row in rules if row["cuda"] not in functions)


if __name__ == "__main__":
    unittest.main()
