"""What was learnt, kept as JSON in the user's cache under the fingerprint of the ruleset."""

import base64
import hashlib
import json
import logging
import os
import re
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulewright.agents.methods import METHODS, Skill
from rulewright.agents.network import new_network
from rulewright.agents.policy import policy_size
from rulewright.core.program import Program
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import Floats, floats

_FORMAT = 1
"""It goes up whenever a weight comes to mean something else."""
_MOST_BYTES = 64 << 20
_MOST_VERSIONS = 20  # of one game, as its author changes it
_DIGITS = 16
_warned: set[tuple[str, str]] = set()
_skills: WeakKeyDictionary[Program, tuple[bytes, Skill | None]] = WeakKeyDictionary()
"""The file as it was last read, and what it held. Every seat asks, and unpacking is slow."""


def fingerprint(game: Game) -> str:
    """Of its text, options and players, wherever its files lie."""
    _, options, players, _, sources = compiled(game).key
    return _digest([_FORMAT, [text for _, text in sources], options, players, game.action_count])


def cache_folder() -> Path:
    """Raises `OSError` if the user has no home."""
    import platformdirs

    # platformdirs, too, ignores a relative path; but on Windows it ignores the variable.
    if os.path.isabs(chosen := os.environ.get("XDG_CACHE_HOME", "")):
        return Path(chosen, "rulewright")
    try:
        return platformdirs.user_cache_path("rulewright", appauthor=False)
    except RuntimeError:
        raise OSError(0, "There is no home folder") from None


def file_for(game: Game) -> Path:
    name = re.sub(r"[^\w-]", "-", game.name)[:40]
    return cache_folder() / "trained" / f"{name}-{fingerprint(game)[:_DIGITS]}.json"


def prepare(game: Game) -> Path:
    """Makes the folder for the game's file, or raises `OSError`."""
    file = file_for(game)
    file.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(file.parent, os.W_OK):
        raise OSError(0, "It may only be read", str(file.parent))
    return file


def read(game: Game) -> Skill | None:
    """None unless there is a whole file for just this game. Its weights are shared: only read."""
    try:
        with file_for(game).open("rb") as stream:
            text = stream.read(_MOST_BYTES)
    except OSError:
        return None
    known = _skills.get(compiled(game).program)
    if not known or known[0] != text:
        known = _skills[compiled(game).program] = text, _skill(game, text)
    return known[1]


def _skill(game: Game, text: bytes) -> Skill | None:
    try:
        content = json.loads(text)
        checksum = content.pop("checksum")
        if checksum != _digest(content) or content["fingerprint"] != fingerprint(game):
            return None
        policy, network = content.get("policy"), content.get("network")
        return Skill(
            {method.name: method for method in METHODS}[content["method"]],
            policy and _unpacked(policy, floats(policy_size(game))),
            network and _unpacked(network, new_network(game).weights),
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error):
        return None


class Recalled(NamedTuple):
    game: Game
    skill: Skill | None
    warning: str = ""


def recall(game: Game, expected: bool) -> Recalled:
    """There is a warning, logged once, if training was `expected` or what there is cannot serve."""
    if skill := read(game):
        return Recalled(game, skill)
    trouble = "has not been trained" * expected
    with suppress(OSError):
        if (file := file_for(game)).exists():
            trouble = f"cannot read what it learnt, in {file}"
        elif _versions(file):
            trouble = "was trained on other rules, options or players"
    advice = "It plays untrained until you run `rulewright train`."
    warning = trouble and f"For {game.name}, the computer {trouble}. {advice}"
    if warning and (fingerprint(game), warning) not in _warned:
        _warned.add((fingerprint(game), warning))
        logging.getLogger("rulewright").warning("%s", warning)
    return Recalled(game, None, warning)


def keep(game: Game, skill: Skill) -> Path:
    """Whatever happens, the file holds either all that it held or all of this."""
    file = prepare(game)
    weights = {"policy": skill.policy, "network": skill.network}
    content = {"fingerprint": fingerprint(game), "method": skill.method.name}
    content |= {name: _packed(each) for name, each in weights.items() if each}
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_text(json.dumps({**content, "checksum": _digest(content)}, indent=1))
        draft.replace(file)
    with suppress(OSError):
        for old in sorted(_versions(file), key=os.path.getmtime)[:-_MOST_VERSIONS]:
            old.unlink()
    return file


def forget(game: Game) -> int:
    """Removes the training of every version of the game, and gives how many there were."""
    files = _versions(file_for(game))
    for file in files:
        file.unlink()
    return len(files)


def _versions(file: Path) -> list[Path]:
    return list(file.parent.glob(f"{file.stem[:-_DIGITS]}{'[0-9a-f]' * _DIGITS}.json"))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def _packed(weights: Floats) -> str:
    return base64.b64encode(zlib.compress(weights, 1)).decode()


def _unpacked(text: str, weights: Floats) -> Floats:
    """Raises `ValueError` unless there are just enough."""
    packed = base64.b64decode(text)
    weights.cast("B")[:] = zlib.decompressobj().decompress(packed, weights.nbytes + 1)
    return weights
