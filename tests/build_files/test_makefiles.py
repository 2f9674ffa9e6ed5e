"""What Makefiles become, as text."""

import os
import subprocess
import unittest

from build_support import BuildFileTest, table

ARCH = "$(HIP_OFFLOAD_FLAGS)"
GROUP = "-Wl,--start-group %s -Wl,--end-group"


def flags(before, after, *warnings):
    return (f"NVCCFLAGS = -O2 {before} -g\n", f"NVCCFLAGS = -O2 {after} -g\n".replace("  ", " "), *warnings)


class Names(BuildFileTest):
    def test_sources(self):
        self.check(
            ("S = a.cu b.CU c.cuh d.cu.cc e.cu.in\n", "S = a.hip b.hip c.cuh d.cu.cc e.hip.in\n"),
            ("O = $(S:.cu=.o) $(S:%.cu=b/%.cu.o)\n", "O = $(S:.hip=.o) $(S:%.hip=b/%.hip.o)\n"),
            ("S = $(wildcard *.cu s/*.{cu,cpp})\n", "S = $(wildcard *.hip s/*.{hip,cpp})\n"),
            (".SUFFIXES: .cu\n.cu.o:\n%.o: %.cu\n", ".SUFFIXES: .hip\n.hip.o:\n%.o: %.hip\n"),
            ("S = $(shell find . -name '*.cu')\n", "S = $(shell find . -name '*.hip')\n"),
            ("O = $(patsubst %cu, %cu.o, a.cu) *cu.cc\n", "O = $(patsubst %hip, %hip.o, a.hip) *cu.cc\n"),
            ("SRC_EXT = cu\nNVCC ?=\n", "SRC_EXT = hip\nNVCC ?=\n"),
            ("S = a.cu # b.cu\n$(info c.cu)\n", "S = a.hip # b.cu\n$(info c.cu)\n"),
            ("S = $(wildcard a/*.cu* b)\n", "S = $(wildcard a/*.cu* a/*.hip b)\n"),
            ("S = $(shell find . -name '*.cu*')\n", None, "1 build-script"),
            (
                "O = $(S:cu=o) $(T:o=cu) $(S:%cu=%o)\n.cu.o:\n",
                "O = $(S:hip=o) $(T:o=hip) $(S:%hip=%o)\n.hip.o:\n",
            ),
            ("O = $(subst cu,o,$(wildcard *cu)) a.cu\n", "O = $(subst hip,o,$(wildcard *hip)) a.hip\n"),
            ("O = $(call f,cu,x) $(shell a=cu) cu a.cu\n", "O = $(call f,cu,x) $(shell a=cu) cu a.hip\n"),
            ("%.cuo: %.cu\n", "%.hipo: %.hip\n"),
            ("S = ../../x/a.cu ../0/a.cu\n", "S = ../../x/a.cu ../0/a.hip\n", "1 outside-include"),
        )

    def test_a_wide_glob_is_reported_only_beside_cuda_sources(self):
        self.check(("S = $(wildcard *.c*)\n", None))
        self.check(("app: *.c*\n", "app: *.c* $(wildcard *.hip)\n"), beside={"a.cu": ""})
        self.check(("S = $(wildcard *.c*)\n", "S = $(wildcard *.c* *.hip)\n"), beside={"a.cu": ""})

    def test_a_macro_that_breaks_the_header_which_clang_reads_first(self):
        text = "NVCCFLAGS = -Dreal=float\nF = -Drealm=1\n"
        self.check((text, None, "1 build-flag"), beside={"a.cu": ""})
        self.check((text, None))

    def test_a_bare_optimization_flag_leaves_the_next_word_alone(self):
        self.check(flags("-O $(MARCH) -G", "-O $(MARCH) -g -O0"), flags("--optimize $(N)", "-O$(N)"))

    def test_a_request_for_less_precision_does_not_spread_to_other_operations(self):
        self.check(flags("-O2 -prec-sqrt=false", "-O2"))

    def test_toolkit(self):
        self.check(
            ("CUDA_HOME = /usr/local/cuda-12.4\n", "ROCM_PATH ?= $(ROCM_PATH)\n"),
            ("K = $(HOME)/nvidia/cuda-12.1\nN = $(K)/bin/nvcc\n", "K = $(ROCM_PATH)\nN = $(K)/bin/hipcc\n"),
            ("L = -L~/cuda-9.0/lib64 -L${HOME}/cuda/lib\n", "L = -L$(ROCM_PATH)/lib -L${HOME}/cuda/lib\n"),
            (
                "CUDA_DIR = /usr\nN = $(CUDA_DIR)/bin/nvcc\nPREFIX = /usr\n",
                "CUDA_DIR = $(ROCM_PATH)\nN = $(CUDA_DIR)/bin/hipcc\nPREFIX = /usr\n",
            ),
            ("L = -L$(CUDA_PATH)/lib64/stubs\n", "L = -L$(ROCM_PATH)/lib\n"),
            (
                "L = -L$(CUDA_HOME)/$(libdir) -L$(CUDA_HOME)/$(X)/y\n",
                "L = -L$(ROCM_PATH)/lib -L$(ROCM_PATH)/$(X)/y\n",
            ),
            ("L = -L$(CUDA_DIR)/$(LIB_ARCH)\n", "L = -L$(CUDA_DIR)/lib\n"),
            ("L = -L/usr/local/cuda-$(V)/targets/x86_64-linux/lib\n", "L = -L$(ROCM_PATH)/lib\n"),
            ("L = -L$(CUDA_PATH)/targets/$(CPU)-linux/lib$(BITS)\n", "L = -L$(ROCM_PATH)/lib\n"),
            (
                "H = $(wildcard $(CUDA_PATH)/include/cuda.h)\n",
                "H = $(wildcard $(ROCM_PATH)/include/hip/hip_runtime.h)\n",
            ),
            (
                "cuda = $(P)\nN = $(cuda)/bin/nvcc\nL = $(cuda)/lib64\n",
                "cuda = $(P)\nN = $(cuda)/bin/hipcc\nL = $(cuda)/lib\n",
            ),
            ("K = /site/opt/cuda-12.8 /sw/cuda/11.2/lib64\n", "K = $(ROCM_PATH) $(ROCM_PATH)/lib\n"),
            ("K = /home/me/cuda/include /data/cuda-2d $(TOP)/a/cuda-11.0 a/b/cuda-11.0\n", None),
            ("U = https://example.org/compute/cuda/12.1/x.run\n", None),
            ("CXX = /opt/cuda/bin/g++\n", "CXX = g++\n"),
            ("K = /opt/cuda\nL = -L${K}/lib64\n", "K = $(ROCM_PATH)\nL = -L${K}/lib\n"),
            ("I = -I /opt/cuda/include\n", "I = -I $(ROCM_PATH)/include -D__HIP_PLATFORM_AMD__\n"),
            ("N = /usr/local/cuda/bin/nvcc\n", "N = $(ROCM_PATH)/bin/hipcc\n"),
            ("N := $(shell which nvcc)\nM = /x/bin/nvcc\n", "N := $(shell which hipcc)\nM = hipcc\n"),
            ("R = $(dir $(shell which nvcc))\n", "R = $(dir $(shell which $(ROCM_PATH)/bin/hipcc))\n"),
            (
                "R = $(shell which nvcc | sed 's,/bin/nvcc,,')\n",
                "R = $(shell which $(ROCM_PATH)/bin/hipcc | sed 's,/bin/hipcc,,')\n",
            ),
            ("N = $(PREFIX)/cuda/bin/nvcc\n", "N = hipcc\n"),
            ("export NVCC_APPEND_FLAGS = -DA\n", "export HIPCC_COMPILE_FLAGS_APPEND = -DA\n"),
            ("N = $(filter %nvcc,$(CC))\n", "N = $(filter %hipcc,$(CC))\n"),
            ("define F\n-arch=sm_80\nendef\n", f"define F\n{ARCH}\nendef\n"),
            ("CUDA_PATH = src/cuda\nI = -I$(CUDA_PATH) -L/usr/lib64 src/opt/cuda\n", None),
            ("L = $(CUDA_HOME)lib64 $(CUDA_HOME)bin/x\n", "L = $(ROCM_PATH)/lib $(ROCM_PATH)/bin/x\n"),
            ("R = $(subst /bin/nvcc,,$(N))\n", "R = $(subst /bin/hipcc,,$(N))\n"),
            ("S = $(CUDA_HOME)/samples/inc\n", "S = $(ROCM_PATH)/samples/inc\n"),
            ("LIBRARIES += m cudart nccl\nL = cublas\n", "LIBRARIES += m amdhip64 rccl\nL = cublas\n"),
            ("LIB = cublas\nifeq ($(LIB),cublas)\nendif\n", None),
            ("S = $(CUDA_HOME)/extras\n", "S = $(ROCM_PATH)/extras\n", "1 build-dependency"),
            ("p:\n\t@nvidia-smi || true\n", "p:\n\t@rocm-smi || true\n"),
            (
                "N = $(shell nvidia-smi -L | wc -l)\n",
                "N = $(shell rocm_agent_enumerator | grep -v gfx000 | wc -l)\n",
            ),
            ("p:\n\tnvidia-smi | grep MiB\n", None, "2 build-dependency"),
            ("p:\n\tnvidia-smi -pm 1\n", None, "2 build-dependency"),
            ("p:\n\t@cd x && ptxas ./a.cu.exe\n\techo nvcc nvlink\n\tncu a\n", None, "2 build-dependency"),
            ("D = -D__CUDA_NO_HALF_OPERATORS__ -DUSE_CUDA\n", "D = -D__HIP_NO_HALF_OPERATORS__ -DUSE_CUDA\n"),
        )

    def test_libraries(self):
        self.check(
            ("L = -lcublas -lcudart -lcudadevrt -lcurl\n", "L = -lhipblas -lamdhip64 -lcurl\n"),
            ("L = x/libcublas_static.a -Wl,-lnccl\n", "L = x/libhipblas.so -Wl,-lrccl\n"),
            ("L = -lm -lcudnn\n", "L = -lm\n"),
            ("L = -lm -lnvinfer\n", "L = -lm\n", "1 build-dependency"),
            ("L = x/libcudnn.so.8\n", None, "1 build-dependency"),
            flags("-lcublas,cufft -l curand", "-lhipblas -lhipfft -lhiprand"),
        )

    def test_every_library_row_is_reached(self):
        rows = [row for row in table("libraries.tsv") if row["hip"]]
        self.check(
            *((f"L = -l{n}\n", f"L = -l{row['hip']}\n") for row in rows for n in row["library"].split())
        )

    def test_which_files_are_read(self):
        changed = ["GNUmakefile", "makefile", "a.mk", "Makefile.gpu", "Make.linux", "Makefile_x", "a.mak"]
        changed += ["makefile11", "MakefileGPU"]
        changed.append("make.inc")
        kept = ["Makefile.md", "makefile_tool.py", "make.sh", "maker", "notes"]
        self.write({f"in/{name}": "S = a.cu\n" for name in changed + kept})
        self.chipify("in", "-o", "out")
        self.assertEqual([name for name in changed + kept if ".hip" in self.read(f"out/{name}")], changed)
        self.chipify("in", "-o", "plain", "--no-build-files")
        self.assertEqual(self.read("plain/a.mk"), "S = a.cu\n")


