"""An operation: a few statements of CUDA that read their inputs from `in` and write their results to `out`.

A letter gives the kind of each input and output. It decides the C type, and which inputs inputs.h draws.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import rows

REGISTERS = {
    "unsigned short": "Sshg",
    "unsigned": "IiHGnkoz",
    "Bits": "Ll",
    "float": "faum",
    "double": "dU",
    "bool": "p",
}
CONSTRAINTS = {"unsigned short": "h", "unsigned": "r", "Bits": "l", "float": "f", "double": "d", "bool": "r"}
ARGUMENT_TYPES = {
    "s": "short",
    "i": "int",
    "o": "int",
    "l": "long long",
    "h": "__half",
    "H": "__half2",
    "g": "__nv_bfloat16",
    "G": "__nv_bfloat162",
}


@dataclass(frozen=True)
class Tolerance:
    """A result may be this many units in the last place from NVIDIA's, or this far, whichever is more.

    A part of a complex number may also be off by a `share` of the larger part.
    """

    ulps: int
    distance: float = 0.0
    share: float = 0.0


@dataclass(frozen=True)
class Operation:
    """For an instruction of PTX, `row` is its row and `ours` the call that the row makes of it."""

    label: str
    inputs: str
    outputs: str
    cuda: str
    tolerance: Tolerance | None = None
    also_on_host: bool = False
    row: rows.Row | None = None
    ours: str = ""


def spell(*parts: str) -> list[str]:
    """Every way to join one word of each part. `~` is the empty word."""
    return ["".join(words).replace("~", "") for words in itertools.product(*(x.split() for x in parts))]


def register_type(kind: str) -> str:
    return next(name for name, kinds in REGISTERS.items() if kind in kinds)


def arguments(inputs: str) -> list[str]:
    return [f"as<{ARGUMENT_TYPES.get(x, register_type(x))}>(in[{i}])" for i, x in enumerate(inputs)]


def statement(
    name: str, detail: str, inputs: str, outputs: str, code: str, tolerance: Tolerance | None = None
) -> Operation:
    """Code in which `@` stands for the function."""
    return Operation(f"{name}({detail})", inputs, outputs, code.replace("@", name), tolerance)


def call(name: str, inputs: str, output: str, tolerance: Tolerance | None = None) -> Operation:
    """The second output describes the result's type."""
    code = f"put_typed(out, @({', '.join(arguments(inputs))}));"
    return statement(name, inputs, inputs, output + "I", code, tolerance)


def on_host_too(operations: Iterable[Operation]) -> Iterator[Operation]:
    return (replace(x, also_on_host=True) for x in operations)


def assembly(opcode: str, shape: str, inputs: str, outputs: str, constant: str, address: str) -> str:
    """The asm statement. A predicate cannot be an operand, so it passes through an integer."""
    kinds = outputs + inputs
    names = [f"p{i}" if kind == "p" else f"%{i}" for i, kind in enumerate(kinds)]
    queues = {"d": names[: len(outputs)], "s": [*names[len(outputs) :], constant], "m": [f"[%{len(kinds)}]"]}
    groups = re.findall(r"\{\w+\}|\w", shape)
    lists = [", ".join(queues[x].pop(0) for x in group.strip("{}")) for group in groups]
    operands = ["{" + x + "}" if "," in x else x for x in lists]
    if shape.startswith("dd"):
        operands[:2] = ["|".join(operands[:2])]
    predicates = [i for i, kind in enumerate(kinds) if kind == "p"]
    before = "".join(
        f".reg .pred p{i}; " + (f"setp.ne.u32 p{i}, %{i}, 0; " * (i >= len(outputs))) for i in predicates
    )
    after = "".join(f" selp.u32 %{i}, 1, 0, p{i};" for i in predicates if i < len(outputs))
    written = [f'"={CONSTRAINTS[register_type(kind)]}"(d{i})' for i, kind in enumerate(outputs)]
    read = [f'"{CONSTRAINTS[register_type(x)]}"({"+" * (x == "p")}s{i})' for i, x in enumerate(inputs)]
    read += [f'"l"({address})'] * bool(address)
    text = f"{{ {before}{opcode} {', '.join(operands)};{after} }}"
    return f'asm volatile("{text}" : {", ".join(written)} : {", ".join(read)} : "memory");'


def ptx(
    opcode: str,
    inputs: str,
    outputs: str,
    shape: str = "",
    constant: str = "",
    tolerance: Tolerance | None = None,
) -> Operation:
    """`constant` is a last source that must be a literal.

    A load reads the inputs and a store writes the outputs. An atomic operation works on the last output,
    which starts as the first input.
    """
    shape = shape or "d" * len(outputs) + "s" * (len(inputs) + bool(constant))
    sources, results, address, start = inputs, outputs, "", ""
    if opcode.startswith("ld"):
        sources, address = "", "in"
    elif opcode.startswith("st"):
        results, address = "", "out"
    elif "m" in shape:
        sources, results, address = inputs[1:], outputs[:-1], f"out + {len(outputs) - 1}"
        start = f"*({address}) = in[0]; "
    skipped = len(inputs) - len(sources)
    for i, kind in enumerate(sources):
        start += f"const auto s{i} = as<{register_type(kind)}>(in[{i + skipped}]); "
    start += "".join(f"{register_type(x.replace('p', 'I'))} d{i}; " for i, x in enumerate(results))
    end = "".join(f" put(out[{i}], d{i});" for i in range(len(results)))
    queues = {
        "d": [f"d{i}" for i in range(len(results))],
        "s": [*(f"s{i}" for i in range(len(sources))), constant],
        "m": [address],
    }
    ours = f"{rows.ptx_function(opcode, shape)}({', '.join(queues[x].pop(0) for x in shape if x in queues)});"
    cuda = assembly(opcode, shape, sources, results, constant, address)
    label = " ".join(filter(None, (opcode, shape, outputs + "=" + inputs, constant)))
    return Operation(
        label,
        inputs,
        outputs,
        start + cuda + end,
        tolerance,
        row=rows.ptx_row(opcode, shape),
        ours=start + ours + end,
    )
