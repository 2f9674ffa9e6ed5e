"""The PTX instructions whose results are recorded."""

from collections.abc import Iterator

from operation import Operation, Tolerance, ptx, spell

KINDS = {"f32": "f", "f64": "d", "f16": "h", "f16x2": "H", "bf16": "g", "bf16x2": "G", "pred": "p"}
KINDS |= {"e4m3x2": "S", "e5m2x2": "S", "s16x2": "I", "u16x2": "I"}
WIDTHS = {"8": "I", "16": "S", "32": "I", "64": "L"}
INTEGERS = ".s16 .u16 .s32 .u32 .s64 .u64"
WORDS = ".s32 .u32 .s64 .u64"
BITS = ".b16 .b32 .b64"
ROUNDINGS = ".rn .rz .rm .rp"
WHOLE = ".rni .rzi .rmi .rpi"
ORDERED = ".eq .ne .lt .le .gt .ge"
UNORDERED = " .equ .neu .ltu .leu .gtu .geu .num .nan"


def kind_of(name: str) -> str:
    return KINDS.get(name) or WIDTHS[name[1:]]


def each(
    signature: str, *parts: str, shape: str = "", constant: str = "", tolerance: Tolerance | None = None
) -> Iterator[Operation]:
    """In OUTPUTS=INPUTS, T is the opcode's last type, W twice that and V the type before it."""
    for opcode in spell(*parts):
        *_, before, last = opcode.split(".")
        kinds = signature.replace("T", kind_of(last)).replace("W", "I" if last.endswith("16") else "L")
        outputs, inputs = (kinds.replace("V", kind_of(before)) if "V" in kinds else kinds).split("=")
        yield ptx(opcode, inputs, outputs, shape, constant, tolerance)


def moves() -> Iterator[Operation]:
    yield from each("T=T", "mov", BITS + " .s32 .f32 .f64 .pred")
    yield from each("f=I", "mov.b32")
    yield from each("L=d", "mov.b64")
    for opcode, whole, parts in (("mov.b32", "I", "SS"), ("mov.b64", "d", "II"), ("mov.b64", "L", "SSSS")):
        yield ptx(opcode, parts, whole, "d{" + "s" * len(parts) + "}")
        yield ptx(opcode, whole, parts, "{" + "d" * len(parts) + "}s")
    yield from each("T=TTp", "selp", BITS + " .f32 .f64")


def integers() -> Iterator[Operation]:
    yield from each("T=TT", "add sub min max mul.lo mul.hi", INTEGERS)
    yield from each("T=Tz", "div rem", ".s32 .u32")
    yield from each("T=T", "div rem add", ".s16 .u16 .s64 .u64", constant="7")
    yield from each("T=T", "div rem add", ".s32 .s64", constant="-3")
    yield from each("T=TTT", "mad.lo mad.hi sad", INTEGERS)
    yield from each("W=TT", "mul.wide", ".s16 .u16 .s32 .u32")
    yield from each("W=TTW", "mad.wide", ".s16 .u16 .s32 .u32")
    yield from each("T=TT", "add.sat sub.sat min.relu max.relu", ".s32")
    yield from each("T=TTT", "mad.hi.sat.s32")
    yield from each("T=TT", "mul24", ".lo .hi", ".s32 .u32")
    yield from each("T=TTT", "mad24", ".lo .hi", ".s32 .u32")
    yield from each("T=T", "neg abs", ".s16 .s32 .s64")
    yield from each("T=TTT", "dp4a dp2a.lo dp2a.hi", ".s32 .u32", ".s32 .u32")


def video() -> Iterator[Operation]:
    yield from each("T=TT", "add min max", ".s16x2 .u16x2")
    types = ".u32.u32.u32 .s32.s32.s32 .u32.s32.s32 .s32.u32.u32"
    for opcode in spell("vadd vsub vabsdiff vmin vmax", types):
        yield ptx(opcode, "II", "I")
        yield ptx(opcode + ".add", "III", "I")
    opcodes = (
        *spell(
            "vadd vsub vavrg vabsdiff vmin vmax",
            "2 4",
            ".u32.u32.u32 .s32.s32.s32 .u32.s32.u32",
            "~ .sat .add",
        ),
        *spell("vset2 vset4", ".u32.u32 .s32.u32", ORDERED, "~ .add"),
        *spell("vmin vmax", ".u32.u32.u32 .s32.s32.s32", ".min .max"),
        *spell("cvt.pack.sat", ".u2 .s2 .u4 .s4 .u8 .s8", ".s32.b32"),
    )
    yield from (ptx(opcode, "III", "I") for opcode in opcodes)
    yield from (ptx(opcode, "InI", "I") for opcode in spell("vshl vshr", ".u32.u32.u32.clamp.add"))
    yield from (ptx(opcode, "II", "I") for opcode in spell("cvt.pack.sat", ".u16 .s16", ".s32"))


