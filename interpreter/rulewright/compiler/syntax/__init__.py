"""The language inside the YAML: one grammar, and the tree that it builds."""
