"""What shell scripts and Python programs that build the sources become."""

import ast
import subprocess
import sys
import unittest

from build_support import BuildFileTest

FAST = (
    "-fgpu-flush-denormals-to-zero -fgpu-approx-transcendentals -fno-hip-fp32-correctly-rounded-divide-sqrt"
)
FAST_STRINGS = ", ".join(f'"{flag}"' for flag in FAST.split())
GPUS = "${HIP_OFFLOAD_FLAGS}"


class Shell(BuildFileTest):
    name = "build.sh"

    def test_commands(self):
        self.check(
            ("nvcc -O2 a.cu -o app -lcublas\n", f"hipcc {GPUS} -O2 a.hip -o app -lhipblas\n"),
            (
                "time nvcc -arch=sm_80 \\\n  -G -c a.cu && ./run\n",
                f"time hipcc {GPUS} \\\n  -g -O0 -c a.hip && ./run\n",
            ),
            ('for f in *.cu; do nvcc -c "$f"; done\n', f'for f in *.hip; do hipcc {GPUS} -c "$f"; done\n'),
            (
                'S="a.cu b.o"\nnvcc $S\n',
                f'S="a.hip b.o"\nhipcc {GPUS} '
                "$(printf '%s\\n' $S | grep -vE '[.](o|a|so)$') -x none "
                "$(printf '%s\\n' $S | grep -E '[.](o|a|so)$')\n",
            ),
            ("nvcc a.cu b.o\n", f"hipcc {GPUS} a.hip -x none b.o\n"),
            (
                "nvcc -ccbin mpicc a.cu\n",
                f"hipcc {GPUS} $(mpicc -show 2>/dev/null | tr ' ' '\\n' "
                "| grep -E '^-(I|L|l|Wl|pthread)') a.hip\n",
            ),
            (
                'cmake -DCMAKE_CUDA_STANDARD=20 -DCMAKE_CUDA_FLAGS="-G -DA" "-DCMAKE_CUDA_FLAGS_DEBUG=-G"\n',
                'cmake -DCMAKE_HIP_STANDARD=20 -DCHIPIFY_HIP_FLAGS="-g -O0 -DA" '
                '"-DCMAKE_HIP_FLAGS_DEBUG=-g -O0"\n',
            ),
            ("cmake -DCMAKE_CUDA_FLAGS=-G .\n", 'cmake -DCHIPIFY_HIP_FLAGS="-g -O0" .\n'),
            ("wc -l a.cu\n", "wc -l a.hip\n"),
            beside={"a.cu": ""},
        )

    def test_variables(self):
        self.check(
            (
                'CC="nvcc"\nF="-O2 -G"\n"$CC" $F -c a.cu\n',
                f'CC="hipcc"\nF="-O2 -g -O0"\n"$CC" {GPUS} $F -c a.hip\n',
            ),
            ('F=(-O2\n  -G)\nnvcc "${F[@]}" a.cu\n', f'F=(-O2\n  -g -O0)\nhipcc {GPUS} "${{F[@]}}" a.hip\n'),
            (
                'FLAGS=(\n  -G\n  -arch=sm_70\n)\nnvcc "${FLAGS[@]}" a.cu\n',
                f'FLAGS=(\n  -g -O0\n  {GPUS}\n)\nhipcc "${{FLAGS[@]}}" a.hip\n',
            ),
            (
                "NVCC=${NVCC:-nvcc}\n$NVCC -L$CUDA_HOME/lib64 a.cu\n",
                f"NVCC=${{NVCC:-hipcc}}\n$NVCC {GPUS} -L$ROCM_PATH/lib a.hip\n",
            ),
        )

    def test_what_is_no_build_stays(self):
        self.check(
            ("echo nvcc is missing # a.cu\n", None),
            ("cat >notes <<'END'\nnvcc -G a.cu\nEND\n", None),
            ("export PATH=/usr/local/cuda/bin:$PATH\nnvidia-smi\n", None),
        )


