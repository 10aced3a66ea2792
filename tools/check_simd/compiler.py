"""Runs the user's compiler on one source, with the library's hooks on."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from . import CannotTell
from .commands import Job, program
from .outputs import Function, Line, lines_of, read_assembly, read_clang_report, read_gcc_report
from .words import read

# variants/simd/job.h says where these stand. A note becomes a comment in the assembly.
HOOKS = [
    "-DSPARR_CHECKING_SIMD_",
    "-DSPARR_LANE_LOOP_=sparr_lane_loop_",
    "-DSPARR_NOTE_KERNEL_(f,name)=static __attribute__((__used__)) void f##_noted_(void) { "
    '__asm__ volatile("/* sparr_note_ " #f " %c0 %c1 %c2 %c3 %c4 */" : : "i"(!name##_has_rows_), '
    '"i"(name##_bulky_), "i"(sizeof(name##_item)), "i"(sizeof(f##_target_)), '
    '"i"(__alignof__(f##_target_))); }',
    '-DSPARR_NOTE_PROOF_(pure)=if (!pure) __asm__ volatile("/* sparr_side_effects_ */");',
]


class Unit(NamedTuple):
    """One source, compiled."""

    macros: dict[str, str]
    lines: list[Line]
    functions: dict[str, Function]


def run(job: Job, flags: list[str], file: str) -> str:
    """Runs the job's compiler on a file, with more flags in GCC's spelling."""
    command = [*job.compiler, *(job.source_flags if file == job.source else ())]
    if job.is_cl:
        command += [*(f"/clang:{flag}" for flag in ["-w", *flags]), "--", file]
    else:
        command += ["-w", *flags, f"./{file}" if file.startswith("-") else file]
    environment = {**os.environ, "CCACHE_DISABLE": "1"}
    done = subprocess.run(
        command, cwd=job.directory, env=environment, capture_output=True, input=b""
    )
    if done.returncode:
        raise CannotTell(f"{command[0]} failed:\n{done.stderr.decode(errors='replace').rstrip()}")
    return done.stdout.decode(errors="surrogateescape").replace("\r\n", "\n")


def compiled(job: Job) -> Unit:
    if program(job.compiler[0]) == "cl":
        raise CannotTell("MSVC runs no kernel in SIMD; build with clang-cl")
    text = run(job, [*HOOKS, "-E", "-dD"], job.source)
    macros = dict(re.findall(r"^#define (\w+) (.*)", text, re.M))
    if "SPARR_CHECKING_SIMD_" not in macros:
        raise CannotTell("the compiler does not preprocess it; if it is C or C++, say so with -x")
    if not re.search(r"^(?!#define).*sparr_note_ ", text, re.M):
        return Unit(macros, [], {})
    lines, clang = lines_of(text), "__clang__" in macros
    functions: dict[str, Function] = defaultdict(Function)
    with tempfile.TemporaryDirectory() as scratch:
        suffix = "m" * ("__OBJC__" in macros) + ("ii" if "__cplusplus" in macros else "i")
        source, assembly, report = (Path(scratch, f"unit.{end}") for end in (suffix, "s", "txt"))
        # As a system header, it raises none of the warnings that are errors by default.
        text = "\n".join(['# 1 "sparr_unit_" 3', *(line.text for line in lines[1:]), ""])
        source.write_bytes(text.encode(errors="surrogateescape"))
        report.touch()
        flags = ["-gdwarf", "-g1", "-S", f"-o{assembly}"]
        if clang:
            flags += ["-fverbose-asm", "-fno-discard-value-names", "-fsave-optimization-record"]
            flags += ["-foptimization-record-passes=loop-vectorize"]
            flags += [f"-foptimization-record-file={report}"]
        else:
            flags += ["-fno-ipa-icf", f"-fdump-tree-vect-optimized-missed={report}"]
        try:
            run(job, flags, str(source))
        except CannotTell:
            # An error in the source is better reported at its own line.
            run(job, ["-fsyntax-only"], job.source)
            raise
        read_assembly(read(assembly), lines, functions)
        (read_clang_report if clang else read_gcc_report)(read(report), functions)
    return Unit(macros, lines, dict(functions))
