"""USE_HIP=1: this folder takes the place of the CUDA toolkit. Written by chipify --portable."""

import os
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROCM = Path(os.environ.get("ROCM_PATH", "/opt/rocm"))


def put_first(variable: str, *folders: Path) -> None:
    paths = [*map(str, folders), os.environ.get(variable, "")]
    os.environ[variable] = os.pathsep.join(filter(None, paths))


put_first("PATH", FOLDER / "bin")
put_first("CPATH", FOLDER / "include", ROCM / "include")
put_first("LIBRARY_PATH", FOLDER / "lib64", ROCM / "lib")
os.environ.update(dict.fromkeys(("CUDA_HOME", "CUDAHOME", "CUDA_PATH"), str(FOLDER)))
os.environ["PYTORCH_NVCC"] = str(FOLDER / "bin" / "nvcc")
os.environ["CPPFLAGS"] = f"-D__HIP_PLATFORM_AMD__ {os.environ.get('CPPFLAGS', '')}"
os.environ["CMAKE_ARGS"] = f"-DUSE_HIP=ON {os.environ.get('CMAKE_ARGS', '')}"
