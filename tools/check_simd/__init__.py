"""The SIMD check.

Each source is preprocessed with the library's hooks on, which describe each kernel and mark its
lane loops: those that call the user's function and are meant to vectorise. It is then compiled as
one text, so that a line's number tells whose code it is. A kernel passes if the compiler reports
that it vectorised all its lane loops, and the assembly shows no scalar work in them.
"""


class CannotTell(Exception):
    """Bad input, or a compiler that failed."""
