"""Which headers make up each library, on both sides, and how to read them."""

import pickle
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from . import declarations
from .declarations import Declarations

T = TypeVar("T")


@dataclass(frozen=True)
class Library:
    name: str
    cuda_headers: str  # a pattern for the files that declare its names
    hip_headers: str  # what translated code includes for it, beside the runtime


# A header belongs to the first library that matches.
LIBRARIES = [
    Library("driver", r"cuda(GL|EGL|VDPAU|Profiler)?\.h", "hip/hip_gl_interop.h"),
    Library("complex", r"cuComplex\.h", "hip/hip_complex.h"),
    Library("half", r"cuda_fp16\.h(pp)?", "hip/hip_fp16.h"),
    Library("bf16", r"cuda_bf16\.h(pp)?", "hip/hip_bf16.h"),
    Library("fp8", r"cuda_fp[468]\.h(pp)?", "hip/hip_fp8.h hip/hip_fp6.h hip/hip_fp4.h"),
    Library("nvrtc", r"nvrtc\.h", "hip/hiprtc.h"),
    Library("cublaslt", r"cublasLt\.h", "hipblaslt/hipblaslt.h"),
    Library("cublas", r"cublas(_api|_v2)?\.h", "hipblas/hipblas.h"),
    Library("cusparse", r"cusparse.*", "hipsparse/hipsparse.h"),
    Library("cusolver", r"cusolver(Dn|Rf|Sp.*|_common)\.h", "hipsolver/hipsolver.h"),
    Library("cufft", r"cufft(Xt)?\.h|cudalibxt\.h", "hipfft/hipfft.h hipfft/hipfftXt.h"),
    Library("curand", r"curand.*", "hiprand/hiprand_mtgp32_host.h rocrand/rocrand_mtgp32_11213.h"),
    Library("cub", r"cccl/cub/.*", "hipcub/hipcub.hpp"),
    Library("thrust", r"cccl/thrust/.*", ""),
    Library("nccl", r"nccl\.h", "rccl/rccl.h"),
    Library("cooperative_groups", r"cooperative_groups.*", "hip/hip_cooperative_groups.h"),
    Library("pipeline", r"cuda_(pipeline|awbarrier)_primitives\.h", ""),
    Library(
        "device",
        r"(crt/)?(sm_\d+_.*|device_(atomic_|double_)?functions|math_(functions|constants)|common_functions)\.h(pp)?"
        r"|(surface|texture)_indirect_functions\.h|vector_.*",
        "hip/hip_math_constants.h",
    ),
    Library(
        "runtime",
        r"cuda_(runtime.*|.*_interop|profiler_api|device_runtime_api)\.h|(crt/)?host_defines\.h"
        r"|(driver|device|surface|texture|library|builtin)_types\.h|(channel_descriptor|driver_functions)\.h",
        "hip/hip_gl_interop.h",
    ),
]

CUDA_HEADERS = """cuda_runtime.h cuda.h cudaGL.h cudaEGL.h cudaVDPAU.h cudaProfiler.h cuda_gl_interop.h
    cuda_egl_interop.h cuda_vdpau_interop.h cuda_profiler_api.h math_constants.h cuComplex.h cuda_fp16.h
    cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h nvrtc.h cublas_v2.h cublasLt.h cusparse.h cusolverDn.h
    cusolverRf.h cusolverSp.h cusolverSp_LOWLEVEL_PREVIEW.h cufft.h cufftXt.h curand.h curand_kernel.h
    curand_mtgp32_host.h nccl.h cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h
    cooperative_groups/memcpy_async.h cuda_pipeline_primitives.h cuda_awbarrier_primitives.h cub/cub.cuh"""
# As nvcc's device pass for a recent GPU, so that every intrinsic is declared.
CUDA_FLAGS = """-x c++ -D__CUDACC__ -D__CUDA_ARCH__=1000 -D__CUDA_ARCH_LIST__=1000 -D__CUDACC_VER_MAJOR__=13
    -D__CUDACC_VER_MINOR__=0 -D__CUDACC_VER_BUILD__=0"""
