"""cmake --install, the .deb and the tarball, each used from a place of its own."""

import os
import re
import shlex
import unittest

from installed import BUILD, InstallTest
from support import REPOSITORY, read_tree

PROMISED = [
    "bin/chipify",
    "bin/chipify-perl",
    "include/chipify.h",
    "include/chipify_compat/detail/base.h",
    "share/man/man1/chipify.1",
    "share/bash-completion/completions/chipify",
    "share/zsh/vendor-completions/_chipify",
    "share/fish/vendor_completions.d/chipify.fish",
    "share/doc/chipify/copyright",
]


class Packages(InstallTest):
    def pack(self, generator, pattern):
        self.run_ok(
            "cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.root / "packed"
        )
        (package,) = (self.root / "packed").glob(pattern)
        return package

    def check_files(self, prefix):
        files = read_tree(prefix)
        self.assertLessEqual(set(PROMISED), set(files))
        self.assertEqual(files["bin/chipify-perl"], "link to chipify")
        for name, content in files.items():
            if re.search(r"\.(cmake|pc|py)$", name):
                self.assertNotIn(bytes(REPOSITORY), content, name)
                self.assertNotIn(bytes(BUILD), content, name)
        modules = {name.partition("dist-packages/")[2] for name in files if "dist-packages/" in name}
        self.assertEqual(
            modules, {f"chipify/{name}" for name in read_tree(REPOSITORY / "python/chipify", ["__pycache__"])}
        )

    def check_program(self, prefix):
        self.write_user("find_package(Chipify 0.1 REQUIRED)\n")
        self.run_ok(prefix / "bin/chipify", "user/src", "-o", "hip")
        self.assert_translated("hip")
        self.assertIn("hipStream_t stream", self.run_ok(prefix / "bin/chipify-perl", "user/src/a.cu"))

    def check_library(self, prefix):
        (archive,) = prefix.rglob("libchipify.a")
        symbols = self.run_ok(
            "nm", "--extern-only", "--defined-only", "--format=just-symbols", archive
        ).split()
        declared = re.findall(
            r"^\w.*\b(chipify_\w+)\(", (prefix / "include/chipify.h").read_text(), re.MULTILINE
        )
        self.assertEqual({name for name in symbols if not name.endswith(":")}, set(declared))
        environment = os.environ | {"PKG_CONFIG_PATH": str(archive.parent / "pkgconfig")}
        flags = self.run_ok("pkg-config", "--cflags", "--libs", "chipify", env=environment)
        self.run_ok(compiler(), "user/main.c", "-o", "main", *shlex.split(flags))
        self.run_ok("./main", "user/src", "by pkg-config")
        self.assert_translated("by pkg-config")

    def check_python(self, prefix):
        """hipify() runs the installed Python module, which runs the installed program."""
        self.write(
            {
                "torch/src/a.cu": "cudaStream_t stream;\n",
                "torch/CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
project(p C)
find_package(Chipify REQUIRED)
include(Hipify)
hipify(CUDA_SOURCE_DIR src V2)
""",
            }
        )
        environment = {"PATH": os.environ["PATH"], "CMAKE_PREFIX_PATH": str(prefix)}
        self.run_ok("cmake", "-S", "torch", "-B", "torch build", env=environment)
        self.assertIn("hipStream_t stream", self.read("torch/src/a.hip"))

    def check(self, prefix):
        self.check_files(prefix)
        self.check_program(prefix)
        self.check_library(prefix)
        self.check_python(prefix)
        self.run_ok(
            "cmake",
            "-S",
            "user",
            "-B",
            "b",
            f"-DCMAKE_PREFIX_PATH={prefix}",
            f"-DCMAKE_C_COMPILER={compiler()}",
        )
        self.assert_user_works("b")

    def test_install_and_move(self):
        # An install writes its list of files into the build folder, where a real one's may be.
        script = (
            (BUILD / "cmake_install.cmake")
            .read_text()
            .replace(f'file(WRITE "{BUILD}/', f'file(WRITE "{self.root}/')
        )
        self.write({"cmake_install.cmake": script})
        self.run_ok("cmake", "--install", ".", "--prefix", self.root / "first")
        self.check((self.root / "first").rename(self.root / "moved prefix"))

    def test_deb(self):
        package = self.pack("DEB", "chipify_*.deb")
        self.run_ok("dpkg", "-x", package, "root")
        self.check(self.root / "root/usr")
        depends = self.run_ok("dpkg-deb", "--field", package, "Depends")
        names = {entry.split()[0] for entry in depends.split(",")}
        for library in re.findall(r"NEEDED +(\S+)", self.run_ok("objdump", "-p", "root/usr/bin/chipify")):
            owners = {
                line.split(":")[0] for line in self.run_ok("dpkg", "--search", f"*/{library}").splitlines()
            }
            self.assertTrue(owners & names, f"nothing in '{depends}' has {library}")

    def test_tarball(self):
        self.run_ok("tar", "xf", self.pack("TGZ", "chipify-*.tar.gz"))
        (prefix,) = self.root.glob("chipify-*")
        self.check(prefix)


def compiler():
    """The one that built chipify, whose sanitizers the library may need."""
    return re.search(r"^CMAKE_C_COMPILER:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)[1]


if __name__ == "__main__":
    unittest.main()
