"""The operators, conversions and limits of the 16-bit and 8-bit floating-point types."""

from collections.abc import Iterator

from operation import Operation, on_host_too, spell
from typed import INTEGERS, typed

HALVES = ("__half", "__nv_bfloat16")
LIMITS = spell("min max lowest epsilon round_error infinity quiet_NaN denorm_min")
TRAITS = spell(
    "is_specialized is_signed is_integer is_exact is_iec559 is_bounded is_modulo has_infinity has_quiet_NaN "
    "has_signaling_NaN has_denorm round_style radix digits digits10 max_digits10 min_exponent min_exponent10 "
    "max_exponent max_exponent10"
)


def operators(name: str) -> Iterator[Operation]:
    for sign in "+-*/":
        yield from (typed(code, [name] * 2, name) for code in (f"a {sign} b", f"a {sign}= b"))
    yield from (typed(code, [name], name) for code in ("+a", "-a", "++a", "--a", "a++", "a--; a"))
    yield from (typed(f"a {sign} b", [name] * 2, "bool") for sign in ("==", "!=", "<", "<=", ">", ">="))


def conversions(name: str) -> Iterator[Operation]:
    for other in (*INTEGERS, "bool", "float", "double"):
        yield typed(f"static_cast<{other}>(a)", [name], other)
        yield typed(f"{other} v = a; v", [name], other)
        yield typed(f"{name}(a)", [other], name)
        if other not in ("long", "unsigned long"):  # ambiguous in CUDA
            yield typed(f"{name} v; v = a; v", [other], name)
    yield from (typed(f"{name}(a)", [other], name) for other in HALVES if other != name)


def raw(name: str) -> Iterator[Operation]:
    bits, pair = "unsigned short", name + "2"
    yield typed(f"{name}({name}_raw{{a}})", [bits], name)
    yield typed(f"{name}_raw v; v.x = a; {name}(v)", [bits], name)
    yield typed(f"{name}_raw(a).x", [name], bits)
    yield typed(f"{pair}({pair}_raw{{a, b}})", [bits] * 2, pair)
    yield typed(f"{pair}_raw v; v.x = a; v.y = b; {pair}(v)", [bits] * 2, pair)
    yield typed(f"{pair}_raw v = a; v.x - v.y", [pair], "int")
    yield typed(f"{pair}(a, b)", [name] * 2, pair)


def limits(name: str) -> Iterator[Operation]:
    of_type = f"cuda::std::numeric_limits<{name}>"
    yield from (typed(f"{of_type}::{x}()", [], name) for x in LIMITS)
    weighted = " + ".join(f"{1009**i % 2**31}ll * {of_type}::{x}" for i, x in enumerate(TRAITS))
    form = typed(weighted, [], "long long")
    yield Operation(f"the constants of {of_type}", form.inputs, form.outputs, form.cuda)


def halves() -> Iterator[Operation]:
    for name in HALVES:
        for family in (operators(name), operators(name + "2"), conversions(name), raw(name), limits(name)):
            yield from on_host_too(family)


def bytes_of(layout: str) -> Iterator[Operation]:
    one, two, four = (f"__nv_fp8{count}_{layout}" for count in ("", "x2", "x4"))
    for other in (*INTEGERS, *HALVES, "float", "double"):
        yield typed(f"{one}(a)", [other], one)
        yield typed(f"static_cast<{other}>(a)", [one], other)
    yield typed("static_cast<bool>(a)", [one], "bool")
    yield from limits(one)
    yield from (typed(f"{two}(a)", [x], two) for x in ("__half2", "__nv_bfloat162", "float2", "double2"))
    yield from (typed(f"static_cast<{x}>(a)", [two], x) for x in ("__half2", "float2"))
    yield from (typed(f"{four}(a, b)", [x] * 2, four) for x in ("__half2", "__nv_bfloat162"))
    yield from (typed(f"{four}(a)", [x], four) for x in ("float4", "double4"))
    yield typed("static_cast<float4>(a)", [four], "float4")


def fp8() -> Iterator[Operation]:
    return on_host_too((*bytes_of("e4m3"), *bytes_of("e5m2")))
