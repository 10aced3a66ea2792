"""Reads what a compiler writes: the preprocessed text, the assembly and the vectoriser's report."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from . import CannotTell
from .symbols import SYMBOL, plain


class Line(NamedTuple):
    text: str
    place: str  # file:line
    owner: str  # "user", "system", "library", or "lanes" for the head of a lane loop


def lines_of(preprocessed: str) -> list[Line]:
    """Gives a list whose index is the line's number in the text that we compile."""
    lines = [Line("", "", "library")]
    file, number, marked = "", 0, False
    owners: dict[str, str] = {}
    for text in preprocessed.split("\n"):
        if marker := re.match(r'# (\d+) "(.*)"(.*)', text):
            number, file = int(marker[1]), os.path.normpath(marker[2].replace("\\\\", "/"))
            ours = re.search(r"sparsearray\.h$|variants\W(\w+\W)?\w+\.h(pp)?$", file)
            owners.setdefault(file, "library" if ours else "system" if "3" in marker[3] else "user")
            continue
        if text.startswith(("#define ", "#undef ")):
            text = ""
        place, owner = f"{file}:{number}", owners.get(file, "library")
        for index, part in enumerate(text.split("sparr_lane_loop_")):
            marked |= index > 0
            if marked and (head := re.match(r"\s*for \((.*?;.*?;.*?\)|.*)", part)):
                lines.append(Line(head[0], place, "lanes"))
                part, marked = part[head.end() :], False
            lines.append(Line(part, place, owner))
        number += 1
    # A generator or a kernel expands on a line of the user's.
    macros = {line.place for line in lines if "sparr_pass_" in line.text}
    return [
        line._replace(owner="library") if line.owner == "user" and line.place in macros else line
        for line in lines
    ]


class Note(NamedTuple):
    """What the library says of a kernel."""

    name: str
    line: int
    in_lanes: int
    bulky: int
    item_size: int
    element_size: int
    element_alignment: int


class Loop(NamedTuple):
    line: int
    vectorised: bool
    reason: str  # the compiler's first, since GCC's others are about smaller vectors
    reason_line: int


class Instruction(NamedTuple):
    text: str
    line: int
    users_line: int  # the latest line of the user's, which stands for code from a system header
    in_vector_loop: bool  # only Clang says


@dataclass
class Function:
    notes: list[Note] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    code: list[Instruction] = field(default_factory=list)
    has_side_effects: bool = False


def read_assembly(assembly: str, lines: list[Line], functions: dict[str, Function]) -> None:
    function, line, users_line, in_vector_loop = Function(), 0, 0, False
    for text in assembly.split("\n"):
        if label := re.match(rf"(?!L[A-Za-z_]*\d[\d_]*:)({SYMBOL}):", text):
            function, users_line, in_vector_loop = functions[plain(label[1])], 0, False
        elif location := re.match(r"\s+\.loc\s+\d+ (\d+)", text):
            line = int(location[1]) if int(location[1]) < len(lines) else 0
            users_line = line if lines[line].owner == "user" else users_line
        elif note := re.search(r"sparr_note_ (\S+)((?: \d+){5})", text):
            function.notes.append(Note(note[1], line, *map(int, note[2].split())))
        elif "sparr_note_ " in text:
            raise CannotTell("the compiler's output is not assembly of a known form")
        elif "sparr_side_effects_" in text:
            function.has_side_effects = True
        elif block := re.match(r"\S.*:\s+(#|//|;) %(\S+)", text):
            in_vector_loop = block[2].startswith(("vector.body", "pred."))
        elif re.match(r"\t[a-z]", text):
            function.code.append(Instruction(text.strip(), line, users_line, in_vector_loop))


def read_gcc_report(report: str, functions: dict[str, Function]) -> None:
    for part in report.split("\n;; Function ")[1:]:
        symbol = re.search(r"\(\*?([\w.$]+), funcdef_no", part)
        reasons: list[tuple[str, int]] = []
        for line, text in re.findall(r"^\S+?:(\d+):\d+: (?:missed|optimized): +(.*)", part, re.M):
            if symbol and text.startswith(("couldn't vectorize loop", "loop vectorized")):
                loop = Loop(int(line), text.startswith("loop"), *[*reasons, ("", 0)][0])
                functions[plain(symbol[1])].loops.append(loop)
                reasons = []
            elif text.startswith(("not vectorized", "statement clobbers")):
                reasons.append((text.replace("not vectorized: ", ""), int(line)))


def read_clang_report(report: str, functions: dict[str, Function]) -> None:
    reasons: list[tuple[str, int]] = []
    for remark in report.split("--- !")[1:]:
        fields = dict(re.findall(r"\b(Name|Function|Line): +['\"]?([^\s,'\"]+)", remark))
        line = int(fields.get("Line", 0))
        text = "".join(re.findall(r"- String: +'?(.*?)'?$", remark, re.M))
        reasons.append((text.replace("loop not vectorized: ", ""), line))
        if not remark.startswith("Analysis"):
            loop = Loop(line, fields["Name"] == "Vectorized", *reasons[0])
            functions[plain(fields["Function"])].loops.append(loop)
            reasons = []