class Python(BuildFileTest):
    name = "setup.py"

    def translate(self, texts, beside=None):
        results = super().translate(texts, beside)
        for output, _ in results:
            ast.parse(output)
        return results

    def test_sources_and_flags(self):
        self.check(
            (
                'E("a", ["a.cu"], args={"cxx": ["-G"], "nvcc": ["-O3", "--use_fast_math"]}) # b.cu\n',
                f'E("a", ["a.hip"], args={{"cxx": ["-G"], "nvcc": ["-O3", {FAST_STRINGS}]}}) # b.cu\n',
            ),
            (
                "nvcc_flags = [\n '-gencode', 'arch=compute_%s' % cc,\n '-Xcompiler', '-fPIC',\n '-G']\n",
                "nvcc_flags = [\n '-fPIC',\n '-g', '-O0']\n",
            ),
            (
                'x = {"cxx": ["-lineinfo"], "nvcc": ["-lineinfo"]}\n',
                'x = {"cxx": ["-lineinfo"], "nvcc": ["-gline-tables-only"]}\n',
            ),
            (
                'more = ["-t", "4"]\nx = {"nvcc": ["-U__CUDA_NO_HALF_OPERATORS__"] + more}\n',
                'more = []\nx = {"nvcc": ["-U__HIP_NO_HALF_OPERATORS__"] + more}\n',
            ),
            (
                's = glob("*.cu")\nf.append("-gencode")\nf.append("arch=compute_80,code=sm_80")\n',
                's = glob("*.hip")\nf.extend([])\nf.extend([])\n',
            ),
            ('E("a.cu", libraries=["m", "cublas"])\n', 'E("a.hip", libraries=["m", "hipblas"])\n'),
            ('"""Builds a.cu."""\n', None),
        )

    def test_pytorchs_own_flags(self):
        def added(margin, more=""):
            return (
                f"{margin}from torch.utils.cpp_extension import COMMON_HIPCC_FLAGS\n"
                f'{margin}COMMON_HIPCC_FLAGS += ["-Wno-c++11-narrowing", "-fno-strict-aliasing"{more}]'
                "  # to take what nvcc takes\n"
            )

        late = "  from torch.utils import cpp_extension as e\n  e.CUDAExtension()\n"
        pruning = """from torch.utils.cpp_extension import CUDAExtension, COMMON_NVCC_FLAGS
for flag in ["-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_BFLOAT16_CONVERSIONS__"]:
    COMMON_NVCC_FLAGS.remove(flag)
"""
        self.check(
            (f"def build():\n{late}", f"def build():\n{added('  ')}{late}"),
            (pruning, added("", ', "-U__HIP_NO_HALF_OPERATORS__"') + pruning),
        )

    def test_what_pytorch_for_rocm_lacks(self):
        head = "from torch.utils.cpp_extension import COMMON_HIPCC_FLAGS, CUDAExtension, "
        self.check(
            (f"{head}CUDA_HOME\n", f"{head}ROCM_HOME as CUDA_HOME\n"),
            (f"{head}x\nv = version.cuda.split()\n", None, "2 build-script"),
            (f'{head}x\nrun([root + "/bin/nvcc", "--help"])\n', None, "2 build-script"),
            (f'{head}x\nsystem(f"nvcc -O3 {{source}}")\nprint("nvcc is missing")\n', None, "2 build-script"),
            (f"{head}CUDA_HOME, ROCM_HOME\nv = torch.version.cuda\n", None),
        )

    def test_a_script_that_asks_for_cudas_version_gets_an_answer(self):
        script = """import re, subprocess, sys, types
torch = types.SimpleNamespace(version=types.SimpleNamespace(cuda=None))
said = subprocess.check_output([sys.prefix + "/bin/nvcc", "-V"], text=True)
print(re.search("release (.*),", said)[1], torch.version.cuda.split(".")[0])
"""
        guard = 'if said < "12.1":\n    raise RuntimeError\n'
        (_, quiet), (_, warned) = self.translate([script, script + guard])
        self.assertEqual((quiet, warned), ([], ["3 version-test", "4 version-test"]))
        self.assertEqual(
            subprocess.check_output([sys.executable, self.root / "out/0/setup.py"]), b"11.8 11\n"
        )


if __name__ == "__main__":
    unittest.main()
