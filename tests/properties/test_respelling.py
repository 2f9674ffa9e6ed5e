"""A verdict goes by what the code means: aliases, macros and other names change none."""

import json
import re
import shutil
import unittest

import trees
from support import REPOSITORY, ProgramTest, read_tree, write_tree

FIXTURES = [REPOSITORY / "tests/fixtures" / name / "src" for name in ("calls", "dialect", "meaning", "types")]
TYPES = r"(?:CUdeviceptr|cudaTextureObject_t|cufftHandle|cudaDeviceProp|cudaMemsetParams|CUresult"
TYPES += r"|cusparse\w+Descr_t|dim3|(?:char|uint|float|double)[234]|half2?|__nv_bfloat162?)"
# Names that invite a guess.
NAMES = (
    "lane",
    "plane",
    "tid",
    "warp_id",
    "size_t_",
    "value_t",
    "COUNT",
    "LastError",
    "is_leader",
    "dim_",
    "x0",
)
# Only these rules go by meaning. The others rename, wherever the name stands.
RULES = {"type", "call", "dialect"}
# Comments, strings and directives stay as they are.
PROSE = r'//.*|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:.*\\\n)*.*'

# For a type: what to declare, and what to write for it.
ALIASES = (
    ("typedef {old} {new};", "{new}"),
    ("typedef {old} {new}_inner; using {new} = {new}_inner;", "{new}"),
    ("#define {new} {old}", "{new}"),
    ("struct {new} {{ typedef {old} type; }};", "{new}::type"),
    (
        "template <class T> struct {new}_of {{ using type = T; }}; using {new} = {new}_of<{old}>::type;",
        "{new}",
    ),
    (
        "{old} {new}_maker(); using {new} = decltype({new}_maker());",
        "{new}",
    ),
)


def in_code(pattern, replace, text):
    return re.sub(rf"{PROSE}|({pattern})", lambda m: replace(m[1]) if m[1] else m[0], text, flags=re.M)


def own_names(text):
    code = re.sub(PROSE, "", text, flags=re.M)
    declared = re.findall(r"\b(?:int|float|unsigned|size_t|bool|double|auto) [*&]*([a-z]\w*) *[,)=;\[]", code)
    prose = " ".join(re.findall(r'"(?:\\.|[^"\\\n])*"|^[ \t]*#.*', text, flags=re.M))
    shared = re.findall(r"(?:\.|->|::)(\w+)", code) + re.findall(r"\w+", prose)
    return sorted(set(declared) - set(shared) - {"int", "long", "short", "char"})


def respell(text, rng):
    """The text, whose lines keep their numbers, and the header that it then needs."""
    header = re.findall(r"^#include <.*>$", text, flags=re.M)

    def fresh():
        return f"{rng.choice(NAMES)}{len(header)}{rng.choice(('', '_t', '_LANE'))}"

    def alias(old):
        declaration, use = rng.choice(ALIASES)
        new = fresh()
        header.append(declaration.format(old=old, new=new))
        return use.format(new=new)

    def macro(old):
        new = fresh()
        header.append(f"#define {new} {old}")
        return new

    for number, old in enumerate(own_names(text)):
        new = f"{rng.choice(NAMES)}_{number}"
        text = in_code(rf"\b{old}\b", lambda _, new=new: new, text)
    text = in_code(rf"(?<!struct )\b{TYPES}\b", alias, text)
    text = in_code(r"\b(?:__global__|__shared__|threadIdx)\b", macro, text)
    return text, "\n".join(header) + "\n"


class Respelling(ProgramTest):
    def verdicts(self, files):
        """Each warning's code, and each line that gets more than a rename."""
        shutil.rmtree(self.root / "src", ignore_errors=True)
        write_tree(self.root / "src", files)
        self.chipify("src", "--report", "report.json")
        report = json.loads(self.read("report.json"))
        found = {(x["file"], x["line"], x["code"]) for x in report["diagnostics"] if x["level"] == "warning"}
        for file in report["files"]:
            found |= {(file["input"], x["line"], "edit") for x in file["edits"] if x["rule"] in RULES}
        return {verdict for verdict in found if verdict[0].endswith(".cu")}

    def test_the_verdicts_stay(self):
        for fixture in FIXTURES:
            units = {name: text.decode() for name, text in read_tree(fixture).items()}
            expected = self.verdicts({name: "\n" + text for name, text in units.items()})
            self.assertTrue(expected)
            for seed, rng in trees.seeds(6):
                files = dict(units)
                for name in (name for name in units if name.endswith(".cu")):
                    text, files[f"{name}.h"] = respell(units[name], rng)
                    files[name] = f'#include "{name}.h"\n{text}'
                with self.subTest(fixture.parent.name, seed=seed):
                    self.assertEqual(self.verdicts(files), expected)


if __name__ == "__main__":
    unittest.main()
