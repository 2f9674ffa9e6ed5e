"""What ROCm lacks is no warning in code that the build leaves off by default."""

import unittest

from support import ProgramTest

SOURCE = "#ifdef WITH_DNN\n#include <cudnn.h>\n#endif\n"
MAKE = "DNN = {}\nifeq ($(DNN),yes)\n  CFLAGS += -DWITH_DNN\nendif\n"
CMAKE = 'option(WITH_DNN "Use it" {})\nif(WITH_DNN)\n  add_definitions(-DWITH_DNN)\nendif()\n'


class Defaults(ProgramTest):
    def test_only_an_option_that_is_plainly_off_counts(self):
        for number, (name, text, level) in enumerate(
            [
                ("Makefile", MAKE.format("no"), "note"),
                ("Makefile", MAKE.format("no").replace("\n", "\r\n"), "note"),
                (
                    "Makefile",
                    MAKE.format("no").replace("(DNN", "(WITH_DNN").replace("DNN =", "WITH_DNN ="),
                    "note",
                ),
                ("Makefile", MAKE.format("yes"), "warning"),
                ("Makefile", MAKE.format("$(HAVE)"), "warning"),
                ("Makefile", MAKE.format("no\nDNN = yes"), "warning"),
                ("Makefile", MAKE.format("no").replace("\n  CF", "\nelse\n  CF"), "warning"),
                ("Makefile", MAKE.format("no") + "FLAGS = -D WITH_DNN\n", "warning"),
                ("CMakeLists.txt", CMAKE.format("OFF"), "note"),
                ("CMakeLists.txt", CMAKE.format("ON"), "warning"),
                (
                    "CMakeLists.txt",
                    CMAKE.format("OFF") + "target_compile_definitions(a PUBLIC WITH_DNN)\n",
                    "warning",
                ),
                ("README", "", "warning"),
            ]
        ):
            with self.subTest(text):
                self.write({f"{number}/a.cu": SOURCE, f"{number}/{name}": text})
                self.assertIn(f"a.cu:2:10: {level}: ", self.chipify(number, "--diff", "-v").stderr)


if __name__ == "__main__":
    unittest.main()
