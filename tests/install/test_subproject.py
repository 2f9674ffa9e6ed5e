"""chipify as part of a user's build. Each test builds all of it."""

import os
import shutil
import unittest

from installed import InstallTest
from support import REPOSITORY


class Subproject(InstallTest):
    def copy_checkout(self, name):
        for folder in ("cmake", "include", "mappings", "src"):
            shutil.copytree(REPOSITORY / folder, self.root / name / folder)
        shutil.copy(REPOSITORY / "CMakeLists.txt", self.root / name)

    def configure_user(self, finding, generator):
        """With a HIP compiler, the user's project builds the example too."""
        toolchain = []
        if os.environ["HIP_DIR"]:
            shutil.copytree(REPOSITORY / "examples/heat/src", self.root / "user/heat")
            finding += "enable_language(CXX)\n"
            finding += "add_executable(example heat/main.cpp heat/plate.cpp heat/kernels.cu)\n"
            finding += "chipify_target(example)\n"
            toolchain = ["--toolchain", os.environ["HIP_DIR"] + "/toolchain.cmake"]
        self.write_user(finding)
        self.run_ok("cmake", "-S", "user", "-B", "b", "-G", generator, *toolchain)

    def assert_all_is_built(self):
        self.assert_user_works("b")
        if os.environ["HIP_DIR"]:
            self.assertIn(b"amdgcn-amd-amdhsa--gfx90a", (self.root / "b/example").read_bytes())

    def test_fetch_content_with_make_and_the_checkout_gone(self):
        self.copy_checkout("checkout")
        for arguments in (("init", "-b", "main"), ("add", "."), ("commit", "-m", "All")):
            self.git(*arguments, cwd=self.root / "checkout")
        self.configure_user(
            f"""include(FetchContent)
FetchContent_Declare(Chipify GIT_REPOSITORY file://{self.root}/checkout GIT_TAG main UPDATE_DISCONNECTED ON)
FetchContent_MakeAvailable(Chipify)
""",
            "Unix Makefiles",
        )
        shutil.rmtree(self.root / "checkout")
        self.assert_all_is_built()
        self.run_ok("cmake", "--install", "b", "--prefix", "prefix")
        self.assertFalse((self.root / "prefix").exists())

    def test_add_subdirectory_with_ninja(self):
        self.copy_checkout("user/third party/chipify")
        self.write(
            {"user/third party/chipify/a.cu": "", "user/third party/chipify/a.hip": "// It would clash."}
        )
        self.write({"user/host.c": "#include <cufft.h>\nint main(void) { return cufftDestroy(0); }\n"})
        finding = 'add_subdirectory("third party/chipify")\n'
        # For the user's own programs only: from CMake 3.27 on, the space would make them link in each build.
        finding += "set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)\n"
        if os.environ["HIP_DIR"]:
            finding += "add_executable(host host.c)\nchipify_target(host)\n"
        self.configure_user(finding, "Ninja")
        self.assert_all_is_built()
        self.assertIn("no work to do", self.run_ok("cmake", "--build", "b"))


if __name__ == "__main__":
    unittest.main()
