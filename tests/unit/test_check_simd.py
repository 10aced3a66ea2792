"""The parts of tools/check-simd that need no compiler."""

from __future__ import annotations

import json
import tempfile
import unittest
from pathlib import Path

from check_simd import CannotTell
from check_simd.causes import faults_of_code
from check_simd.commands import Job, jobs_in, jobs_of
from check_simd.compiler import Unit
from check_simd.outputs import Function, Instruction, Line, Loop, Note, lines_of, read_assembly
from check_simd.symbols import callee, title
from check_simd.verdicts import loops_of, with_only
from check_simd.words import gnu_words, windows_words

NOTE = Note("run", 0, in_lanes=1, bulky=0, item_size=4, element_size=4, element_alignment=4)


class Commands(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.directory = Path(scratch.name)

    def jobs(self, command: str) -> list[Job]:
        return jobs_of(command.split(), self.directory)

    def entry(self, file: str, command: str, directory: str = ".") -> list[Job]:
        entries = [{"directory": directory, "file": file, "command": command}]
        (self.directory / "compile_commands.json").write_text(json.dumps(entries))
        return jobs_in(self.directory)

    def test_words_are_split_by_the_rules_of_windows(self) -> None:
        self.assertEqual(
            windows_words(r"""a\\b d"e f"g a\\\"b a\\\\"b c" "" "a""b" it's"""),
            [r"a\\b", "de fg", r"a\"b", r"a\\b c", "", 'a"b', "it's"],
        )

    def test_words_are_split_by_the_rules_of_gcc(self) -> None:
        self.assertEqual(
            gnu_words("a\\ b 'c\\'d e'\n-D\"f\\g\"h '' #i"), ["a b", "c'd e", "-Dfgh", "", "#i"]
        )

    def test_a_windows_entry_keeps_its_backslashes(self) -> None:
        command = r'C:\bin\ccache.exe "C:\My LLVM\clang-cl.exe" -IC:\a -DB=\"c\" -c -- ..\game.c'
        (job,) = self.entry("../game.c", command, "C:/game/build")
        self.assertEqual(job.compiler, (r"C:\My LLVM\clang-cl.exe", r"-IC:\a", '-DB="c"'))
        self.assertEqual((job.source, job.is_cl), (r"..\game.c", True))

    def test_an_entry_says_what_its_source_is(self) -> None:
        (job,) = self.entry("game.inc", "gcc -c game.inc")
        self.assertEqual((job.compiler, job.source), (("gcc",), "game.inc"))
        with self.assertRaisesRegex(CannotTell, "cannot check game.c: its command"):
            self.entry("game.c", "sh build.sh")

    def test_only_other_languages_are_passed_over(self) -> None:
        self.assertEqual(self.entry("a.S", "gcc -c a.S"), [])
        self.assertEqual(self.entry("a.rc", "rc /fo a.res a.rc"), [])
        self.assertEqual(self.entry("a.inc", "gcc -x assembler-with-cpp -c a.inc"), [])
        self.assertEqual([job.source for job in self.entry("a.s", "gcc -x c a.s")], ["a.s"])
        jobs = self.jobs("cc a.mm b.CPP c.cu d.o e.f90 -- -f.c")
        self.assertEqual([job.source for job in jobs], ["a.mm", "b.CPP", "c.cu", "-f.c"])

    def test_the_value_of_an_option_is_no_source(self) -> None:
        (self.directory / "file").touch()
        flags = "zig cc -specs file --config file -ivfsoverlay file --include b.c -rpath @rpath"
        (job,) = self.jobs(f"{flags} -o c.c -MT d.c a.c")
        self.assertEqual((job.compiler, job.source), (tuple(flags.split()), "a.c"))

    def test_clang_cl_has_options_of_its_own(self) -> None:
        a, b = self.jobs("clang-cl -MD -MT /openmp /Fo: o.c /Tpa.inc /Tc b /link /OPT:REF c.c")
        self.assertEqual(a.compiler, ("clang-cl", "-MD", "-MT", "/openmp"))
        self.assertEqual((a.source_flags, a.source), (("/TP",), "a.inc"))
        self.assertEqual((b.source_flags, b.source), (("/TC",), "b"))

    def test_a_precompiled_header_is_read_as_text(self) -> None:
        header = "-Xclang -include -Xclang a.h"
        (job,) = self.jobs(f"cc -Xclang -emit-pch -Xclang -include-pch -Xclang a.pch {header} a.c")
        self.assertEqual((job.compiler, job.source_flags), (("cc",), tuple(header.split())))

    def test_a_response_file_may_have_a_byte_order_mark(self) -> None:
        for encoding in ("utf-16", "utf-8-sig"):
            (self.directory / "flags").write_text("src\\a.c\r\n", encoding)
            self.assertEqual([job.source for job in self.jobs("clang-cl @flags")], ["src\\a.c"])

    def test_bad_input_is_named(self) -> None:
        (self.directory / "again").write_text("@again")
        for command, error in {
            "cc a.c @again": "again includes itself",
            "cc a.c @absent": "absent is missing",
            "cc a.c -I": "-I lacks its value",
            "cc a.c -x c -": "standard input",
        }.items():
            with self.assertRaisesRegex(CannotTell, error):
                self.jobs(command)

    def test_the_value_of_an_option_is_no_suspect(self) -> None:
        (job,) = self.jobs("cc -Os -Xclang -fno-inline -fno-vectorize a.c")
        self.assertEqual(with_only(job, []).compiler, ("cc", "-O2", "-Xclang", "-fno-inline"))


class Outputs(unittest.TestCase):
    def cause(self, loop: Loop, *code: Instruction) -> str:
        owners = ["library", "lanes", "user", "library"]
        unit = Unit({}, [Line("x = y;", "a.c:1", owner) for owner in owners], {})
        (fault,) = faults_of_code(NOTE, Function(loops=[loop], code=list(code)), unit)
        return fault.cause

    def test_the_librarys_calls_and_types_are_not_named(self) -> None:
        clobbers = Loop(1, False, "statement clobbers memory: memset (&room, 0, 8);", 3)
        calls = [Instruction("call memset", 2, 2, False), Instruction("call alarm", 3, 2, False)]
        self.assertEqual(
            self.cause(clobbers, *calls),
            'the cause is unknown; the compiler says "statement clobbers memory"',
        )
        self.assertEqual(
            self.cause(Loop(1, False, "unsupported data-type two", 2)),
            'the cause is unknown; the compiler says "unsupported data-type"',
        )

    def test_a_line_that_uses_our_maths_is_still_the_users(self) -> None:
        lines = lines_of('# 1 "a.c"\nx = sparr_min_(f(y), 1);\nvoid f(sparr_pass_ *);')
        self.assertEqual([line.owner for line in lines[1:]], ["user", "library"])

    def test_a_call_is_known_by_its_target(self) -> None:
        calls = ["call exp@PLT", "bl _erf", "callq *__imp_sinf(%rip)", "movl %eax, %ebx"]
        self.assertEqual(list(map(callee, calls)), ["exp", "erf", "sinf", ""])
        for call in ("callq *%r12", "blr x1", "call rax", "call [QWORD PTR 8[rbx]]"):
            self.assertEqual(callee(call), "a function through a pointer")

    def test_microsofts_names_of_lambdas_are_told_apart(self) -> None:
        scope = "@?$updater@V<lambda_{}>@?0??fly@@YAXXZ@@sparr@@"
        functions = {f"?run_simd_{scope.format(n)}CA_NPEAX@Z": Function([NOTE] * n) for n in (1, 2)}
        noted = f"?run_noted_{scope.format(1)}SAXXZ"
        self.assertEqual(loops_of(NOTE, noted, Unit({}, [], functions)), {"simd": Function([NOTE])})
        self.assertEqual(title("run", noted), "fly::<lambda_1>")

    def test_a_kernel_that_cannot_be_read_is_an_error(self) -> None:
        with self.assertRaisesRegex(CannotTell, "kernel run was not found"):
            loops_of(NOTE, "??@0123456789abcdef@", Unit({}, [], {}))
        with self.assertRaisesRegex(CannotTell, "not assembly"):
            read_assembly('call void asm "/* sparr_note_ run ${0:c} */"', [], {})


if __name__ == "__main__":
    unittest.main()
