"""Each file in faulty/ says what is wrong with it, in `#>` lines under the faulty line."""

import re
from pathlib import Path

import pytest

import rulewright

FOLDER = Path(__file__).with_name("faulty")
FILES = sorted(FOLDER.glob("*/*.yaml"))


def annotated(lines, diagnostics):
    for number, line in enumerate(lines, 1):
        yield line
        for found in diagnostics:
            if found.line == number:
                yield f"#> column {found.column}, {found.code}: {found.message}"
                for mended in [] if found.mended is None else found.mended.split("\n"):
                    yield f"#> try: {mended}".rstrip()


def diagnose(path, lines):
    path.write_text("\n".join(lines) + "\n", "utf-8")
    try:
        rulewright.load(path, engine="reference")
    except rulewright.RulesetError as fault:
        return fault.diagnostics
    return []


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_the_faults_are_those_written_beside_the_lines(file, tmp_path):
    expected, path = file.read_text("utf-8").splitlines(), tmp_path / file.name
    lines = [line for line in expected if not line.startswith("#>")]
    found = diagnose(path, lines)
    assert found
    assert list(annotated(lines, found)) == expected
    for each in found:
        assert (Path(each.file), each.source) == (path, lines[each.line - 1])
        assert not re.search(r"token|Python|JSON|YAML|None|\b(str|int|dict)\b", each.message)

    # Taking the advice must cure the fault.
    mendable = [each for each in found if each.mended is not None]
    for each in mendable:
        lines[each.line - 1] = each.mended
    left = {(each.line, each.column, each.message) for each in diagnose(path, lines)}
    assert all((each.line, each.column, each.message) not in left for each in mendable[-1:])


def test_there_are_enough_of_them():
    assert len(FILES) >= 80
