"""The built-ins. Importing a module here adds its entries to `table.BUILTINS`."""

from rulewright.compiler.check.builtins import board, collections, flow, holders, lookahead

__all__ = ["board", "collections", "flow", "holders", "lookahead"]
