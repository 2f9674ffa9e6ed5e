"""Each flag does what it says, and no use of them loses a file."""

import os
import re
import resource
import subprocess
import unittest

from perl_support import PerlTest
from support import REPOSITORY, read_tree

CUDA = "void f(void* p) {\n  cudaFree(p);\n  cudaFree(p);\n  cudaError_t e;\n}\n"
HIP = CUDA.replace("cuda", "hip")


class CommandLineTest(PerlTest):
    def setUp(self):
        super().setUp()
        self.write({"a.cpp": CUDA})

    def assert_refused(self, *arguments, saying):
        before = read_tree(self.root)
        result = self.perl(*arguments, status=2)
        self.assertIn(saying, result.stderr)
        self.assertEqual((result.stdout, read_tree(self.root)), (b"", before))


class Flags(CommandLineTest):
    def test_files_are_printed_in_turn(self):
        self.write({"b.h": "cudaStream_t s;\n"})
        self.assertEqual(self.perl("a.cpp", "b.h").stdout.decode(), HIP + "hipStream_t s;\n")

    def test_spellings(self):
        for index, flags in enumerate((["-o", "0"], ["--o", "1"], ["-o=2"], ["--o=3"])):
            self.assertEqual(self.perl("a.cpp", *flags).stdout, b"")
            self.assertEqual(self.read(str(index)), HIP)

    def test_a_link_named_after_the_old_tool_works_too(self):
        self.program = self.program.rename(self.program.with_name("hipify-perl"))
        self.assertEqual(self.perl("-examine", "a.cpp").stdout, b"")

    def test_a_pipe_is_read(self):
        self.assertEqual(self.perl("/dev/stdin", input=CUDA.encode()).stdout.decode(), HIP)

    def test_wrong_uses_are_refused(self):
        (self.root / "folder").mkdir()
        for arguments, saying in {
            "": "no file",
            "-inplce a.cpp": "no flag '-inplce'",
            "-in a.cpp": "no flag '-in'",
            "-miopen a.cpp": "-miopen is not supported",
            "-inplace=no a.cpp": "takes no value",
            "a.cpp -o": "a value must follow",
            "a.cpp -o -roc": "a value must follow",
            "a.cpp -o x -o y": "one file",
            "a.cpp a.cpp -o x": "one file",
            "a.cpp -o ./a.cpp": "-o names the input",
            "a.cpp -o a.cpp/x": "Not a directory",
            "a.cpp -o x -inplace": "only one of",
            "a.cpp -o x -no-output": "only one of",
            "a.cpp -inplace -no-output": "only one of",
            "a.cpp -inplace -examine": "only one of",
            "folder": "this is a folder",
            "-": "/dev/stdin",
            "missing.cu -o a.cpp": "missing.cu",
        }.items():
            with self.subTest(arguments):
                self.assert_refused(*arguments.split(), saying=saying)

    def test_a_bad_file_does_not_stop_the_others(self):
        result = self.perl("missing.cu", "a.cpp", "-quiet-warnings", status=2)
        self.assertEqual(result.stdout.decode(), HIP)
        self.assertIn("missing.cu: error", result.stderr)

    def test_a_full_device_is_an_error(self):
        with open("/dev/full", "wb") as full:
            self.assertIn("No space", self.perl("a.cpp", stdout=full, status=2).stderr)

    def test_help_and_the_manual_list_the_same_flags(self):
        listed = re.findall(r"^  (-[a-z-]+)", self.perl("-help").stdout.decode(), re.M)
        manual = (REPOSITORY / "docs/migrating.md").read_text()
        self.assertEqual(len(listed), 15)
        self.assertEqual([flag for flag in listed if not re.search(f"`{flag}[`=]", manual)], [])

    def test_version(self):
        self.assertRegex(self.perl("--version").stdout.decode(), r"^HIP version \d+\.\d+\.\d+\nchipify \d")

    def test_excluded_files_are_skipped(self):
        self.write({"old/b.cpp": CUDA, "old/deep/c.cpp": CUDA, "older/d.cpp": CUDA, "e.cpp": CUDA})
        files = ["a.cpp", "old/b.cpp", "old/deep/c.cpp", "older/d.cpp", "e.cpp"]
        result = self.perl(
            "-inplace", f"-exclude-dirs=x,{self.root}/old", "-exclude-files", "./e.cpp,", *files
        )
        self.assertEqual([name for name in files if self.read(name) == HIP], ["a.cpp", "older/d.cpp"])
        self.assertEqual(result.stderr.count("Skipping"), 3)


class Warnings(CommandLineTest):
    def warned(self, text, *flags):
        return re.findall(r"warning: '(\w+)'", self.translate(text, *flags)[1])

    def test_they_can_be_silenced(self):
        text = "void f() { cudaGraphConditionalHandleCreate(); cudaEGLStreamProducerConnect(); }\n"
        first, second = self.warned(text)
        self.assertEqual(self.warned(text, f"-whitelist=other,{first}"), [second])
        self.assertEqual(self.warned(text, "-quiet-warnings"), [])

    def test_experimental_accepts_a_newer_rocm(self):
        text = "void f() { cudaLaunchKernelExC(0, 0, 0); }\n"
        self.assertEqual(self.warned(text), ["cudaLaunchKernelExC"])
        self.assertEqual(self.translate(text, "-experimental"), (text.replace("cuda", "hip"), ""))


