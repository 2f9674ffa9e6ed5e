"""Writes what a call asks for as a profile: see docs/customising.md."""

import importlib.util
import json
import os
import re
from collections.abc import Iterable

from ._program import HipifyError, run

CUDA_NAME = re.compile(r"\b_*(?:cu|CU|nv|NV|make_cu)\w+")


def installed_generation() -> int:
    """Of the naming in this Python's torch, which is not imported; 1 if there is none."""
    spec = importlib.util.find_spec("torch")
    for folder in (spec and spec.submodule_search_locations) or ():
        path = os.path.join(folder, "utils", "hipify", "version.py")
        if os.path.isfile(path):
            with open(path, encoding="utf-8") as file:
                found = re.search(r"__version__\W+(\d+)", file.read())
            return int(found[1]) if found else 1
    return 1


def read_custom_map(path: str) -> dict[str, str]:
    try:
        with open(path, encoding="utf-8") as file:
            content = json.load(file)
    except (OSError, ValueError) as error:
        raise HipifyError(f"cannot read the custom map {path}: {error}") from error
    pairs = content.get("custom_map") if isinstance(content, dict) else None
    if not isinstance(pairs, dict):
        raise HipifyError(f'{path}: a custom map has the form {{"custom_map": {{"from": "to"}}}}')
    for old, new in pairs.items():
        if not old or not isinstance(new, str) or re.search(r"[\r\n]", new):
            raise HipifyError(f"{path}: {old!r} must be text that is mapped to one line of text")
    return _with_names_translated(pairs)


def _with_names_translated(pairs: dict[str, str]) -> dict[str, str]:
    """hipify_torch translates what a custom map gives, and the program edits each place only once."""
    names = sorted({name for new in pairs.values() for name in CUDA_NAME.findall(new)})
    lines = "".join(f"use({name});\n" for name in names).encode()
    output = run(["--no-compat", "--stdin-filename", "names.cpp", "-"], lines).stdout if names else b""
    found = re.findall(r"^use\((.*)\);$", output.decode(), re.M)
    if len(found) != len(names):
        raise HipifyError("chipify cannot translate the names that the custom map gives")
    translated: dict[str, str] = dict(zip(names, found, strict=True))
    return {old: CUDA_NAME.sub(lambda name: translated[name[0]], new) for old, new in pairs.items()}


def _replace_lines(old: str, new: str) -> list[str]:
    """A profile's text is one word. So a space is copied from further on in the file, or else is a comment.

    The empty group keeps the word from being empty, and a "$" in it from starting a reference.
    """
    pattern = "()" + "".join(f"\\x{byte:02x}" for byte in old.encode())
    words = ("${1}" + new.replace("$", "$${1}")).replace("\t", " ").split(" ")
    spaced = [f"replace {pattern}(?=[^\\x20]*+(\\x20)) {'${2}'.join(words)}"] if len(words) > 1 else []
    return [*spaced, f"replace {pattern} {'/**/'.join(words)}"]


def _glob_for(path: str) -> str:
    """A byte that means something in a profile matches as any byte."""
    return re.sub(r"[\s{}#*\[\\!]", "?", path, flags=re.ASCII) + ("*" if path.endswith(os.sep) else "")


def write(folder: str, generation: int, custom_map: dict[str, str], ignored: Iterable[str]) -> str:
    """`ignored` has relative paths; a folder's ends in a separator. Returns the profile's path."""
    lines = ["chipify-profile 1", f"extends pytorch-extension-v{generation}"]
    lines += [f"ignore {_glob_for(path)}" for path in ignored]
    for old, new in custom_map.items():
        lines += _replace_lines(old, new)
        # Otherwise a CUDA name with no counterpart would get its warning all the same.
        if re.fullmatch(r"[A-Za-z_]\w*", old, re.ASCII):
            lines.append(f"keep {old}")
    path = os.path.join(folder, "call.profile")
    with open(path, "wb") as file:
        file.write(os.fsencode("\n".join([*lines, ""])))
    return path
