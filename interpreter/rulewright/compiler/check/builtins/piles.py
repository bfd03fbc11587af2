"""Built-ins that deal, stack, shuffle and show cards."""