HIP_FLAGS = """-x hip --offload-host-only --offload-arch=gfx90a -nogpulib
    -DHIP_ENABLE_WARP_SYNC_BUILTINS -DHIPBLAS_V2 -DHIPBLAS_USE_HIP_HALF -DROCM_MATHLIBS_API_USE_HIP_COMPLEX"""
ROC_HEADERS = """rocblas/rocblas.h rocsolver/rocsolver.h rocsparse/rocsparse.h rocrand/rocrand.h
    rocrand/rocrand_kernel.h"""


@dataclass(frozen=True)
class Releases:
    """What each library declares in the oldest ROCm that is supported, and in the newest."""

    older: dict[str, Declarations]
    newer: dict[str, Declarations]
    newer_name: str

    def either(self) -> dict[str, Declarations]:
        return {library: self.newer[library] | declared for library, declared in self.older.items()}


def library_of(header: str) -> str:
    return next((lib.name for lib in LIBRARIES if re.fullmatch(lib.cuda_headers, header)), "")


def thrust_headers(include: Path, system: str) -> list[str]:
    """Thrust has no umbrella header."""
    folders = ("", "iterator/", "mr/", f"system/{system}/")
    found = (path for folder in folders for path in sorted(include.glob(f"thrust/{folder}*.h")))
    return [str(path.relative_to(include)) for path in found]


def cached(file: Path | None, compute: Callable[[], T]) -> T:
    if file and file.exists():
        stored: T = pickle.loads(file.read_bytes())
        return stored
    result = compute()
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(result))
    return result


def read_cuda(toolkit: Path, cache: Path | None) -> Declarations:
    include = (toolkit / "include").resolve()
    flags = [*CUDA_FLAGS.split(), f"-I{include}", f"-I{include}/cccl"]
    headers = CUDA_HEADERS.split() + thrust_headers(include / "cccl", "cuda")
    return cached(cache and cache / "cuda.pickle", lambda: declarations.read(include, headers, flags))


def release_of(rocm: Path) -> str:
    text = (rocm / "include/hip/hip_version.h").read_text()
    return ".".join(re.findall(r"#define HIP_VERSION_(?:MAJOR|MINOR) (\d+)", text))


def hip_flags(rocm: Path) -> list[str]:
    return [
        *HIP_FLAGS.split(),
        f"--rocm-path={rocm}",
        f"--hip-version={release_of(rocm)}.0",
        f"-I{(rocm / 'include').resolve()}",
    ]


def present_headers(rocm: Path, library: Library) -> list[str]:
    return [header for header in library.hip_headers.split() if (rocm / "include" / header).exists()]


def read_hip(rocm: Path, library: Library, cache: Path | None) -> Declarations:
    """What translated code can reach through this library's headers, the compiler's own included."""
    include = (rocm / "include").resolve()
    headers = ["hip/hip_runtime.h", *present_headers(rocm, library)]
    if library.name == "thrust":
        headers += thrust_headers(include, "hip")
    file = cache and cache / f"{library.name}-{release_of(rocm)}.pickle"
    return cached(file, lambda: declarations.read(Path("/"), headers, hip_flags(rocm)))


def read_roc(rocm: Path, cache: Path | None) -> Declarations:
    """With the libraries' own complex types, which is what code gets unless it asks for HIP's."""
    flags = [*hip_flags(rocm), "-UROCM_MATHLIBS_API_USE_HIP_COMPLEX"]
    headers = ["hip/hip_runtime.h", *ROC_HEADERS.split()]
    return cached(cache and cache / "roc.pickle", lambda: declarations.read(Path("/"), headers, flags))


def read_releases(older: Path, newer: Path, libraries: list[Library], cache: Path | None) -> Releases:
    read = [{lib.name: read_hip(rocm, lib, cache) for lib in libraries} for rocm in (older, newer)]
    return Releases(read[0], read[1], release_of(newer))
