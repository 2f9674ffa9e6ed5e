"""Every byte outside an edit survives."""

import unittest

from tree_support import CUDA, HIP, RUNTIME, TreeTest

BOM = b"\xef\xbb\xbf"
KERNEL = b"__global__ void k() {}"


class Contents(TreeTest):
    def translated(self, content):
        self.write({"src/a.cu": content})
        self.mirror()
        output = (self.root / "hip/a.hip").read_bytes()
        self.assertEqual(self.chipify("src/a.cu").stdout, output)
        self.assertEqual(self.chipify("-", input=content).stdout, output)
        self.assertEqual(self.tree("src"), {"a.cu": content})
        return output

    def test_bytes_around_a_name_are_kept(self):
        texts = {
            "UTF-8": '// 5 µs 中文\nconst char *s = "5 µs 中文";\n'.encode(),
            "Latin-1": '// café ÿ\nconst char *s = "é";\n'.encode("latin-1"),
            "GBK": '// 中文注释\nconst char *s = "中文";\n'.encode("gbk"),
            "GBK with a backslash as a second byte": 'const char *s = "乗"; /* 乗 */\n'.encode("gbk"),
            "NUL": b"// \0\nint a;\0\n",
            "a name in a string and a comment": b'const char *s = "cudaMalloc"; // cudaMalloc\n',
            "mixed line ends": b"int a;\r\nint b;\nint c;\r\x0c\t \n\x1a\n",
        }
        for name, text in texts.items():
            with self.subTest(name):
                tail = b"void g() { %sDeviceReset(); }"
                self.assertEqual(
                    self.translated(CUDA.encode() + text + tail % b"cuda"),
                    HIP.encode() + text + tail % b"(void)hip",
                )

    def test_added_include_has_the_line_end_of_the_file(self):
        for end in (b"\r\n", b"\n", b"\r"):
            with self.subTest(end):
                body = KERNEL + end + b"int last;"
                self.assertEqual(self.translated(body), RUNTIME.encode().replace(b"\n", end) + body)

    def test_added_include_follows_the_byte_order_mark(self):
        self.assertEqual(self.translated(BOM + KERNEL), BOM + RUNTIME.encode() + KERNEL)

    def test_empty_file_is_renamed_too(self):
        self.assertEqual(self.translated(b""), b"")

    def test_utf16_and_utf32_become_utf8_with_a_warning(self):
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            with self.subTest(encoding):
                content = ("\ufeff" + CUDA + "// µ 😀\r\n").encode(encoding)
                self.assertEqual(self.translated(content).decode(), HIP + "// µ 😀\r\n")
                self.assertRegex(
                    self.mirror().stderr, rf"a.cu:1:1: warning: .*UTF-{encoding[4:6]}.*\[encoding"
                )

    def test_unreadable_encodings_are_errors_that_keep_the_old_output(self):
        self.write({"src/a.cu": CUDA})
        self.mirror()
        for content in (
            CUDA.encode("utf-16-le"),
            CUDA.encode("utf-16-be"),
            CUDA.encode("utf-16") + b"\x00\xd8",
            b"\xff\xfea",
        ):
            with self.subTest(content[:6]):
                self.write({"src/a.cu": content, "src/b.cu": CUDA})
                self.assertRegex(self.mirror(status=2).stderr, r"src/a.cu: error: .*\[encoding\]")
                self.assertEqual(self.tree(), {"a.hip": HIP.encode(), "b.hip": HIP.encode()})

    def test_other_files_are_copied_as_they_are(self):
        files = {"a.txt": CUDA.encode("utf-16"), "b.bin": bytes(range(256)) * 2000, "c.md": CUDA.encode()}
        self.write({f"src/{name}": content for name, content in files.items()})
        self.mirror()
        self.assertEqual(self.tree(), files)

    def test_unterminated_launch_is_reported_and_leaves_the_next_alone(self):
        body = "void g() {\n  k<<<1, 2(0);\n  k<<<1, 2>>>(0);\n}\n"
        self.assertEqual(self.translated((CUDA + body).encode()).decode(), HIP + body)
        self.assertRegex(self.mirror().stderr, r"src/a.cu:4:4: warning: .*\[malformed-launch\]")

    def test_five_megabytes_of_launches(self):
        line = "void f%d(void **p) { %sMalloc(p, 4); k<<<1, 2>>>(p); } // " + "-" * 100 + "\n"
        self.write({"src/a.cu": CUDA + "".join(line % (i, "cuda") for i in range(32000))})
        self.mirror()
        expected = HIP + "".join(line % (i, "(void)hip") for i in range(32000))
        self.assertTrue(self.read("hip/a.hip") == expected)

    def test_too_large_a_source_is_refused_by_name(self):
        self.write({"src/a.cu": CUDA, "src/big.cu": ""})
        with open(self.root / "src/big.cu", "wb") as big:
            big.truncate(65 << 20)
        self.assertRegex(self.mirror(status=2).stderr, r"src/big.cu: error: .*\[too-large\]")
        self.assertEqual(list(self.tree()), ["a.hip"])

    def test_translating_the_output_changes_nothing(self):
        self.write({"src/a.cu": KERNEL, "src/b.cu": BOM + CUDA.encode()})
        self.mirror()
        self.chipify("hip", "-o", "again")
        self.assertEqual(self.tree("again"), self.tree())


if __name__ == "__main__":
    unittest.main()
