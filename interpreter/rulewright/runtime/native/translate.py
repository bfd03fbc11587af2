"""Compiles a kernel from its Python source, so that both engines run the one text.

Only the library's own kernels come here, never anything from a ruleset. They may use integers that
fit 64 bits (dividing none that is negative), floats, the arrays of `arrays`, dataclasses of all
these and their methods; annotated functions and module constants; assignment, `if`, `while` and
`for ... in range()`; and `min`, `max`, `abs`, `int`, `float`, `sqrt`, `bit_count` and `bit_length`.
`and` and `or` give 0 or 1. Indices are not checked, except when Python runs the same kernel.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import math
import struct
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

from rulewright.runtime.native.code import Code, Module
from rulewright.runtime.native.context import NativeContext
from rulewright.runtime.native.primitives import PRIMITIVES
from rulewright.runtime.native.records import FLOAT, INT, Kind, fields_of, is_frozen, kind_of
from rulewright.runtime.native.sets import Sets

_OF_INTS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "sdiv", ast.Mod: "srem",
    ast.LShift: "shl", ast.RShift: "ashr", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge",
}  # fmt: skip
_OF_FLOATS = {
    ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv",
    ast.Eq: "oeq", ast.NotEq: "une", ast.Lt: "olt", ast.LtE: "ole", ast.Gt: "ogt", ast.GtE: "oge",
}  # fmt: skip


class Value(NamedTuple):
    ir: str
    kind: Kind = INT


def translate(kernel: Callable[..., Any]) -> str:
    """A module whose `entry` takes the kernel's context and job."""
    code = Code(Module())
    code.call("i64", _function(code.module, kernel), "ptr %ctx", "ptr %job")
    code.emit("ret void")
    return code.module.text(code.define("void @entry(ptr %ctx, ptr %job)"))


def _signature(function: Callable[..., Any], owner: Kind | None) -> tuple[dict[str, Kind], Kind]:
    given = inspect.get_annotations(function, eval_str=True)
    kinds = {"self": owner} if owner else {}
    # The one type that is not a record's is the protocol `ExecutionContext`.
    kinds |= {name: kind_of(a) or Kind("ptr", record=NativeContext) for name, a in given.items()}
    return kinds, kinds.pop("return")


def _function(module: Module, function: Callable[..., Any], owner: Kind | None = None) -> str:
    return module.once(function, lambda name: _Function(module, function, owner).text(name))


