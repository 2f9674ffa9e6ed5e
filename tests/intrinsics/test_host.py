"""The headers under a host compiler, which knows nothing of HIP."""

import unittest

import rows
from rows import includes
from support import REPOSITORY
from toolchain import PROGRAMS, STRICT, CompilerTest

CALLS = "mark a|push b|push wide?|push c|push kept|push |pop|pop|start d|stop 7|"


class Host(CompilerTest):
    def test_each_header_stands_alone_in_c_and_cpp_without_rocm(self):
        names = [header.stem for header in (REPOSITORY / "include/chipify_compat").glob("*.h")]
        files = [self.write(f"{name}.c", includes({name}) + "int used;\n") for name in names]
        self.succeed("cc", "-std=c99", "-fsyntax-only", *STRICT, *files)
        self.succeed("c++", "-xc++", "-std=c++14", "-fsyntax-only", *STRICT, *files)

    def test_a_host_compiler_may_read_them_as_cpp11(self):
        names = {header.stem for header in (REPOSITORY / "include/chipify_compat").glob("*.h")}
        uses = "unsigned char f(float x) { return chipify_convert<unsigned char>(x); }\n"
        uses += "long g(double x) { return chipify_converted(x); }\n"
        source = self.write("old.cpp", includes({x for x in names if not x.startswith("libcu_")}) + uses)
        self.succeed("c++", "-std=c++11", "-fsyntax-only", *STRICT, "-Wno-c++14-extensions", source)

    def test_directed_rounding_is_the_processors(self):
        self.succeed("c++", "-O1", "-frounding-math", "-ffp-contract=off", *STRICT, PROGRAMS / "rounding.cpp")
        self.assertEqual(self.succeed("./a.out").decode(), "0 of 3000000 differ")

    def test_nvtx_reaches_roctx(self):
        for compiler, language in (("cc", "-xc"), ("c++", "-xc++")):
            self.succeed(compiler, *STRICT, language, PROGRAMS / "nvtx.c", "-xc", PROGRAMS / "roctx.c")
            self.assertEqual(self.succeed("./a.out").decode(), CALLS + "depth 0")

    def test_nvtx_classes_reach_roctx(self):
        self.succeed("c++", *STRICT, PROGRAMS / "nvtx_classes.cpp", "-xc", PROGRAMS / "roctx.c")
        self.assertEqual(
            self.succeed("./a.out").decode(),
            "push main|mark step|push traced|mark step|pop|push text|push wide|pop|pop|"
            "start handle|stop 7|start moved|stop 7|pop|",
        )

    def test_nvtx_needs_no_library_and_then_claims_no_range(self):
        self.succeed("cc", *STRICT, PROGRAMS / "nvtx.c")
        self.assertEqual(self.succeed("./a.out").decode(), "depth -2")

    def test_nvtx_can_be_disabled(self):
        self.succeed("cc", *STRICT, "-DNVTX_DISABLE", PROGRAMS / "nvtx.c", PROGRAMS / "roctx.c")
        self.assertEqual(self.succeed("./a.out").decode(), "depth -2")

    def test_each_nvtx_name_is_declared(self):
        named = [x for x in rows.read("compat/profiling") if x["compat"] == "nvtx" and x["kind"] != "header"]
        uses = "".join(f"typedef __typeof__({row['hip']}) Use{i};\n" for i, row in enumerate(named))
        self.succeed("cc", "-fsyntax-only", *STRICT, self.write("names.c", includes({"nvtx"}) + uses))

    def test_a_pipeline_copy_fills_the_rest_with_zeros(self):
        self.succeed("c++", *STRICT, PROGRAMS / "pipeline.cpp")
        self.assertEqual(self.succeed("./a.out").decode(), "1 2 3 4 9|1 2 0 0 9|0 0 0 0 9|")


if __name__ == "__main__":
    unittest.main()
