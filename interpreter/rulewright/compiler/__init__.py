"""From the files of a ruleset to a core program."""
