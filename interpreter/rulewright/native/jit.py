"""IR in, machine code out. The only module that touches llvmlite."""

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
_compiling = threading.Lock()


class Compiled:
    """The machine code of one module. It is freed with this object."""

    def __init__(self, ir: str, level: int = 2) -> None:
        target = llvm.Target.from_triple(llvm.get_process_triple())
        machine = target.create_target_machine(_CPU, _FEATURES, opt=2, jit=True)
        head = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
        # A context keeps every constant that it has seen, so each module has one to itself.
        with _compiling, llvm.create_context() as context:
            with llvm.parse_assembly(head + ir, context) as module:
                module.verify()
                _optimise(module, machine, level)
                image = machine.emit_object(module)
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(head), machine)
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(image))
            self._engine.finalize_object()
            self.address: int = self._engine.get_function_address("entry")
        if not self.address:
            raise RuntimeError("LLVM made no code for an entry point.")


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine, level: int) -> None:
    with llvm.create_pipeline_tuning_options(speed_level=level) as options:
        options.loop_vectorization = options.loop_interleaving = options.slp_vectorization = False
        options.loop_unrolling = level > 1
        with llvm.create_pass_builder(machine, options) as builder:
            passes = builder.getModulePassManager()
            passes.run(module, builder)
            # In llvmlite, `close` misses this method, and the passes would never be freed.
            llvm.newpassmanagers.NewPassManager._dispose(passes)
            passes.detach()
