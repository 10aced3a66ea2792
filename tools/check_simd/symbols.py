"""The names of functions in assembly, as C, the Itanium ABI and Microsoft's ABI write them."""

from __future__ import annotations

import functools
import re
import shutil
import subprocess

SYMBOL = r'"[^"]+"|[^\W\d][\w.$]*'
PART = "(simd|plain|differ)"  # of a kernel
INDIRECT = "a function through a pointer"


def plain(symbol: str) -> str:
    """Takes off quotes, leading underscores, and the suffix of a function's clone or cold part."""
    return re.sub(r"^_*(imp_+)?", "", symbol.strip('"')).split(".")[0]


def callee(instruction: str) -> str:
    """Gives what an instruction calls, or nothing if it is no call."""
    call = re.match(r"(?:call[lq]?|blr?)\s+(.*)", instruction)
    if not call:
        return ""
    is_register = re.match(r"([er]([a-d]x|[sd]i|bp)|[rx]\d+)\b|\[?\w+ (PTR|ptr) ", call[1])
    named = None if is_register else re.match(rf"\*?({SYMBOL})", call[1])
    return plain(named[1]) if named else INDIRECT


@functools.lru_cache(maxsize=None)
def demangled(symbol: str) -> str:
    if microsoft := re.match(r"\?(?:\?\$)?(\w+)@", symbol):
        return microsoft[1]
    if not re.match(r"Z[NLZ\d]", symbol) or not shutil.which("c++filt"):
        return symbol
    filtered = subprocess.run(["c++filt", "-n", "-p", f"_{symbol}"], capture_output=True, text=True)
    return filtered.stdout.strip() or symbol


def loop_pattern(kernel: str, noted: str) -> str | None:
    """Matches the symbols of a kernel's loops, given that of its note. Its group says which."""
    name = re.escape(plain(kernel))
    if microsoft := re.fullmatch(rf"(\?_*{name})_noted_(@.*@)\w+", noted):
        return f"{re.escape(microsoft[1])}_{PART}_{re.escape(microsoft[2])}"
    scope = re.match(rf"(.*?)\d*_*{name}_noted_", noted)
    return rf"{re.escape(scope[1])}\d*_*{name}_{PART}_(?![a-z_])" if scope else None


def title(kernel: str, noted: str) -> str:
    """A kernel of one of our templates goes by the name of the user's lambda."""
    if microsoft := re.search(r"(<lambda_\w+>)@\?\w+\?\?(\w+)@", noted):
        return f"{microsoft[2]}::{microsoft[1]}"
    member = re.search(r">::\w+<(.*?) ?>::run_noted_$", demangled(noted))
    if not member:
        return noted if re.match(r"ZN5sparr|\?.*@sparr@@", noted) else kernel
    function = member[1]
    while (rest := re.sub(r"<[^<>]*>|\([^()]*\)", "", function)) != function:
        function = rest
    return function.split(", ")[-1]