class _Function(Code):
    def __init__(self, module: Module, function: Callable[..., Any], owner: Kind | None) -> None:
        super().__init__(module)
        self._source = function
        self._params, self._result = _signature(function, owner)
        self._names: dict[str, Value] = {}
        self._loops: list[tuple[str, str]] = []

    def text(self, name: str) -> str:
        for param, kind in self._params.items():
            self._assign(ast.Name(param), Value(f"%p.{param}", kind))
        [definition] = ast.parse(textwrap.dedent(inspect.getsource(self._source))).body
        assert isinstance(definition, ast.FunctionDef)
        self._block(definition.body)
        self.emit(f"ret {self._result.ir} zeroinitializer")
        params = ", ".join(f"{kind.ir} %p.{param}" for param, kind in self._params.items())
        return self.define(f"internal {self._result.ir} {name}({params})")

    def _block(self, block: list[ast.stmt]) -> None:
        for node in block:
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self._value(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, item in zip(targets, [self._value(v) for v in values], strict=True):
                    self._assign(target, item)
            case ast.Assign([target], value):
                self._assign(target, self._value(value))
            case ast.AugAssign(target, op, value):
                self._assign(target, self._binary(op, self._value(target), self._value(value)))
            case ast.If(test, then, otherwise):
                self._fork(test, lambda: self._block(then), lambda: self._block(otherwise))
            case ast.While(test, body, []):
                self._loop(lambda: self._truth(test), body)
            case ast.For(target, ast.Call(ast.Name("range"), bounds), body, []) if len(bounds) < 3:
                start, stop = ["0", *(self._value(bound).ir for bound in bounds)][-2:]
                counter = self.variable("i64", self.value(f"sub i64 {start}, 1"))

                def advance() -> str:
                    self._assign(target, now := Value(self.add_to(counter, 1)))
                    return self.value(f"icmp slt i64 {now.ir}, {stop}")

                self._loop(advance, body)
            case ast.Continue() | ast.Break():
                self.leave(self._loops[-1][isinstance(node, ast.Break)])
            case ast.Return(result):
                given = self._as(self._value(result), self._result) if result else "0"
                self.emit(f"ret {self._result.ir} {given}")
                self.start(self.label())
            case _:
                raise self._refusal(node)

    def _fork(self, test: ast.expr, then: Callable[[], None], other: Callable[[], None]) -> None:
        otherwise, after = self.label(), self.label()
        self.unless(self._truth(test), otherwise)
        then()
        self.jump(after)
        self.start(otherwise)
        other()
        self.fall(after)

    def _loop(self, test: Callable[[], str], body: list[ast.stmt]) -> None:
        again, done = self.label(), self.label()
        self.fall(again)
        self.unless(test(), done)
        self._loops.append((again, done))
        self._block(body)
        self._loops.pop()
        self.jump(again)
        self.start(done)

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name) and target.id not in self._names:
            self._names[target.id] = Value(self.variable(value.kind.ir), value.kind)
        place, kind, stored, _ = self._place(target)
        given = self._as(value, kind)
        if stored != kind.ir:
            given = self.value(f"trunc i64 {given} to {stored}")
        self.store(stored, given, place)

    def _place(self, node: ast.expr) -> tuple[str, Kind, str, bool]:
        """Its address, its kind, its type in memory, and whether it is fixed during a call."""
        match node:
            case ast.Name(name):
                place, kind = self._names[name]
                return place, kind, kind.ir, False
            case ast.Subscript(array, index):
                start, kind = self._value(array)
                place = self.at(kind.element, start, self._as(self._value(index), INT))
                return place, FLOAT if kind.element == "double" else INT, kind.element, False
            case ast.Attribute(owner, name):
                start, (_, _, record) = self._value(owner)
                assert record
                kind = fields_of(record)[name]
                place = self.at("i64", start, list(fields_of(record)).index(name))
                return place, kind, kind.ir, kind.ir == "ptr" or is_frozen(record)
        raise self._refusal(node)

    def _global(self, node: ast.expr) -> Any:
        """What a name outside the function stands for; None if it is not one."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name not in self._names:
                return (vars(builtins) | self._source.__globals__)[name]
            case ast.Attribute(owner, name) if (found := self._global(owner)) is not None:
                return getattr(found, name)
        return None

    def _value(self, node: ast.expr) -> Value:
        if isinstance(known := self._global(node), float):
            return Value("0x" + struct.pack(">d", known).hex(), FLOAT)
        if known is not None:
            return Value(str(int(known)))
        match node:
            case ast.BinOp(left, op, right):
                return self._binary(op, self._value(left), self._value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return self._binary(ast.Sub(), Value("0"), self._value(operand))
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return Value(self.value(f"zext i1 {self._truth(node)} to i64"))
            case ast.IfExp(test, then, otherwise):
                result = ast.Name(self.label() + " ")  # a variable that no kernel can name
                self._fork(
                    test,
                    lambda: self._assign(result, self._value(then)),
                    lambda: self._assign(result, self._value(otherwise)),
                )
                return self._value(result)
            case ast.Call(function, args, []):
                return self._call(function, args)
        place, kind, stored, fixed = self._place(node)
        value = self.value(f"load {stored}, ptr {place}{', !invariant.load !{}' * fixed}")
        return Value(value if stored == kind.ir else self.value(f"sext i32 {value} to i64"), kind)

    def _truth(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, [op], [right]):
                return self._binary(op, self._value(left), self._value(right)).ir
            case ast.UnaryOp(ast.Not(), operand):
                return self.value(f"xor i1 {self._truth(operand)}, true")
            case ast.BoolOp(op, operands):
                result, after = self.variable("i1"), self.label()
                for operand in operands:
                    self.store("i1", truth := self._truth(operand), result)
                    undecided = f"icmp eq i1 {truth}, {int(isinstance(op, ast.And))}"
                    self.unless(self.value(undecided), after)
                self.fall(after)
                return self.load("i1", result)
            case ast.Compare():
                raise self._refusal(node)
        return self._binary(ast.NotEq(), self._value(node), Value("0")).ir

    def _binary(self, op: ast.AST, left: Value, right: Value) -> Value:
        floating = FLOAT in (left.kind, right.kind) or isinstance(op, ast.Div)
        kind, name = (FLOAT, _OF_FLOATS[type(op)]) if floating else (INT, _OF_INTS[type(op)])
        if isinstance(op, ast.cmpop):
            name = f"{'fcmp' if floating else 'icmp'} {name}"
        operands = f"{self._as(left, kind)}, {self._as(right, kind)}"
        return Value(self.value(f"{name} {kind.ir} {operands}"), kind)

    def _call(self, callee: ast.expr, nodes: list[ast.expr]) -> Value:
        function, owner, args = self._global(callee), None, []
        if function is None and isinstance(callee, ast.Attribute):
            args.append(self._value(callee.value))
            owner = args[0].kind
            function = getattr(owner.record or int, callee.attr)
        args += [self._value(node) for node in nodes]
        if not inspect.isfunction(function):
            return self._built_in(function, *args)
        params, result = _signature(function, owner)
        values = [self._as(arg, kind) for arg, kind in zip(args, params.values(), strict=True)]
        if function in PRIMITIVES:
            return Value(PRIMITIVES[function](self, *values), result)
        typed = (f"{kind.ir} {value}" for kind, value in zip(params.values(), values, strict=True))
        return Value(self.call(result.ir, _function(self.module, function, owner), *typed), result)

    def _built_in(self, function: Any, first: Value, second: Value | None = None) -> Value:
        if function is abs:
            function, second = max, self._binary(ast.Sub(), Value("0"), first)
        if function in (min, max) and second:
            beats, kind = self._binary(ast.Lt() if function is min else ast.Gt(), second, first)
            choices = ", ".join(f"{kind.ir} {self._as(v, kind)}" for v in (second, first))
            return Value(self.value(f"select i1 {beats}, {choices}"), kind)
        if function is float:
            return Value(self._as(first, FLOAT), FLOAT)
        if function is math.sqrt:
            operand = f"double {self._as(first, FLOAT)}"
            return Value(self.intrinsic("double", "sqrt.f64", operand), FLOAT)
        if function is int:
            return Value(self.value(f"fptosi double {self._as(first, FLOAT)} to i64"))
        if function is int.bit_count:
            return Value(Sets(self, 64).count(first.ir))
        if function is int.bit_length:
            return Value(self.value(f"add i64 {Sets(self, 64).last(first.ir)}, 1"))
        raise TypeError(f"A kernel cannot call {function}.")

    def _as(self, value: Value, kind: Kind) -> str:
        if (value.kind, kind) == (INT, FLOAT):
            return self.value(f"sitofp i64 {value.ir} to double")
        if value.kind != kind:
            raise TypeError(f"{self._source.__name__} uses a {value.kind} as a {kind}.")
        return value.ir

    def _refusal(self, node: ast.AST) -> TypeError:
        return TypeError(f"A kernel cannot use `{ast.unparse(node)}` ({self._source.__name__}).")
