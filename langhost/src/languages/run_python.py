"""Runs a program on PyPI's `pulumi` package. Settings come as JSON on standard input, since they hold secrets."""

import asyncio
import inspect
import json
import logging
import os
import runpy
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor

ALREADY_REPORTED = 32
NO_SDK = 33
FINISHED_FD = 3
# Each call in flight blocks a thread.
FEWEST_THREADS = 64

# This file's folder would come before the user's packages.
sys.path[0] = os.getcwd()

try:
    import pulumi
    import pulumi.runtime
except ModuleNotFoundError as error:
    if error.name != "pulumi":
        raise
    sys.exit(NO_SDK)


def configure(request: dict) -> None:
    accepted = inspect.signature(pulumi.runtime.Settings).parameters
    settings = {name: value for name, value in request["settings"].items() if name in accepted}
    pulumi.runtime.configure(pulumi.runtime.Settings(**settings))
    pulumi.runtime.set_all_config(request["config"], request["secret_keys"])


def describe(error: BaseException) -> str:
    """The traceback without the frames of this file, the SDK and the event loop."""
    if isinstance(error, pulumi.RunError):
        return str(error)
    if isinstance(error, SystemExit):
        return f"The program called sys.exit({error.code!r}) before it had finished."
    hidden = (__file__, "<frozen ", runpy.__file__, *(module.__path__[0] + os.sep for module in (pulumi, asyncio)))
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(hidden)]
    text = "".join(report.format()).rstrip()
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return f"{text}\nIf it is one of the project's packages, run `purlin install`."
    return text


def run_program(program: str) -> None:
    path = os.path.abspath(program)
    main = os.path.join(path, "__main__.py") if os.path.isdir(path) else path
    if not os.path.exists(main):
        raise pulumi.RunError(f'There is no {main}. Create it, or name the program with "main" in Pulumi.yaml.')
    sys.argv = [path]
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit as exit_call:
        # As an ordinary error, it lets the SDK finish the registrations that are under way.
        raise pulumi.RunError(describe(exit_call)) from None


def main() -> int:
    request = json.loads(sys.stdin.buffer.read())
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    loop.set_default_executor(ThreadPoolExecutor(max(FEWEST_THREADS, 4 * request["settings"]["parallel"])))
    # One error fails many futures, and asyncio would print it for each.
    logging.getLogger("asyncio").setLevel(logging.CRITICAL)
    configure(request)
    try:
        loop.run_until_complete(pulumi.runtime.run_in_stack(lambda: run_program(request["program"])))
    except (Exception, SystemExit) as error:
        pulumi.log.error(describe(error))
        return ALREADY_REPORTED
    os.write(FINISHED_FD, b"finished")
    return 0


sys.exit(main())
