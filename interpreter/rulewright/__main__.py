"""`python -m rulewright` runs the command, which the library itself never imports."""

import runpy
import signal
import sys

from rulewright import _leave

if __name__ == "__main__":
    try:
        if signal.getsignal(signal.SIGINT) is _leave:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        runpy.run_module("rulewright_cli", run_name="__main__")
    except KeyboardInterrupt:
        sys.exit(130)
