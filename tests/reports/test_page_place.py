"""The page keeps the reader's place: what is open, how far a list goes, and what is where on the screen."""

from page_support import PageTest
from reports_support import MISSING, WARNED

PLAIN = "cudaError_t plain{};\n"


def long_file(lines, special):
    return "".join(special.get(n, "int line{};\n").replace("{}", str(n)) for n in range(1, lines + 1))


def unknown_ptx(n):
    return f'__device__ void f{n}() {{ asm("wgmma.form{n:02};"); }}\n'


class Place(PageTest):
    def scroll_to(self, selector):
        self.browser.evaluate(
            "document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector
        )
        return self.box(selector)["top"]

    def assert_at(self, selector, top):
        self.assertAlmostEqual(self.box(selector)["top"], top, delta=2, msg=selector)

    def assert_returns_to(self, link):
        """After the link is followed, Back, the filter and a reload all show it where it was."""
        top = self.scroll_to(link)
        self.assertGreater(self.browser.evaluate("document.querySelector('main').scrollTop"), 200)
        start = self.fragment()
        self.browser.click(link)
        self.assertNotEqual(self.fragment(), start)
        for step in (self.browser.back, lambda: self.browser.press("f"), self.browser.reload):
            step()
            self.assertEqual(self.fragment(), start)
            self.assert_at(link, top)
        return top

    def test_the_verdict(self):
        self.write({"src/a.cu": "".join(map(unknown_ptx, range(60)))})
        self.open()
        self.browser.click(".causes .more")
        self.browser.click(".cause:nth-child(41) summary")
        link = ".cause:nth-child(41)[open] .place"
        top = self.assert_returns_to(link)
        self.browser.click(link)
        self.browser.press("nv")
        self.assert_at(link, top)
        self.assertEqual((len(self.texts(".cause")), len(self.texts(".cause[open]"))), (60, 1))
        self.assertTrue(self.browser.evaluate("document.activeElement.matches(arguments[0])", link))

    def test_a_search_a_rule_and_a_status(self):
        self.write({f"src/{n}.cu": PLAIN.format(n) for n in range(130)})
        self.open("#?search=plain")
        self.browser.click(".lines .more")
        self.assert_returns_to(".lines .place:nth-child(120)")
        self.follow("#?rule=rename")
        self.browser.click("main summary")
        self.browser.click(".entry .more")
        self.assert_returns_to(".entry .place:nth-child(90)")
        self.follow("#?status=ready")
        self.assert_returns_to(".place:nth-child(70)")

    def test_a_file_with_its_unfolded_lines(self):
        special = {n: PLAIN for n in range(5, 100, 5)}
        special[300] = "__device__ unsigned f(unsigned a) { return __vminu2(a, a); }\n"
        self.write({"src/a.cu": long_file(400, special)})
        self.open("#src/a.cu:5")
        self.browser.click(".fold button")
        self.assert_returns_to('tr[data-line="300"] .definition')
        self.assertEqual(
            self.texts('tr[data-line="200"] .old, .target .old'), ["cudaError_t plain5;", "int line200;"]
        )

    def test_the_filter_keeps_the_marked_line_and_the_tree(self):
        self.write({"src/z/a.cu": long_file(400, {n: PLAIN for n in range(5, 400, 5)} | {200: WARNED})})
        self.write({f"src/{folder}/b.cu": WARNED for folder in "xy"})
        self.open("#src/z/a.cu:200")
        self.browser.evaluate("void (document.querySelector('main').scrollTop += 100)")
        top = self.box(".target")["top"]
        self.browser.click("nav summary")
        for _ in range(2):
            self.browser.press("f")
            self.assert_on_screen(".target")
            self.assertEqual(self.texts("nav details[open] > summary .name"), ["y/", "z/"])
        self.assertAlmostEqual(self.box(".target")["top"], top, delta=200)

    def test_a_reload_keeps_the_theme_and_the_filter(self):
        self.open("#src/kernels/sum.cu")
        self.browser.press("tf")
        self.browser.reload()
        choices = "[document.documentElement.dataset.theme, document.querySelector('#filter').checked]"
        self.assertEqual((self.browser.evaluate(choices), self.texts("del")), (["dark", True], ["warpSize"]))

    def test_the_keys_go_on_after_a_look_at_the_verdict(self):
        self.open()
        self.browser.press("nnvn")
        self.assertEqual(self.fragment(), "#src/app/monitor.cpp:3")

    def test_keys_walk_the_lines_of_one_cause(self):
        both = f"void g() {{ cudaCGSynchronize(0); {MISSING}(0); }}\n"
        other = "void h() { cudaCGSynchronize(0); }\n"
        self.write({"src/a.cu": WARNED + other + both, "src/b.cu": other + WARNED, "src/c.cu": WARNED})
        self.open()
        self.assertIn(MISSING, self.texts(".cause")[0])
        self.browser.click(".cause summary")
        self.browser.click(".cause .place:nth-child(2)")
        visited = []
        for key in "NNNNPP":
            self.browser.press(key)
            visited.append(self.fragment().removeprefix("#src/"))
        self.assertEqual(visited, ["b.cu:2", "c.cu:1", "a.cu:1", "a.cu:3", "a.cu:1", "c.cu:1"])
        self.assertRegex(self.texts(".walk")[0], "^4 of 4 ")
        self.follow("#src/a.cu:2")
        self.browser.press("NN")
        self.assertEqual(self.fragment(), "#src/b.cu:1")


class Screen(PageTest):
    def test_each_warning_comes_into_view_with_its_advice(self):
        names = f"void f{{}}() {{ {MISSING}(0); cudaCGSynchronize(0); }}\n"
        path = "src/" + "a_long_name_that_makes_the_head_wrap/" * 3 + "a.cu"
        self.write({path: long_file(90, dict.fromkeys((9, 12, 16, 21, 27, 34, 42, 80), names))})
        self.resize(800, 700)
        self.open()
        for key in "n" * 8 + "p" * 8:
            self.browser.press(key)
            self.assert_on_screen(".target, .target + .sites .site")

    def test_the_only_warning_comes_back_into_view(self):
        self.write({"src/a.cu": WARNED + long_file(200, dict.fromkeys(range(200), PLAIN))})
        self.open("#src/a.cu:1")
        self.browser.evaluate("void (document.querySelector('main').scrollTop = 2000)")
        self.browser.press("n")
        self.assert_on_screen(".target")

    def test_a_narrow_window_has_one_column(self):
        self.write({"src/a.cu": "int same;\ncudaError_t changed;\n"})
        self.open("#src/a.cu:2")
        self.assertEqual(self.box(".target .old")["top"], self.box(".target .new")["top"])
        self.resize(800, 700)
        old, new = self.box(".target .old"), self.box(".target .new")
        self.assertEqual((new["left"], new["top"]), (old["left"], old["bottom"]))
        self.assertGreater(new["width"], 450)
        shown = (
            "[...document.querySelectorAll('td.code')].filter((e) => e.offsetWidth).map((e) => e.textContent)"
        )
        self.assertEqual(
            self.browser.evaluate(shown),
            ["#include <hip/hip_runtime.h>", "int same;", "cudaError_t changed;", "hipError_t changed;"],
        )
