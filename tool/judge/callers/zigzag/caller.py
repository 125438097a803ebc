"""Reads a board, calls a Python solution's method, and prints what it returns."""

import importlib
import json
import os
import sys
from typing import Any

# The site has these in scope, and all their names too. A later module's name hides an earlier
# one's, so that Counter is the class and pow is the built-in.
MODULES = ["typing", "string", "re", "collections", "heapq", "bisect", "copy", "math", "random",
           "itertools", "functools", "operator", "io", "sys", "json", "builtins"]
# A search may be as deep as the judge's stack allows.
RECURSION_LIMIT = 200_000


def usual_scope() -> dict[str, Any]:
    # Under this name, a solution's own tests behind `if __name__ == "__main__"` do not run.
    scope: dict[str, Any] = {"__name__": "solution"}
    for name in MODULES:
        exec(f"from {name} import *", scope)
    scope.update({name: importlib.import_module(name) for name in MODULES})
    return scope


def main(path: str) -> None:
    # Opened anew, so that a solution that also reads the board for itself still finds it there.
    with open("/dev/stdin", encoding="ascii") as text:
        board = json.load(text)
    answer = sys.stdout
    # What the solution prints is for debugging.
    sys.stdout = open(os.devnull, "w", encoding="utf-8")
    sys.setrecursionlimit(RECURSION_LIMIT)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    scope = usual_scope()
    # Data classes look their module up by its name.
    sys.modules["solution"] = sys.modules[__name__]
    try:
        exec(code, scope)
        result = scope["Solution"]().snakesAndLadders(board)
    except Exception as error:
        # The trace starts in the solution, and not here.
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)
    print(repr(result), file=answer)


main(sys.argv[1])
