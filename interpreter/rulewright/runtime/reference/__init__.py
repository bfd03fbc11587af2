"""The reference engine: runs the core in Python, and so defines its meaning."""
