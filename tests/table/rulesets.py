"""A small ruleset that a test may edit, and tables at it."""

from pathlib import Path

FILL = Path(__file__).with_name("fill.yaml").read_text("utf-8")
HASTE = "    haste:\n      text: Be quick.\n      clock: {{per_move: {seconds}s, late: {late}}}\n"


def written(folder, text=FILL, name="fill.yaml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def with_clock(late, seconds=10):
    return FILL + HASTE.format(late=late, seconds=seconds)
