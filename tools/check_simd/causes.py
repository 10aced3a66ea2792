"""Says why a kernel's code is scalar, where the compiler's report or the assembly shows it."""

from __future__ import annotations

import re
from typing import Iterator, NamedTuple

from .compiler import Unit
from .outputs import Function, Instruction, Loop, Note
from .symbols import INDIRECT, callee, demangled, plain


class Fault(NamedTuple):
    cause: str
    cure: str
    line: int = 0


SIDE_EFFECTS = Fault(
    "it has side effects, or the compiler cannot prove that it has none",
    "mark the items with f_mark and act on them in delete_marked's `then`, or store them in rows",
)
OWN_MATHS = {
    "sqrt": "sparr_sqrt, or sparr_rsqrt for its reciprocal",
    "hypot": "sparr_sqrt(x * x + y * y)",
    "sincos": "sparr_sin and sparr_cos",
    "tan": "sparr_sin(x) / sparr_cos(x)",
    "atan": "sparr_atan2(x, 1)",
    "exp2": "sparr_exp(x * 0.6931472f)",
    "ceil": "-sparr_floor(-x)",
    "round": "sparr_floor(x + 0.5f)",
    "fmod": "x - y * sparr_floor(x / y), for positive numbers",
    "fmin": "sparr_min",
    "fmax": "sparr_max",
    "pow": "sparr_exp(y * k) with k = logf(x) in the context, or multiply",
    "rand": "sparr_random, with a seed in each item",
    **{name: f"sparr_{name}" for name in ("sin", "cos", "atan2", "exp", "floor")},
}
OTHER_MATHS = r"log(2|10|1p)?|a(sin|cos)|(sin|cos|tan)h|cbrt|expm1|erf"
# A compiler adds these calls on any line.
RUNTIME = r"(ZL\d+)?sparr_|sparr::|stack_chk|security_check|chkstk|Unwind|cxa_|clang_call|ZGV"
DIVISION = r"(i?div[lq]?|[su]div)\s"
BRANCH = r"\b(if|switch)\b|\?|&&|\|\|"
NARROW_TABLE = r"(mov[sz]|cmp)[bw].*\(%\w+,|ldrs?[bh]\s.*\[\w+, [wx]"
BY_CASES = "give each case a line of its own, as in v += sparr_select(type == 1, change, 0)"

# Each reason counts only if the compiler gives it for a line of the user's.
REASONS = {
    r"contains a switch": Fault(
        "it has a switch, or an if chain that the compiler turns into one", BY_CASES
    ),
    r"MASK_LOAD": Fault(
        "it reads memory, such as a table, only in a branch",
        "read it for every item, with an index that is always in range, and use sparr_select",
    ),
    r"not supported: \S+ = \((long (long )?(unsigned )?int|sizetype)\)": Fault(
        "it converts a number to a 64-bit integer", "cast it to int32_t"
    ),
    r"more than one data ref in stmt: [^=]*=": Fault(
        "it copies a struct whole", "copy it member by member"
    ),
}


def fault_of_setting(note: Note, unit: Unit) -> Fault | None:
    """Finds why the library made no SIMD loop, or no vectoriser ran."""
    if "__OPTIMIZE__" not in unit.macros:
        return Fault("the build is not optimised", "compile with -O2")
    if unit.macros.get("SPARR_VECTOR_BYTES_") == "0":
        cure = "use GCC 12 or Clang 14 or later, with SSE2, NEON or -msimd128 and no SPARR_PORTABLE"
        return Fault("the build has no SIMD", cure)
    if note.bulky:
        cause = f"its item has {note.item_size} bytes, which is too large for SIMD"
        return Fault(cause, "move rarely used members to another array, to leave 128 bytes or less")
    if unit.macros.get("__GNUC__") == "11" and not any(f.loops for f in unit.functions.values()):
        return Fault("GCC 11's vectoriser did not run", "add -ftree-vectorize")
    return None


def target_of(call: Instruction, function: Function, unit: Unit) -> str:
    """A call by name goes through a register under -fno-plt, or if it leads into a DLL."""
    if callee(call.text) == INDIRECT:
        for step in function.code:
            if load := re.search(r"(?:__imp_|:got:)([\w?@$]+)|(\w+)@GOT", step.text):
                name = plain(load[1] or load[2])
                written = re.escape(demangled(name).split("::")[-1])
                if re.search(rf"(\b|__builtin_){written} *\(", unit.lines[call.line].text):
                    return name
    return callee(call.text)


