"""Kernels: loops over many moves, written once for both engines."""
