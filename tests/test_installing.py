"""The package as a user gets it: installed into a clean environment, outside the checkout."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from thorough import some

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*words, **more):
    done = subprocess.run(words, capture_output=True, text=True, timeout=600, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", some(["git", "wheel"]))
def test_an_installed_copy_plays_validates_and_serves(source, tmp_path):
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT)
        (target,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    here = {"cwd": tmp_path, "env": {**CLEAN, "XDG_STATE_HOME": str(tmp_path)}}
    run(scripts / "python", "-m", "pip", "install", "--no-compile", target, **here)
    command = scripts / "rulewright"

    assert re.fullmatch(
        r"rulewright [\d.]+\n", run(scripts / "python", "-m", "rulewright", "--version", **here)
    )
    othello = next(
        g for g in json.loads(run(command, "list", "--json", **here)) if g["name"] == "othello"
    )
    package = Path(othello["path"]).parents[1]
    assert package.is_relative_to(tmp_path.resolve()) and (package / "py.typed").exists()
    assert "[capture]" in run(command, "play", "othello", input="d3\n", **here)
    run(command, "new", "mine", **here)
    assert json.loads(run(command, "validate", "mine.yaml", "--json", **here))["ok"]

    serving = [command, "serve", "mine.yaml", "--port", "0", "--no-open"]
    with subprocess.Popen(serving, stdout=subprocess.PIPE, text=True, **here) as server:
        try:
            address = next(
                m[0] for line in server.stdout if (m := re.search(r"http://[^/\s]+", line))
            )
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address, timeout=30) as page:
                assert b"<title>Rulewright" in page.read()
        finally:
            server.terminate()