class Statistics(CommandLineTest):
    BLOCK = (
        "\n[HIPIFY] info: file '{}' statistics:\n  CONVERTED refs count: {}\n  TOTAL lines of code: {}\n"
        "  WARNINGS: {}\n[HIPIFY] info: CONVERTED refs by names:\n"
        "  cudaError_t => hipError_t: 1\n  cudaFree => hipFree: {}\n"
    )

    def test_one_file(self):
        result = self.perl("-print-stats", "a.cpp")
        self.assertEqual(
            (result.stdout.decode(), result.stderr), (HIP, self.BLOCK.format("a.cpp", 3, 5, 0, 2))
        )

    def test_several_files_add_up(self):
        self.write(
            {"b.cpp": "int x = cudaFree(cudaGraphConditionalHandleCreate());\n", "plain.c": "int y;\n"}
        )
        result = self.perl("-examine", "-quiet-warnings", "a.cpp", "b.cpp", "plain.c")
        self.assertEqual(re.findall(r"file '(.*)'", result.stderr), ["a.cpp", "b.cpp", "GLOBAL"])
        self.assertTrue(result.stderr.endswith(self.BLOCK.format("GLOBAL", 4, 7, 1, 3)), result.stderr)
        self.assertEqual(result.stdout, b"")

    def test_no_output_alone_prints_nothing(self):
        result = self.perl("-no-output", "a.cpp")
        self.assertEqual((result.stdout, result.stderr), (b"", ""))


class Output(CommandLineTest):
    def test_a_right_output_keeps_its_time_unless_it_is_older_than_the_input(self):
        self.write({"out": HIP})
        for input_time, is_kept in ((1000, True), (3000, False)):
            os.utime(self.root / "a.cpp", (input_time, input_time))
            os.utime(self.root / "out", (2000, 2000))
            self.perl("a.cpp", "-o", "out")
            self.assertEqual((self.root / "out").stat().st_mtime == 2000, is_kept)

    def test_its_folder_is_made(self):
        self.perl("a.cpp", "-o", "new/folder/a.cpp")
        self.assertEqual(self.read("new/folder/a.cpp"), HIP)

    def test_a_link_to_the_input_is_refused(self):
        (self.root / "soft").symlink_to("a.cpp")
        os.link(self.root / "a.cpp", self.root / "hard")
        self.assert_refused("a.cpp", "-o", "soft", saying="-o names the input")
        self.assert_refused("a.cpp", "-o", "hard", saying="-o names the input")

    def test_a_failed_write_leaves_everything_as_it_was(self):
        self.write({"out": "old"})
        before = read_tree(self.root)
        for flags in (["-o", "out"], ["-inplace"]):
            limit = (resource.RLIMIT_FSIZE, (8, 8))
            self.perl("a.cpp", *flags, status=2, preexec_fn=lambda limit=limit: resource.setrlimit(*limit))
            self.assertEqual(read_tree(self.root), before)


class InPlace(CommandLineTest):
    def assert_tree(self, files):
        self.assertEqual(read_tree(self.root), {name: text.encode() for name, text in files.items()})

    def test_the_original_is_kept_and_a_rerun_changes_nothing(self):
        (self.root / "a.cpp").chmod(0o750)
        self.perl("-inplace", "a.cpp")
        first = (self.root / "a.cpp").stat()
        self.perl("-inplace", "a.cpp")
        self.assert_tree({"a.cpp": HIP, "a.cpp.prehip": CUDA})
        self.assertEqual((self.root / "a.cpp").stat().st_mtime_ns, first.st_mtime_ns)
        self.assertEqual({path.stat().st_mode & 0o777 for path in self.root.iterdir()}, {0o750})

    def test_a_later_edit_and_the_original_both_survive(self):
        self.perl("-inplace", "a.cpp")
        self.write({"a.cpp": HIP + "cudaStream_t later;\n"})
        self.perl("-inplace", "a.cpp")
        self.assert_tree(
            {
                "a.cpp": HIP + "hipStream_t later;\n",
                "a.cpp.prehip": CUDA,
                "a.cpp.prehip.1": HIP + "cudaStream_t later;\n",
            }
        )

    def test_a_restored_source_needs_no_second_backup(self):
        self.write({"a.cpp.prehip": CUDA})
        self.perl("-inplace", "a.cpp")
        self.assert_tree({"a.cpp": HIP, "a.cpp.prehip": CUDA})

    def test_a_link_to_the_file_is_no_backup(self):
        (self.root / "a.cpp.prehip").symlink_to("a.cpp")
        self.perl("-inplace", "a.cpp")
        self.assertEqual(self.read("a.cpp.prehip.1"), CUDA)

    def test_a_deleted_source_does_not_come_back(self):
        self.write({"b.cpp.prehip": CUDA})
        self.assert_refused("-inplace", "b.cpp", saying="No such file")

    def test_a_link_is_refused(self):
        (self.root / "link.cpp").symlink_to("a.cpp")
        self.assert_refused("-inplace", "link.cpp", saying="only plain files")

    def test_names_are_only_names(self):
        names = ["k[1].h", "k1.h", "a b'c\"(d)&;$e.h", "-f.h"]
        self.write({name: f"cudaError_t e{index};" for index, name in enumerate(names)})
        self.perl("-inplace", "--", *names)
        for index, name in enumerate(names):
            self.assertEqual(self.read(name), f"hipError_t e{index};")
            self.assertEqual(self.read(f"{name}.prehip"), f"cudaError_t e{index};")

    def test_runs_at_once(self):
        names = [f"{index}.cpp" for index in range(10)]
        self.write(dict.fromkeys(names, CUDA))
        runs = [subprocess.Popen([self.program, "-inplace", *names], cwd=self.root) for _ in range(3)]
        self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        self.assert_tree(
            {"a.cpp": CUDA} | dict.fromkeys(names, HIP) | {f"{name}.prehip": CUDA for name in names}
        )


if __name__ == "__main__":
    unittest.main()