class Flags(BuildFileTest):
    def test_forms(self):
        self.check(
            (
                "a.o:\n\tnvcc `pkg-config --cflags a b` -lineinfo -c a.cu\n",
                f"a.o:\n\thipcc {ARCH} `pkg-config --cflags a b` -gline-tables-only -c a.hip\n",
            ),
            flags("-gencode arch=compute_70,code=sm_70 -gencode=arch=compute_80,code=sm_80", ARCH),
            flags(
                '-Xcompiler -Wall,-fPIC -Xcompiler="-fopenmp -m64"',
                "-Wall -fPIC -fopenmp -Xarch_device -D_OPENMP=201511 -m64",
            ),
            flags('-Xlinker "$(LDFLAGS)"', "-Xlinker $(LDFLAGS)"),
            flags("-Xcompiler -Wall,-Werror,-Werror=format", "-Wall -Werror=format"),
            flags("-Xcompiler -mfpmath=sse,-fopt-info-vec", "-Xarch_host -mfpmath=sse"),
            flags("-Xcompiler -fopenmp-simd", "-Xarch_host -fopenmp-simd"),
            flags("-Xcompiler -ffast-math", "-Xarch_host -ffast-math"),
            flags("-Xcompiler '-I/opt/cuda/x'", "-I$(ROCM_PATH)/x"),
            flags("-Xlinker -rpath,/x -Xlinker -s", "-Xlinker -rpath -Xlinker /x -Xlinker -s"),
            flags("-DA=1,B -D'F(a,b)=a' -DS=\\\"a,b\\\"", "-DA=1 -DB -D'F(a,b)=a' -DS=\\\"a,b\\\""),
            flags(
                "--std c++14 -x cu -t 4 -t0 -ccbin g++ -Xptxas -v",
                "-std=c++14 -x hip -include hip/hip_runtime.h",
            ),
            flags("--default-stream per-thread", "-fgpu-default-stream=per-thread"),
            flags("-ccbin $(HOST_COMPILER)", ""),
            flags("$(addprefix -Xcompiler ,$(X))", "$(addprefix ,$(X))"),
            flags("$(if $(D),-G,-lineinfo)", "$(if $(D),-g -O0,-gline-tables-only)"),
            flags("$(foreach s,$(S),-gencode arch=compute_$s,code=sm_$s)", f"$(foreach s,$(S),{ARCH})"),
            flags("-Werror=return-type -Werror", "-Werror=return-type -Werror"),
            flags("--pre-include cuda_fp16.h", "-include hip/hip_fp16.h"),
        )

    def test_what_needs_a_person(self):
        self.check(
            flags("-fmad=$(F)", "-fmad=$(F)", "1 build-flag"),
            flags("-Xptxas -dlcm=cg", "", "1 build-flag"),
            flags("-ccbin mpicxx", "$(filter -I% -L% -l% -Wl% -pthread,$(shell mpicxx -show 2>/dev/null))"),
            flags("-dlink", "-dlink", "1 separate-compilation"),
        )

    def test_short_flags_are_changed_only_on_their_way_to_nvcc(self):
        self.check(
            (
                "A = -G\nB = $(A)\nC = -G\nx:\n\tnvcc $(B) -arch=sm_70\n\tcmake -G Ninja $(C); xz -dc x\n",
                f"A = -g -O0\nB = $(A)\nC = -G\nx:\n\thipcc $(B) {ARCH}\n\tcmake -G Ninja $(C); xz -dc x\n",
            ),
            ("x:\n\t$(MAKE) NVCCFLAGS='-G' CC=nvcc\n", "x:\n\t$(MAKE) NVCCFLAGS='-g -O0' CC=hipcc\n"),
        )

    def test_the_standard_is_raised_as_far_as_the_sources_need(self):
        self.check(flags("-std=c++11", "-std=c++14"), beside={"a.cu": ""})
        self.check(flags("-std=c++11", "-std=c++17"), beside={"a.cu": "#include <cub/cub.cuh>\n"})

    def test_a_standard_in_a_variable_is_raised_only_if_it_is_always_old(self):
        text = "S ?= c++11\nNVCCFLAGS = -std=%s\n"
        newer = text % "$(S)" + "S = c++17\n"
        self.check((text % "$(S)", text % "c++14"), (newer, None), beside={"a.cu": ""})

    def test_flags_in_a_substitution(self):
        self.check(flags("$(S:%=--gpu-architecture=compute_%)", f"$(S:%={ARCH})"))

    def test_files_without_cuda_stay(self):
        self.check(
            ("# not for CUDA\nCFLAGS = -arch x86_64 -G -t 4 -lcurl -DA,B\nX = -arch=$(A)\n", None),
            ("x:\n\tlibtool --mode=link $(CC) $(F)\nF = -Xcompiler -static\n", None),
            ("CXX = hipcc\nx: a.hip\n\t$(CXX) --offload-arch=gfx90a -fgpu-rdc $< -o cuda\n", None),
        )


