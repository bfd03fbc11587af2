"""The decorator for the compiler's most numerous objects."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """A dataclass that is compared by identity. Only the type checker holds it frozen, since one
    that is frozen at run time takes three times as long to make."""
    return dataclass(eq=False)(kind)
