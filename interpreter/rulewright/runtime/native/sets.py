"""Sets in IR: integers up to two words, vectors of words beyond, which compile far faster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rulewright.runtime.kernels.arrays import signed
from rulewright.runtime.native.code import Code
from rulewright.runtime.native.layout import words_for


def sets(code: Code, width: int) -> Sets:
    return (Sets if width <= 128 else Vectors)(code, width)


class Sets:
    """The operations on values of one width. Width 0, a plain integer, is one word too."""

    def __init__(self, code: Code, width: int) -> None:
        self.code, self.width = code, width
        self.words = words_for(width)
        self.used = max(width + 63, 64) // 64
        self.bits = 64 * self.words
        self.type = self._suffix = f"i{self.bits}"

    def const(self, value: int) -> str:
        half = 1 << self.bits - 1
        return str((value + half) % (2 * half) - half)

    def op(self, name: str, left: str, right: str) -> str:
        if name == "minus":
            name, right = "and", self.op("xor", right, self.const(-1))
        return self.code.value(f"{name} {self.type} {left}, {right}")

    def differ(self, left: str, right: str) -> str:
        return self.code.value(f"icmp ne {self.type} {left}, {right}")

    def some(self, value: str) -> str:
        return self.differ(value, self.const(0))

    def moved(self, value: str, distance: int) -> str:
        if not distance:
            return value
        return self.op("shl" if distance > 0 else "lshr", value, str(abs(distance)))

    def word(self, value: str, index: int) -> str:
        return self._narrow(self.moved(value, -64 * index))

    def joined(self, words: Sequence[str]) -> str:
        """The set that has these words, of which there are at most two."""
        low, *high = map(self._widen, words)
        return self.op("or", low, self.moved(high[0], 64)) if high else low

    def has(self, value: str, member: str) -> str:
        code = self.code
        place = code.value(f"and i64 {member}, 63")
        bit = code.value(f"lshr i64 {self._word_of(value, member)}, {place}")
        found = code.value(f"trunc i64 {bit} to i1")
        if self.width < self.bits:  # -1 lands on the top bit, which is never a member
            return found
        return code.value(f"and i1 {found}, {code.value(f'icmp sge i64 {member}, 0')}")

    def bit(self, member: str) -> str:
        code = self.code
        one = code.value(f"zext i1 {code.value(f'icmp sge i64 {member}, 0')} to {self.type}")
        return self.op("shl", one, self._widen(code.value(f"and i64 {member}, {self.bits - 1}")))

    def count(self, value: str) -> str:
        return self._narrow(self._unary("ctpop", value))

    def first(self, value: str) -> str:
        place = self._narrow(self._unary("cttz", value, "i1 false"))
        return self.code.value(f"select i1 {self.some(value)}, i64 {place}, i64 -1")

    def last(self, value: str) -> str:
        zeros = self._narrow(self._unary("ctlz", value, "i1 false"))
        return self.code.value(f"sub i64 {self.bits - 1}, {zeros}")

    def row(self, table: Sequence[int], index: str) -> str:
        """Reads a constant table of such values."""
        size, mask = 8 * self.words, (1 << self.bits) - 1
        data = self.code.module.data(b"".join((v & mask).to_bytes(size, "little") for v in table))
        return self.code.load(self.type, self.code.at(self.type, data, index))

    @contextmanager
    def each(self, value: str, again: str, done: str) -> Iterator[str]:
        """A loop over the members. It defines both labels."""
        code = self.code
        left = code.variable(self.type, value)
        code.fall(again)
        rest = code.load(self.type, left)
        code.unless(self.some(rest), done)
        code.store(self.type, self.op("and", rest, self.op("add", rest, "-1")), left)
        yield self._narrow(self._unary("cttz", rest, "i1 true"))
        code.jump(again)
        code.start(done)

    def _word_of(self, value: str, member: str) -> str:
        if self.words == 1:
            return value
        high = self.code.value(f"icmp ugt i64 {member}, 63")
        words = f"i64 {self.word(value, 1)}, i64 {self.word(value, 0)}"
        return self.code.value(f"select i1 {high}, {words}")

    def _unary(self, name: str, value: str, *flags: str) -> str:
        if " " in value:
            value = self.code.value(f"bitcast {self.type} {value} to {self.type}")
        return self.code.intrinsic(
            self.type, f"{name}.{self._suffix}", f"{self.type} {value}", *flags
        )

    def _narrow(self, value: str) -> str:
        return value if self.words == 1 else self.code.value(f"trunc {self.type} {value} to i64")

    def _widen(self, value: str) -> str:
        return value if self.words == 1 else self.code.value(f"zext i64 {value} to {self.type}")


class Vectors(Sets):
    def __init__(self, code: Code, width: int) -> None:
        super().__init__(code, width)
        self.type, self._suffix = f"<{self.words} x i64>", f"v{self.words}i64"

    def const(self, value: int) -> str:
        if not value:
            return "zeroinitializer"
        return _vector("i64", [signed(value >> 64 * index) for index in range(self.words)])

    def differ(self, left: str, right: str) -> str:
        return self.code.value(f"icmp ne i{self.words} {self._lanes(left, right)}, 0")

    def moved(self, value: str, distance: int) -> str:
        words, bits = divmod(distance, 64)
        if not bits:
            return self._slid(value, words)
        high = self.op("shl", self._slid(value, words), f"splat (i64 {bits})")
        low = self.op("lshr", self._slid(value, words + 1), f"splat (i64 {64 - bits})")
        return self.op("or", high, low)

    def word(self, value: str, index: int | str) -> str:
        return self.code.value(f"extractelement {self.type} {value}, i64 {index}")

    def bit(self, member: str) -> str:
        code = self.code
        bit = code.value(f"shl i64 1, {code.value(f'and i64 {member}, 63')}")
        lane = self.splat(code.value(f"lshr i64 {member}, 6"))
        here = code.value(f"icmp eq {self.type} {lane}, {_vector('i64', range(self.words))}")
        choices = f"{self.type} {self.splat(bit)}, {self.type} zeroinitializer"
        return code.value(f"select <{self.words} x i1> {here}, {choices}")

    def count(self, value: str) -> str:
        """Out of line, since few processors have an instruction for it."""

        def added(code: Code, value: str) -> str:
            one, total = Sets(code, 64), "0"
            for index in range(self.used):
                total = one.op("add", total, one.count(sets(code, self.width).word(value, index)))
            return total

        return self.code.outlined(("count", self.width), added, (self.type, value))

    def first(self, value: str) -> str:
        return self._end(value, Sets.first)

    def last(self, value: str) -> str:
        return self._end(value, Sets.last)

    @contextmanager
    def each(self, value: str, again: str, done: str) -> Iterator[str]:
        code, one = self.code, Sets(self.code, 64)
        stored = code.variable(self.type, value)
        with one.each(self._occupied(value), code.label(), done) as lane:
            word = code.load("i64", code.at("i64", stored, lane))
            with one.each(word, again, code.label()) as place:
                yield one.op("or", one.moved(lane, 6), place)

    def _end(self, value: str, end: Callable[[Sets, str], str]) -> str:
        one = Sets(self.code, 64)
        start = one.moved(end(one, self._occupied(value)), 6)
        return one.op("or", start, end(one, self._word_of(value, start)))  # -1 if there is none

    def _word_of(self, value: str, member: str) -> str:
        lane = self.code.value(f"lshr i64 {member}, 6")
        return self.word(value, self.code.value(f"and i64 {lane}, {self.words - 1}"))

    def _lanes(self, left: str, right: str) -> str:
        differ = self.code.value(f"icmp ne {self.type} {left}, {right}")
        return self.code.value(f"bitcast <{self.words} x i1> {differ} to i{self.words}")

    def _occupied(self, value: str) -> str:
        """A word with a bit for each word that holds a member."""
        lanes = self._lanes(value, "zeroinitializer")
        return lanes if self.words == 64 else self.code.value(f"zext i{self.words} {lanes} to i64")

    def _slid(self, value: str, words: int) -> str:
        lanes = [
            i - words if 0 <= i - words < self.words else self.words for i in range(self.words)
        ]
        return self._shuffled(value, lanes) if words else value

    def splat(self, word: str) -> str:
        first = self.code.value(f"insertelement {self.type} poison, i64 {word}, i64 0")
        return self._shuffled(first, [0] * self.words)

    def _shuffled(self, value: str, lanes: Sequence[int]) -> str:
        return self.code.value(
            f"shufflevector {self.type} {value}, {self.type} zeroinitializer, "
            f"<{self.words} x i32> {_vector('i32', lanes)}"
        )


def _vector(kind: str, values: Sequence[int]) -> str:
    return f"<{', '.join(f'{kind} {value}' for value in values)}>"
