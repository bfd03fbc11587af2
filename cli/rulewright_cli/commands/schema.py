"""`rulewright schema`."""

import typer

from rulewright_cli.common import print_json

app = typer.Typer()


@app.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset, for editors."""
    import rulewright

    print_json(rulewright.schema())