def fault_of_call(name: str, step: Instruction, users: list[int], unit: Unit) -> Fault | None:
    """Blames a call only if it is the user's, and not the library's or the compiler's own."""
    at = unit.lines[step.line]
    shown, maths = demangled(name), re.sub(r"f?(_stret|_finite)?$", "", name)
    # The compiler may move a call to another line, or make sincosf of sinf and cosf.
    naming = [line for line in [step.users_line, *users] if shown[:3] in unit.lines[line].text]
    line = [*naming, step.users_line][0]
    if maths in OWN_MATHS:
        return Fault(f"it calls {name}", f"use {OWN_MATHS[maths]}", line)
    if re.fullmatch(OTHER_MATHS, maths):
        return Fault(f"it calls {name}", "put its values in a table, and use sparr_curve", line)
    if re.match(RUNTIME, shown) or (at.owner != "user" and shown.endswith("_")):
        return None
    if name in unit.functions:
        cure = "declare it and its helpers static inline __attribute__((always_inline))"
        return Fault(f"{shown} was not inlined", cure, line)
    if at.owner not in ("user", "system") or (name.startswith("mem") and name not in at.text):
        return None
    cure = f"call a static inline function in this file, or else {SIDE_EFFECTS.cure}"
    return Fault(f"it calls {shown}", cure, step.users_line)


def scalar_work(function: Function, users: list[int], unit: Unit) -> Iterator[Fault]:
    """Finds the calls, divisions and loops that are surely in the way."""
    for step in function.code:
        name = target_of(step, function, unit)
        if name and (fault := fault_of_call(name, step, users, unit)):
            yield fault
        elif step.line in users and re.match(DIVISION, step.text):
            cure = "divide by a constant, or in floats"
            yield Fault("it divides integers by a variable", cure, step.line)
    for loop in function.loops:
        head = unit.lines[loop.line]
        if head.owner == "user" and re.search(r"\b(for|while|do)\b", head.text):
            cure = "give that a constant count of up to 16, and put #pragma GCC unroll 16 before it"
            yield Fault("it has a loop of its own", cure, loop.line)


def fault_of_loop(loop: Loop, note: Note, function: Function, unit: Unit) -> Fault | None:
    """Explains the compiler's reason for leaving a lane loop scalar."""
    line = loop.reason_line
    if unit.lines[line].owner == "user":
        for reason, fault in REASONS.items():
            if re.search(reason, loop.reason):
                return fault._replace(line=line)
        is_load = re.search(r"not supported: \S+ = (\*|.*\[_\d+\];)", loop.reason)
        code = [step.text for step in function.code if step.line == line]
        if is_load and any(re.match(NARROW_TABLE, text) for text in code):
            cure = "make the table's elements 32 bits wide"
            return Fault("it reads a table of 8-bit or 16-bit numbers", cure, line)
    users = {step.users_line for step in function.code}
    branches = [line for line in users if re.search(BRANCH, unit.lines[line].text)]
    if "control flow in loop" in loop.reason and branches:
        cause = "it has a branch that the compiler will not run in every lane"
        cure = f"write | and & for || and &&, and {BY_CASES}"
        return Fault(cause, cure, branches[0] if len(branches) == 1 else 0)
    merges = any("sparr_merge_lane_" in body.text for body in unit.lines[loop.line :][:8])
    if "access pattern" in loop.reason and merges and note.element_alignment >= 8:
        cause = "its reduction's value is aligned for 64-bit members, which GCC does not vectorise"
        return Fault(cause, "make each member of the value 32 bits wide")
    return None


def unknown(failed: list[Loop], unit: Unit) -> Fault:
    """Quotes the compiler's words, but not its internal code or the names of its types."""
    cause, line = "the cause is unknown", 0
    if failed and failed[0].reason:
        words = re.split(r"[:.]| [_*]|(?<=data-type) ", failed[0].reason)[0]
        cause += f'; the compiler says "{words}"'
        line = failed[0].reason_line if unit.lines[failed[0].reason_line].owner == "user" else 0
    return Fault(cause, 'see "What stays scalar" in docs/kernels.md, or use rows', line)


def faults_of_code(note: Note, function: Function, unit: Unit) -> list[Fault]:
    lanes = [loop for loop in function.loops if unit.lines[loop.line].owner == "lanes"]
    failed = [loop for loop in lanes if not loop.vectorised]
    seen = {step.users_line for step in function.code} | {loop.reason_line for loop in failed}
    users = sorted(line for line in seen if unit.lines[line].owner == "user")
    if faults := {fault.cause: fault for fault in scalar_work(function, users, unit)}:
        return list(faults.values())
    if function.has_side_effects:
        return [SIDE_EFFECTS]
    size = note.element_size
    if size != note.item_size and (size % 4 or size > 256):
        cause = f"its output element or its reduction's value has {size} bytes"
        return [Fault(cause, "make that a multiple of 4, and at most 128")]
    for loop in failed:
        if fault := fault_of_loop(loop, note, function, unit):
            return [fault]
    return [unknown(failed, unit)]
