"""Reads the global declarations of CUDA's headers in enough detail to declare them again."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from . import libclang, toolkits
from .declarations import RECORDS, aliases_in, relative_header
from .libclang import Cursor, Type

# These are C++ libraries, whose stand-ins are written by hand.
SKIPPED_HEADERS = re.compile(r"cooperative_groups.*|cub/.*|cuda_(pipeline|awbarrier).*")
FOREIGN_TYPE = re.compile(r"\b(GL|EGL|Vdp)\w+")


@dataclass
class Member:
    name: str  # empty for an anonymous struct or union
    type: str  # with `members`, "struct" or "union" and then any array bounds
    members: list["Member"] | None = None


@dataclass
class Tag:
    library: str
    keyword: str
    members: list[Member] | None = None
    constants: dict[str, int] = field(default_factory=dict)


@dataclass
class Overload:
    template: str
    result: str
    parameters: list[str]
    required: int


@dataclass
class Text:
    """What a typedef or a macro stands for."""

    library: str
    text: str


@dataclass
class Outline:
    tags: dict[str, Tag] = field(default_factory=dict)
    typedefs: dict[str, Text] = field(default_factory=dict)
    macros: dict[str, Text] = field(default_factory=dict)
    # By name, library, and then what tells overloads apart
    functions: dict[str, dict[str, dict[str, Overload]]] = field(default_factory=dict)


def spell(type_: Type) -> str:
    """Without `struct` and `enum`, since a tag may become a typedef, and without the graphics APIs' names."""
    text = type_.canonical() if FOREIGN_TYPE.search(type_.spelling()) else type_.spelling()
    text = re.sub(r"typename __nv_i(tex|surf)_trait<\w+>::type", "void", text)
    return re.sub(r"\b(struct|union|enum) |\b__restrict\b", "", text).strip()


def keyword_of(cursor: Cursor) -> str:
    return {"EnumDecl": "enum", "UnionDecl": "union"}.get(cursor.kind(), "struct")


def members_of(record: Cursor) -> list[Member]:
    members = []
    for child in record.children():
        if child.kind() in RECORDS and child.is_anonymous_member():
            members.append(Member("", keyword_of(child), members_of(child)))
        elif child.kind() == "FieldDecl" and child.name().isidentifier():
            inner = [c for c in child.children() if c.kind() in RECORDS and c.is_definition()]
            if inner:
                bounds = "".join(re.findall(r"\[\d+\]", child.type().spelling()))
                members.append(Member(child.name(), keyword_of(inner[0]) + bounds, members_of(inner[0])))
            else:
                members.append(Member(child.name(), spell(child.type())))
    return members


def overload_of(function: Cursor) -> Overload:
    children = function.children()
    parameters = [child for child in children if child.kind() == "ParmDecl"]
    types = [spell(parameter.type()) for parameter in parameters]
    template = []
    for child in children:
        if child.kind() == "TemplateTypeParameter":
            is_pack = re.search(rf"\b{child.name()}[ &]*\.\.\.", " ".join(types))
            template.append(f"class{'...' if is_pack else ''} {child.name()}".strip())
        elif child.kind() == "NonTypeTemplateParameter":
            template.append(f"{spell(child.type())} {child.name()}".strip())
    required = sum(not parameter.has_initializer() for parameter in parameters)
    return Overload(", ".join(template), spell(function.result_type()), types, required)


@cache
def contents(file: str) -> bytes:
    return Path(file).read_bytes()


def body_of(macro: Cursor) -> str | None:
    """None for a macro with parameters."""
    text = contents(macro.file())[macro.offsets()].decode(errors="replace").removeprefix(macro.name())
    if text.startswith("("):
        return None
    body = " ".join(re.sub(r"/\*.*?\*/|\\\n", " ", text, flags=re.S).split())
    return aliases_in(macro.file()).get(macro.name(), "") if body.startswith("__CUDA") else body


def read_tag(outline: Outline, cursor: Cursor, library: str) -> None:
    constants = {c.name(): c.enum_value() for c in cursor.children() if c.kind() == "EnumConstantDecl"}
    name = cursor.name() if cursor.name().isidentifier() else f"({next(iter(constants), '')})"
    tag = outline.tags.setdefault(name, Tag(library, keyword_of(cursor)))
    tag.constants |= constants
    if cursor.kind() in RECORDS and cursor.is_definition():
        tag.members = members_of(cursor)


def read_scope(outline: Outline, scope: Cursor, root: Path) -> None:
    for cursor in scope.children():
        kind = cursor.kind()
        if kind in ("LinkageSpec", "UnexposedDecl"):
            read_scope(outline, cursor, root)
        if kind == "macro expansion" or not (library := library_of(cursor.file(), root)):
            continue
        name = cursor.name()
        if kind in RECORDS or kind == "EnumDecl":
            read_tag(outline, cursor, library)
        elif kind in ("TypedefDecl", "TypeAliasDecl"):
            if (type_ := spell(cursor.underlying_type())) != name:
                outline.typedefs.setdefault(name, Text(library, type_))
        elif kind == "macro definition":
            if (body := body_of(cursor)) is not None and body != name:
                outline.macros[name] = Text(library, body)
        elif kind in ("FunctionDecl", "FunctionTemplate") and not cursor.is_specialization():
            overload = overload_of(cursor)
            key = re.sub(r" noexcept.*| throw\(\)| __attribute__.*", "", cursor.type().canonical())
            by_library = outline.functions.setdefault(name, {})
            if earlier := next((known[key] for known in by_library.values() if key in known), None):
                earlier.required = min(earlier.required, overload.required)
            else:
                by_library.setdefault(library, {})[key] = overload


@cache
def library_of(file: str, root: Path) -> str:
    header = relative_header(file, root)
    return "" if header.startswith("cccl/") else toolkits.library_of(header)


def read(toolkit: Path) -> Outline:
    include = (toolkit / "include").resolve()
    headers = [header for header in toolkits.CUDA_HEADERS.split() if not SKIPPED_HEADERS.fullmatch(header)]
    flags = [
        *toolkits.CUDA_FLAGS.split(),
        f"-I{include}",
        f"-I{include}/cccl",
        "-std=c++17",
        "-ferror-limit=0",
    ]
    outline = Outline()
    read_scope(outline, libclang.parse("".join(f"#include <{h}>\n" for h in headers), flags), include)
    return outline
