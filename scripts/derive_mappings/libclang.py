"""The few calls of libclang's C API that reading declarations needs."""

import ctypes
import ctypes.util
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_int, c_longlong, c_uint, c_void_p
from functools import cache
from typing import Any

# Macros are recorded, bodies skipped, and errors passed over: clang does not know all that nvcc does.
PARSE_OPTIONS = 0x01 | 0x40 | 0x200
VISIT_NEXT_SIBLING = 1


class String(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("flags", c_uint)]


class Location(ctypes.Structure):
    _fields_ = [("pointers", c_void_p * 2), ("data", c_uint)]


class Range(ctypes.Structure):
    _fields_ = [("pointers", c_void_p * 2), ("start", c_uint), ("end", c_uint)]


class Type(ctypes.Structure):
    _fields_ = [("kind", c_int), ("data", c_void_p * 2)]

    def spelling(self) -> str:
        return text("getTypeSpelling", self)

    def canonical(self) -> str:
        return text("getTypeSpelling", call("getCanonicalType", Type, self))

    def size(self) -> int:
        """Negative for a type that is incomplete or dependent."""
        return int(call("Type_getSizeOf", c_longlong, self))


class Cursor(ctypes.Structure):
    _fields_ = [("kind_id", c_int), ("extra", c_int), ("data", c_void_p * 3)]

    def kind(self) -> str:
        return kind_name(self.kind_id)

    def name(self) -> str:
        return text("getCursorSpelling", self)

    def type(self) -> Type:
        result: Type = call("getCursorType", Type, self)
        return result

    def result_type(self) -> Type:
        result: Type = call("getCursorResultType", Type, self)
        return result

    def underlying_type(self) -> Type:
        result: Type = call("getTypedefDeclUnderlyingType", Type, self)
        return result

    def enum_value(self) -> int:
        return int(call("getEnumConstantDeclValue", c_longlong, self))

    def is_definition(self) -> bool:
        return bool(call("isCursorDefinition", c_uint, self))

    def is_anonymous(self) -> bool:
        return bool(call("Cursor_isAnonymous", c_uint, self))

    def is_anonymous_member(self) -> bool:
        return bool(call("Cursor_isAnonymousRecordDecl", c_uint, self))

    def is_specialization(self) -> bool:
        return int(call("Cursor_getNumTemplateArguments", c_int, self)) > 0

    def is_inline_namespace(self) -> bool:
        return bool(call("Cursor_isInlineNamespace", c_uint, self))

    def is_scoped_enum(self) -> bool:
        return bool(call("EnumDecl_isScoped", c_uint, self))

    def has_initializer(self) -> bool:
        return not call("Cursor_isNull", c_int, call("Cursor_getVarDeclInitializer", Cursor, self))

    def file(self) -> str:
        handle = c_void_p()
        location = call("getCursorLocation", Location, self)
        call("getExpansionLocation", None, location, ctypes.byref(handle), None, None, None)
        return text("getFileName", handle) if handle else ""

    def offsets(self) -> slice:
        """The bytes of its file that the cursor covers."""
        extent = call("getCursorExtent", Range, self)
        start, end = c_uint(), c_uint()
        for side, offset in (("getRangeStart", start), ("getRangeEnd", end)):
            location = call(side, Location, extent)
            call("getExpansionLocation", None, location, None, None, None, ctypes.byref(offset))
        return slice(start.value, end.value)

    def children(self) -> list["Cursor"]:
        found: list[Cursor] = []

        def collect(child: Cursor, _parent: Cursor, _data: int) -> int:
            found.append(Cursor.from_buffer_copy(child))
            return VISIT_NEXT_SIBLING

        call("visitChildren", c_uint, self, Visitor(collect), None)
        return found


class UnsavedFile(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("contents", c_char_p), ("length", ctypes.c_ulong)]


Visitor = ctypes.CFUNCTYPE(c_int, Cursor, Cursor, c_void_p)


@cache
def library() -> ctypes.CDLL:
    for name in ("clang-19", "clang"):
        if path := ctypes.util.find_library(name):
            return ctypes.CDLL(path)
    raise SystemExit("libclang is not installed")


@cache
def function(name: str, result: Any) -> Callable[..., Any]:
    entry = library()[f"clang_{name}"]
    entry.restype = result
    return entry


def call(name: str, result: Any, *arguments: Any) -> Any:
    return function(name, result)(*arguments)


def text(name: str, argument: Any) -> str:
    string = call(name, String, argument)
    value: bytes = call("getCString", c_char_p, string) or b""
    call("disposeString", None, string)
    return value.decode(errors="replace")


@cache
def kind_name(kind_id: int) -> str:
    return text("getCursorKindSpelling", kind_id)


def parse(source: str, flags: list[str]) -> Cursor:
    """The root of the source's syntax tree, which lives until the process ends."""
    index = c_void_p(call("createIndex", c_void_p, 0, 0))
    argv = (c_char_p * len(flags))(*(flag.encode() for flag in flags))
    file = UnsavedFile(b"headers.cpp", source.encode(), len(source.encode()))
    arguments = (index, file.name, argv, len(flags), POINTER(UnsavedFile)(file), 1, PARSE_OPTIONS)
    unit = call("parseTranslationUnit", c_void_p, *arguments)
    if not unit:
        raise SystemExit(f"libclang cannot parse with {' '.join(flags)}")
    root: Cursor = call("getTranslationUnitCursor", Cursor, c_void_p(unit))
    return root
