"""The `rulewright` command: it draws what the library describes, and reads moves."""
