"""Shows sparsearray.h's arrays in gdb. Load it with: source /path/to/sparsearray_gdb.py"""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Iterator, Literal

import gdb
import gdb.printing
import gdb.xmethod

sys.path.append(os.path.dirname(os.path.realpath(os.path.expanduser(__file__))))
import sparsearray_layout as layout


class SparrType:
    def __init__(self, declared: gdb.Type) -> None:
        self.declared, self.bare = declared, declared.strip_typedefs()

    def name(self) -> str:
        return self.declared.name or ""

    def tag(self) -> str:
        return self.bare.tag or ""

    def size(self) -> int:
        return int(self.bare.sizeof)

    def members(self) -> dict[str, layout.Member]:
        found = {}
        for field in self.bare.fields():
            if getattr(field, "bitpos", None) is None:  # a static member, or a virtual base
                continue
            offset, of_type = field.bitpos // 8, SparrType(field.type)
            if field.is_base_class or not field.name:
                for name, member in of_type.members().items():
                    found[name] = layout.Member(offset + member.offset, member.type)
            else:
                found[field.name] = layout.Member(offset, of_type)
        return found

    def is_derived(self) -> bool:
        return any(field.is_base_class for field in self.bare.fields())

    def element(self) -> SparrType:
        has_target = self.bare.code in (gdb.TYPE_CODE_ARRAY, gdb.TYPE_CODE_PTR)
        return SparrType(self.bare.target() if has_target else self.bare.template_argument(0))

    def enumerators(self) -> list[int]:
        return [field.enumval for field in self.bare.fields()]


class SparrProgram:
    def read(self, address: int, size: int) -> bytes:
        return bytes(gdb.selected_inferior().read_memory(address, size))

    def byte_order(self) -> Literal["little", "big"]:
        return "big" if "big" in gdb.execute("show endian", to_string=True) else "little"

    def find_type(self, name: str, is_enum: bool = False) -> SparrType | None:
        name = "enum " + name if is_enum else name
        with contextlib.suppress(RuntimeError):
            return SparrType(gdb.lookup_type(name, gdb.selected_frame().block()))
        with contextlib.suppress(RuntimeError):
            return SparrType(gdb.lookup_type(name))
        return None


def sparr_value(array: layout.Array, item: layout.Item) -> gdb.Value:
    assert isinstance(array.item_type, SparrType)
    of_type = array.item_type.declared
    if isinstance(item, bytes):
        return gdb.Value(item, of_type)
    return gdb.Value(item).cast(of_type.pointer()).dereference()


class SparrPrinter:
    def __init__(self, open_array: layout.Opener, address: int) -> None:
        self._open, self._address = open_array, address

    def to_string(self) -> str:
        try:
            return layout.summary(self._open(self._address))
        except (ValueError, gdb.MemoryError) as reason:
            return layout.refusal(reason)

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        try:
            array = self._open(self._address)
            for slot, item in array.items:
                yield f"[{slot}]", sparr_value(array, item)
        except (ValueError, gdb.MemoryError):
            return


class SparrLookup(gdb.printing.PrettyPrinter):
    """A run-time array has no struct to print, so a pointer to one is shown as the array."""

    def __call__(self, value: gdb.Value) -> SparrPrinter | None:
        if value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            value = value.referenced_value()
        of_type = value.type.strip_typedefs()
        is_pointer = of_type.code == gdb.TYPE_CODE_PTR
        if is_pointer:
            of_type = of_type.target().strip_typedefs()
        if of_type.code != gdb.TYPE_CODE_STRUCT or (is_pointer and of_type.sizeof):
            return None
        open_array = layout.opener(SparrProgram(), SparrType(of_type))
        pointer = open_array and (value if is_pointer else value.address)
        if not open_array or pointer is None or pointer.is_optimized_out or not int(pointer):
            return None
        return SparrPrinter(open_array, int(pointer))


class SparrSubscript(gdb.xmethod.XMethodWorker):
    """Makes `print pool[2]` give the item in slot 2, and `whatis pool[2]` its type."""

    def __init__(self, open_array: layout.Opener, of_type: SparrType) -> None:
        self._open, self._type = open_array, of_type

    def get_arg_types(self) -> gdb.Type:
        return gdb.lookup_type("long")

    def get_result_type(self, *_: gdb.Value) -> gdb.Type:
        try:
            item = layout.item_type(SparrProgram(), self._type)
        except ValueError as reason:
            raise gdb.GdbError(layout.refusal(reason)) from None
        assert isinstance(item, SparrType)
        return item.declared

    def __call__(self, this: gdb.Value, wanted: gdb.Value) -> gdb.Value:
        array = self._open(int(this))
        for slot, item in array.items:
            if slot == int(wanted):
                return sparr_value(array, item)
        raise gdb.GdbError(f"Slot {int(wanted)} has no item.")


class SparrOperators(gdb.xmethod.XMethodMatcher):
    def match(self, of_type: gdb.Type, method: str) -> SparrSubscript | None:
        array = SparrType(of_type)
        open_array = method == "operator[]" and layout.opener(SparrProgram(), array)
        return SparrSubscript(open_array, array) if open_array else None


gdb.printing.register_pretty_printer(None, SparrLookup("sparsearray"), replace=True)
gdb.xmethod.register_xmethod_matcher(None, SparrOperators("sparsearray"), replace=True)

# gdb reads a whole array before it asks a printer, and by default refuses one of over 64 KiB.
gdb.execute("set max-value-size unlimited")
