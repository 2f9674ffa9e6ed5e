"""The intrinsics whose calls cannot be made from their declarations alone."""

from collections.abc import Iterator

import rows
from operation import Operation, arguments, call, spell, statement


def in_header(header: str) -> list[str]:
    return [name for name, row in rows.names().items() if row["compat"] == header]


def integers() -> Iterator[Operation]:
    yield call("__ffs", "L", "L")
    yield call("__fns", "Iko", "L")
    for name in in_header("dot"):
        yield from (call(name, inputs, "I") for inputs in ("iii", "III"))
        for sign, total in (("", "int"), ("u", "unsigned")):
            first = sign + ("char4" if name == "__dp4a" else "short2")
            code = f"put_typed(out, @(as<{first}>(in[0]), as<{sign}char4>(in[1]), as<{total}>(in[2])));"
            yield statement(name, first, "III", "II", code)


def packed() -> Iterator[Operation]:
    for name in in_header("simd"):
        yield call(name, "I" if name[:-1] in spell("__v", "abs absss neg negss") else "II", "I")
    for name in in_header("dpx"):
        kind = "i" if "_s32" in name else "I"
        if name.startswith("__vib"):
            flags = "&high, &low" if "x2" in name else "&low"
            code = f"bool high = false, low; put_typed(out, @({', '.join(arguments(kind * 2))}, {flags}));"
            yield statement(name, "", kind * 2, "III", code + " out[2] = 2 * high + low;")
        else:
            yield call(name, kind * (2 if name.startswith(("__vimax_", "__vimin_")) else 3), "I")


def memory() -> Iterator[Operation]:
    for kind in ("char", "short", "float", "double", "uchar4", "uint4", "__half2", "__nv_bfloat16"):
        source, target = f"reinterpret_cast<const {kind} *>(in)", f"reinterpret_cast<{kind} *>(out)"
        for name in spell("__ld", "ca cg cs cv lu") + ["__ldg"] * (kind == "__nv_bfloat16"):
            yield statement(name, kind, "LL", "LL", f"copy(out, @({source}));")
        for name in spell("__st", "cg cs wb wt"):
            yield statement(name, kind, "LL", "LL", f"@({target}, fetch({source}));")


def operations() -> list[Operation]:
    return [*integers(), *packed(), *memory()]
