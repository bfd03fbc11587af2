"""Names and types: turns a document into the typed tree.

`language` checks formulas and steps, `builtins` is the table of what they may call, and
`sections` reads each part of a ruleset. `ruleset` runs them in order.
"""
