"""Only for the pickles of release 1.0, which name `rulewright.check.model`."""
