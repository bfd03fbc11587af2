"""Whole games that were written from the manual alone, and are not bundled."""

from pathlib import Path

import pytest

from rulewright.validation import validate

FILES = sorted(Path(__file__).with_name("unbundled").glob("*.yaml"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_it_loads_with_no_warning_and_its_examples_pass(file):
    report = validate(file, effort=0, engine="plain")
    assert not report.diagnostics
    assert any("examples passed" in line for line in report.checked)
