"""The math library, with its overloads, and the language's own conversions of float and double."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from operation import Operation, Tolerance, on_host_too, spell
from typed import INTEGERS, typed, typed_call

# In units in the last place. CUDA's result and HIP's may each be off, in opposite directions.
UNARY = {
    0: "sqrt fabs ceil floor trunc round rint nearbyint logb",
    2: "cbrt expm1 log log2 log10 log1p exp exp2 exp10 rsqrt",
    4: "rcbrt sin cos sinpi cospi asin acos atan sinh cosh tanh asinh atanh erf",
    8: "tan acosh erfc erfcx erfinv erfcinv normcdf normcdfinv",
    12: "tgamma cyl_bessel_i0 cyl_bessel_i1",
}
BINARY = {0: "fmod remainder fdim copysign nextafter", 4: "atan2 hypot pow"}
# nvcc gives these to host code too, and HIP does not.
FOR_THE_HOST = spell("rsqrt rcbrt sinpi cospi erfcx erfinv erfcinv normcdf normcdfinv")
PRECISIONS = (("float", "f"), ("double", ""))


def within(ulps: int) -> Tolerance | None:
    return Tolerance(ulps) if ulps else None


def both_precisions(name: str, signature: str, ulps: int = 0, overloaded: bool = True) -> Iterator[Operation]:
    """In `signature`, which ends with the result, T is float or double."""
    for real, suffix in (*PRECISIONS, *[("float", "")] * overloaded):
        *operands, result = signature.replace("T", real).split(",")
        yield typed_call(name + suffix, operands, result, within(ulps))


def functions() -> Iterator[Operation]:
    for ulps, names in UNARY.items():
        for name in names.split():
            forms = list(both_precisions(name, "T,T", ulps))
            if "inv" in name:
                forms += [
                    typed_call(name + x, [real], real, within(ulps), y)
                    for (real, x), y in zip(PRECISIONS, "uU", strict=True)
                ]
            yield from on_host_too(forms) if name in FOR_THE_HOST else forms
    for ulps, names in BINARY.items():
        for name in names.split():
            yield from both_precisions(name, "T,T,T", ulps)
    for name in ("fmin", "fmax"):  # The model does not order the two zeros.
        yield from (replace(x, tolerance=Tolerance(0)) for x in both_precisions(name, "T,T,T"))
    yield from both_precisions("fma", "T,T,T,T")
    yield from both_precisions("rhypot", "T,T,T", 4, overloaded=False)
    for name in spell("norm rnorm", "3d 4d"):
        yield from both_precisions(name, "T," * int(name[-2]) + "T", 4, overloaded=False)
    for name, result in {"ilogb": "int", "lrint": "long", "lround": "long"}.items():
        yield from both_precisions(name, "T," + result)
    for name in ("llrint", "llround"):
        yield from both_precisions(name, "T,long long")
    for name, power in (("ldexp", "int"), ("scalbn", "int"), ("scalbln", "long")):
        yield from both_precisions(name, f"T,{power},T")
    for name in ("isnan", "isinf", "isfinite", "signbit"):
        yield from (typed_call(name, [real], "bool") for real, _ in PRECISIONS)
    yield typed_call("fdividef", ["float"] * 2, "float", Tolerance(2))


def with_pointers() -> Iterator[Operation]:
    for real, suffix in (*PRECISIONS, ("float", "")):
        for value, result in (("v", real), ("e", "int")):
            yield typed(f"int e; {real} v = frexp{suffix}(a, &e); {value}", [real], result)
        yield typed(f"int q; remquo{suffix}(a, b, &q)", [real] * 2, real)
        # Only the lowest three bits of the quotient are promised, and only beside a remainder.
        yield typed(f"int q; {real} v = remquo{suffix}(a, b, &q); v == v ? q % 8 : 0", [real] * 2, "int")
        for value in "vw":
            yield typed(f"{real} w; {real} v = modf{suffix}(a, &w); {value}", [real], real)
        for name, value in itertools.product(("sincos", "sincospi"), "sc"):
            form = typed(f"{real} s, c; {name}{suffix}(a, &s, &c); {value}", [real], real, Tolerance(4))
            yield replace(form, also_on_host=True)
    for (real, suffix), name in itertools.product(PRECISIONS, ("norm", "rnorm")):
        yield typed(f"{real} v[] = {{a, b, c}}; {name}{suffix}(3, v)", [real] * 3, real, Tolerance(4))


def with_zeros() -> Iterator[Operation]:
    """Near a zero, the bound is on the distance."""
    for real, suffix in (*PRECISIONS, ("float", "")):
        near = Tolerance(18, 4.4e-6) if real == "float" else Tolerance(14, 1e-11)
        yield from (
            typed_call(name + suffix, [real], real, near) for name in ("j0", "j1", "y0", "y1", "lgamma")
        )
        # For tiny arguments CUDA's own jn is NaN, where the answer is 0.
        for name, bound in (("jn", near), ("yn", replace(near, ulps=104))):
            yield typed(f"{name}{suffix}(a, {real}(b - 8))", ["int", "float"], real, bound, "om")


def overloads() -> Iterator[Operation]:
    """Mostly for the type of the result."""
    mixed = ("float,int", "int,float", "float,double", "double,float", "double,int", "int,int")
    for name in ("pow", "std::pow", "atan2", "hypot", "fmod", "fmin", "fmax", "fdim", "copysign"):
        for operands in (x.split(",") for x in mixed):
            inputs = "".join("o" if x == "int" else x[0] for x in operands)
            yield typed_call(name, operands, "double", Tolerance(4), inputs)
    for power in ("unsigned", "long", "short"):
        yield typed_call("pow", ["float", power], "double", Tolerance(4), "fk")
    yield from (typed(f"pow(a, {n})", ["float"], "double", Tolerance(4)) for n in range(-2, 6))
    for name in ("sqrt", "exp", "log", "sin", "floor", "round", "fabs", "std::sqrt"):
        yield typed_call(name, ["int"], "double", Tolerance(4), "o")
    yield typed_call("fma", ["float", "int", "float"], "double")
    for name in ("abs", "std::abs"):
        yield from (typed_call(name, [x], x) for x in ("float", "double"))
        yield from (typed(f"{name}(a | 1)", [x], x) for x in ("int", "long", "long long"))
        yield from (typed_call(name, [x], "int") for x in ("signed char", "short"))
    yield from (typed(f"{name}(a | 1)", [x], x) for name, x in (("labs", "long"), ("llabs", "long long")))


def extremes() -> Iterator[Operation]:
    narrow = ("bool", "char", "signed char", "unsigned char", "short", "unsigned short")
    groups = (("int", "unsigned"), ("long", "unsigned long"), ("long long", "unsigned long long"))
    pairs = [pair for group in groups for pair in itertools.product(group, repeat=2)]
    pairs += [(x, y) for x in narrow for y in (x, "int", "unsigned")] + [("short", "unsigned char")]
    for name in ("min", "max"):
        yield from (typed_call(name, pair, "long") for pair in pairs)
        for pair in itertools.product(("float", "double"), repeat=2):
            yield typed_call(name, pair, "double" if "double" in pair else "float", Tolerance(0))


def fast() -> Iterator[Operation]:
    """On the ranges for which CUDA states a bound."""
    for name in ("__sinf", "__cosf"):
        yield typed_call(name, ["float"], "float", Tolerance(2, 2**-20), "a")
    yield typed("float s, c; __sincosf(a, &s, &c); s - c", ["float"], "float", Tolerance(2, 2**-19), "a")
    yield typed_call("__tanf", ["float"], "float", Tolerance(8, 2**-19), "u")
    yield typed_call("__tanhf", ["float"], "float", Tolerance(2**13))
    yield from (typed_call(name, ["float"], "float", Tolerance(24), "a") for name in ("__expf", "__exp10f"))
    for name in ("__logf", "__log2f", "__log10f"):
        yield typed_call(name, ["float"], "float", Tolerance(4, 2**-21))
    yield typed_call("__powf", ["float"] * 2, "float", Tolerance(64), "ma")
    yield typed_call("__fdividef", ["float"] * 2, "float", Tolerance(2), "fm")


def casts() -> Iterator[Operation]:
    for real, _ in PRECISIONS:
        for integer in INTEGERS:
            # The instruction that makes 32 bits of a double has its own answer for NaN.
            but_for_nan = real == "double" and integer in ("int", "unsigned")
            yield typed("a != a ? 0 : " * but_for_nan + f"({integer})a", [real], integer)
        yield from (typed(f"({real})a", [x], real) for x in ("int", "unsigned", "long", "unsigned long"))


def operations() -> list[Operation]:
    families = (
        functions(),
        with_pointers(),
        with_zeros(),
        overloads(),
        on_host_too(extremes()),
        fast(),
        casts(),
    )
    return list(itertools.chain(*families))
