"""All operations, in suites that are one program each."""

import functools

import declared_operations as declared
import intrinsic_operations
import math_operations
import ptx_operations
import type_operations
from operation import Operation
from rows import includes

CUDA_HEADERS = ("cuComplex.h", "cuda_bf16.h", "cuda_fp16.h", "cuda_fp8.h", "cuda/std/limits", "cmath")


@functools.cache
def suites() -> dict[str, list[Operation]]:
    atomics = [x for library in ("device", "half", "bf16") for x in declared.atomics(library)]
    return {
        "intrinsics": [*intrinsic_operations.operations(), *declared.calls("device"), *atomics],
        "math": [*math_operations.operations(), *declared.calls("complex")],
        "halves": [*declared.calls("half"), *declared.calls("bf16"), *type_operations.halves()],
        "fp8": [*declared.calls("fp8"), *type_operations.fp8()],
        "ptx": ptx_operations.operations(),
    }


def operations() -> list[Operation]:
    return [x for suite in suites().values() for x in suite]


def runs(listed: list[Operation]) -> list[tuple[Operation, str]]:
    """In the order in which the program for AMD writes their results."""
    return [(x, "device") for x in listed] + [(x, "host") for x in listed if x.also_on_host]


def host_source(listed: list[Operation]) -> str:
    """A program for the host compiler alone."""
    text = "".join(f"#include <{name}>\n" for name in CUDA_HEADERS) + '#include "runner.cuh"\nint main() {\n'
    for x in listed:
        text += f"run_on_host([](const Bits *in, Bits *out) {{ (void)in; {x.cuda} }}, "
        text += f'"{x.inputs}", "{x.outputs}");\n'
    return text + "return fflush(stdout) != 0;\n}\n"


def source(listed: list[Operation], for_amd: bool) -> str:
    """A CUDA program. The one for AMD also runs on the host what it can, and has calls in place of PTX."""
    text = "".join(f"#include <{name}>\n" for name in CUDA_HEADERS) + '#include "runner.cuh"\n'
    text += includes({x.row["compat"] for x in listed if x.row and for_amd})
    on_device, on_host = "", ""
    for i, x in enumerate(listed):
        code = "(void)in; " + (x.ours if for_amd and x.ours else x.cuda)
        kinds = f'"{x.inputs}", "{x.outputs}"'
        if for_amd and x.also_on_host:
            text += f"__host__ __device__ inline void both{i}(const Bits *in, Bits *out) {{ {code} }}\n"
            on_host += f"run_on_host(both{i}, {kinds});\n"
            code = f"both{i}(in, out);"
        text += f"__global__ void kernel{i}(const Bits *in, Bits *out) "
        text += f"{{ in += first_slot(); out += first_slot(); {code} }}\n"
        on_device += f"run_on_device((const void *)kernel{i}, {kinds});\n"
    return f"{text}int main() {{\n{on_device}{on_host}return fflush(stdout) != 0;\n}}\n"
