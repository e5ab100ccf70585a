"""Compares the package's declarations with the headers."""

import ctypes
import re

from support import CHECKOUT

import urtext
from urtext import _calls, _native

HEADER = re.sub(r"/\*.*?\*/", "", (CHECKOUT / "include/urtext/urtext.h").read_text(), flags=re.S)
STRUCTS = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADER, flags=re.S))
HANDLES = re.findall(r"typedef struct (\w+) \1;", HEADER)
ALIASES = {name: kind for kind, name in re.findall(r"typedef (\w+) (\w+);", HEADER)}
CALLBACKS = {
    name: (result, rest)
    for result, name, rest in re.findall(r"typedef (\w+) \(\*(\w+)\)\((.*?)\);", HEADER, flags=re.S)
}
CONSTANTS = {name: int(value, 0) for name, value in re.findall(r"URTEXT_(\w+) = (-?\w+)", HEADER)}


def class_of(struct):
    return getattr(_native, struct.removeprefix("urtext_").title().replace("_", ""))


def ctype(spelling):
    base, depth = spelling.replace("const", "").replace("*", "").strip(), spelling.count("*")
    if base in CALLBACKS:
        return callback(*CALLBACKS[base])
    if base == "void" and depth == 0:
        return None
    if base in ("char", "void", *HANDLES):
        kind, depth = ctypes.c_char_p if base == "char" else ctypes.c_void_p, depth - 1
    elif base in STRUCTS:
        kind = class_of(base)
    else:
        base = ALIASES.get(base, base)
        kind = getattr(ctypes, "c_" + (base if base == "size_t" else base.removesuffix("_t")))
    for _ in range(depth):
        kind = ctypes.POINTER(kind)
    return kind


def parameters(text):
    return () if text == "void" else tuple(ctype(re.sub(r"\w+$", "", one.strip())) for one in text.split(","))


def callback(result, text):
    # Printed text ends in no NUL, which ctypes would look for.
    return ctypes.CFUNCTYPE(ctype(result), *parameters(text.replace("char* text", "void* text")))


def member(text):
    if pointer := re.fullmatch(r"(\w+) \(\*(\w+)\)\((.*)\)", text, flags=re.S):
        return pointer[2], callback(pointer[1], pointer[3])
    kind, name, count = re.fullmatch(r"(.*[ *])(\w+)(?:\[(\d+)\])?", text).groups()
    return name, ctype(kind) * int(count) if count else ctype(kind)


def test_each_function_is_as_in_the_header():
    declared = re.findall(r"\nURTEXT_API ([^(]*?)urtext_(\w+)\((.*?)\);", HEADER, flags=re.S)
    loaded = {
        name: (function.restype, tuple(function.argtypes)) for name, function in _native.functions.items()
    }
    assert loaded == {name: (ctype(result), parameters(rest)) for result, name, rest in declared}


def test_each_struct_is_as_in_the_header():
    assert len(STRUCTS) > 20
    for name, body in STRUCTS.items():
        assert class_of(name)._fields_ == [member(" ".join(text.split())) for text in body.split(";")[:-1]], (
            name
        )


def test_the_constants_are_as_in_the_headers():
    for name in ("OK", "NOT_FOUND", "IO", "JSON_SURROGATES"):
        assert getattr(_native, name) == CONSTANTS[name]
    for status, kind in _calls._ERRORS.items():
        name = kind.__name__.replace("InputOutput", "Io").removesuffix("Error")
        assert CONSTANTS[re.sub("(?<!^)(?=[A-Z])", "_", name).upper()] == status
    contents = re.findall(
        r"int32_t (\w+) = (0x\w+);", (CHECKOUT / "include/urtext/quake3/bsp.hpp").read_text()
    )
    assert len(contents) > 15
    assert [urtext.Contents[name.upper()] for name, _ in contents] == [int(value, 0) for _, value in contents]
    bits = re.findall(
        r"uint32_t (\w+) = 1U << (\d+);", (CHECKOUT / "include/urtext/idtech4/contents.hpp").read_text()
    )
    assert len(bits) > 15
    assert [urtext.idtech4.Contents[name.upper()] for name, _ in bits] == [1 << int(bit) for _, bit in bits]
    assert all(CONSTANTS["TOUCH_" + kind.name] == kind for kind in urtext.idtech4.Touch)
    number = _native.functions["version"]()
    assert urtext.__version__ == f"{number // 10000}.{number // 100 % 100}.{number % 100}"
