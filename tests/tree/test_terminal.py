"""What a person sees: diagnostics, the summary, color and progress."""

import contextlib
import os
import pty
import subprocess
import unittest

from tree_support import CUDA, WARNS, TreeTest


class Messages(TreeTest):
    def test_caret_stands_under_the_name_in_the_input(self):
        self.write({"src/a.cu": "void g() {\r\n\t/* µ */ cudaFree(0); cudaCGSynchronize(0);\r\n}\r\n"})
        head, line, caret, advice = self.mirror("-q").stderr.splitlines()
        self.assertRegex(head, r"^src/a.cu:2:24: warning: .*cudaCGSynchronize.* \[no-equivalent\]$")
        self.assertEqual(line, "    2 | \t/* µ */ cudaFree(0); cudaCGSynchronize(0);")
        self.assertEqual(caret, "      | \t" + " " * 21 + "^" + "~" * 16)
        self.assertRegex(advice, r"^      = \w")

    def test_byte_order_mark_takes_no_column(self):
        self.write({"src/a.cu": "\ufeff" + WARNS})
        self.assertIn("src/a.cu:1:12: warning", self.mirror().stderr)

    def test_one_cause_is_shown_once_for_each_file(self):
        self.write({"src/a.cu": WARNS * 3, "src/b.cu": WARNS})
        messages = self.mirror().stderr
        self.assertEqual(messages.count("warning:"), 2)
        self.assertIn("(3 times in this file)", messages)
        self.assertIn("4 warnings in 2 files", messages)

    def test_long_line_is_cut_around_the_place(self):
        self.write({"src/a.cu": "using x = int; " * 2000 + WARNS.strip() + " using y = int;" * 2000})
        _, line, caret, _ = self.mirror("-q").stderr.splitlines()
        self.assertLess(len(line), 300)
        self.assertEqual(line.index("cudaCGSynchronize"), caret.index("^"))

    def test_no_text_drives_the_terminal(self):
        self.write({"src/\x1b[2J.cu": "/* \x1b[31m \x9b \x07 */ " + WARNS})
        self.assertNotRegex(self.mirror().stderr, "[\x1b\x9b\x07]")

    def test_summary(self):
        self.write({"src/a.cu": CUDA, "src/b.txt": ""})
        result = self.mirror()
        summary = "1 file translated with 3 edits, 1 unchanged.\nhip: 2 files written, 0 removed.\n"
        self.assertEqual((result.stdout, result.stderr), (b"", summary))
        self.assertEqual(self.mirror("-q").stderr, "")

    def test_warnings_fail_only_on_request(self):
        self.write({"src/a.cu": WARNS})
        self.mirror()
        self.mirror("--Werror", status=1)
        self.assertNotIn("warning", self.mirror("--Werror", "--allow", "no-equivalent").stderr)

    def test_full_standard_output_is_an_error(self):
        self.write({"a.cu": CUDA})
        for options in ([], ["--diff"]):
            with open("/dev/full", "wb") as full:
                command = [os.environ["CHIPIFY"], "a.cu", *options]
                result = subprocess.run(command, cwd=self.root, stdout=full, stderr=subprocess.PIPE)
            self.assertEqual(result.returncode, 2)
            self.assertIn(b"No space left", result.stderr)


class OnATerminal(TreeTest):
    def shown(self, *arguments, **variables):
        ours, theirs = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        command = [os.environ["CHIPIFY"], "src", "-o", "hip", "-j1", *arguments]
        with subprocess.Popen(command, cwd=self.root, stderr=theirs, env=environment) as process:
            os.close(theirs)
            text = b""
            # Linux ends a terminal's output with EIO.
            with contextlib.suppress(OSError):
                while block := os.read(ours, 4096):
                    text += block
        os.close(ours)
        self.assertEqual(process.returncode, 0)
        return text.decode()

    def test_color(self):
        self.write({"src/a.cu": WARNS})
        colored = "\x1b[1;35mwarning:\x1b[0m"
        self.assertIn(colored, self.shown())
        self.assertIn(colored, self.shown("--color=always", NO_COLOR="1"))
        self.assertIn(colored, self.mirror("--color", "always").stderr)
        for plain in (self.shown("--color=never"), self.shown(NO_COLOR="1"), self.shown(TERM="dumb")):
            self.assertNotIn("\x1b", plain)
        self.assertNotIn("\x1b", self.mirror().stderr)

    def test_progress_is_shown_and_then_cleared(self):
        self.write({f"src/{i}.cu": CUDA for i in range(300)})
        self.assertRegex(self.shown(), r"\rWriting \d+ of 300 files\x1b\[K\r\x1b\[K300 files translated")
        self.assertEqual(self.shown("-q"), "")
        self.assertNotIn("\r", self.mirror().stderr)


if __name__ == "__main__":
    unittest.main()
