"""Records a release for `test_release.py`. Run it once, where that release is installed with its
`rl` extra, after giving `evidence.FOLDER` the release's name."""

import json
import pickle
import sys
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import rulewright
from released import evidence, surface
from rulewright import agents, analysis, simulation
from rulewright.table import Table
from rulewright.validation import validate

FAULTY = "format: 1\nplayers: [a]\nrules: {constitutive: {go: {text: Go., move: go}}}\n"


def caught(action):
    try:
        action()
    except Exception as raised:
        return raised


def values():
    """One of each public sort of value that pickles; a `Table` and a `Batch` do not."""
    game, poker = rulewright.load("tic-tac-toe"), rulewright.load("kuhn-poker")
    state, hand = game.start().play("b2"), evidence.seeded_game(poker)[2]
    table, small = Table.at(state, seed=1), {"games": 40, "ladder": [5], "ladder_games": 4}
    return {
        "move": state.last[1],
        "rules": game.rules,
        "settings": rulewright.load("othello").settings,
        "conduct": rulewright.load("ultimate-tic-tac-toe").conduct,
        "example": rulewright.load("othello", example=rulewright.load("othello").examples[0]),
        "scenes": [evidence.seeded_game(rulewright.load(n))[9].scene(None) for n in ("pig", "hex")],
        "hand": hand.scene(poker.players[0]),
        "story": state.story(None),
        "view": hand.view(poker.players[0]),
        "information": hand.information(poker.players[0]),
        "observation": agents.observe(hand, hand.to_move[0]),
        "agents": [agents.agent("random", 3), agents.agent("computer:50", 3)],
        "narration": table.narration(None),
        "decision": table.thinker()(),
        "ruleset error": caught(lambda: rulewright.load("x.yaml", sources={"x.yaml": "format: 1"})),
        "usage error": caught(lambda: rulewright.load("tic-tac-toe", players=5)),
        "illegal move": caught(lambda: state.play("b2")),
        "validation": validate("x.yaml", sources={"x.yaml": FAULTY}, effort=0.1),
        "analysis": analysis.analyse(game, workers=1, **small),
        "comparison": analysis.compare(game, game, workers=1, **small),
        "solution": analysis.solve(state),
        "played": list(simulation.random_games(game.start(), 1, 0, 3)),
        "bench": simulation.bench(game, 0.01),
    }


def adapted():
    from rulewright.adapters import arrays, openspiel, pettingzoo

    game = rulewright.load("kuhn-poker")
    state, env = openspiel.wrap(game).new_initial_state(), pettingzoo.env(game)
    state.apply_action(state.legal_actions()[0])
    env.reset(seed=5)
    return {"layout": arrays.Layout(game), "openspiel": state, "pettingzoo": env}


def main():
    evidence.FOLDER.mkdir()
    games = [rulewright.load(listing.name) for listing in rulewright.bundled()]
    facts = {
        "names": surface.names(surface.MODULES),
        "adapters": surface.names(surface.ADAPTERS),
        "flags": surface.flags(),
        "routes": surface.served(),
        "arrays": {game.name: evidence.arrays(game) for game in games},
        "values": {},
    }
    with zipfile.ZipFile(evidence.FOLDER / "files.zip", "w", zipfile.ZIP_DEFLATED) as files:
        for game in games:
            state = evidence.seeded_game(game)[-1]
            files.writestr(f"{game.name}.game", Table.at(state, seed=1).text())
            files.writestr(f"{game.name}.pickle", pickle.dumps(state))
        for name, value in values().items():
            files.writestr(f"values/{name}.pickle", pickle.dumps(value))
            facts["values"][name] = evidence.described(value)
        for name, value in adapted().items():
            files.writestr(f"adapters/{name}.pickle", pickle.dumps(value))
        files.writestr("values.json", json.dumps(facts.pop("values")))
    traces = (json.dumps(evidence.trace(game), ensure_ascii=False) + "\n" for game in games)
    (evidence.FOLDER / "traces.jsonl").write_text("".join(traces), "utf-8")
    lines = (
        f'"{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for part, entries in (facts | {"routes": {"all": facts["routes"]}}).items()
    )
    (evidence.FOLDER / "interface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
