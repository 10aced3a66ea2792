"""Says whether each kernel of sparsearray.h on tiles or columns vectorises, and why not.

usage: check-simd COMMAND...    your own compile command, such as gcc -O2 -c game.c
       check-simd -p BUILD      every command in BUILD/compile_commands.json

It exits with 1 if any kernel is scalar, and otherwise with 2 if it could not tell.
"""

from __future__ import annotations

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import CannotTell
from .commands import Job, jobs_in, jobs_of
from .verdicts import Verdict, verdicts_on


def check(jobs: list[Job]) -> int:
    verdicts: list[Verdict] = []
    failed = False
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = [pool.submit(lambda job: list(verdicts_on(job)), job) for job in jobs]
        for job, future in zip(jobs, futures):
            try:
                verdicts += future.result()
            except (CannotTell, OSError, ValueError) as error:
                failed = True
                print(f"check-simd: cannot check {job.source}: {error}", file=sys.stderr)
    # A kernel in a header is seen by many sources, of which one may call it.
    used = {(v.kernel, v.place) for v in verdicts if v.word != "unused"}
    verdicts = [v for v in verdicts if v.word != "unused" or (v.kernel, v.place) not in used]
    for verdict in dict.fromkeys(verdicts):
        print(f"{verdict.kernel}: {verdict.word}{verdict.detail}")
    if not verdicts and not failed:
        raise CannotTell("found no kernel on tiles or columns, or sparsearray.h is too old")
    words = {verdict.word for verdict in verdicts}
    return 1 if "scalar" in words else 2 if failed or "unused" in words else 0


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__, end="")
        return 0
    try:
        if len(arguments) == 2 and arguments[0] == "-p":
            jobs = jobs_in(Path(arguments[1]))
        elif arguments and not arguments[0].startswith("-"):
            jobs = jobs_of(arguments, Path())
        else:
            raise CannotTell(f"give a compile command, or -p and a directory\n\n{__doc__.rstrip()}")
        if not jobs:
            raise CannotTell("found no compiler followed by a C or C++ source")
        return check(list(dict.fromkeys(jobs)))
    except (CannotTell, OSError, ValueError) as error:
        print(f"check-simd: {error}", file=sys.stderr)
        return 2
