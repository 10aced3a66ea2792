"""Says whether each kernel of one source vectorised."""

from __future__ import annotations

import functools
import os
import re
from typing import Callable, Iterator, NamedTuple

from . import CannotTell
from .causes import DIVISION, Fault, fault_of_setting, faults_of_code
from .commands import Job
from .compiler import Unit, compiled
from .outputs import Function, Note
from .symbols import callee, loop_pattern, title

# Flags that may keep a kernel scalar. One is blamed only after a compile without it.
LOW_LEVEL = r"(/clang:)?-O[1gsz]?|/O[1s]"
SUSPECT = (
    rf"{LOW_LEVEL}|[-/](Qvec-|Ob[01])|(/clang:)?[-/](-?coverage|fsanitize(-coverage)?=.*"
    r"|fprofile-(arcs|(instr-)?generate.*)|finstrument-functions|fno-(.*vectorize|inline.*"
    r"|tree-.*|builtin)|ffp-(exception-behavior=[ms].*|model=strict)|fp:(strict|except)"
    r"|f(rounding-math|signaling-nans|trapv|non-call-exceptions))"
)


class Verdict(NamedTuple):
    kernel: str
    place: str  # where it is declared, which tells it from another of the same name
    word: str  # "vectorised", "scalar" or "unused"
    detail: str = ""


def loops_of(note: Note, noted: str, unit: Unit) -> dict[str, Function]:
    """Gives the kernel's "simd" and "plain" loops, as far as they have code. If its "differ" has
    code, the probe of variants/simd/wide_calls.h keeps the SIMD loop from running."""
    pattern = loop_pattern(note.name, noted)
    if not pattern:
        raise CannotTell(f"the code of the kernel {note.name} was not found in the assembly")
    return {m[1]: code for name, code in unit.functions.items() if (m := re.match(pattern, name))}


def is_vectorised(note: Note, noted: str, unit: Unit) -> bool:
    """A lane loop may have several copies. Clang says nothing of one that has a loop inside."""
    loops = loops_of(note, noted, unit)
    function = Function() if "differ" in loops else loops.get("simd", Function())
    reported = [loop for loop in function.loops if unit.lines[loop.line].owner == "lanes"]
    present = {step.line for step in function.code if unit.lines[step.line].owner == "lanes"}
    body = [step.text for step in function.code if step.in_vector_loop]
    return (
        bool(reported)
        and all(loop.vectorised for loop in reported)
        and present <= {loop.line for loop in reported}
        and not any(re.match(DIVISION, text) for text in body)
        # These names are those of the C library's vector functions.
        and all(name.startswith("ZGV") for name in map(callee, body) if name)
    )


def with_only(job: Job, kept: list[str]) -> Job:
    """Leaves out the other suspect flags, with -O2 in place of a lower level."""
    words = []
    for before, word in zip(("", *job.compiler), job.compiler):
        if word in kept or before.startswith("-X") or not re.fullmatch(SUSPECT, word):
            words.append(word)
        elif re.fullmatch(LOW_LEVEL, word):
            words.append(re.sub(r"O.?$", "O2", word))
    return job._replace(compiler=tuple(words))


def why_scalar(note: Note, noted: str, job: Job, unit_of: Callable[[Job], Unit]) -> str:
    unit = unit_of(job)
    if fault := fault_of_setting(note, unit):
        return described([fault], unit)
    unit = unit_of(with_only(job, []))
    if is_vectorised(note, noted, unit):
        suspects = [word for word in dict.fromkeys(job.compiler) if re.fullmatch(SUSPECT, word)]
        alone = [
            s for s in suspects if not is_vectorised(note, noted, unit_of(with_only(job, [s])))
        ]
        cause = f"the build has {' and '.join(alone or suspects)}"
        return described([Fault(cause, "compile with -O2 and without that")], unit)
    loops = loops_of(note, noted, unit)
    function = loops.get("simd", Function())
    # A SIMD loop that refuses to run has no code, so the evidence is then in the plain one.
    if function.has_side_effects and not function.loops and "plain" in loops:
        function = Function(code=loops["plain"].code, has_side_effects=True)
    return described(faults_of_code(note, function, unit), unit)


def described(faults: list[Fault], unit: Unit) -> str:
    detail = ""
    for fault in faults:
        place = f"{unit.lines[fault.line].place}: " if fault.line else ""
        detail += f"\n    {place}{fault.cause}\n    cure: {fault.cure}"
    return detail


def verdicts_on(job: Job) -> Iterator[Verdict]:
    unit_of = functools.lru_cache(maxsize=None)(compiled)
    unit = unit_of(job)
    for noted, function in unit.functions.items():
        for note in function.notes:
            if not note.in_lanes:
                continue
            kernel = title(note.name, noted) + (f" ({job.arch})" if job.arch else "")
            place = os.path.realpath(job.directory / unit.lines[note.line].place)
            if not loops_of(note, noted, unit):
                yield Verdict(kernel, place, "unused", "\n    call it, or it has no code to check")
            elif is_vectorised(note, noted, unit):
                yield Verdict(kernel, place, "vectorised")
            else:
                yield Verdict(kernel, place, "scalar", why_scalar(note, noted, job, unit_of))
