"""Built-ins for lists and bundles."""
