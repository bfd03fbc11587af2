"""The native engine: compiles the core program, and the kernels that run it, through LLVM.

Only `jit` imports llvmlite, so the rest can be imported where llvmlite cannot.
"""
