"""Search finds whatever the page or the terminal shows."""

from browser import ENTER
from page_support import PageTest


class Search(PageTest):
    def assert_finds(self, *cases):
        for query, places in cases:
            self.search(query)
            self.assertEqual(self.texts("section:not(.added) .where"), places, query)

    def test_files_warnings_and_both_sides(self):
        self.open()
        self.assert_finds(
            ("scale.hip", ["kernels/scale.cu"]),
            ("inline-ptx", ["kernels/warp.cuh:10"]),
            ("CUDAFREE", ["app/buffers.cpp:22"]),
            ("hipMalloc(", ["app/buffers.cpp:5"]),
            ("no.*here", []),
        )
        self.browser.evaluate("document.activeElement.blur()")
        self.browser.type("/padded" + ENTER)
        self.assertEqual(self.fragment(), "#src/app/buffers.cpp:11")

    def test_white_space_does_not_count(self):
        self.write({"src/a.cu": "cudaError_t\t\tstatus;\n"})
        self.open()
        self.assert_finds(("cudaError_t ", ["a.cu:1"]), ("  hipError_t status", ["a.cu:1"]))

    def test_a_place_as_it_is_printed(self):
        self.write({"src/in/a.cu": "int a;\ncudaError_t b;\n", "src/ba.cu": "cudaError_t c;\n"})
        self.open()
        output_line = self.read("hip/in/a.hip").splitlines().index("hipError_t b;") + 1
        self.assertGreater(output_line, 2)
        queries = ("a.cu:2", "src/in/a.cu:2:1: note", "/x/src/in/a.cu:2", f"hip/in/a.hip:{output_line}")
        self.assert_finds(*((query, ["in/a.cu:2"]) for query in queries))
        self.browser.type(ENTER)
        self.assertEqual(self.texts(".target .old"), ["cudaError_t b;"])
        self.search("a.cu:9")
        self.assertEqual(self.texts(".what"), ["There is no line 9: the file ends at line 2."])

    def test_words_of_a_message_and_its_advice(self):
        self.open()
        (site,) = (each for each in self.data()["diagnostics"] if each["code"] == "inline-ptx")
        advice = site["advice"].split()
        queries = (" ".join(advice[:4]), f"{advice[3]} mapa {advice[0]}", site["message"].replace("'", ""))
        self.assert_finds(*((query, ["kernels/warp.cuh:10"]) for query in queries))

    def test_the_compatibility_headers(self):
        self.open()
        self.search("compat/warp.h")
        self.assertEqual(self.texts(".files .where"), ["chipify_compat/warp.h"])
        self.search("chipify_warp_read")
        self.assertRegex(self.texts(".added .where")[0], r"^chipify_compat/\w+\.h:\d+$")
        self.browser.type(ENTER)
        self.assertEqual(self.fragment(), "#?define=chipify_warp_read")
