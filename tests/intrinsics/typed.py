"""Operations that are given by the C++ types of their operands and of their result."""

import re
from collections.abc import Sequence

from operation import Operation, Tolerance

SCALARS = {
    "bool": "p",
    "char": "I",
    "signed char": "I",
    "unsigned char": "I",
    "short": "s",
    "unsigned short": "S",
    "int": "i",
    "unsigned": "I",
    "long": "l",
    "unsigned long": "L",
    "long long": "l",
    "unsigned long long": "L",
    "float": "f",
    "double": "d",
    "__half": "h",
    "__half_raw": "h",
    "__half2": "H",
    "__half2_raw": "H",
    "__nv_bfloat16": "g",
    "__nv_bfloat16_raw": "g",
    "__nv_bfloat162": "G",
    "__nv_bfloat162_raw": "G",
}
INTEGERS = [name for name, kind in SCALARS.items() if kind in "sSiIlL"]
COMPLEX = {"cuComplex": "float2", "cuFloatComplex": "float2", "cuDoubleComplex": "double2"}
VECTOR = re.compile(r"(u?(?:char|short|int|long|longlong)|float|double)([1-4])(?:_\d+a)?")


def kinds(type_name: str) -> str:
    """One for each component. Empty for a type that is no number."""
    if vector := VECTOR.fullmatch(COMPLEX.get(type_name, type_name)):
        return {"float": "f", "double": "d"}.get(vector[1], "L") * int(vector[2])
    return "I" if type_name.startswith("__nv_fp8") else SCALARS.get(type_name, "")


def operand(type_name: str, slot: int) -> str:
    if type_name in SCALARS or len(kinds(type_name)) == 1:
        return f"as<{type_name}>(in[{slot}])"
    part = "float" if "f" in kinds(type_name) else "double"
    parts = (f"as<{part}>(in[{slot + i}])" for i in range(len(kinds(type_name))))
    return f"make_{type_name}({', '.join(parts)})"


def typed(
    code: str, operands: Sequence[str], result: str, tolerance: Tolerance | None = None, inputs: str = ""
) -> Operation:
    """The operands are a, b, c and d, and the last statement of `code` is the result.

    `inputs` draws other inputs than the types do.
    """
    drawn, text = "", ""
    for name, type_name in zip("abcd", operands, strict=False):
        text += f"{type_name} {name} = {operand(type_name, len(drawn))}; "
        drawn += kinds(type_name)
    *steps, value = code.split("; ")
    text += "".join(f"{x}; " for x in steps) + f"const auto r = {value};"
    outputs = kinds(result)
    if VECTOR.fullmatch(COMPLEX.get(result, result)):
        text += "".join(f" put(out[{i}], r.{'xyzw'[i]});" for i in range(len(outputs)))
    else:
        text, outputs = text + " put_typed(out, r);", outputs + "I"
    label = " | ".join(filter(None, (code, ", ".join(operands), inputs)))
    return Operation(label, inputs or drawn, outputs, text, tolerance)


def typed_call(
    name: str, operands: Sequence[str], result: str, tolerance: Tolerance | None = None, inputs: str = ""
) -> Operation:
    return typed(f"{name}({', '.join('abcd'[: len(operands)])})", operands, result, tolerance, inputs)
