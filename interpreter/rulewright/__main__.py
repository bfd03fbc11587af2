"""`python -m rulewright` runs the command, which the library itself never imports."""

import runpy

if __name__ == "__main__":
    runpy.run_module("rulewright_cli", run_name="__main__")
