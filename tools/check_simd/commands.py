"""Turns a compile command, or those of compile_commands.json, into a job for each source."""

from __future__ import annotations

import json
import os
import re
import shlex
from pathlib import Path, PureWindowsPath
from typing import Iterable, Iterator, NamedTuple

from . import CannotTell
from .words import expanded, read, windows_words


class Job(NamedTuple):
    """How to compile one source for one processor, with no flag that names an output."""

    directory: Path
    compiler: tuple[str, ...]  # with its flags
    source_flags: tuple[str, ...]  # which must not apply to the source's text a second time
    source: str
    is_cl: bool
    arch: str  # if the command has several


LAUNCHERS = ("ccache", "sccache", "distcc", "icecc", "buildcache")
SOURCE = r".*\.(?i:c|cc|cp|cpp|cxx|c\+\+|cppm|ixx|m|mm|i|ii|cu|hip)"
# Only these are passed over: the linker's inputs, and languages that cannot include the header.
HOLDS_NO_KERNEL = (
    r".*\.(?i:o|obj|a|lib|so(\.\d+)*|dylib|tbd|dll|def|res|lds?|s|sx|asm|nasm|rc|manifest"
    r"|f(or|pp|tn|\d\d)?|swift|rs|zig|d|go|ispc|metal)"
)
OTHER_LANGUAGE = r"assembler(-with-cpp)?|f\d\d(-cpp-input)?"

# An option is matched together with its value, after a space.
TAKES_VALUE = (
    r"-([ABDFGILTUelouxz]|M[FJQT]|X[\w=-]+|i(nclude(-pch)?|macros|quote|dirafter|sysroot|prefix"
    r"|system(-after)?|with\w+|framework\w*|multilib|vfsoverlay)|(cxx|stdlib\+\+)-isystem|arch"
    r"|target|mllvm|rpath|(weak_)?framework|force_load|install_name|bundle_loader|wrapper"
    r"|(un)?exported_symbols_list|aux-info|dump(dir|base(-ext)?)|dependency-(file|dot)"
    r"|-?(specs|serialize-diagnostics)|-(param|sysroot|config|output|language|include|imacros"
    r"|(pre|post)-js|js-library|(shell|preload|embed)-file))"
)
# These name an output or change its form. A precompiled header was made without the hooks, and may
# not be built yet.
DROPPED = (
    r"-([cSEPC]|CC|d[DIMNU]|(o|M|Wp,-M|-?save-temps|-output|-?serialize-diagnostics|dump|aux-info"
    r"|dependency-|(Xclang -)?emit-|gsplit-dwarf|Werror|include-pch).*|f(lto|opt-info|dump-"
    r"|time-trace|syntax-only|whole-program-vtables|deps-|module-output|directives-only"
    r"|rewrite-includes|use-line-directives).*)"
)
CL_TAKES_VALUE = (
    r"[-/]([DIUox]|FI|F[aeiop]:|T[cp]|imsvc|external:I|(diasdk|vctools|winsdk)dir|winsysroot"
    r"|(vctools|winsdk)version|sourceDependencies|X(clang|linker)|mllvm|target|vfsoverlay)"
)
CL_DROPPED = (
    r"[-/]([cCEP]|EP|WX|Zs|showIncludes.*|sourceDependencies.*|F[Aadeimop].*|Y[cu].*|o(?!penmp).*"
    r"|(Xclang -)?emit-.*|f(lto|time-trace|syntax-only|whole-program-vtables).*)"
)


def program(word: str) -> str:
    return PureWindowsPath(word).stem.lower()


def options_in(words: Iterable[str], takes_value: str) -> Iterator[list[str]]:
    """Puts each option together with its value, and each word after -- together with that."""
    rest = iter(words)
    for word in rest:
        if word == "--":
            yield from (["--", file] for file in rest)
        elif not re.fullmatch(takes_value, word):
            yield [word]
        elif (value := next(rest, None)) is None:
            raise CannotTell(f"the option {word} lacks its value")
        elif word == "-Xclang" and value in ("-include", "-include-pch"):
            yield [word, value, next(rest, ""), next(rest, "")]
        else:
            yield [word, value]


def is_dropped(option: list[str], pattern: str) -> bool:
    return "-include-pch" in option or bool(re.fullmatch(pattern, " ".join(option), re.S))


