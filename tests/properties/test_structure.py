"""The includes of src/ follow the order of the folders in docs/architecture.md."""

import graphlib
import re
import unittest

from support import REPOSITORY

SOURCES = REPOSITORY / "src"


def includes(path):
    return [
        name for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M) if (SOURCES / name).exists()
    ]


class Structure(unittest.TestCase):
    def test_a_folder_uses_only_those_above_it(self):
        order = re.findall(
            r"^\| `(\w+)/` \|", (REPOSITORY / "docs/architecture.md").read_text().split("## Tests")[0], re.M
        )
        self.assertEqual(sorted(order), sorted(path.name for path in SOURCES.iterdir()))
        for path in SOURCES.glob("*/*.[ch]"):
            for name in includes(path):
                self.assertLessEqual(
                    order.index(name.split("/")[0]), order.index(path.parent.name), (path, name)
                )

    def test_no_two_files_include_each_other(self):
        """A source and its header count as one."""
        uses = {}
        for path in SOURCES.glob("*/*.[ch]"):
            own = f"{path.parent.name}/{path.stem}"
            uses.setdefault(own, set()).update({name.removesuffix(".h") for name in includes(path)} - {own})
        self.assertEqual(len(list(graphlib.TopologicalSorter(uses).static_order())), len(uses))


if __name__ == "__main__":
    unittest.main()
