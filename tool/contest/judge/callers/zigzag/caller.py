"""The caller of a Python solution: see tool/contest/judge/program.h."""

import importlib
import json
import os
import re
import sys
import time
from typing import Any, Callable, NoReturn, Optional

# The site has these in scope, and all their names too. A later module's name hides an earlier
# one's, so that Counter is the class and pow is the built-in.
MODULES = ["typing", "string", "re", "collections", "heapq", "bisect", "copy", "math", "random",
           "itertools", "functools", "operator", "io", "sys", "json", "builtins"]
# A search may be as deep as the judge's stack allows.
RECURSION_LIMIT = 200_000
CANNOT_JUDGE, NO_FUNCTION = 86, 87
FUNCTION = "snakesAndLadders"
# Errors that are not the solution's own fault.
PYTHON_2 = (r"name '(xrange|long|unicode|basestring|cmp|raw_input)' is not|named 'Queue'|name 'Queue' is not"
            r"|attribute '(maxint|has_key|iter(items|keys|values))'")
# Python 2 has lists here. But these are common mistakes in Python 3 too.
NO_LIST = r"'(range|map|zip|filter)' (and|object)|not \"range\""
DIVISION = r"not float|'float' object|'float' and"
LIBRARY = r"No module named|name '(Sorted(List|Set|Dict)|sortedcontainers|np|numpy)' is not"


def usual_scope() -> dict[str, Any]:
    # Under this name, a solution's own tests behind `if __name__ == "__main__"` do not run.
    scope: dict[str, Any] = {"__name__": "solution"}
    for name in MODULES:
        exec(f"from {name} import *", scope)
    scope.update({name: importlib.import_module(name) for name in MODULES})
    return scope


def refuse(cause: str, code: int = CANNOT_JUDGE) -> NoReturn:
    print(cause, file=sys.stderr)
    sys.exit(code)


def fail(error: BaseException, source: bytes, is_loading: bool) -> NoReturn:
    # The trace starts in the solution, and not here.
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    # The site's Python 3 template has annotations, and its Python 2 one has none.
    divides = re.search(rb"[\w)\]] */ *[\w(]", source) and not re.search(rb"\) *->", source)
    has_old_template = re.search(rb"class +Solution *\( *object|:type board:", source) and not re.search(rb"\) *->", source)
    if (re.search(PYTHON_2, str(error)) or (divides and re.search(DIVISION, str(error)))
            or (has_old_template and re.search(NO_LIST, str(error)))):
        refuse("This looks like Python 2. Convert it (xrange to range, / to //), or end it with\n"
               f"    print(Solution().{FUNCTION}(input()))\n"
               "and name your own interpreter: twinsolve judge 909 -- python2 FILE")
    if re.search(LIBRARY, str(error)):
        refuse("That library is not supplied here. Install it for this python3, and import it.")
    if is_loading:
        refuse("It stops as it is loaded, before any board. Take out the code that is not in a function.")
    sys.exit(1)


def find_function(scope: dict[str, Any]) -> Optional[Callable[[Any], Any]]:
    """The site's own class goes first, then the one other that has it, however deep, and then a plain function."""
    classes = [value for value in scope.values() if isinstance(value, type) and value.__module__ == "solution"]
    for owner in classes:
        classes += [value for value in vars(owner).values() if isinstance(value, type) and value not in classes]
    owners = [scope["Solution"]] if hasattr(scope.get("Solution"), FUNCTION) else [each for each in classes if FUNCTION in vars(each)]
    if len(set(owners)) > 1:
        refuse(f"Several classes have {FUNCTION}. Name the one to judge Solution.")
    if owners:
        return lambda board: getattr(owners[0](), FUNCTION)(board)
    function = scope.get(FUNCTION)
    names = function.__code__.co_varnames[:function.__code__.co_argcount] if hasattr(function, "__code__") else ()
    if len(names) == 2 and names[0] == "self":
        return lambda board: function(None, board)
    return function if len(names) == 1 else None


def main(path: str) -> None:
    answers = sys.stdout
    # What the solution prints is for debugging.
    sys.stdout = open(os.devnull, "w", encoding="utf-8")
    sys.setrecursionlimit(RECURSION_LIMIT)
    with open(path, "rb") as file:
        source = file.read()
    scope = usual_scope()
    # Data classes look their module up by its name.
    sys.modules["solution"] = sys.modules[__name__]
    try:
        exec(compile(source, path, "exec"), scope)
    except BaseException as error:
        fail(error, source, True)
    function = find_function(scope) or refuse(f"it has no {FUNCTION}(self, board)", NO_FUNCTION)
    # Opened anew, so that it does not matter whether the solution has read a board for itself.
    with open("/dev/stdin", encoding="ascii") as lines:
        for line in lines:
            board = json.loads(line)
            start = time.process_time_ns()
            try:
                result = function(board)
            except Exception as error:
                fail(error, source, False)
            answers.write(f"{result!r}\t{(time.process_time_ns() - start) // 1000}\n")
            answers.flush()


main(sys.argv[1])
