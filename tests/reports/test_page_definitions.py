"""A chipify_ name leads to the definition that runs on AMD, and to a sentence on what it is for."""

import json
import re

from compat_names import OURS, compat_headers, names_in_tables, preprocess
from page_support import PageTest
from reports_support import CLEAN

LOOK_UP = """arguments[0].map((name) => {
  const found = window.definitionOf(name);
  const said = found && window.drawExplanation(name);
  return found ? [found.file.path, found.line, said.querySelector(".purpose").textContent,
    said.querySelector(".expansion")?.textContent ?? ""] : null;
})"""


def squeezed(text):
    return re.sub(r"\s", "", text)


class Links(PageTest):
    def follow_link(self, line):
        self.follow(f"#src/a.cu:{line}")
        self.browser.click(".target .definition")
        self.assert_on_screen(".target, .purpose")
        return self.texts(".file-head h1, .target .code, .purpose, .expansion")

    def test_a_click_lands_on_the_code_for_amd(self):
        lines = [
            "#include <cooperative_groups.h>",
            "#include <cuda/atomic>",
            "__device__ unsigned f(unsigned a) { return __vminu2(a, a); }",
            "__device__ int g(int a) { return __shfl_down_sync(~0u, a, 1); }",
            "__device__ void h() { cooperative_groups::this_thread_block().sync(); }",
            "cuda::atomic<int> *counter;",
        ]
        self.write({"src/a.cu": "\n".join(lines)})
        self.open()
        header, line, sentence, expansion = self.follow_link(3)
        self.assertEqual(header, "chipify_compat/simd.h")
        self.assertIn("(chipify_vminu,", line)
        self.assertRegex(sentence, r"^chipify_vminu2, in place of __vminu2, works on .* HIP lacks\.$")
        self.assertRegex(expansion, r"unsigned chipify_vminu2 ?\(.*chipify_lesser\(x_, y_\)")
        self.assertNotIn("__vminu2", expansion)

        _, line, sentence, expansion = self.follow_link(4)
        self.assertIn("chipify_source_down", line)
        self.assertIn("32 lanes", sentence)
        self.assertRegex(expansion, r"chipify_shfl_down_sync\(.*chipify_warp_read")
        self.browser.click('.expansion a[href$="chipify_warp_read"]')
        self.assertRegex(self.texts(".target .code")[0], r"chipify_warp_read\(.*\{$")

        self.assertRegex(self.follow_link(5)[1], r"thread_block this_thread_block\(\) \{")
        self.assertRegex(self.follow_link(6)[1], r"^struct atomic\b")

    def test_a_name_without_a_definition_is_no_link(self):
        program = "{ .reg .u32 t; mov.u32 t, %0; add.u32 %0, t, 1; }"
        self.write({"src/a.cu": f'__device__ void f(int a) {{ asm("{program}" : "+r"(a)); }}\n'})
        self.open("#src/a.cu:1")
        written = set(OURS.findall("".join(self.texts(".new"))))
        linked = set(self.texts(".definition"))
        self.assertIn("chipify_ptx_add", linked)
        self.assertIn("chipify_reg_t", written - linked)


class EveryName(PageTest):
    def open_with_every_header(self):
        self.write({"src/a.cu": "__device__ int f(int a) { return __shfl_sync(~0u, a, 1); }\n" + CLEAN})
        before, data, after = re.split(
            r'(?s)(?<=id="review">)(.*?)(?=</script>)', self.report("html"), maxsplit=1
        )
        review = json.loads(data)
        review["compatHeaders"] = [{"path": path, "pieces": [text]} for path, text in self.headers.items()]
        self.open_text(before + json.dumps(review).replace("<", "\\u003c") + after)

    def names_to_look_up(self):
        """Those of the tables, with each of the headers' names that an opcode could make."""
        # An indented function is a member of a class.
        declared = {
            word
            for word in filter(OURS.fullmatch, self.uses)
            if not re.match(rf"    .*\b{word}\(", self.uses[word][0])
        }
        names = set()
        for name in names_in_tables():
            pattern = re.compile(re.sub(r"\$\d", r"\\w*", name))
            made = set(filter(pattern.fullmatch, declared)) if "$" in name else {name}
            self.assertTrue(made, name)
            names |= made
        return sorted(names)

    def first_use(self, word):
        """C++ declares a name before any use, so that defines it, unless it only announces it."""
        announced = rf"^ *->|(struct|class) {word};|\b{word}\([^{{]*\);$"
        return next((text for text in self.uses[word] if not re.search(announced, text)), self.uses[word][0])

    def assert_is_definition(self, name, header, line, expansion):
        word = name.split("::")[-1]
        written = self.headers[header].splitlines()
        if header.endswith(".cmake"):
            self.assertRegex(written[line - 1], rf"^(macro|function)\({word}\b")
            return
        while written[line - 2].endswith("\\"):
            line -= 1
        code = self.code.get((header, line))
        self.assertIsNotNone(code, f"{header}:{line} is not compiled for AMD")
        self.assertRegex(expansion or code, rf"\b{word}\b")
        if "::" in name:
            # Classes have members of the same names, which are indented.
            self.assertRegex(written[line - 1], rf"^\S|^ +{word}( =|,|$)")
            self.assertTrue(squeezed(expansion) in self.all_code, expansion)
        elif expansion:
            self.assertIn(squeezed(expansion), squeezed(self.first_use(word)))
        elif not code.startswith(f"#define {word}"):
            self.assertEqual(code, self.first_use(word))

    def test_every_name_that_the_tables_can_write(self):
        self.headers = compat_headers()
        self.code = preprocess(self.root / "amd")
        lines = [text for text in self.code.values() if not text.startswith("#")]
        self.all_code = squeezed("".join(lines))
        self.uses = {}
        for text in lines:
            for word in set(re.findall(r"\w+", text)):
                self.uses.setdefault(word, []).append(text)
        names = self.names_to_look_up()
        self.assertGreater(len(names), 1000)
        self.open_with_every_header()
        one_of_each = {}
        for name, found in zip(names, self.browser.evaluate(LOOK_UP, names), strict=True):
            with self.subTest(name):
                self.assertIsNotNone(found)
                header, line, sentence, expansion = found
                self.assert_is_definition(name, header, line, expansion)
                self.assertNotIn("is defined here", sentence, f"purposes.tsv has no row for {header}")
                one_of_each[header] = (name, line)
        for header, (name, line) in list(one_of_each.items())[::8]:
            self.follow(f"#?define={name}")
            self.assertEqual(self.texts(".file-head h1, .target .number"), [header, str(line)])