def bits() -> Iterator[Operation]:
    yield from each("T=TT", "and or xor", BITS + " .pred")
    yield from each("T=T", "not", BITS + " .pred")
    yield from each("T=T", "cnot", BITS)
    yield from each("T=Tn", "shl shr", BITS)
    yield from each("T=Tn", "shr", INTEGERS)
    yield from each("T=TTn", "shf", ".l .r", ".wrap .clamp", ".b32")
    yield from each("I=T", "popc clz", ".b32 .b64")
    yield from each("T=T", "brev", ".b32 .b64")
    yield from each("I=T", "bfind bfind.shiftamt", WORDS)
    yield from each("T=Tnn", "bfe", WORDS)
    yield from each("T=TTnn", "bfi", ".b32 .b64")
    yield from each("T=Tn", "szext", ".clamp .wrap", ".s32 .u32")
    yield from each("T=nn", "bmsk", ".clamp .wrap", ".b32")
    yield from each("T=TTT", "prmt.b32")
    yield from each("T=Tko", "fns.b32")
    for table in ("0x00", "0x01", "0x1e", "0x96", "0xb8", "0xca", "0xe8", "0xea", "0xff"):
        yield from each("T=TTT", "lop3.b32", constant=table)


def floats() -> Iterator[Operation]:
    yield from each("T=TT", "add sub mul", "~ " + ROUNDINGS, ".f32 .ftz.f32 .sat.f32 .ftz.sat.f32 .f64")
    yield from each("T=TTT", "fma", ROUNDINGS, ".f32 .ftz.f32 .sat.f32 .f64")
    yield from each("T=TTT", "mad.rn", ".f32 .f64")
    yield from each("T=TT", "div", ROUNDINGS, ".f32 .ftz.f32 .f64")
    yield from each("T=T", "rcp sqrt", ROUNDINGS, ".f32 .ftz.f32 .f64")
    yield from each("T=T", "neg abs", ".f32 .ftz.f32 .f64 .f16 .ftz.f16 .f16x2 .bf16 .bf16x2")
    yield from each("T=TT", "copysign min max", ".f32 .f64")
    yield from each("T=TT", "min max", ".ftz .NaN .ftz.NaN", ".f32 .f16 .f16x2")
    yield from each("T=TT", "min max", ".f16 .f16x2 .bf16 .bf16x2 .NaN.bf16x2")
    yield from each("T=TT", "add sub mul", ".f16 .rn.f16x2 .ftz.f16 .sat.f16x2 .bf16 .rn.bf16x2")
    yield from each("T=TTT", "fma.rn", "~ .ftz .sat .relu .ftz.relu", ".f16 .f16x2")
    yield from each("T=TTT", "fma.rn", "~ .relu", ".bf16 .bf16x2")


def approximations() -> Iterator[Operation]:
    """The bounds are about those of the PTX manual."""
    yield from each("T=T", "ex2 rcp sqrt rsqrt", ".approx", "~ .ftz", ".f32", tolerance=Tolerance(3))
    yield from each("T=T", "rsqrt.approx.f64", tolerance=Tolerance(3))
    yield from each("T=T", "rcp rsqrt", ".approx.ftz.f64", tolerance=Tolerance(2**33))
    yield from each("T=TT", "div", ".approx .full", "~ .ftz", ".f32", tolerance=Tolerance(3))
    yield from each("T=T", "lg2.approx", "~ .ftz", ".f32", tolerance=Tolerance(3, 2**-21))
    yield from each("T=a", "sin cos", ".approx", "~ .ftz", ".f32", tolerance=Tolerance(0, 2**-20))
    yield from each("T=T", "tanh.approx.f32", tolerance=Tolerance(2**13))
    yield from each("T=T", "tanh.approx", ".f16 .f16x2 .bf16 .bf16x2", tolerance=Tolerance(2))
    yield from each("T=T", "ex2.approx", ".f16 .f16x2 .ftz.bf16 .ftz.bf16x2", tolerance=Tolerance(2))


def comparisons() -> Iterator[Operation]:
    yield from each("p=TT", "setp", ORDERED, ".s16 .s32 .u32 .s64")
    yield from each("p=TT", "setp", ".lo .ls .hi .hs", ".u32 .u64")
    yield from each("p=TT", "setp", ORDERED + UNORDERED, ".f32 .f16")
    yield from each("p=TT", "setp", ".eq .ltu", ".f64 .bf16 .ftz.f32 .ftz.f16")
    yield from each("p=TTp", "setp.lt", ".and .or .xor", ".s32 .f32")
    yield from each("pp=TT", "setp", ".eq .lt", ".u32 .f32")
    yield from each("pp=TTp", "setp.lt", ".and .or .xor", ".s32 .f32")
    yield from each("V=TTp", "set.ge", ".and .or .xor", ".u32 .f32", ".u64 .f32")
    yield from each("V=VVT", "slct", ".b16 .s32 .u64 .f32 .f64", ".s32 .f32")
    yield from each("V=VVT", "slct.ftz.u32.f32")
    yield from each("p=T", "testp", ".finite .infinite .number .notanumber .normal .subnormal", ".f32 .f64")
    yield from each("V=TT", "set", ".eq .gt", ".u32 .s32 .f32", ".u16 .s32 .f32 .f64")
    yield from each("V=TT", "set", ".ne .gt .leu", ".u32.f16x2 .f16x2.f16x2 .u32.bf16x2 .bf16x2.bf16x2")