class Commands(BuildFileTest):
    def test_code_that_reaches_memory_as_two_types(self):
        flag = "-fno-strict-aliasing"
        kernels = (
            "__global__ void k(float *f, int i) { f[0] = 1; ((int *)f)[i] = 2; }",
            "__global__ void k(void *p) { *static_cast<short *>(p) = 2; }",
            "__device__ int &bits(float &f) { return reinterpret_cast<int &>(f); }",
            "extern __shared__ int a[]; extern __shared__ float b[];",
            "#ifdef WIDE\n__global__ void k(int *p) { *(long *)p = 2; }\n#endif",
            "__global__ void k(int *, float *); void f(int *p) { k<<<1, 1>>>(p, (float *)p); }",
        )
        for kernel in kernels:
            self.check(
                (
                    "x:\n\tnvcc -c k.cu\n\tnvcc k.o\n",
                    f"x:\n\thipcc {ARCH} {flag} -c k.hip\n\thipcc {ARCH} k.o\n",
                ),
                beside={"k.cu": kernel + "\n"},
            )
        plain = """struct A {}; struct B : A {};
__global__ void k(int *p, A *a) { *(unsigned *)p = *(char *)p + (float)*p; static_cast<B *>(a); }
void f(float *p) { cudaMalloc((void **)&p, 4); p = (float *)malloc(4); }
"""
        self.check(("x:\n\tnvcc k.cu\n", f"x:\n\thipcc {ARCH} k.hip\n"), beside={"k.cu": plain})

    def test_added_flags(self):
        self.check(
            ("x:\n\t$(Q)nvcc -G -c a.cu\n", f"x:\n\t$(Q)hipcc {ARCH} -g -O0 -c a.hip\n"),
            (
                "P := @\nC = nvcc\nx:\n\t$(P)$(C) -G -c a.cu\n",
                f"P := @\nC = hipcc\nx:\n\t$(P)$(C) {ARCH} -g -O0 -c a.hip\n",
            ),
            (
                "NVCC = nvcc\nx:\n\t$(HUSH)$(NVCC) -G -c a.cu\n",
                f"NVCC = hipcc\nx:\n\t$(HUSH)$(NVCC) {ARCH} -g -O0 -c a.hip\n",
            ),
            (
                "F = -O2 -use_fast_math\na.o:\n\tg++ $(F) -c a.cpp\n",
                "F = -O2\na.o:\n\tg++ $(F) -c a.cpp\n",
            ),
            ("C = @nvcc\nx:\n\t$(C) -G -c a.cu\n", f"C = @hipcc\nx:\n\t$(C) {ARCH} -g -O0 -c a.hip\n"),
            ("x:\n\t${BIN}nvcc -G -c a.cu\n", f"x:\n\t${{BIN}}hipcc {ARCH} -g -O0 -c a.hip\n"),
            ("x:\n\tsrun -t 9 -- nvcc -G -c a.cu\n", f"x:\n\tsrun -t 9 -- hipcc {ARCH} -g -O0 -c a.hip\n"),
            (
                "R = -t 9\nx:\n\tsrun $(R) nvcc -c a.cu\n",
                f"R = -t 9\nx:\n\tsrun $(R) hipcc {ARCH} -c a.hip\n",
            ),
            ('x:\n\tsh -c "nvcc -G -c a.cu"\n', f'x:\n\tsh -c "hipcc {ARCH} -g -O0 -c a.hip"\n'),
            (
                'x:\n\techo "\\t$(NVCC) -G -c a.cu" >d\n',
                f'x:\n\techo "\\t$(NVCC) {ARCH} -g -O0 -c a.hip" >d\n',
            ),
            (
                "CC_gpu = nvcc\nF_a_1 = -G\nF_b = -G\nx:\n\t$(CC_$(M)) $(F_$(M)_1) -c a.cu\n",
                f"CC_gpu = hipcc\nF_a_1 = -g -O0\nF_b = -G\nx:\n\t$(CC_$(M)) {ARCH} $(F_$(M)_1) -c a.hip\n",
            ),
            ("x:\n\t@ccache nvcc -c a.cu\n", f"x:\n\t@ccache hipcc {ARCH} -c a.hip\n"),
            (
                "a:\n\t$(NVCC) -dc $<\nb:\n\t$(NVCC) $^\n",
                f"a:\n\t$(NVCC) {ARCH} -fgpu-rdc -c $<\nb:\n\t$(NVCC) {ARCH} -fgpu-rdc $^\n",
            ),
            (
                "a:\n\tnvcc -dc $<\nb:\n\tg++ $^\n",
                f"a:\n\thipcc {ARCH} -fgpu-rdc -c $<\nb:\n\tg++ $^\n",
                "2 separate-compilation",
            ),
            (
                "a:\n\tnvcc -dc $<\nb:\n\tmpif90 $^ -lcudart\n",
                f"a:\n\thipcc {ARCH} -fgpu-rdc -c $<\n"
                f"b:\n\thipcc {ARCH} -fgpu-rdc -L$(ROCM_PATH)/lib $^ -lamdhip64"
                " $(filter -I% -L% -l% -Wl% -pthread,$(shell mpif90 -show 2>/dev/null)) -lgfortran\n",
            ),
            ("%.o: %.c\n\tnvcc -std=c++17 -c $<\n", "%.o: %.c\n\thipcc -x c -c $<\n"),
            (
                "S = a.c\nx:\n\tnvcc $(S) b.a\n",
                f"S = a.c\nx:\n\thipcc {ARCH} --language=c $(S) -x none b.a\n",
            ),
            ("x:\n\tnvcc -std=c++17 a.c\n", f"x:\n\thipcc {ARCH} --language=c a.c\n"),
            ("x:\n\tnvcc a.c b.c k.cu\n", f"x:\n\thipcc {ARCH} --language=c a.c b.c -x hip k.hip\n"),
            (
                "x:\n\tnvcc a.c $(wildcard *.cu)\n",
                f"x:\n\thipcc {ARCH} --language=c a.c -x hip $(wildcard *.hip)\n",
            ),
            (
                "S = k.cu a.c\nx:\n\tnvcc -c $(S)\n",
                f"S = k.hip a.c\nx:\n\thipcc {ARCH} -c $(filter-out %.c,$(S)) "
                "$(patsubst %,--language=c % --language=none,$(filter %.c,$(S)))\n",
            ),
            ("x:\n\tnvcc -c k.cu a.o\n", f"x:\n\thipcc {ARCH} -c k.hip -x none a.o\n"),
            ("x:\n\tnvcc -std=c++11 k.cu a.c\n", f"x:\n\thipcc {ARCH} k.hip --language=c a.c\n"),
            (
                "N = nvcc -std=c++17\nx:\n\t$(N) k.cu a.c\n",
                "N = hipcc -std=c++17\nx:\n"
                f"\t$(filter-out -std=c++% -std=gnu++%,$(N)) {ARCH} k.hip --language=c a.c\n",
            ),
            (
                "x:\n\tnvcc -std=c++20 k.cu a.c\n",
                f"x:\n\thipcc {ARCH} -std=c++20 k.hip a.c\n",
                "2 build-flag",
            ),
            ("x:\n\tg++ $^ -lcudart\n", "x:\n\tg++ -L$(ROCM_PATH)/lib $^ -lamdhip64\n"),
            ("x:\n\tnvcc a.cu -o a.so b.o\n", f"x:\n\thipcc {ARCH} a.hip -o a.so -x none b.o\n"),
            (
                "ifdef G\nC = nvcc\nelse\nC = g++\nendif\nx:\n\t$(C) $<\n",
                "ifdef G\nC = hipcc\nelse\nC = g++\nendif\nx:\n"
                "\t$(C) $(if $(findstring hipcc,$(C)),$(HIP_OFFLOAD_FLAGS)) $<\n",
            ),
            (
                "ifdef G\nC = nvcc\nelse\nC = g++\nendif\nx:\n\t$(C) a.cpp b.a c.o\n",
                "ifdef G\nC = hipcc\nelse\nC = g++\nendif\nx:\n"
                "\t$(C) $(if $(findstring hipcc,$(C)),$(HIP_OFFLOAD_FLAGS))"
                " a.cpp $(if $(findstring hipcc,$(C)),-x none) b.a c.o\n",
            ),
            (
                "C = g++\ny: C = nvcc\nz: C = ar\nS = a.cpp b.o\nx:\n\t$(C) $(S)\n",
                "C = g++\ny: C = hipcc\nz: C = ar\nS = a.cpp b.o\nx:\n"
                "\t$(C) $(if $(findstring hipcc,$(C)),$(HIP_OFFLOAD_FLAGS)) $(if $(findstring hipcc,$(C)),"
                "$(filter-out %.o %.a %.so,$(S)) -x none $(filter %.o %.a %.so,$(S)),$(S))\n",
            ),
            (
                "S = a.cpp\nS += k.o\nx:\n\tnvcc $(S)\n",
                f"S = a.cpp\nS += k.o\nx:\n\thipcc {ARCH} "
                "$(filter-out %.o %.a %.so,$(S)) -x none $(filter %.o %.a %.so,$(S))\n",
            ),
            (
                "S = a.cpp\nO = $(patsubst %.cpp,%.o,$(S)) $(S:.cpp=.o)\nx:\n\tnvcc $(O)\n",
                f"S = a.cpp\nO = $(patsubst %.cpp,%.o,$(S)) $(S:.cpp=.o)\nx:\n\thipcc {ARCH} $(O)\n",
            ),
            (
                "S = $(wildcard *.cu) k.o\nx:\n\tnvcc $(S)\n",
                f"S = $(wildcard *.hip) k.o\nx:\n\thipcc {ARCH} "
                "$(filter-out %.o %.a %.so,$(S)) -x none $(filter %.o %.a %.so,$(S))\n",
            ),
            (
                "S = a.cpp k.cu\nO = $(S:.cu=.o)\nP = $(O:%.cpp=%.o)\nx:\n\tnvcc $(O)\n\tnvcc $(P)\n",
                f"S = a.cpp k.hip\nO = $(S:.hip=.o)\nP = $(O:%.cpp=%.o)\nx:\n\thipcc {ARCH} "
                f"$(filter-out %.o %.a %.so,$(O)) -x none $(filter %.o %.a %.so,$(O))\n\thipcc {ARCH} $(P)\n",
            ),
            ("A = k.cu -o k.so\nx:\n\tnvcc $(A)\n", f"A = k.hip -o k.so\nx:\n\thipcc {ARCH} $(A)\n"),
            ("x:\n\tnvcc a.cu b.obj\n", f"x:\n\thipcc {ARCH} a.hip -x none b.obj\n"),
            ("x: a.o b.a\n\tnvcc $^\n", f"x: a.o b.a\n\thipcc {ARCH} $^\n"),
            ("x: b.a a.o\n\tnvcc $^\n", f"x: b.a a.o\n\thipcc {ARCH} {GROUP % '$^'}\n"),
            ("O = b.a a.o\nx: $(O)\n\tnvcc $^\n", f"O = b.a a.o\nx: $(O)\n\thipcc {ARCH} {GROUP % '$^'}\n"),
            ("O = b.a a.o\nx:\n\tnvcc $(O)\n", f"O = b.a a.o\nx:\n\thipcc {ARCH} {GROUP % '$(O)'}\n"),
            ("x:\n\tnvcc -o x.a a.o b.a\n", f"x:\n\thipcc {ARCH} -o x.a a.o b.a\n"),
        )

    def test_openmp_follows_the_runtime_where_another_file_links(self):
        self.check(
            ("L += -lcudart\ninclude r.mk\n", "L += -lamdhip64 $(HIP_OPENMP_LIBRARY)\ninclude r.mk\n"),
            beside={"k.cu": "", "r.mk": "k.o:\n\tnvcc -Xcompiler -fopenmp -c k.cu\n"},
        )

    def test_a_device_link_may_have_its_flag_in_a_variable(self):
        ((output, warnings),) = self.translate(["L = -dlink\nl.o: a.o\n\tnvcc $(L) a.o -o l.o\n"])
        self.assertIn("-x c -c /dev/null -o l.o", output)
        self.assertFalse(warnings)

    def test_a_command_that_compiles_is_no_device_link(self):
        self.check(
            ("UNUSED = -dlink\nx:\n\tnvcc a.o\n", f"UNUSED = -dlink\nx:\n\thipcc {ARCH} a.o\n"),
            ("x:\n\tnvcc -dlink -c $< -o $@\n", f"x:\n\thipcc {ARCH} -c $< -o $@\n"),
            (
                "F = -G -dlink\nx:\n\tnvcc $(F) -dc $< -o $@\n",
                f"F = -g -O0\nx:\n\thipcc {ARCH} $(F) -fgpu-rdc -c $< -o $@\n",
                "3 separate-compilation",
            ),
        )

    def test_a_folder_for_the_outputs(self):
        name = "$(basename $(notdir $<))"
        self.check(
            ("x:\n\tnvcc -odir b -c $< -o $@\n", f"x:\n\thipcc {ARCH} -c $< -o $@\n"),
            ("x:\n\tnvcc -run k.cu\n", f"x:\n\thipcc {ARCH} k.hip && ./a.out\n"),
            (
                "x:\n\tnvcc k.cu -o b/k --run -run-args 1,2 >log\n",
                f"x:\n\thipcc {ARCH} k.hip -o b/k && b/k 1 2 >log\n",
            ),
            ("x: k.cu\n\tnvcc $< -o $@ -run\n", f'x: k.hip\n\thipcc {ARCH} $< -o $@ && "$$(realpath $@)"\n'),
            ("x:\n\tnvcc -odir b k.o\n", f'x:\n\thipcc {ARCH} k.o -o "b/a.out"\n'),
            ("x:\n\tnvcc -odir b -c $<\n", f'x:\n\thipcc {ARCH} -c $< -o "b/{name}.o"\n'),
            (
                'x:\n\tnvcc -odir "b" -M -o d "$<"\n',
                f'x:\n\thipcc {ARCH} --offload-host-only -M -o d "$<" -MT "b/{name}.o"\n',
            ),
            (
                "x:\n\tnvcc -odir b -c $^ k.cu\n",
                f'x:\n\thipcc {ARCH} -c $^ k.hip && mv $(addsuffix .o,$(basename $(notdir $^ k.hip))) "b"\n',
            ),
        )

    def test_host_compiler_is_completed_only_for_sources_that_use_cuda(self):
        text = "S = k.cu\nm.o: m.cpp\n\t$(CXX) -c $<\n"
        plain = text.replace(".cu", ".hip")
        self.check((text, plain), beside={"m.cpp": "int x;\n"})
        completed = plain.replace("$(CXX)", "$(CXX) -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include")
        self.check((text, completed), beside={"m.cpp": "#include <cuda_runtime.h>\n"})

    def test_host_code_that_links_the_runtime_may_include_it_unseen(self):
        text = "m: m.o\n\tg++ m.o -lcudart\nm.o:\n\tg++ -c m.cpp\n"
        completed = (
            "m: m.o\n\tg++ -L$(ROCM_PATH)/lib m.o -lamdhip64\n"
            "m.o:\n\tg++ -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include -c m.cpp\n"
        )
        self.check((text, completed), beside={"m.cpp": '#include "../installed/library.h"\n'})

    def test_each_host_command_needs_the_folder_for_itself(self):
        text = "I = -I$(CUDA_HOME)/include\na.o:\n\tg++ $(I) -c a.cpp\nm.o:\n\tg++ -c m.cpp\n"
        completed = (
            "I = -I$(ROCM_PATH)/include -D__HIP_PLATFORM_AMD__\na.o:\n\tg++ $(I) -c a.cpp\n"
            "m.o:\n\tg++ -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include -c m.cpp\n"
        )
        self.check((text, completed), beside={"m.cpp": "#include <cuda_runtime.h>\n"})

    def test_an_example_of_an_included_file_is_read_in_its_place(self):
        makefile = "include options\nk.o:\n\tnvcc $(COMMON) -c k.cu\n"
        self.write({"in/Makefile": makefile, "in/options.example": "COMMON = -std=c++11 -G\n", "in/k.cu": ""})
        self.chipify("in", "-o", "out")
        self.assertIn("COMMON = -std=c++14 -g -O0\n", self.read("out/options.example"))

    def test_sources_may_come_from_a_function(self):
        text = "S = k.cu\nm:\n\t$(CXX) $(shell ls *.cpp)\n"
        completed = text.replace("$(CXX)", "$(CXX) -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include")
        self.check((text, completed.replace(".cu", ".hip")), beside={"m.cpp": "#include <cuda_runtime.h>\n"})

    def test_a_fortran_compiler_finds_the_libraries_too(self):
        text = "m: m.o\n\t$(FC) m.o -lcublas\nn: m.o\n\tmpif90 m.o -lcublas\n"
        self.check((text, text.replace(" m.o -lcublas", " -L$(ROCM_PATH)/lib m.o -lhipblas")))

    def test_hipcc_is_no_host_compiler(self):
        text = "NVCC = hipcc\nm.o: m.cpp\n\t$(NVCC) -c $<\n"
        self.check((text, None), beside={"m.cpp": "#include <cuda_runtime.h>\n"})

    def test_the_user_chooses_the_gpus(self):
        self.translate(["ARCH = sm_60\nx:\n\tnvcc -arch=$(ARCH) a.cu\n"])
        self.write({"rocm/bin/rocm_agent_enumerator": "#!/bin/sh\necho gfx000; echo gfx1030\n"})
        (self.root / "rocm/bin/rocm_agent_enumerator").chmod(0o755)
        for setting, gpus in (
            ("GPU_TARGETS=gfx90a gfx1100", ["gfx1100", "gfx90a"]),
            ("GPU_TARGETS=gfx90a;gfx942", ["gfx90a", "gfx942"]),
            ("ARCH=gfx908", ["gfx908"]),
            ("UNUSED=1", ["gfx1030"]),
            ("ROCM_PATH=/nowhere", []),
        ):
            command = ["make", "-sn", "-C", self.root / "out/0", f"ROCM_PATH={self.root}/rocm", setting]
            result = subprocess.run(command, capture_output=True, text=True, check=True)
            self.assertEqual(
                result.stdout.split(), ["hipcc", *(f"--offload-arch={g}" for g in gpus), "a.hip"]
            )
            self.assertEqual("names no AMD GPU" in result.stderr, not gpus)


