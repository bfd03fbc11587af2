"""Runs commands in terminals, one at a time, each in a fork of a process that has done the imports.

For each line of JSON that it reads, it prints the command's process id, and then its status.
"""

import gc
import json
import os
import sys

import rulewright
import rulewright_cli.terminal.sitting  # noqa: F401
from rulewright_cli.app import main


def run(terminal, folder, environment, arguments):
    device = os.open(terminal, os.O_RDWR)
    print(os.getpid(), flush=True)
    os.login_tty(device)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.stdin, sys.stdout, sys.stderr = (
        open(number, mode, 1, environment["PYTHONIOENCODING"], closefd=False)  # noqa: SIM115
        for number, mode in enumerate("rww")
    )
    return main(arguments)


rulewright.load("tic-tac-toe")  # which builds the parser
gc.freeze()
for line in sys.stdin:
    if not (child := os.fork()):
        os._exit(run(*json.loads(line)))
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
