"""Built-ins that wait for an answer."""
