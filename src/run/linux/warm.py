"""Holds a Python interpreter, and runs a script from the top in each process forked from it.

Arguments: the stub library; the text of hash_order.py, or nothing if chance does not matter; the
script; and its own, of which each request replaces the last few.
"""

import sys

del sys.path[0]  # The working folder, whose files must not stand in for these modules.

import atexit
import builtins
import ctypes
import gc
import os
from collections.abc import Callable
from types import CodeType, ModuleType

# Importing these changes nothing that a script could tell from importing them itself.
IMPORTED_AHEAD = """
    array bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq
    io itertools json math operator queue random re statistics string threading time typing
"""


def needs_fresh_start(test: str, script: str) -> bool:
    """Runs the test in a child, so that what it imports and allocates slows no fork of ours."""
    child = os.fork()
    if child == 0:
        names: dict[str, Callable[[str], bool]] = {}
        exec(test, names)  # noqa: S102
        os._exit(names["rests_on_chance"](script))
    return os.waitpid(child, 0)[1] != 0


def prepare(script: str) -> CodeType:
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    for name in IMPORTED_AHEAD.split():
        if name in code.co_names:
            __import__(name)
    folder = os.path.dirname(os.path.realpath(script))
    beside = {name.removesuffix(".py") for name in os.listdir(folder)}
    if beside & sys.modules.keys() - {"__main__"}:
        sys.exit("a file beside the script has the name of a loaded module")
    sys.path.insert(0, folder)
    return code


def new_main(script: str) -> ModuleType:
    main = ModuleType("__main__")
    vars(main).update(__file__=script, __builtins__=builtins, __cached__=None, __annotations__={})
    return main


def run(code: CodeType) -> int:
    try:
        exec(code, vars(sys.modules["__main__"]))  # noqa: S102
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001
        # The first frame of the traceback is this function's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def finish() -> None:
    """What a script can see of the interpreter's shutdown, which in full would triple a run."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    gc.collect()
    flush()


def serve() -> None:
    _, stub, test, script, *places = sys.argv
    if test and needs_fresh_start(test, script):
        sys.exit("it may rest on the hash seed or on addresses")
    sys.argv = [script, *places]
    del os.environ["LD_BIND_NOW"]
    code = prepare(script)
    arguments = (ctypes.c_char_p * len(places))(*map(os.fsencode, places))
    hold, after_fork = ctypes.PyDLL(stub).casesmith_hold, ctypes.pythonapi.PyOS_AfterFork_Child
    ctypes.pythonapi.PyOS_BeforeFork()
    gc.freeze()
    # Made after the freeze and held by no variable, so that `finish` can collect what it holds.
    sys.modules["__main__"] = new_main(script)
    hold(arguments, ctypes.c_size_t(len(places)))
    after_fork()  # This also seeds `random` anew.
    if places:
        sys.argv[1:] = map(os.fsdecode, arguments)
    status = run(code)
    finish()
    os._exit(status)


serve()
