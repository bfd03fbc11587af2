"""IR in, machine code out. The only module that touches llvmlite."""

import atexit
import ctypes
import threading

import llvmlite.binding as llvm

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
llvm.check_jit_execution()
for _name, _function in ("memcpy", ctypes.memmove), ("memmove", ctypes.memmove):
    llvm.add_symbol(_name, ctypes.cast(_function, ctypes.c_void_p).value)
llvm.add_symbol("memset", ctypes.cast(ctypes.memset, ctypes.c_void_p).value)

try:
    _FEATURES: str = llvm.get_host_cpu_features().flatten()
except RuntimeError:  # some systems do not say
    _FEATURES = ""
_CPU: str = llvm.get_host_cpu_name()
# The first Zen processors have the instruction, but take hundreds of cycles over it.
HAS_DEPOSIT = "+bmi2" in _FEATURES.split(",") and _CPU not in ("znver1", "znver2")
HAS_LANE_SHIFTS = "+avx2" in _FEATURES.split(",")
# The core is optimised already, and LLVM's full pipeline gains no more than these do.
_PASSES = (
    "sroa", "simplify_cfg", "always_inliner", "sroa", "simplify_cfg", "instruction_combine",
    "simplify_cfg",
)  # fmt: skip
_POLISH = (
    "loop_rotate", "loop_unroll", "new_gvn", "dead_store_elimination", "instruction_combine",
    "simplify_cfg",
)  # fmt: skip
_SMALL = 5000
"""Lines. Polishing gains a tenth, but takes too long over more than this."""
_LARGE = 15_000
"""Lines. Made in haste, code compiles in half the time, and takes nearly three times as long."""
_compiling = threading.Lock()
# LLVM must not be torn down under a thread that is still inside it, nor entered afterwards.
atexit.register(_compiling.acquire)


class Compiled:
    """The machine code of one module. It is freed with this object."""

    def __init__(self, ir: str, hasty: bool = False) -> None:
        level = 0 if hasty and ir.count("\n") > _LARGE else 2
        # A context keeps every constant that it has seen, so each module has one to itself.
        with _compiling, llvm.create_context() as context:
            target = llvm.Target.from_triple(llvm.get_process_triple())
            machine = target.create_target_machine(_CPU, _FEATURES, opt=level, jit=True)
            head = f'target triple = "{machine.triple}"\n'
            head += f'target datalayout = "{machine.target_data}"\n'
            with llvm.parse_assembly(head + ir, context) as module:
                module.verify()
                _optimise(module, machine, _PASSES + _POLISH * (ir.count("\n") <= _SMALL))
                image = machine.emit_object(module)
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(head), machine)
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(image))
            self._engine.finalize_object()
        self.address = self.find("entry")

    def find(self, name: str) -> int:
        with _compiling:
            if not (address := self._engine.get_function_address(name)):
                raise RuntimeError("LLVM made no code for an entry point.")
        return int(address)


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine, names: tuple[str, ...]) -> None:
    with (
        llvm.create_pipeline_tuning_options() as options,
        llvm.create_pass_builder(machine, options) as builder,
    ):
        passes = llvm.create_new_module_pass_manager()
        for name in names:
            getattr(passes, f"add_{name}_pass")()
        passes.run(module, builder)
        # In llvmlite, `close` misses this method, and the passes would never be freed.
        llvm.newpassmanagers.NewPassManager._dispose(passes)
        passes.detach()
