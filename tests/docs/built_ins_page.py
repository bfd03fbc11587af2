"""Writes docs/built-ins.md from the checker's table and the standard library."""

from pathlib import Path

import rulewright  # noqa: F401  (loading it fills the table)
from rulewright.compiler.check.language.builtin import BUILTINS
from rulewright.compiler.check.sections.definitions import library

PAGE = Path(__file__).parents[2] / "docs" / "built-ins.md"
OPENING = """# Built-ins

These are the ready-made words that you can use in any [formula or step](formulas.md).

The names in round brackets are a word's inputs. One with `=` may be left out, and then has the
value that is shown. You may also give any input by its name. So for
`next(cell, along, steps=1, walls=none)` you could write `next(a1, up)`, `next(a1, up, 2)` or
`next(a1, up, steps=2)`. Where the value shown is `none`, writing `none` is the same as leaving the
input out. If you use one of these words for something of your own, yours is meant.

{contents}

<!-- Written by `python tests/docs/built_ins_page.py`. -->
"""
LIBRARY = """
### Where a flood starts

`flood` starts from the cells of `through` that are in the region *or next to it*. So the first
formula below reaches the stones in column `a`, although none of them is in row 1. To start only
from stones in the row, overlap the two first, as the second does.

```text
   flood(row(1), mine)      flood(row(1) & mine, mine)

3   ■ . . ■                  3   ● . . ■
2   ■ . . ■                  2   ● . . ■         ■ reached
1   . . . ■                  1   . . . ■         ● not reached
    a b c d                      a b c d
```

## The standard library

These are written in the language itself, in `rulesets/lib`, where you can read them.
"""


def table(heading, rows):
    lines = (
        f"| `{name}` | {' '.join(text.split()).replace('|', '&#124;')} |\n" for name, text in rows
    )
    return f"\n### {heading}\n\n| Name | Meaning |\n|---|---|\n{''.join(lines)}"


def anchor(heading):
    return heading.lower().replace(",", "").replace(" ", "-")


def page():
    core = {}
    for builtin in BUILTINS.values():
        core.setdefault(builtin.topic, []).append((builtin.signature, builtin.text))
    written = {topic: [(head, d.text) for head, d in each] for topic, each in library().items()}
    links = [f"[{topic}](#{anchor(topic)})" for topic in (*core, *written)]
    opening = OPENING.format(contents=" ·\n".join(links))
    parts = [opening, "\n## The core\n", *(table(*topic) for topic in core.items()), LIBRARY]
    return "".join([*parts, *(table(*topic) for topic in written.items())])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
