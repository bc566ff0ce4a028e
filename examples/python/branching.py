#!/usr/bin/env python3
"""Steps a simulation through the C API, branches it from a snapshot, and reads its columns as NumPy arrays.

Run it with the path of the library: branching.py build/release/src/ext/c/libtakt_c.so
"""

import ctypes as c
import sys
import traceback
from collections.abc import Iterator

import numpy as np
import numpy.typing as npt

Handle = c.c_void_p
Vectors = npt.NDArray[np.float32]
SystemFunction = c.CFUNCTYPE(c.c_int, Handle, c.POINTER(Handle), c.c_void_p)
USE_READ_RESOURCE = 2


class Field(c.Structure):
    _fields_ = [("name", c.c_char_p), ("type", c.c_char_p), ("value", c.c_char_p)]


class Value(c.Structure):
    _fields_ = [("type", Handle), ("data", c.c_void_p), ("text", c.c_char_p)]


class Column(c.Structure):
    _fields_ = [("data", c.POINTER(c.c_float)), ("stride", c.c_size_t), ("mask", c.c_uint64)]


class Page(c.Structure):
    _fields_ = [("size", c.c_size_t), ("mask", c.c_uint64), ("first_index", c.c_uint32), ("columns", Column * 32),
                ("cursor", c.c_uint64 * 3)]


class Use(c.Structure):
    _fields_ = [("type", Handle), ("kind", c.c_int), ("name", c.c_char_p)]


class System(c.Structure):
    _fields_ = [("name", c.c_char_p), ("run", SystemFunction), ("user", c.c_void_p),
                ("queries", c.POINTER(c.c_char_p)), ("query_count", c.c_size_t), ("uses", c.POINTER(Use)),
                ("use_count", c.c_size_t), ("phase", c.c_int), ("every", c.c_uint32), ("commands", c.c_bool),
                ("pinned", c.c_bool)]


library = c.CDLL(sys.argv[1])
library.takt_error_message.restype = c.c_char_p


def call(name: str, *arguments: object) -> None:
    if library["takt_" + name](*arguments) != 0:
        raise RuntimeError(library.takt_error_message().decode())


def make(name: str, *arguments: object) -> Handle:
    """For the calls whose last parameter receives a pointer."""
    made = Handle()
    call(name, *arguments, c.byref(made))
    return made


def pages(query: Handle, terms: int) -> Iterator[tuple[npt.NDArray[np.bool_], list[Vectors]]]:
    """Which slots match, and for each term an array of (x, y) that is the world's own memory."""
    page = Page()
    call("query_next", query, c.byref(page))
    while page.size != 0:
        bits = np.array([page.mask >> slot & 1 for slot in range(64)], dtype=np.bool_)
        columns = [np.ctypeslib.as_array(page.columns[term].data, (page.size, 2)) for term in range(terms)]
        yield np.tile(bits, page.size // 64), columns
        call("query_next", query, c.byref(page))


app = make("app_create", 2, 60, c.c_uint64(0))
world = make("app_world", app)
xy = (Field * 2)(Field(b"x", b"f32"), Field(b"y", b"f32"))
position, velocity, wind = (make("define_type", world, name, xy, c.c_size_t(2), 0)
                            for name in (b"position", b"velocity", b"wind"))
for i in range(1000):
    values = (Value * 2)(Value(position), Value(velocity, None, b"{x: 1, y: %d}" % (i % 5)))
    call("spawn", world, values, c.c_size_t(2), None)


def drift(view: int, queries: "c._Pointer[Handle]", _: int) -> int:
    try:
        air = np.ctypeslib.as_array(c.cast(make("get_resource", Handle(view), wind), c.POINTER(c.c_float)), (2,))
        for matches, (places, speeds) in pages(c.cast(queries[0], Handle), 2):
            places[matches] += (speeds[matches] + air) / np.float32(60)
        return 0
    except Exception:  # ctypes would print it and let the tick go on
        traceback.print_exc()
        return 1


system = System(b"drift", SystemFunction(drift), None, (c.c_char_p * 1)(b"position, const velocity"), 1,
                (Use * 1)(Use(wind, USE_READ_RESOURCE)), 1)
call("add_system", app, c.byref(system))  # `system` keeps the function alive
call("step", app, c.c_uint64(60))
fork = make("snapshot_create", world)
positions = make("query_create", world, b"const position")


def branch(air: bytes) -> int:
    """Plays one second from the snapshot in this wind, and gives the hash."""
    call("restore", world, fork)
    call("set_resource", world, c.byref(Value(wind, None, air)))
    call("step", app, c.c_uint64(60))
    places = np.concatenate([column[matches] for matches, (column,) in pages(positions, 1)])
    x, y = places.mean(axis=0)
    print(f"wind {air.decode()}: {len(places)} seeds around ({x:.1f}, {y:.1f})")
    state = c.c_uint64()
    call("hash", world, c.byref(state))
    return state.value


calm, gale, calm_again = branch(b"{x: 0}"), branch(b"{x: 8}"), branch(b"{x: 0}")
print("the gale differs:", gale != calm, "| the calm repeats:", calm_again == calm)
call("query_destroy", positions)
call("snapshot_destroy", fork)
call("app_destroy", app)
