"""Dataclasses as native code sees them: one word for each field of a type that it knows."""

from __future__ import annotations

import dataclasses
import inspect
import struct
from functools import cache
from typing import Any, NamedTuple

from rulewright.runtime.kernels.arrays import address, longs


class Kind(NamedTuple):
    """The type of a value in a kernel."""

    ir: str
    element: str = ""
    record: type | None = None

    def __str__(self) -> str:
        if self.ir == "ptr":
            return f"a {self.record.__name__}" if self.record else f"an array of {self.element}"
        return {INT: "an int", FLOAT: "a float"}.get(self, "None")


INT, FLOAT, BIT, NOTHING = Kind("i64"), Kind("double"), Kind("i1"), Kind("i8")
_CODES = {"i64": "q", "double": "d", "ptr": "Q"}


def kind_of(annotation: Any) -> Kind | None:
    if hasattr(annotation, "__metadata__"):
        return Kind("ptr", element=annotation.__metadata__[0])
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return Kind("ptr", record=annotation)
    return {int: INT, bool: INT, float: FLOAT, None: NOTHING}.get(annotation)


@cache
def fields_of(record: type) -> dict[str, Kind]:
    annotations = inspect.get_annotations(record, eval_str=True)
    return {name: kind for name, given in annotations.items() if (kind := kind_of(given))}


@cache
def _form(record: type) -> struct.Struct:
    return struct.Struct("=" + "".join(_CODES[kind.ir] for kind in fields_of(record).values()))


def is_frozen(record: type) -> bool:
    return bool(record.__dataclass_params__.frozen)  # type: ignore[attr-defined]


class Shipment:
    """Copies records out for a native call, and their numbers back after it."""

    def __init__(self) -> None:
        self._sent: dict[int, tuple[Any, memoryview]] = {}

    def send(self, record: Any) -> int:
        kind: type = type(record)
        assert kind.__bases__ == (object,), "a kernel would take it for its base"
        if id(record) not in self._sent:
            values = []
            for name, field in fields_of(kind).items():
                value = getattr(record, name)
                values.append(
                    self.send(value) if field.record else address(value) if field.element else value
                )
            words = longs(len(values))
            _form(kind).pack_into(words, 0, *values)
            self._sent[id(record)] = record, words
        return address(self._sent[id(record)][1])

    def receive(self) -> None:
        for record, words in self._sent.values():
            kind: type = type(record)
            values = _form(kind).unpack_from(words)
            for (name, field), value in zip(fields_of(kind).items(), values, strict=True):
                if field.ir != "ptr" and not is_frozen(kind):
                    setattr(record, name, value)
