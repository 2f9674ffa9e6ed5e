"""What the tests of an installed chipify share."""

import os
import subprocess
from pathlib import Path

from support import ProgramTest

BUILD = Path(os.environ["CHIPIFY"]).parent

USER_FILES = {
    "user/src/a.cu": "__global__ void f(int *x) { *x = __shfl_sync(~0u, *x, 0); }\ncudaStream_t stream;\n",
    # It defines a name that the library has a function of its own by.
    "user/main.c": """#include <chipify.h>

int file_read(void) { return 0; }

int main(int count, char **arguments) {
    ChipifyRun *run = chipify_new();
    chipify_add_source(run, arguments[1]);
    chipify_set_option(run, "output", arguments[count - 1]);
    ChipifyStatus status = chipify_run(run);
    chipify_free(run);
    return status + file_read();
}
""",
}

# For a project that has found chipify in some way.
USER_TARGETS = """chipify_translate(SOURCE_DIR src OUTPUT_DIR hip OUT_SOURCES sources)
add_custom_target(translated ALL SOURCES ${sources})
add_executable(main main.c)
target_link_libraries(main PRIVATE Chipify::library)
"""


class InstallTest(ProgramTest):
    def run_ok(self, *command, **options):
        """Runs a command that must succeed, and returns all that it printed."""
        options.setdefault("cwd", self.root)
        result = subprocess.run(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1000,
            **options,
        )
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def write_user(self, finding):
        head = "cmake_minimum_required(VERSION 3.21)\nproject(user C)\n"
        self.write({**USER_FILES, "user/CMakeLists.txt": head + finding + USER_TARGETS})

    def assert_translated(self, folder):
        self.assertIn("hipStream_t stream", self.read(f"{folder}/a.hip"))
        self.assertTrue((self.root / folder / "chipify_compat/detail/base.h").is_file())

    def assert_user_works(self, folder):
        self.run_ok("cmake", "--build", folder, "-j", "2")
        self.assert_translated(f"{folder}/hip")
        self.run_ok(self.root / folder / "main", "user/src", f"{folder}/by library")
        self.assert_translated(f"{folder}/by library")