def conversions() -> Iterator[Operation]:
    every = INTEGERS + " .s8 .u8"
    yield from each("V=T", "cvt", every, every)
    yield from each("V=T", "cvt.sat", ".s8 .u8 .s16 .u16", WORDS)
    yield from each("V=T", "cvt.sat", ".s32.u32 .u32.s32 .s32.s64 .u32.u64 .s64.u64 .u64.s64 .u64.s16")
    yield from each("V=T", "cvt", WHOLE, ".s32 .u32 .s64", ".f32 .f64")
    yield from each("V=T", "cvt.rni", ".s8 .u8 .s16 .u16 .u64", ".f16 .f32 .f64")
    yield from each("V=T", "cvt.rpi", ".ftz.s32.f32 .sat.u8.f32 .s32.bf16 .s32.f16")
    yield from each("V=T", "cvt", ROUNDINGS, ".f16 .bf16 .f32 .f64", WORDS)
    yield from each("V=T", "cvt.rn", ".f32.u8 .f32.s8 .f16.s16 .sat.f32.s32")
    yield from each("V=T", "cvt", WHOLE, ".f16.f16 .f32.f32 .ftz.f32.f32 .f64.f64")
    yield from each("V=T", "cvt", ROUNDINGS, ".f32.f64 .ftz.f32.f64 .f16.f32 .f16.f64 .bf16.f32 .bf16.f64")
    yield from each(
        "V=T", "cvt", ".f64.f32 .ftz.f64.f32 .f32.f16 .f64.f16 .f32.bf16 .sat.f32.f32 .sat.f64.f64"
    )
    yield from each("V=T", "cvt", ".ftz.f32.f32 .rn.sat.f16.f32 .rp.ftz.f16.f32 .rn.f16.bf16 .rn.bf16.f16")
    yield from each("V=T", "cvt", ".rn .rz", ".relu .satfinite .relu.satfinite", ".f16 .bf16", ".f32")
    yield from each("V=TT", "cvt", ".rn .rz", "~ .relu .satfinite", ".f16x2 .bf16x2", ".f32")
    yield from each("V=TT", "cvt.rn.satfinite", "~ .relu", ".e4m3x2 .e5m2x2", ".f32")
    yield from each("V=T", "cvt.rn.satfinite", "~ .relu", ".e4m3x2 .e5m2x2", ".f16x2")
    yield from each("V=T", "cvt.rn", "~ .relu", ".f16x2", ".e4m3x2 .e5m2x2")


def memory() -> Iterator[Operation]:
    vectors = {
        ".s8": "I",
        ".u16": "I",
        ".s32": "L",
        ".f64": "d",
        ".v2.s16": "II",
        ".v2.u64": "LL",
        ".v4.f32": "ffff",
        ".v4.u8": "IIII",
    }
    loads = "ld ld.global.nc.L1::no_allocate.L2::128B ld.global.cg ld.volatile.global ld.acquire.global.sys"
    stores = "st st.global.cs st.global.wt st.relaxed.cta st.release.gpu.global"
    for suffix, kinds in vectors.items():
        shape = "{" + "x" * len(kinds) + "}" if len(kinds) > 1 else "x"
        yield from (ptx(x + suffix, "LL", kinds, shape.replace("x", "d") + "m") for x in loads.split())
        yield from (ptx(x + suffix, kinds, "LL", "m" + shape.replace("x", "s")) for x in stores.split())
    updates = (
        ".add.u32 .add.u64 .add.f32 .add.f64 .add.noftz.f16x2 .add.noftz.bf16x2 .and.b32 .or.b64 .xor.b32"
    )
    updates += " .min.s32 .max.u32 .min.u64 .max.s64 .inc.u32 .dec.u32"
    yield from each("TT=TT", "atom.global atom.acq_rel.sys", updates + " .exch.b32 .exch.b64", shape="dms")
    yield from each("T=TT", "red.release.gpu.global", updates, shape="ms")
    yield from each("TT=TTT", "atom.global.cas atom.acquire.cta.cas", ".b32 .b64", shape="dmss")


def warps() -> Iterator[Operation]:
    for outputs in ("I", "Ip"):
        yield from each(f"{outputs}=InI", "shfl.sync", ".up .down .bfly .idx", ".b32", constant="0xffffffff")
    yield from each("T=p", "vote.sync", ".all.pred .any.pred .uni.pred .ballot.b32", constant="0xffffffff")
    yield from each("T=", "activemask.b32")


def operations() -> list[Operation]:
    families = (moves, integers, video, bits, floats, approximations, comparisons, conversions, memory, warps)
    return [operation for family in families for operation in family()]
