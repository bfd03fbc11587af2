import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import jsonschema
import yaml


def test_list_names_every_bundled_game(run):
    games = json.loads(run("list --json").out)
    othello = next(game for game in games if game["name"] == "othello")
    assert othello.keys() == {"name", "title", "path"} and othello["title"] == "Othello"
    on_disk = sorted(file.stem for file in Path(othello["path"]).parent.glob("*.yaml"))
    assert [line.split()[0] for line in run("list").out.splitlines()] == on_disk


def test_the_schema_accepts_a_ruleset_and_refuses_a_stray_key(run):
    judge = jsonschema.Draft202012Validator(json.loads(run("schema").out))
    ruleset = yaml.safe_load((Path(__file__).parents[1] / "table/fill.yaml").read_text("utf-8"))
    assert judge.is_valid(ruleset) and not judge.is_valid({**ruleset, "bored": 1})


def python(*words, **environment):
    return subprocess.run(
        [sys.executable, *words], env=os.environ | environment, capture_output=True, text=True
    )


def test_python_m_gives_the_version():
    assert python("-m", "rulewright", "--version").stdout == f"rulewright {version('rulewright')}\n"


def test_help_imports_nothing_heavy():
    ran = python("-X", "importtime", "-m", "rulewright_cli", "--help")
    imported = {line.split("|")[-1].strip() for line in ran.stderr.splitlines()}
    assert "play" in ran.stdout and "typer" in imported
    assert not imported & {"rulewright", "rich.console", "lark", "llvmlite", "starlette"}


def test_the_shell_completes_a_games_name():
    asked = {"_RULEWRIGHT_COMPLETE": "complete_bash", "COMP_CWORD": "2"}
    ran = python("-m", "rulewright_cli", **asked, COMP_WORDS="rulewright play oth")
    assert ran.stdout.split() == ["othello"]
