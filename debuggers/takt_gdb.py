"""GDB printers for Takt: `source takt_gdb.py`.

They only read memory, and only types from Takt's headers. So they work on a core dump, and with a Takt that was built
without debug information.
"""

import re
from collections.abc import Iterator

import gdb

DEAD_BIT = 0x8000_0000
BOXED = 1


def plain(value: gdb.Value) -> gdb.Value:
    is_reference = value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    return value.referenced_value() if is_reference else value


def type_name(value: gdb.Value) -> str:
    return plain(value).type.strip_typedefs().tag or ""


def store_of(value: gdb.Value) -> gdb.Value | None:
    """The storage of the world that a world, app or query stands for."""
    name = type_name(value)
    if re.fullmatch(r"takt::(app_ref|app<.*>)", name):
        return store_of(plain(value)["world_"].dereference())
    if name.startswith("takt::query<"):
        return plain(value)["world_"]
    if name not in ("takt::world", "takt::entities"):
        return None
    # It is the first member. Clang leaves the members of these two out of a user's debug information.
    return plain(value).address.cast(gdb.lookup_type("takt::detail::store").pointer().pointer()).dereference()


def sound_store_of(value: gdb.Value) -> gdb.Value | None:
    """A variable on the stack may not be initialised yet, or may have lent its place to another."""
    try:
        store = store_of(value)
        if store is None:
            return None
        size, capacity, mask = int(store["size"]), int(store["capacity"]), int(store["index_mask"])
        return store if size <= capacity and capacity % 4096 == 0 and mask != 0 and mask & (mask + 1) == 0 else None
    except gdb.error:
        return None


def store_on_stack(frame: gdb.Frame | None) -> gdb.Value | None:
    """That of the first world, app or query among the variables of a frame and its callers."""
    while frame is not None:
        block: gdb.Block | None = frame.block() if frame.function() is not None else None
        while block is not None and not block.is_static:
            for symbol in block:
                if symbol.is_variable or symbol.is_argument:
                    if (store := sound_store_of(frame.read_var(symbol))) is not None:
                        return store
            block = block.superblock
        frame = frame.older()
    return None


def nearest_store() -> gdb.Value | None:
    """A worker in a `par_each` has no world on its own stack, so the other threads come next, oldest first."""
    thread, frame = gdb.selected_thread(), gdb.selected_frame()
    if (store := store_on_stack(frame)) is not None:
        return store
    try:
        for other in sorted(gdb.selected_inferior().threads(), key=lambda each: int(each.num)):
            other.switch()
            if (store := store_on_stack(gdb.newest_frame())) is not None:
                store.fetch_lazy()
                return store
        return None
    finally:
        thread.switch()
        frame.select()


def evaluated(text: str) -> gdb.Value:
    """An argument of a command, or what it points to."""
    try:
        value = plain(gdb.parse_and_eval(text))
        return value.dereference() if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR else value
    except gdb.error as error:
        raise gdb.GdbError(str(error)) from None


def columns(store: gdb.Value) -> Iterator[tuple[str, gdb.Value, gdb.Value]]:
    """Each C++ component type's name, description and page table. The key's symbol has the name."""
    for place in range(int(store["index_mask"]) + 1):
        entry = store["index"][place]
        symbol = str(gdb.execute(f"info symbol {int(entry['key'])}", to_string=True)) if int(entry["key"]) else ""
        if found := re.match(r"takt::detail::type_info_of<(.*?) ?> in section", symbol):
            info = entry["key"].cast(gdb.lookup_type("takt::type_info").pointer())
            yield found[1], info, entry["found"].cast(gdb.lookup_type("takt::detail::page_table").pointer())


def components(store: gdb.Value, index: int) -> Iterator[tuple[str, gdb.Value | str]]:
    slot = index % 64
    for name, info, table in sorted(columns(store), key=lambda column: column[0]):
        cell = table["groups"][index // 4096]["cells_"][index // 64 % 64]
        mask, data = int(cell["mask"]), cell["data"]
        if not mask >> slot & 1:
            continue
        if not int(data):
            yield name, "tag"
        elif int(info["traits"]) & BOXED:
            boxes = data.cast(gdb.lookup_type(name).pointer().pointer())
            yield name, boxes[1 + (mask & ((1 << slot) - 1)).bit_count()].dereference()
        else:
            yield name, data.cast(gdb.lookup_type(name).pointer())[slot]


class EntityPrinter:
    """`12v1`, and with a world its components."""

    def __init__(self, bits: int, store: gdb.Value | None) -> None:
        self.index, self.generation, self.store = bits >> 32, bits & 0xFFFF_FFFF, store

    def alive(self, store: gdb.Value) -> bool:
        return self.index < int(store["capacity"]) and int(store["generations"][self.index]) == self.generation

    def to_string(self) -> str:
        if self.index == self.generation == 0:
            return "null"
        return f"{self.index}v{self.generation}" + ("" if self.store is None or self.alive(self.store) else " (stale)")

    def children(self) -> Iterator[tuple[str, gdb.Value | str]]:
        if self.store is not None and self.alive(self.store):
            yield from components(self.store, self.index)


class WorldPrinter:
    def __init__(self, store: gdb.Value) -> None:
        self.store = store

    def to_string(self) -> str:
        return f"takt::world of {int(self.store['size'])} entities" if int(self.store) else "takt::world (moved from)"

    def children(self) -> Iterator[tuple[str, str]]:
        for index in range(int(self.store["page_end"]) * 64 if int(self.store) else 0):
            if not (generation := int(self.store["generations"][index])) & DEAD_BIT:
                yield f"{index}v{generation}", "{" + ", ".join(name for name, _ in components(self.store, index)) + "}"


def printer_for(value: gdb.Value) -> EntityPrinter | WorldPrinter | None:
    if type_name(value) == "takt::entity":
        return EntityPrinter(int(plain(value)["bits_"]), None)
    store = store_of(value) if re.fullmatch(r"takt::(world|app_ref|app<.*>)", type_name(value)) else None
    return None if store is None else WorldPrinter(store)


class EntityCommand(gdb.Command):  # type: ignore[misc]  # GDB has no type hints.
    """Shows an entity with its components: takt-entity ENTITY [WORLD]

    WORLD is a world, app or query. Without it, the nearest one on this stack is used, or else on another's."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        values = [evaluated(text) for text in gdb.string_to_argv(argument)]
        if len(values) not in (1, 2) or type_name(values[0]) != "takt::entity":
            raise gdb.GdbError("Usage: takt-entity ENTITY [WORLD]")
        store = store_of(values[1]) if len(values) == 2 else nearest_store()
        if store is None:
            raise gdb.GdbError("There is no world here. Name a takt::world, app or query after the entity.")
        printer = EntityPrinter(int(plain(values[0])["bits_"]), store)
        gdb.write(f"{printer.to_string()}\n")
        for name, value in printer.children():
            gdb.write(f"  {name} = {value}\n")


gdb.pretty_printers.append(printer_for)
EntityCommand("takt-entity", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
