"""Finds the live items of a sparsearray.h array in a stopped program, for either debugger.

It only reads memory and debug information, and so works on a core dump too. It mirrors the structs
in variants/, and must come from the same release as the header.
"""

from __future__ import annotations

import itertools
import re
from typing import Callable, Iterator, Literal, NamedTuple, Protocol, Union


class Type(Protocol):
    """A type, as a debugger knows it."""

    def name(self) -> str:
        """Its name as it was declared, which may be a typedef's."""

    def tag(self) -> str:
        """The name of its struct, class or enum."""

    def size(self) -> int:
        ...

    def members(self) -> dict[str, Member]:
        """Its members, with those of bases and unnamed unions. An incomplete struct has none."""

    def is_derived(self) -> bool:
        """Whether it has a base class."""

    def element(self) -> Type:
        """What an array holds or a pointer points to, or the first argument of a template."""

    def enumerators(self) -> list[int]:
        ...


class Member(NamedTuple):
    offset: int
    type: Type


class Program(Protocol):
    """The program that is being debugged."""

    def read(self, address: int, size: int) -> bytes:
        ...

    def byte_order(self) -> Literal["little", "big"]:
        ...

    def find_type(self, name: str, is_enum: bool = False) -> Type | None:
        """If several files have a type of this name, prefers that of the selected frame."""


# An item is given by its address, or by its bytes if those do not lie together.
Item = Union[int, bytes]
Storage = Callable[[int], Item]


class Array(NamedTuple):
    live: int
    item_type: Type
    items: Iterator[tuple[int, Item]]  # with their slots, and read only when asked for


Opener = Callable[[int], Array]

# Two of a swarm's orders.
PACKED, STABLE = 1, 3


def numbers(program: Program, address: int, size: int, count: int) -> list[int]:
    """Reads `count` unsigned numbers of `size` bytes each."""
    data, order = program.read(address, size * count), program.byte_order()
    return [int.from_bytes(data[at : at + size], order) for at in range(0, len(data), size)]


class Struct:
    """One struct in the program's memory."""

    def __init__(self, program: Program, address: int, of_type: Type) -> None:
        self.program, self.address, self.members = program, address, of_type.members()

    def at(self, name: str) -> int:
        return self.address + self.members[name].offset

    def type(self, name: str) -> Type:
        return self.members[name].type

    def inner(self, name: str) -> Struct:
        return Struct(self.program, self.at(name), self.type(name))

    def number(self, name: str) -> int:
        return numbers(self.program, self.at(name), self.type(name).size(), 1)[0]

    def length(self, name: str) -> int:
        return self.type(name).size() // self.type(name).element().size()

    def numbers(self, name: str) -> list[int]:
        size = self.type(name).element().size()
        return numbers(self.program, self.at(name), size, self.length(name))


def round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


# Which slots are live.


def flagged(program: Program, address: int, slots: int, in_bits: bool = True) -> Iterator[int]:
    """Gives each slot whose flag is set. A flag is a bit of a 64-bit word, or else a byte."""
    size, per_number = (8, 64) if in_bits else (1, 1)
    length = round_up(slots, per_number) // per_number
    for first in range(0, length, 512):
        batch = numbers(program, address + first * size, size, min(512, length - first))
        for index, number in enumerate(batch, first):
            bits = range(number.bit_length())
            yield from (index * per_number + bit for bit in bits if number >> bit & 1)


def in_chunks(a: Struct, chunk_size: int, flags_of: Callable[[int], int]) -> Iterator[int]:
    for chunk, count in enumerate(a.numbers("counts_")):
        for index in flagged(a.program, flags_of(chunk), chunk_size if count else 0):
            yield chunk * chunk_size + index


# Where the items are.


def rows(address: int, item: Type) -> Storage:
    return lambda slot: address + slot * item.size()


