"""The names that the tables can write, and the compatibility headers as cpp reads them for AMD."""

import os
import re
import subprocess
from collections import defaultdict

from support import REPOSITORY, write_tree

OURS = re.compile(r"(?i)\bchipify_(?!compat)\w+")
AMD = ["__clang__", "__AMDGCN__", "__HIP__", "__HIPCC__", "__HIP_DEVICE_COMPILE__", "__cplusplus=201703L"]


def compat_headers():
    """Each one's text, by its path in an output."""
    folder = REPOSITORY / "include"
    paths = {str(path.relative_to(folder)): path for path in folder.glob("chipify_compat/**/*.h")}
    paths |= {f"chipify_compat/{path.name}": path for path in REPOSITORY.glob("cmake/compat/*.cmake")}
    return {name: paths[name].read_text() for name in sorted(paths)}


def names_in_tables():
    """With $1 and the like, where a part of a PTX opcode goes."""
    cells = (
        cell
        for path in REPOSITORY.glob("mappings/**/*.tsv")
        if path.parent.name != "advice" and path.name != "purposes.tsv"
        for line in path.read_text().splitlines()
        if not line.startswith("#")
        for cell in line.split("\t")
    )
    return {name for cell in cells for name in re.findall(r"(?i)\bchipify_(?!compat)[\w$]+(?:::\w+)*", cell)}


def preprocess(scratch):
    """From (header, line) to the code there, in the order of reading. Each #define stays."""
    headers = {name: text for name, text in compat_headers().items() if name.endswith(".h")}
    for name, text in headers.items():
        # What the machine and its compiler have must not count.
        write_tree(scratch, {name: re.sub(r"__has_\w+\(\w+\)", "0", re.sub(r"#include <.*", "", text))})
    output = subprocess.check_output(
        [
            os.environ["CC"],
            "-E",
            "-dD",
            "-undef",
            "-w",
            "-Ichipify_compat",
            *(f"-D{each}" for each in AMD),
            "-",
        ],
        input="".join(f'#include "{name}"\n' for name in headers),
        cwd=scratch,
        text=True,
    )
    code = defaultdict(str)
    for text in output.splitlines():
        if marker := re.match(r'# (\d+) "(.*)"', text):
            line, header = int(marker[1]), os.path.normpath(marker[2])
            continue
        if header in headers and text.strip():
            code[header, line] += text
        line += 1
    return dict(code)
