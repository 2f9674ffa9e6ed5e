"""The script that derives the tables, on small made-up declarations."""

import sys
import unittest

from mapping_tables import ROOT

sys.path.insert(0, str(ROOT))

from scripts.derive_mappings import calls, members, names, tables  # noqa: E402
from scripts.derive_mappings.declarations import Declaration  # noqa: E402
from scripts.derive_mappings.toolkits import Releases  # noqa: E402


def declared(header, *entries):
    return {name: Declaration(name, kind, header, **more) for name, kind, more in entries}


def derive(cuda, hip, newer=None):
    hip = Releases({"runtime": hip}, {"runtime": newer or hip}, "7.2")
    exceptions = names.Exceptions()
    rows = [row for row in names.derive(cuda, hip, exceptions) if row.cuda in cuda]
    return {row.cuda: row for row in [*rows, *members.field_rows(rows, cuda, hip, exceptions)]}


class Derivation(unittest.TestCase):
    def test_a_name_gets_only_a_declared_target(self):
        cuda = declared("driver_types.h", ("cudaKnown", "function", {}), ("cudaUnknown", "function", {}))
        rows = derive(cuda, declared("", ("hipKnown", "function", {})))
        self.assertEqual(
            {name: row.hip for name, row in rows.items()}, {"cudaKnown": "hipKnown", "cudaUnknown": "-"}
        )

    def test_a_target_that_came_later_names_its_release(self):
        cuda = declared("driver_types.h", ("cudaOld", "function", {}), ("cudaNew", "function", {}))
        older = declared("", ("hipOld", "function", {}))
        rows = derive(cuda, older, older | declared("", ("hipNew", "function", {})))
        self.assertEqual({name: row.rocm for name, row in rows.items()}, {"cudaOld": "", "cudaNew": "7.2"})

    def test_a_loose_match_keeps_the_kind(self):
        targets = names.Targets(declared("", ("hipThing", "function", {}), ("hipThing_t", "type", {})))
        self.assertEqual(targets.find("CUthing", "type"), "hipThing_t")
        self.assertEqual(targets.find("CU_THING", "constant"), "")

    def test_constants_that_come_to_share_a_value_are_marked(self):
        values = {"A": 0, "B": 1, "C": 2}
        cuda = declared(
            "driver_types.h", *((f"cuda{n}", "constant", dict(enum="e", value=v)) for n, v in values.items())
        )
        hip = declared("", *((f"hip{n}", "constant", dict(enum="e", value=v % 2)) for n, v in values.items()))
        self.assertEqual([row.advice for row in derive(cuda, hip).values()], ["", "", "=hipA"])

    def test_members_are_compared(self):
        cuda = declared(
            "driver_types.h", ("cudaS", "type", dict(canonical="cudaS", fields=["a", "busId", "c"]))
        )
        hip = declared("", ("hipS", "type", dict(canonical="hipS", fields=["a", "busID"])))
        targets = {name: row.hip for name, row in derive(cuda, hip).items()}
        self.assertEqual(targets, {"cudaS": "hipS", "cudaS.busId": "busID", "cudaS.c": "-"})

    def test_positions_in_a_rewrite_are_those_of_the_original_call(self):
        steps = [("drop", "1", ""), ("cast", "2", "void*"), ("insert", "4", "0"), ("rename", "", "g")]
        rules = [dict(zip(("action", "position", "text"), step, strict=True)) for step in steps]
        self.assertEqual(calls.rewrite("f", 3, rules), "g((void*)a1, a2, 0)")

    def test_braces_expand_when_nested(self):
        self.assertEqual(set(tables.expand("a{b,c{1,2}} d")), {"ab", "ac1", "ac2", "d"})


if __name__ == "__main__":
    unittest.main()