def tiles(program: Program, address: int, item: Type) -> Storage:
    def gather(slot: int) -> bytes:
        tile_size = 64 * round_up(item.size(), 4)
        tile = program.read(address + slot // 64 * tile_size, tile_size)
        cells = (tile[at : at + 4] for at in range(slot % 64 * 4, tile_size, 64 * 4))
        return b"".join(cells)[: item.size()]

    return gather


def columns(col: Struct, item: Type) -> Storage:
    def gather(slot: int) -> bytes:
        row = bytearray(item.size())
        for name, (offset, field) in item.members().items():
            size = field.size()
            row[offset : offset + size] = col.program.read(col.at(name) + slot * size, size)
        return bytes(row)

    return gather


# The variants.


def array_of(head: Struct, room: int, item: Type, slots: Iterator[int], storage: Storage) -> Array:
    live = head.number("count")
    if live > room:
        raise ValueError("the count is impossible")
    return Array(live, item, ((slot, storage(slot)) for slot in itertools.islice(slots, live)))


def required(program: Program, name: str, is_enum: bool = False) -> Type:
    found = program.find_type(name, is_enum)
    if not found:
        raise ValueError(f"the debug information lacks {name}")
    return found


def item_type(program: Program, array: Type) -> Type:
    """The type of an array's items, which is known without a look at its memory."""
    if array.tag().startswith("sparr::"):
        return array.element()
    stored = array.members().get("items_")
    return stored.type.element() if stored else required(program, array.tag() + "_item")


def open_chunks(a: Struct, name: str, item: Type) -> Array:
    size, align = required(a.program, name + "_chunking_", is_enum=True).enumerators()
    flag_bytes = round_up(size, 64) // 8
    room = size * a.length("counts_")
    if "items_" in a.members:
        slots = in_chunks(a, size, lambda chunk: a.at("flags_") + chunk * flag_bytes)
        return array_of(a.inner("head_"), room, item, slots, rows(a.at("items_"), item))
    chunks, offset = a.numbers("chunks_"), round_up(flag_bytes, align)
    return array_of(
        a.inner("head_"),
        room,
        item,
        in_chunks(a, size, chunks.__getitem__),
        lambda slot: rows(chunks[slot // size] + offset, item)(slot % size),
    )


def open_inline(a: Struct, name: str, item: Type) -> Array:
    if "counts_" in a.members:
        return open_chunks(a, name, item)

    if "items_" in a.members:
        room, storage = a.length("items_"), rows(a.at("items_"), item)
    elif "cells_" in a.members:
        room = a.type("cells_").size() // round_up(item.size(), 4)
        storage = tiles(a.program, a.at("cells_"), item)
    else:
        col = a.inner("col")
        room, storage = col.length(next(iter(item.members()))), columns(col, item)

    flags = next((member for member in ("words_", "flags_") if member in a.members), None)
    if flags:
        slots = flagged(a.program, a.at(flags), room, a.type(flags).element().size() == 8)
    else:
        slots = iter(range(room))
    return array_of(a.inner("head_"), room, item, slots, storage)


def open_buffer(program: Program, address: int, item: Type, tiled: bool) -> Array:
    if not address:
        return Array(0, item, iter(()))
    header_type = required(program, "sparr_buffer_")
    header = Struct(program, address, header_type)
    if not 0 < header.number("capacity") < 2**31:
        raise ValueError("the capacity is impossible")
    slots = flagged(program, address + header_type.size(), header.number("capacity"))
    items = address + header.number("items_offset")
    storage = tiles(program, items, item) if tiled else rows(items, item)
    return array_of(header.inner("head"), header.number("capacity"), item, slots, storage)


class Shape(NamedTuple):
    """What a swarm's type says of it."""

    item: Type
    order: int
    tiled: bool


def generated_shape(program: Program, name: str) -> Shape:
    order, tiled = required(program, name + "_layout_", is_enum=True).enumerators()[:2]
    return Shape(required(program, name + "_item"), order, bool(tiled))


def template_shape(of_type: Type) -> Shape:
    """The kind is the second argument in the type's name. The first may have commas of its own."""
    arguments, nested = of_type.tag().partition("<")[2], 1
    while nested:
        arguments, nested = re.subn(r"<[^<>]*>|\([^()]*\)", "", arguments)
    tiled, order = divmod(int(arguments.split(",")[1].strip(" >")) - 1, 3)
    return Shape(of_type.element(), order + 1, bool(tiled))


def open_swarm(s: Struct, shape: Callable[[], Shape]) -> Array:
    """Numbers the items by their slots in stable order, and otherwise in loop order from 0."""
    program = s.program
    capacity, pages, page = s.number("capacity"), s.number("pages"), s.type("pages").element()
    if capacity % 64 or capacity >= 2**32:
        raise ValueError("the capacity is impossible")
    if not capacity:  # A program that never used the swarm may lack its types.
        return Array(0, page, iter(()))
    item, order, tiled = shape()

    def storage(slot: int) -> Item:
        block = Struct(program, pages + slot // 64 * page.size(), page).number("items")
        return (tiles(program, block, item) if tiled else rows(block, item))(slot % 64)

    bitmap = pages + capacity // 64 * page.size()
    slots = iter(range(capacity)) if order == PACKED else flagged(program, bitmap, capacity)
    array = array_of(s.inner("head"), capacity, item, slots, storage)
    if order == STABLE:
        return array
    return array._replace(items=enumerate(found for _, found in array.items))


def open_template(a: Struct, item: Type, tiled: bool) -> Array:
    if "array_" in a.members:
        return open_inline(a.inner("array_"), "", item)
    return open_buffer(a.program, a.number("buffer_"), item, tiled)


def opener(program: Program, of_type: Type) -> Opener | None:
    """Gives the function that opens an array of this type at an address, or None for other types.

    That function raises ValueError for memory that does not hold an array yet.
    """
    name, members = of_type.tag(), of_type.members()
    template = re.fullmatch("sparr::(pool|tiles)<.*>", name)
    if template and members.keys() & {"array_", "buffer_"}:
        tiled = template[1] == "tiles"
        return lambda at: open_template(Struct(program, at, of_type), of_type.element(), tiled)
    if re.fullmatch("sparr::swarm<.*>", name) and "a_" in members:
        return lambda at: open_swarm(
            Struct(program, at, of_type).inner("a_").inner("swarm_"),
            lambda: template_shape(of_type),
        )
    if name.startswith("sparr::"):  # A part of a template.
        return None
    if of_type.is_derived():  # The debugger shows its own members, and asks again for the base.
        return None
    if "head_" in members and members["head_"].type.name().startswith("sparr_"):
        return lambda at: open_inline(
            Struct(program, at, of_type), name, item_type(program, of_type)
        )
    if "swarm_" in members and members["swarm_"].type.name() == "sparr_swarm_":
        return lambda at: open_swarm(
            Struct(program, at, of_type).inner("swarm_"), lambda: generated_shape(program, name)
        )
    for storage in ("rows", "tiles") if name and not members else ():
        if program.find_type(f"{name}_is_a_buffer_of_{storage}_", is_enum=True):
            tiled = storage == "tiles"
            return lambda at: open_buffer(program, at, required(program, name + "_item"), tiled)
    return None


def summary(array: Array) -> str:
    return f"{array.live} item{'' if array.live == 1 else 's'}"


def refusal(reason: Exception) -> str:
    return f"<cannot show this array: {reason}>"
