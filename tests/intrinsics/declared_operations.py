"""A call of each function of numbers that CUDA's headers declare, as the prelude has them."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

import rows
from operation import Operation, Tolerance
from typed import kinds, typed

ENUMERATORS = {
    "__nv_saturation_t": ("__NV_NOSAT", "__NV_SATFINITE"),
    "__nv_fp8_interpretation_t": ("__NV_E4M3", "__NV_E5M2"),
}
# Those of warps, barriers and counters compute nothing from their operands alone.
NO_FUNCTIONS_OF_NUMBERS = r"\w+_sync|_*syncthreads\w*|__cluster\w+"
# The first are in intrinsic_operations.py, and the second in math_operations.py.
LISTED_ELSEWHERE = r"__(v\w+|dp\da\w*|fns)|__(a?(sin|cos|tan)h?|exp\d*|log\d*|pow|fdivide)f"
# Compute capability 9.0 lacks the first. HIP lacks the second, which get a warning.
UNAVAILABLE = r"__f(add|mul|fma)2_r.|\w+(fp[46]|e8m0)\w*"
APPROXIMATE = {
    r"h2?(sin|cos|exp\d*|log\d*|rcp|r?sqrt)": Tolerance(1),
    r"h2?tanh\w*": Tolerance(2),
    r"cuCabsf?": Tolerance(4),
    r"cuCdivf": Tolerance(4, share=2**-22),
    r"cuCdiv": Tolerance(4, share=2**-51),
    r"cuC(mul|fma)f": Tolerance(4, 2**-19),
    r"cuC(mul|fma)": Tolerance(4, 2**-51),
}
# Whether a sum of products overflows depends on which of them the compiler fuses.
KEPT_MODERATE = r"cuC(mul|fma)f?"
MODERATE = str.maketrans("fd", "aU")
# What the host's compiler may call too: of half and bfloat16, all but these.
DEVICE_ONLY = r"h\w+|__hfma\w*|__hcmadd|\w+2(u?(short|int|ll))_r[ndu]"


def declarations(library: str) -> Iterator[tuple[str, str, list[str]]]:
    """The result, name and parameters of each function."""
    text = (rows.ROOT / "mappings/prelude/50-cuda.decl").read_text()
    section = text.split(f"@library {library}\n")[1].split("@library")[0].replace("unsigned int", "unsigned")
    for result, name, parameters in re.findall(r"(?m)(?:^|(?<=; ))([\w ]+) (\w+)\(([^()]+)\);", section):
        yield result, name, [re.sub(r"\bconst\b", "", x).strip() for x in parameters.split(",")]


def moderate(operation: Operation) -> Operation:
    return replace(operation, inputs=operation.inputs.translate(MODERATE))


def calls(library: str) -> Iterator[Operation]:
    left_out = "|".join((NO_FUNCTIONS_OF_NUMBERS, LISTED_ELSEWHERE, UNAVAILABLE))
    for result, name, parameters in declarations(library):
        operands = [x for x in parameters if x not in ENUMERATORS]
        is_math = library == "device" and not re.match(r"__|make_|(u|ll|ull)m(in|ax)$", name)
        if is_math or re.fullmatch(left_out, name) or not all(map(kinds, (result, *operands))):
            continue
        tolerance = next((bound for x, bound in APPROXIMATE.items() if re.fullmatch(x, name)), None)
        on_host = not name.startswith("__") if library == "device" else not re.fullmatch(DEVICE_ONLY, name)
        for constants in itertools.product(*(ENUMERATORS[x] for x in parameters if x in ENUMERATORS)):
            code = f"{name}({', '.join((*'abcd'[: len(operands)], *constants))})"
            form = replace(typed(code, operands, result, tolerance), also_on_host=on_host)
            yield moderate(form) if re.fullmatch(KEPT_MODERATE, name) else form


def atomics(library: str) -> Iterator[Operation]:
    """Each gives the old value, and then the new one, of a place that starts as the first operand."""
    for result, name, parameters in declarations(library):
        if not name.startswith("atomic"):
            continue
        step = f"{name}(place, {', '.join('bc'[: len(parameters) - 1])})"
        start = f"{result} *place = reinterpret_cast<{result} *>(out + 6); *place = a"
        for code in (step, f"{step}; *place"):
            operation = typed(f"{start}; {code}", [result] * len(parameters), result)
            operation = replace(operation, label=f"{code} | {result}")
            # NVIDIA's adder in global memory takes a subnormal float for 0.
            yield moderate(operation) if "Add" in name and result.startswith("float") else operation
