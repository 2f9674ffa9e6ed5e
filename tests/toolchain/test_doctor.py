"""--doctor on mock installs of each layout."""

import re
import unittest

from mocks import KERNEL, MockMachine
from support import REPOSITORY, read_tree

SITE = "lib/python3.12/site-packages"


class Doctor(MockMachine):
    def doctor(self, *arguments, status=0, **settings):
        result = self.chipify("--doctor", *arguments, status=status, env=self.environment(**settings))
        self.assertEqual(result.stderr, "")
        return re.sub(" +", " ", result.stdout.decode().replace(str(self.root), ""))


class Layouts(Doctor):
    def test_no_rocm(self):
        (self.root / "opt/rocm").mkdir(parents=True)
        text = self.doctor(status=1, ROCM_PATH="")
        self.assertIn("ROCm: not found\n", text)
        self.assertIn("note: ROCM_PATH is ignored: it is empty\n", text)
        self.assertTrue(text.endswith("1 problem found.\n"))

    def test_each_variable_wins_over_the_usual_folder(self):
        self.install("opt/rocm")
        root = self.install("my [rocm]*")
        for variable in ("ROCM_PATH", "ROCM_HOME", "HIP_PATH"):
            text = self.doctor(**{variable: root})
            self.assertIn(f"ROCm: /my [rocm]* (found by {variable})\nNot used: /opt/rocm ", text)
            self.assertIn("Compiler: /my [rocm]*/lib/llvm/bin/clang++ (clang version 19.0.0)\n", text)
            self.assertIn(" HIP 6.4.43484 installed\n", text)

    def test_a_variable_that_leads_nowhere(self):
        self.install("opt/rocm")
        self.write({"empty/file": ""})
        for name, why in (
            ("gone", "does not exist"),
            ("empty", "holds neither"),
            ("empty/file", "is not a folder"),
        ):
            text = self.doctor(status=1, ROCM_HOME=self.root / name)
            self.assertIn(f"problem: ROCM_HOME is /{name}, which {why}", text)
            self.assertIn("ROCm: /opt/rocm ", text)

    def test_hipcc_on_the_path_through_a_link_and_the_old_hip_folder(self):
        root = self.install("tools", compiler="llvm/bin/clang++")
        self.program("tools/hip/bin/hipcc")
        (self.root / "path").mkdir()
        (self.root / "path/hipcc").symlink_to(root / "hip/bin/hipcc")
        self.assertIn(
            "ROCm: /tools (found by hipcc on PATH)\nCompiler: /tools/llvm/bin/clang++", self.doctor()
        )

    def test_the_usual_folder_wins_and_else_the_newest(self):
        self.install("opt/rocm-6.10.0")
        self.install("opt/rocm-6.4.1")
        self.assertIn("ROCm: /opt/rocm-6.10.0 (found by AMD's usual folder)\n", self.doctor())
        (self.root / "opt/rocm").symlink_to("rocm-6.4.1")
        text = self.doctor()
        self.assertIn("ROCm: /opt/rocm-6.4.1 ", text)
        self.assertEqual(text.count("Not used:"), 1)

    def test_debian(self):
        self.install("usr", compiler="bin/hipcc", libraries="lib/x86_64-linux-gnu")
        self.program("usr/bin/clang++")
        self.assertIn(
            "ROCm: /usr (found by the distribution's packages)\nCompiler: /usr/bin/hipcc", self.doctor()
        )

    def test_fedora(self):
        self.install("usr", compiler="bin/hipcc", libraries="lib64")
        self.assertIn(" HIP 6.4.43484 installed\n", self.doctor())

    def test_conda(self):
        root = self.install("envs/a", compiler="bin/hipcc")
        self.assertIn("ROCm: /envs/a (found by the conda environment", self.doctor(CONDA_PREFIX=root))

    def test_python_packages(self):
        core = self.install(f"venv/{SITE}/_rocm_sdk_core")
        (core / "lib/libamdhip64.so").rename(core / "lib/libamdhip64.so.7")
        self.write({f"venv/{SITE}/_rocm_sdk_libraries_gfx110X_all/lib/libhipblas.so.3": ""})
        self.program("venv/bin/hipcc")
        self.program("venv/bin/python3")
        venv = self.root / "venv"
        for settings in (
            {"VIRTUAL_ENV": venv},
            {"CONDA_PREFIX": venv},
            {"PYTHONPATH": venv / SITE},
            {"PATH": venv / "bin"},
        ):
            text = self.doctor(**settings)
            self.assertRegex(
                text, rf"ROCm: /venv/{SITE}/_rocm_sdk_core \(found by the Python .*{[*settings][0]}"
            )
            self.assertIn(" hipBLAS - no headers\n", text)
        self.write({"blas.cu": "#include <cublas_v2.h>\n"})
        self.assertIn("install AMD's rocm[devel]", self.doctor("blas.cu", status=1, VIRTUAL_ENV=venv))
        self.install(f"venv/{SITE}/_rocm_sdk_devel")
        self.assertIn("_rocm_sdk_devel (found", self.doctor(VIRTUAL_ENV=venv))

    def test_a_pytorch_wheel_runs_but_does_not_build(self):
        torch = f"home/.local/{SITE}/torch"
        self.write({f"{torch}/version.py": "cuda = None\nhip: Optional[str] = '6.2.41133-dd7f95766'\n"})
        self.assertIn("ROCm: not found", self.doctor(status=1, HOME=self.root / "home"))
        self.write({f"{torch}/lib/libamdhip64.so": ""})
        text = self.doctor(status=1, HOME=self.root / "home")
        self.assertIn("torch (found by the PyTorch wheel of this user)\n", text)
        self.assertIn(" HIP 6.2.41133-dd7f95766 no headers\n", text)
        self.assertIn("can run HIP programs but not build them", text)
        self.assertIn("is older than 6.4", text)

    def test_an_install_that_builds_wins_over_one_that_only_runs(self):
        self.write({"usr/lib64/libamdhip64.so.6": ""})
        root = self.install("envs/a")
        self.assertRegex(self.doctor(CONDA_PREFIX=root), "ROCm: /envs/a .*\nNot used: /usr ")

    def test_broken_compilers(self):
        self.install("opt/rocm", compiler=None)
        self.assertIn("/opt/rocm has no HIP compiler", self.doctor(status=1))
        self.assertIn("HIPCXX leads to gone, which is not a program", self.doctor(status=1, HIPCXX="gone"))
        for script, words in (
            ("#!/gone\n", "cannot be run"),
            ("#!/bin/sh\necho 'no libLLVM'; exit 127\n", "failed with exit status 127: no libLLVM"),
            ("#!/bin/sh\nexec /bin/sleep 60\n", "did not finish in 1 s"),
        ):
            self.program("opt/rocm/bin/hipcc", script)
            self.assertIn(words, self.doctor(status=1, CHIPIFY_COMPILE_TIMEOUT=1))

    def test_a_library_that_is_a_dangling_link(self):
        library = self.install("opt/rocm") / "lib/libamdhip64.so"
        library.unlink()
        library.symlink_to("libamdhip64.so.6")
        self.assertIn("problem: HIP is needed, and libamdhip64.so is missing", self.doctor(status=1))