class Probes(BuildFileTest):
    def printed(self, text, **environment):
        self.translate([text + "all:\n\t@echo $(V)\n"])
        path = f"{self.root}/bin:{os.environ['PATH']}"
        make = ["make", "-s", "-C", self.root / "out/0"]
        return subprocess.check_output(make, env={"PATH": path, **environment}, text=True).strip()

    def setUp(self):
        super().setUp()
        self.write({"rocm/bin/hipcc": "#!/bin/sh\necho HIP 7\n", "rocm/include/hip/hip_runtime.h": ""})
        (self.root / "rocm/bin/hipcc").chmod(0o755)
        (self.root / "bin").mkdir()
        (self.root / "bin/hipcc").symlink_to("../rocm/bin/hipcc")

    def test_the_root_is_found_through_a_link(self):
        self.assertEqual(self.printed("V = /usr/local/cuda\n"), str((self.root / "rocm").resolve()))
        self.assertEqual(self.printed("V = /usr/local/cuda\n", ROCM_PATH="/given"), "/given")

    def test_questions_get_the_numbers_that_the_sources_see(self):
        for command, answer in {
            "nvcc --version | grep release | cut -d' ' -f5": "11.8,",
            "nvcc --list-gpu-code 2>/dev/null | tail -1": "sm_80",
            "nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -1": "8.0",
            "nvidia-smi --query-gpu=compute_cap --format=csv 2>/dev/null | tail -n +2": "8.0",
            "__nvcc_device_query": "80",
        }.items():
            with self.subTest(command):
                self.assertEqual(self.printed(f"V = $(shell {command})\n"), answer)