def jobs_of(command: list[str], directory: Path, file: str = "") -> list[Job]:
    """Takes any file for a source unless it is known to be none, so that none goes unchecked.

    An entry of compile_commands.json says which `file` it compiles.
    """
    while command and program(command[0]) in LAUNCHERS:
        command = command[1:]
    if not command:
        return []
    is_cl = bool(re.fullmatch(r"(.*clang-)?cl(-\d+)?", program(command[0])))
    is_cl |= "--driver-mode=cl" in command
    windows = "--rsp-quoting=windows" in command or is_cl and "--rsp-quoting=posix" not in command
    words = expanded(command[1:], directory, windows)

    compiler, source_flags, for_clang, arches = command[:1], [], [], []
    sources: list[tuple[list[str], str]] = []  # each after the flags that give its language
    language: list[str] = []
    for option in options_in(words, CL_TAKES_VALUE if is_cl else TAKES_VALUE):
        word, text = option[-1], "".join(option)
        is_file = os.path.isfile(directory / word)
        # For clang-cl, a slash starts both an option and a path.
        is_flag = text.startswith("-") or is_cl and text.startswith("/") and not is_file
        if option[0] == "--" or len(option) == 1 and not is_flag:
            if word.startswith("@"):
                raise CannotTell(f"the response file {word[1:]} is missing")
            is_input = is_same(word, file, directory) if file else is_file or option[0] == "--"
            if not is_input and not re.fullmatch(f"{SOURCE}|{HOLDS_NO_KERNEL}", word):
                compiler.append(word)  # such as the cc of `zig cc`
            elif may_hold_kernels(word, language):
                sources.append((language, word))
        elif word == "-":
            raise CannotTell("cannot check a source that comes from the standard input")
        elif stated := re.fullmatch(r"(?:-x|--language=?)(.+)", text):
            language = [] if stated[1] == "none" else ["-x", stated[1]]
        elif is_cl and (stated := re.fullmatch(r"[-/]T([cp])(.+)", text)):
            sources.append(([f"/T{stated[1].upper()}"], stated[2]))
        elif is_cl and text[1:] in ("TC", "TP"):
            source_flags.append(text)
        elif is_cl and text[1:].startswith("clang:"):
            for_clang.append(text[len("/clang:") :])
        elif option[:2] == ["-Xclang", "-include"]:
            source_flags += option
        elif option[0] == "-arch":
            arches.append(word)
        elif not is_dropped(option, CL_DROPPED if is_cl else DROPPED):
            compiler += option
    for option in options_in(for_clang, TAKES_VALUE):
        compiler += [] if is_dropped(option, DROPPED) else [f"/clang:{word}" for word in option]
    return [
        Job(
            directory,
            (*compiler, *(["-arch", arch] if arch else [])),
            (*source_flags, *language),
            source,
            is_cl,
            arch if len(set(arches)) > 1 else "",
        )
        for language, source in sources
        for arch in dict.fromkeys(arches or [""])
    ]


def may_hold_kernels(file: str, language: list[str]) -> bool:
    if language:
        return not re.fullmatch(OTHER_LANGUAGE, language[-1])
    return not re.fullmatch(HOLDS_NO_KERNEL, file)


def is_same(one: str, other: str, directory: Path) -> bool:
    paths = (os.path.realpath(directory / path.replace("\\", "/")) for path in (one, other))
    return len({os.path.normcase(path) for path in paths}) == 1


def jobs_in(build: Path) -> list[Job]:
    path = build if build.is_file() else build / "compile_commands.json"
    if not path.exists():
        raise CannotTell(f"{path} is missing; CMake needs -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    jobs: list[Job] = []
    try:
        for entry in json.loads(read(path)):
            file, directory = entry["file"], path.parent / entry["directory"]
            windows = os.name == "nt" or PureWindowsPath(entry["directory"]).drive
            command = entry.get("arguments") or (
                windows_words(entry["command"]) if windows else shlex.split(entry["command"])
            )
            found = jobs_of(command, directory, file)
            is_other = any(re.fullmatch(f"(-x)?({OTHER_LANGUAGE})", word) for word in command)
            is_found = any(is_same(job.source, file, directory) for job in found)
            if not is_found and not is_other and may_hold_kernels(file, []):
                raise CannotTell(f"cannot check {file}: its command in {path} does not name it")
            jobs += found
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CannotTell(f"{path} is not a list of compile commands: {error!r}") from error
    return jobs