class Gpus(Doctor):
    def setUp(self):
        super().setUp()
        self.install("opt/rocm")

    def test_the_order_of_the_origins(self):
        self.assertIn("GPUs: none chosen", self.doctor())
        self.gpus(90010, 110501, 90010)
        self.assertIn("GPUs: gfx90a, gfx1151 (from the installed GPUs)\n", self.doctor())
        settings = {"GPU_TARGETS": "gfx90a:xnack-;gfx908"}
        text = self.doctor(**settings)
        self.assertIn("GPUs: gfx90a:xnack-, gfx908 (from GPU_TARGETS)\nInstalled: gfx90a, gfx1151\n", text)
        self.assertEqual(re.findall(r"the installed (\w+) is not among", text), ["gfx1151"])
        settings["PYTORCH_ROCM_ARCH"] = "gfx942 gfx1100"
        text = self.doctor(**settings)
        self.assertIn("GPUs: gfx942, gfx1100 (from PYTORCH_ROCM_ARCH)\n", text)
        self.assertIn("GPU_TARGETS=gfx90a:xnack-;gfx908 is ignored: PYTORCH_ROCM_ARCH wins\n", text)
        self.assertIn(
            "GPUs: gfx1030, gfx90a, gfx1151 (from --arch)",
            self.doctor("--arch", "gfx1030,native", **settings),
        )

    def test_rocms_own_tool_where_the_kernel_is_silent(self):
        self.program(
            "opt/rocm/bin/rocm_agent_enumerator", "#!/bin/sh\necho gfx000; echo oops; echo gfx1201\n"
        )
        self.assertIn("GPUs: gfx1201 (from the installed GPUs)\n", self.doctor())

    def test_ignored_settings(self):
        text = self.doctor(HCC_AMDGPU_TARGET="gfx906\033[2J", AMDGPU_TARGETS="gfx908", HIP_PLATFORM="nvidia")
        self.assertIn("GPUs: none chosen", text)
        for setting in ("HCC_AMDGPU_TARGET=gfx906?[2J", "AMDGPU_TARGETS=gfx908", "HIP_PLATFORM=nvidia"):
            self.assertIn(f"note: {setting} is ignored", text)
        self.assertIn("PYTORCH_ROCM_ARCH has commas", self.doctor(PYTORCH_ROCM_ARCH="gfx90a,gfx942"))

    def test_names_that_are_no_gpus(self):
        for name in ("sm_80", "gfx", "gfx000", "gfx90a:xnack", "gfx90a$(x)"):
            self.assertIn(
                f"problem: GPU_TARGETS names '{name}', which", self.doctor(status=1, GPU_TARGETS=name)
            )
        self.assertIn("no AMD GPU is installed", self.doctor("--arch", "native", status=1))