class Bytes(BuildFileTest):
    def test_line_ends_and_continuations(self):
        self.check(
            ("F = -a \\\r\n\t-Xcompiler \\\r\n\t-Wall # c\r\n", "F = -a \\\r\n\t \\\r\n\t-Wall # c\r\n"),
            ("# nvcc \\\nS = a.cu\nT = b.cu", "# nvcc \\\nS = a.cu\nT = b.hip"),
            ("x:\n\t# nvcc a.cu\n\tcp a#b.cu c # d.cu\n", "x:\n\t# nvcc a.cu\n\tcp a#b.hip c # d.cu\n"),
        )

    def test_added_lines_follow_the_heading_and_its_line_ends(self):
        [(output, _)] = self.translate(["\ufeff#!/usr/bin/make -f\r\nF = -arch=sm_70\r\n"])
        self.assertTrue(output.startswith("\ufeff#!/usr/bin/make -f\r\nHIP_ROOTS ?="), output)
        self.assertEqual(output.count("\n"), output.count("\r\n"))

    def test_remarks(self):
        fenced = "# chipify: off\nA = nvcc -arch=sm_70 a.cu -lcudnn\n# chipify: on\n"
        allowed = "# chipify: allow build-flag\nNVCCFLAGS = a \\\n b \\\n -odir x\n"
        self.check(
            (fenced + "B = b.cu\n", fenced + "B = b.hip\n"),
            ("NVCCFLAGS = -odir x # chipify: allow build-flag\n", None),
            (allowed + "NVCCFLAGS += -optf y\n", None, "5 build-flag"),
            ("NVCC = x # chipify: allow nothing\n", None, "1 bad-remark"),
        )


if __name__ == "__main__":
    unittest.main()
