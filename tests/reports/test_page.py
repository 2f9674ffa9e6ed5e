"""The HTML report in a browser: its views, and the keys that lead through them."""

from page_support import PageTest
from reports_support import MARKUP, MISSING, ODD_NAMES, ODD_SOURCES, WARNED


class Views(PageTest):
    def test_it_opens_on_the_verdict_and_loads_nothing(self):
        self.open()
        self.assertEqual(self.texts("main h1"), ["3 of 8 files need work"])
        self.assertEqual(self.texts(".card b"), ["3", "2", "3"])
        self.assertEqual(self.texts(".cause .count"), ["3 files", "1 file", "1 file"])
        self.assertIn("mapa", self.texts(".cause")[0])
        self.assertIn("hipBLAS", self.texts(".libraries b"))
        self.assertIn("NVML", self.texts(".libraries .manual")[0])
        self.assertEqual(self.browser.evaluate("performance.getEntriesByType('resource')"), [])
        self.browser.click(".card.ready")
        self.assertEqual(self.texts(".where"), ["app/buffers.cpp", "check.h", "kernels/scale.cu"])

    def test_a_cause_leads_to_its_line_with_the_advice(self):
        self.open()
        self.browser.click(".cause summary")
        self.browser.click(".cause .place")
        self.assertEqual(self.fragment(), "#src/kernels/warp.cuh:10")
        self.assertIn("mapa", self.texts(".target .old")[0])
        (advice,) = (each["advice"] for each in self.data()["diagnostics"] if each["code"] == "inline-ptx")
        self.assertEqual(self.texts(".target + .sites .advice"), [advice])
        self.assertEqual(self.texts("nav [aria-current] .name"), ["warp.cuh"])

    def test_changed_words_and_their_rules(self):
        self.open("#src/check.h:9")
        self.assertEqual(
            self.texts(".target del, .target ins, .target .tag"), ["cudaError_t", "hipError_t", "rename"]
        )
        self.assertEqual(self.texts(".diff .heuristic"), ["paste (heuristic)"])

    def test_the_two_sides_are_the_input_and_the_output(self):
        self.copy_project()
        self.write({f"src/{name}": text for name, text in ODD_SOURCES.items()})
        self.write(
            {
                "src/lines.cu": "#include <cooperative_groups.h>\n#include <cooperative_groups/scan.h>\n"
                '__device__ void f(int a) {\n  asm("add.s32 %0, %0, 1;"\n    : "+r"(a)\n  );\n}\n'
                "cudaError_t last;"
            }
        )
        self.open()
        for file in (each for each in self.data()["files"] if each["edits"]):
            self.browser.click(f'nav a[href="#{file["input"]}"]')
            self.browser.evaluate(
                "document.querySelectorAll('.fold button').forEach((button) => button.click())"
            )
            for side, path in ((".old", file["input"]), (".new", f"hip/{file['output']}")):
                text = (self.root / path).read_bytes().decode("utf-8-sig", "surrogateescape")
                shown = "".join("\ufffd" if c == "\0" or "\udc80" <= c <= "\udcff" else c for c in text)
                self.assertEqual(self.texts(f"td{side}"), shown.splitlines(), path)
            if file["input"].removeprefix("src/") in ODD_SOURCES:
                self.assertEqual(self.texts(".at"), [MISSING], file["input"])

    def test_the_filter_leaves_what_is_worth_a_look(self):
        self.open("#src/kernels/sum.cu")
        self.assertIn("cudaStream_t", self.texts("del"))
        self.assertIn("buffers.cpp", self.texts("nav .name"))
        self.browser.click("#filter")
        self.assertEqual(self.texts("del"), ["warpSize"])
        self.assertNotIn("buffers.cpp", self.texts("nav .name"))
        self.assertIn("monitor.cpp", self.texts("nav .name"))

    def test_a_link_reaches_a_line_that_would_be_folded(self):
        self.write({"src/a.cu": "".join(f"int line{n};\n" for n in range(1, 500)) + "cudaError_t a;\n"})
        self.open("#src/a.cu:250")
        self.assertEqual(self.texts(".target .old"), ["int line250;"])
        self.browser.click('tr[data-line="251"] .number a')
        self.assertEqual((self.fragment(), self.texts(".target .old")), ("#src/a.cu:251", ["int line251;"]))

    def test_a_huge_diff_is_drawn_around_the_target(self):
        self.write({"src/a.cu": "".join(f"cudaError_t e{n};\n" for n in range(1, 20001))})
        self.open("#src/a.cu:15000")
        self.assertEqual(self.texts(".target .new"), ["hipError_t e15000;"])
        self.assertLess(len(self.texts("tr")), 2000)
        top = self.browser.evaluate(
            "document.querySelector('.target').getBoundingClientRect().top / innerHeight"
        )
        self.assertTrue(0.1 < top < 0.9, top)

    def test_keys(self):
        self.open()
        visited = []
        for key in "nnnnnnp]v":
            self.browser.press(key)
            visited.append(self.fragment().removeprefix("#src/"))
        warnings = [
            "app/main.cu:7",
            "app/monitor.cpp:1",
            "app/monitor.cpp:3",
            "app/monitor.cpp:5",
            "kernels/warp.cuh:10",
        ]
        self.assertEqual(visited, [*warnings, warnings[0], warnings[-1], "app/buffers.cpp", ""])
        self.open("#src/app/buffers.cpp:5")
        self.browser.press("j")
        self.assertEqual(self.fragment(), "#src/app/buffers.cpp:22")
        self.browser.press("fj")
        self.assertEqual(self.fragment(), "#src/app/main.cu:7")

    def test_the_theme_follows_the_system_and_can_be_switched(self):
        def is_dark():
            return (
                self.browser.evaluate("getComputedStyle(document.body).backgroundColor")
                != "rgb(255, 255, 255)"
            )

        self.browser.prefer_dark(True)
        self.addCleanup(self.browser.prefer_dark, False)
        self.open()
        self.assertTrue(is_dark())
        self.browser.press("t")
        self.assertFalse(is_dark())

    def test_a_rule_lists_each_distinct_edit(self):
        self.open()
        self.browser.click('.edits a[href="#?rule=lanes"]')
        self.assertEqual(self.texts("summary .count"), ["2 edits", "1 edit"])
        self.assertEqual(self.texts("summary del"), ["warpSize", "__shfl_down_sync"])

    def test_each_rules_groups_add_up_to_the_verdicts_count(self):
        self.copy_project()
        self.write({"src/wrapped.cu": "int f(cudaDeviceProp a) { return a.major + a.minor; }\n"})
        # This wrap has an empty half.
        kernel = "__global__ void k(int *o) { __shared__ int a; extern __shared__ int b[]; *o = a + *b; }\n"
        self.write({"src/aligned.cu": kernel})
        self.open()
        links = self.browser.evaluate("[...document.querySelectorAll('.edits .tag')].map((tag) => tag.hash)")
        wrapped = []
        for link, total in zip(links, self.texts(".edits .count"), strict=True):
            self.follow(link)
            counts = [int(text.split()[0]) for text in self.texts("summary .count")]
            self.assertEqual((sum(counts), self.texts("main h1")[0].split()[0]), (int(total), total), link)
            wrapped += self.texts("main summary > .muted")
        self.assertIn("in 1 place", wrapped)

    def test_a_link_to_nothing_says_so(self):
        self.write({"src/a.cu": "cudaError_t a;\n" * 200})
        self.open("#src/a.cu:201")
        self.assertEqual(self.texts(".remark, .target"), ["There is no line 201: the file ends at line 200."])
        self.assert_on_screen('.remark, tr[data-line="200"]')
        self.follow("#src/a.cu:200:5")
        self.assertEqual(self.texts(".remark, .target .new"), ["hipError_t a;"])
        for fragment, what in (
            ("#src/gone.cu:3", "file"),
            ("#?rule=x", "rule"),
            ("#?status=x", "status"),
            ("#?define=chipify_x", "definition"),
        ):
            self.follow(fragment)
            self.assertEqual(self.texts(".empty"), [f"This report has no such {what}."])

    def test_text_and_names_stay_text(self):
        self.write(
            {f"src/{name}": f"// {index} {MARKUP}\u202e\n{WARNED}" for index, name in enumerate(ODD_NAMES)}
        )
        self.open("", "-I", MARKUP)
        self.browser.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        self.browser.settle()
        self.assertIn(MARKUP, self.texts(".where"))
        first_lines = []
        for _ in ODD_NAMES:
            self.browser.press("n")
            first_lines.append(self.texts("td.old")[0])
            self.assertEqual(self.browser.evaluate("[window.hit, document.images.length]"), [None, 0])
        self.assertCountEqual(first_lines, [f"// {index} {MARKUP}\ufffd" for index in range(len(ODD_NAMES))])
        self.assertIn(ODD_NAMES[1], self.texts("nav .name"))

    def test_a_failed_file_says_why(self):
        self.write({"src/a.cu": "cudaError_t a;\n", "hip/a.hip": "mine\n"})
        self.open("#src/a.cu", status=2)
        self.assertEqual(self.texts(".file-head .tag, .site .tag"), ["Failed", "blocked-output"])

    def test_an_empty_tree(self):
        self.write({"src/a.txt": ""})
        self.open()
        self.browser.press("nj]f")
        self.assertEqual(self.texts("main h1"), ["Nothing needs translating"])