class Libraries(Doctor):
    def setUp(self):
        super().setUp()
        self.install("opt/rocm")
        self.write(
            {
                "opt/rocm/include/hipblaslt/hipblaslt.h": "",
                "opt/rocm/lib/libhipblaslt.so": "",
                "opt/rocm/include/hipblaslt/hipblaslt-version.h": "#define HIPBLASLT_VERSION_MAJOR\t0\r\n"
                "// #define HIPBLASLT_VERSION_MINOR 7\n# define HIPBLASLT_VERSION_MINOR 12\n"
                "#define HIPBLASLT_VERSION_PATCH 1 // last\n",
                "opt/rocm/include/hiprand/hiprand_version.h": "#define HIPRAND_VERSION 201203\n",
                "opt/rocm/include/rocm-core/rocm_version.h": "#define ROCM_VERSION_MAJOR 99\n",
                "opt/rocm/.info/version": "99.0.0\n",
            }
        )

    def test_versions_come_from_each_librarys_own_header(self):
        text = self.doctor()
        self.assertIn(" hipBLASLt 0.12.1 installed\n", text)
        self.assertIn(" hipRAND 2.12.3 ", text)
        self.assertNotIn("99", text)

    def test_what_a_tree_needs(self):
        self.write(
            {
                "src/a.cu": "#include <cufft.h>\n#include <npp.h>\n#include <nvToolsExt.h>\n",
                "src/b.cu": "#include <cufft.h>\n"
                "#ifndef __HIP_PLATFORM_AMD__\n#include <cusparse.h>\n#endif\n",
                "src/c.hip": "#include <rccl/rccl.h>\n",
                "src/d.cu": "// cublasCreate\n#include <cub/cub.cuh>\n",
            }
        )
        before = read_tree(self.root, without=())
        text = self.doctor("src", status=1)
        self.assertEqual(read_tree(self.root, without=()), before)
        self.assertIn(" hipFFT - missing needed by src/a.cu and 1 more\n", text)
        self.assertEqual(
            re.findall(r"problem: (\w+) is needed", text), ["hipFFT", "hipCUB", "rocPRIM", "RCCL"]
        )
        self.assertIn("install AMD's hipfft-dev or Debian's libhipfft-dev", text)
        self.assertIn("note: roctx is optional", text)
        self.assertIn("note: no ROCm library stands in for NPP, used by src/a.cu", text)

    def test_gpus_that_a_needed_library_does_not_support(self):
        self.write({"lt.cu": "#include <cublasLt.h>\n", "plain.cu": KERNEL})
        gpus = "gfx900,gfx906:xnack-,gfx90a,gfx90c,gfx942,gfx1030,gfx10-3-generic,gfx1100,gfx1201"
        text = self.doctor("lt.cu", "--arch", gpus, status=1)
        self.assertEqual(
            re.findall("hipBLASLt is needed, but does not support (.*)", text),
            ["gfx900", "gfx906:xnack-", "gfx90c", "gfx1030", "gfx10-3-generic"],
        )
        self.assertIn("No problems found.", self.doctor("plain.cu", "--arch", gpus))

    def test_the_table_names_only_known_cuda_libraries(self):
        def column(name, index):
            lines = (REPOSITORY / "mappings" / name).read_text().splitlines()
            rows = [line.split("\t") for line in lines if not line.startswith("#")]
            return {word for row in rows[1:] for word in row[index].split()}

        self.assertLessEqual(column("build/rocm_libraries.tsv", 1), column("libraries.tsv", 0))
        self.assertEqual(column("build/rocm_libraries.tsv", 2), {"required", "optional", "manual"})


if __name__ == "__main__":
    unittest.main()
