"""Random source trees, grown from the fixtures. CHIPIFY_SEEDS=FIRST:END picks other seeds than CI's."""

import math
import os
import random
import re

from support import REPOSITORY, read_tree

SAMPLES = {
    f"{folder.parent.name}/{name}": content
    for folder in sorted((REPOSITORY / "tests/fixtures").glob("*/src"))
    for name, content in sorted(read_tree(folder).items())
}
PIECE = re.compile(rb'"(?:[^"\\\n]|\\.)*"|\w+|\s+|.', re.S)
ODD_PIECES = [
    b"<<<",
    b">>>",
    b"\\\n",
    b"/*",
    b'R"(',
    b"\0",
    b"\xff",
    b"\r",
    b"\n#if ",
    b"\n#else\n",
    b"\n#endif\n",
    b"##",
]
ODD_NAMES = ["a b.cu", "ü.CU", 'q"t.cuh', "-x.h", "k[1].cu", "tab\t.cpp", "t.cu.in"]


def seeds(count):
    count = math.ceil(count / int(os.environ.get("CHIPIFY_SLOWDOWN", "1")))
    first, end = map(int, os.environ.get("CHIPIFY_SEEDS", f"0:{count}").split(":"))
    return [(seed, random.Random(seed)) for seed in range(first, end)]


def reencoded(rng, content):
    """The same code, as another editor would have saved it."""
    if rng.random() < 0.3:
        content += rng.choice([b"// caf\xe9\n", b"// \xd6\xd0\xce\xc4\n", "// 5 µs\n".encode()])
    if rng.random() < 0.3:
        content = content.replace(b"\n", b"\r\n")
    if rng.random() < 0.2:
        content = content.rstrip()
    return b"\xef\xbb\xbf" + content if rng.random() < 0.2 else content


def mixed(rng):
    """Whole paragraphs of the fixtures, so that it is still well-formed."""
    paragraphs = [x for content in rng.sample(list(SAMPLES.values()), 3) for x in content.split(b"\n\n")]
    whole = [x for x in paragraphs if x.count(b"#if") == x.count(b"#endif")]
    return b"\n\n".join(rng.sample(whole, rng.randint(0, len(whole)))) + b"\n"


def damaged(rng, content):
    """With pieces dropped, doubled, swapped, or taken from elsewhere, also inside strings."""
    pieces = PIECE.findall(content)
    others = PIECE.findall(rng.choice(list(SAMPLES.values())))
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(len(pieces) + 1)
        here = pieces[at : at + rng.choice([0, 1, 1, 2, 9])]
        inner = re.findall(rb"\w+|.", b"".join(here), re.S)
        choices = [[], here * 2, here[::-1], rng.sample(others, 2), [rng.choice(ODD_PIECES)]]
        choices.append([x if rng.random() < 0.85 else rng.choice(inner) for x in inner])
        pieces[at : at + len(here)] = rng.choice(choices)
    content = b"".join(pieces[: len(pieces) if rng.random() < 0.8 else rng.randrange(len(pieces) + 1)])
    # A NUL in the first two bytes makes it no text at all.
    return content[:2].replace(b"\0", b" ") + content[2:]


def tree(rng, with_damage):
    files = {name: content for name, content in SAMPLES.items() if rng.random() < 0.7}
    for name in ODD_NAMES:
        files[f"{rng.choice(['owners', 'odd', 'odd/deep'])}/{name}"] = mixed(rng)
    for name, content in files.items():
        files[name] = reencoded(rng, damaged(rng, content) if with_damage else content)
    return {**files, "data/blob.bin": rng.randbytes(100), "data/empty.cu": b""}
