"""Runs a script, or the code after `-c`, on a thread that has a judge's large stack.

On Windows and macOS the interpreter is linked with a stack of a few megabytes, which no limit raises.
"""

import builtins
import os
import sys
import threading
import types

# On Windows, Python refuses a stack of 256 MB or more.
STACK_BYTES = 255 << 20
# The frames below the program's own are not to count towards its recursion limit.
OWN_FRAMES = 5

exits: "list[SystemExit]" = []


def capped_stack_size(size: int = 0) -> int:
    """Many programs ask for more than Windows allows."""
    return stack_size(min(size, STACK_BYTES))


def run() -> None:
    del sys.argv[0]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__builtins__ = builtins
    try:
        if sys.argv[0] == "-c":
            code = compile(sys.argv.pop(1), "<string>", "exec")
        else:
            module.__file__, sys.path[0] = sys.argv[0], os.path.dirname(sys.argv[0])
            with open(module.__file__, "rb") as source:
                code = compile(source.read(), module.__file__, "exec")
        exec(code, vars(module))
    except SystemExit as chosen:
        exits.append(chosen)
    except BaseException as error:
        # The first frame is this function's, and would only puzzle the user.
        frames = error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        exits.append(SystemExit(1))


stack_size, threading.stack_size = threading.stack_size, capped_stack_size
stack_size(STACK_BYTES)
sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
thread = threading.Thread(target=run)
thread.start()
thread.join()
# Only the main thread can choose the exit code.
if exits:
    raise exits[0]
