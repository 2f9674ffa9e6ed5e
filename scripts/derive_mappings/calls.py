"""Finds the calls that CUDA accepts and HIP does not, by compiling one for each CUDA signature.

Each call is first rewritten by mappings/rules/calls*.tsv, so what is reported has no row, or a wrong one.
"""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import toolkits
from .declarations import Declarations, Parameter, Signature, resolve
from .tables import DATA, MAPPINGS, NO_COUNTERPART, Row, lines_of, read_table

Rule = dict[str, str]
KERNEL_PARAMETERS = {"func", "entry", "kernel", "entryFuncAddr"}
PRELUDE = "using Kernel = void(int*);\nusing UnaryFunction = size_t (*)(int);\n"
PRELUDE += "template <class T> using Parameter = T;\n"


@dataclass
class Probe:
    description: str
    code: str


def rules_by_name() -> dict[str, list[Rule]]:
    rules = defaultdict(list)
    for path in sorted(MAPPINGS.glob("rules/calls*.tsv")):
        for rule in read_table(path):
            rules[rule["cuda"]].append(rule)
    return rules


def plain(type_: str) -> str:
    return re.sub(r"\b(const|struct|enum)\b| ", "", type_)


def holds(rule: Rule, parameters: tuple[Parameter, ...]) -> bool:
    """An argument is a variable of its parameter's type, so only tests of the type can hold."""
    if rule["args"] and int(rule["args"]) != len(parameters):
        return False
    test = re.match(r"(!?)(\d+)([=:>])([^&]*)", rule["test"])
    if not test:
        return True
    negated, position, relation, operand = test.groups()
    types = [plain(parameter.type) for parameter in parameters[int(position) - 1 :]]
    return (relation == ":" and types[:1] == [plain(operand)]) != bool(negated)


def rewrite(function: str, count: int, rules: list[Rule]) -> str:
    """Positions are those of the CUDA call, whatever other rows insert or drop."""
    slots = [[f"a{index}"] for index in range(count)] + [[]]
    for rule in rules:
        action, text = rule["action"], rule["text"]
        slot = slots[int(rule["position"] or 1) - 1]
        if action == "rename":
            function = text
        elif action == "insert":
            slot.insert(0, text)
        elif action == "drop":
            slot.pop()
        elif action != "warn":
            slot[-1] = {"cast": f"({text}){slot[-1]}", "wrap": f"{text}({slot[-1]})", "replace": text}[action]
    return f"{function}({', '.join(argument for slot in slots for argument in slot)})"


class Prober:
    def __init__(self, rows: list[Row], release: str) -> None:
        self.release = release
        self.rows = {row.cuda: row for row in rows if row.kind not in ("field", "reserved")}
        self.rules = rules_by_name()
        self.accepted = re.compile("|".join(lines_of(DATA / "unprobed.txt")))

    def hip_type(self, parameter: Parameter) -> str | None:
        """None for a type that a user cannot name without getting a warning, and so cannot pass."""
        stand_in = "Kernel" if parameter.name in KERNEL_PARAMETERS else "float"
        words = re.split(r"(\w+)", re.sub(r"\b(struct|enum|union) |__restrict", "", parameter.type))
        rows = [self.rows.get(word) for word in words]
        if any(row and (row.hip == NO_COUNTERPART or row.rocm > self.release) for row in rows):
            return None
        spelled = "".join(row.hip if row else word for row, word in zip(rows, words, strict=True))
        return re.sub(r"\b_?T\b", stand_in, spelled)

    def probes_of(self, name: str, target: str, signature: Signature) -> Iterator[Probe]:
        for count in signature.counts():
            parameters = signature.parameters[:count]
            description = f"{name}({', '.join(parameter.type for parameter in parameters)})"
            rules = [rule for rule in self.rules[name] if holds(rule, parameters)]
            types = [self.hip_type(parameter) for parameter in parameters]
            if None in types or any(r["action"] == "warn" for r in rules) or self.accepted.match(description):
                continue
            declared = ", ".join(f"Parameter<{type_}> a{index}" for index, type_ in enumerate(types))
            deduced = any(re.search(r"\b_?T\b", parameter.type) for parameter in parameters)
            function = f"{target}<float>" if signature.is_template and not deduced else target
            yield Probe(description, f"({declared}) {{ (void){rewrite(function, count, rules)}; }}")

    def probes(self, cuda: Declarations, hip: dict[str, Declarations]) -> Iterator[Probe]:
        for name, entry in cuda.items():
            row, library = self.rows.get(name), toolkits.library_of(entry.header)
            target = row.hip if row else name
            if "::" not in name and target in hip.get(library, {}):
                for signature in (resolve(cuda, name) or entry).signatures:
                    yield from self.probes_of(name, target, signature)


def failures(probes: list[Probe], rocm: Path) -> dict[int, str]:
    """The compiler's first error for each probe that has one."""
    headers = [
        "hip/hip_runtime.h",
        *(h for library in toolkits.LIBRARIES for h in toolkits.present_headers(rocm, library)),
    ]
    headers = [header for header in headers if header != "hip/hip_fp6.h"]  # it clashes with hip_fp4.h
    source = "".join(f"#include <{header}>\n" for header in headers) + PRELUDE + '#line 1 "probe"\n'
    source += "".join(
        f"inline __host__ __device__ void probe{i}{probe.code}\n" for i, probe in enumerate(probes)
    )
    flags = [*toolkits.HIP_FLAGS.split(), "-std=c++17", "-fsyntax-only", "-ferror-limit=0", "-w"]
    command = [str(rocm / "bin/hipcc"), *flags, "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    errors = re.findall(r"^probe:(\d+):\d+: (?:error: |note: (?=in instantiation))(.*)", result.stderr, re.M)
    if result.returncode and not errors:
        raise SystemExit(result.stderr)
    return {int(line) - 1: message for line, message in reversed(errors)}


def uncovered(rows: list[Row], cuda: Declarations, hip: dict[str, Declarations], rocm: Path) -> list[str]:
    release = toolkits.release_of(rocm)
    probes = list(Prober(rows, release).probes(cuda, hip))
    print(f"{len(probes)} calls tried with ROCm {release}")
    failed = sorted(failures(probes, rocm).items())
    return [f"ROCm {release}: {probes[index].description}: {error}" for index, error in failed]
