"""What the first screen tells."""

from page_support import PageTest
from reports_support import CLEAN, DOES_NOT_COMPILE, WARNED, matrix_kernels


class Verdict(PageTest):
    def test_the_libraries_are_on_the_first_screen_however_many_the_causes(self):
        self.copy_project()
        ptx = "".join(f'__device__ void f{n}() {{ asm("wgmma.form{n};"); }}\n' for n in range(20))
        self.write({"src/ptx.cu": ptx, "src/image.cu": "#include <npp.h>\n#include <cupti.h>\n"})
        self.resize(1000, 700)
        self.open()
        self.assert_on_screen(".library")
        self.assertEqual(
            self.texts(".libraries dt"), ["ROCm has nothing for", "To port by hand", "ROCm libraries needed"]
        )
        self.assertIn("NPP", self.texts(".library.none b, .library.manual b"))
        self.assertIn("hipBLAS", self.texts(".library.required b"))

    def test_a_cause_names_the_file_that_holds_it(self):
        other = "void g() { cudaCGSynchronize(0); }\n"
        self.write({"src/z/one.h": WARNED, "src/z/two.h": other, "src/lone.cu": other})
        self.write({f"src/{n}.cu": '#include "z/one.h"\n#include "z/two.h"\n' for n in range(3)})
        self.open()
        self.assertEqual(self.texts(".holders"), ["2 sites in two.h and 1 other file", "1 site in z/one.h"])

    def test_ready_says_what_was_checked(self):
        self.write({"src/a.cu": CLEAN})
        self.open()
        self.assertEqual(self.texts("main h1"), ["The translated file is ready (read, not compiled)"])
        self.assertIn("nothing was compiled", self.texts(".checks")[0])
        self.assertIn("read, not compiled", self.texts(".card.ready")[0])
        self.follow("#src/a.cu")
        self.assertEqual(self.texts(".file-head .tag"), ["Ready: read, not compiled"])

        self.write({"src/b.cu": DOES_NOT_COMPILE})
        self.open("", "--verify", status=1, env=self.mock_rocm())
        self.assertEqual(self.texts("main h1, .card b"), ["1 of 2 units does not compile", "1", "1", "0"])
        self.assertIn("1 of 2 units compiled for gfx90a", self.texts(".checks")[0])
        for name, tag in (("a.cu", "Ready: compiled"), ("b.cu", "Does not compile")):
            self.follow(f"#src/{name}")
            self.assertEqual(self.texts(".file-head .tag"), [tag])

    def test_a_build_file_that_needs_a_person_is_named(self):
        self.write({"src/a.cu": CLEAN, "src/meson.build": "dependency('cuda')\n"})
        self.open()
        self.assertEqual(self.texts("main h1, .builds .where"), ["1 build file needs work", "meson.build"])
        self.browser.click(".builds .place")
        self.assertIn("builds with CUDA", self.texts(".site")[0])

    def test_the_kernels_to_tune_have_their_own_heading(self):
        self.write({"src/a.cu": matrix_kernels(2)})
        self.open()
        self.assertRegex(self.texts("main h1")[0], "is ready")
        self.assertEqual(self.texts(".tuning h2, .tuning code"), ["Places to tune", "product0", "product1"])
        self.assertEqual(len(self.texts('.tuning a[href*="rocWMMA"]')), 1)
        self.assertNotIn("tuning", self.texts(".notes .tag"))
        self.browser.click(".tuning .place")
        self.browser.press("N")
        self.assertIn("product1", self.texts(".target .old")[0])
