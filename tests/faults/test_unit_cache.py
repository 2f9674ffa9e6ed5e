"""A rerun parses the units that a change can reach, and no others."""

import os
import re
import shutil
import unittest

from fault_support import FaultTest, with_fault

STEP = "Address next(Address p) { cudaFree(0); return p + 4; }\n"
FILES = {
    "src/address.h": "#include <cuda.h>\ntypedef CUdeviceptr Address;\n",
    "src/a.cu": '#include "address.h"\n' + STEP,
    "src/b.cu": '#include "address.h"\n' + STEP,
    "src/host.cpp": '#include "address.h"\n' + STEP,
    "src/lone.cu": '#if __has_include("wide.h")\ntypedef long Address;\n#else\n#include <cuda.h>\n'
    "typedef CUdeviceptr Address;\n#endif\n" + STEP,
    "src/Makefile": "app: a.cu\n",
    "src/README": "",
}
ALL = {"a.cu", "b.cu", "host.cpp", "lone.cu"}


class UnitCache(FaultTest):
    def setUp(self):
        super().setUp()
        self.write(FILES)
        self.mirror()

    def parsed(self, *options):
        """Each parse of the first run crashes, which names its unit."""
        said = self.mirror(*options, env=with_fault(FAULT="unit")).stderr
        self.mirror(*options)
        self.assert_as_fresh(*options)
        return set(re.findall(r"src/(\S+): warning: the parse of this unit", said))

    def test_each_kind_of_change(self):
        for files, reached in (
            ({"src/README": "new"}, set()),
            ({"src/Makefile": "app: b.cu\n"}, set()),
            ({"src/Makefile": "FLAGS = -std=c++20\n"}, ALL),
            ({"src/b.cu": FILES["src/b.cu"] + "int more;\n"}, {"b.cu"}),
            ({"src/0.cu": "int first;\n"}, {"0.cu"}),
            ({"src/address.h": "#include <cuda.h>\ntypedef long Address;\n"}, ALL - {"lone.cu"}),
            ({"src/wide.h": ""}, {"lone.cu"}),
            ({"src/0.cu": '#include "address.h"\n'}, {"0.cu", "a.cu"}),
        ):
            with self.subTest(files):
                self.write(files)
                self.assertEqual(self.parsed(), reached)

    def test_options_and_maps_count_only_if_the_parse_goes_by_them(self):
        self.write({"my.map": "cudaFree\tmine\n"})
        self.assertEqual(self.parsed("--line-directives"), set())
        self.assertEqual(self.parsed("--warp", "native"), ALL)
        self.assertEqual(self.parsed("--warp", "native", "--map", "my.map"), ALL)

    def test_a_check_and_a_report_use_it(self):
        self.mirror("--check", "--Werror", env=with_fault(FAULT="unit"))
        self.mirror("--report", "r.md", "--Werror", env=with_fault(FAULT="unit"))

    def test_one_that_is_damaged_or_another_programs_is_passed_over(self):
        self.write({"src/README": "new"})
        os.truncate(self.root / "hip/.chipify/local/units", 300)
        self.assertEqual(self.parsed(), ALL)
        shutil.copy(os.environ["CHIPIFY"], self.root / "other")
        self.addCleanup(os.environ.__setitem__, "CHIPIFY", os.environ["CHIPIFY"])
        os.environ["CHIPIFY"] = str(self.root / "other")
        self.assertEqual(self.parsed(), ALL)


if __name__ == "__main__":
    unittest.main()
