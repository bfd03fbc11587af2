"""Python's operators and numeric built-ins in IR, for `translate`."""

import ast
import math
from typing import Any, NamedTuple

from rulewright.runtime.native.code import Code
from rulewright.runtime.native.operations import divided
from rulewright.runtime.native.records import BIT, FLOAT, INT, Kind
from rulewright.runtime.native.sets import Sets

_OF_INTS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "div", ast.Mod: "mod",
    ast.LShift: "shl", ast.RShift: "ashr", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge",
}  # fmt: skip
_OF_FLOATS = {
    ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv",
    ast.Eq: "oeq", ast.NotEq: "une", ast.Lt: "olt", ast.LtE: "ole", ast.Gt: "ogt", ast.GtE: "oge",
}  # fmt: skip


class Refused(Exception):
    """Says what a kernel cannot do."""


class Value(NamedTuple):
    ir: str
    kind: Kind = INT


class Arithmetic(Code):
    def of(self, kind: Kind, value: Value) -> str:
        """Nothing is converted: in Python, an int that is put where a float belongs stays one."""
        if value.kind != kind:
            raise Refused(f"use {value.kind} in the place of {kind}")
        return value.ir

    def _float(self, value: Value) -> str:
        if value.kind == INT:
            return self.value(f"sitofp i64 {value.ir} to double")
        return self.of(FLOAT, value)

    def binary(self, op: ast.AST, left: Value, right: Value) -> Value:
        """Python compares an int with a float, and divides two ints, more exactly than floats
        can, so a kernel must say `float` there."""
        kind = FLOAT if FLOAT in (left.kind, right.kind) else INT
        if not (name := (_OF_FLOATS if kind == FLOAT else _OF_INTS).get(type(op))):
            raise Refused(f"apply {type(op).__name__} to {left.kind} and {right.kind}")
        mixes = kind == FLOAT and not isinstance(op, ast.cmpop)
        one, two = (self._float(v) if mixes else self.of(kind, v) for v in (left, right))
        if isinstance(op, ast.cmpop):
            compare = "fcmp" if kind == FLOAT else "icmp"
            return Value(self.value(f"{compare} {name} {kind.ir} {one}, {two}"), BIT)
        if name in ("div", "mod"):
            return Value(divided(self, name, one, two))
        if name in ("shl", "ashr"):
            two = self.intrinsic("i64", "umin.i64", f"i64 {two}", "i64 63")
        return Value(self.value(f"{name} {kind.ir} {one}, {two}"), kind)

    def negated(self, value: Value) -> Value:
        if value.kind == FLOAT:
            return Value(self.value(f"fneg double {value.ir}"), FLOAT)
        return self.binary(ast.Sub(), Value("0"), value)

    def truth(self, value: Value) -> Value:
        zero = Value("0.0", FLOAT) if value.kind == FLOAT else Value("0")
        return value if value.kind == BIT else self.binary(ast.NotEq(), value, zero)

    def built_in(self, function: Any, name: str, args: list[Value]) -> Value:
        match args:
            case [one, two] if function in (min, max):
                beats = self.binary(ast.Lt() if function is min else ast.Gt(), two, one).ir
                choices = f"{one.kind.ir} {two.ir}, {one.kind.ir} {one.ir}"
                return Value(self.value(f"select i1 {beats}, {choices}"), one.kind)
            case [one] if function is float:
                return Value(self._float(one), FLOAT)
            case [one] if function is int and one.kind == INT:
                return one
            case [one] if function is int:
                return Value(self.value(f"fptosi double {self.of(FLOAT, one)} to i64"))
            case [one] if function is math.sqrt or (function is abs and one.kind == FLOAT):
                which = "fabs.f64" if function is abs else "sqrt.f64"
                return Value(self.intrinsic("double", which, f"double {self._float(one)}"), FLOAT)
            case [one] if function in (abs, int.bit_count, int.bit_length):
                size = self.intrinsic("i64", "abs.i64", f"i64 {self.of(INT, one)}", "i1 false")
                if function is int.bit_length:
                    return Value(self.value(f"add i64 {Sets(self, 64).last(size)}, 1"))
                return Value(size if function is abs else Sets(self, 64).count(size))
        raise Refused(f"call `{name}` with {len(args)} values")
