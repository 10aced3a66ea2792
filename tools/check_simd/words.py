"""Splits the text of a command or of a response file into words."""

from __future__ import annotations

import codecs
import re
from itertools import takewhile
from pathlib import Path
from typing import Iterator

from . import CannotTell


def windows_words(text: str) -> list[str]:
    """A backslash is special only before a quote, and "" between quotes stands for one."""
    words: list[str] = []
    quoted, between = False, True
    for token in re.findall(r'\\+"|""|.', text, re.S):
        if token.isspace() and not quoted:
            between = True
            continue
        if between:
            words.append("")
            between = False
        if token == '""':
            words[-1] += '"' if quoted else ""
        elif token.endswith('"'):
            backslashes, escaped = divmod(len(token) - 1, 2)
            words[-1] += "\\" * backslashes + '"' * escaped
            quoted ^= not escaped
        else:
            words[-1] += token
    return words


def gnu_words(text: str) -> list[str]:
    """In GCC's response files, a backslash escapes any character, even between quotes."""
    piece = re.compile(r"""\\(.)|(["'])((?:\\.|[^\\])*?)\2""", re.S)
    return [
        piece.sub(lambda found: found[1] or re.sub(r"(?s)\\(.)", r"\1", found[3]), word[0])
        for word in re.finditer(rf"(?:{piece.pattern}|\S)+", text, re.S)
    ]


def read(path: Path) -> str:
    """Microsoft's tools start a file with a byte order mark, and may write it in UTF-16."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    return data.decode("utf-8-sig", "surrogateescape")


def expanded(words: list[str], directory: Path, windows: bool, depth: int = 0) -> Iterator[str]:
    """Replaces each @file with its words. As for a compiler, any other @word stays as it is.

    With `windows`, /link gives the linker the rest of the command, or of a response file's line.
    """
    for word in takewhile(lambda word: not windows or word not in ("/link", "-link"), words):
        if not word.startswith("@") or not (directory / word[1:]).is_file():
            yield word
            continue
        if depth > 20:
            raise CannotTell(f"the response file {word[1:]} includes itself")
        text = read(directory / word[1:])
        for line in map(windows_words, text.splitlines()) if windows else [gnu_words(text)]:
            yield from expanded(line, directory, windows, depth + 1)
