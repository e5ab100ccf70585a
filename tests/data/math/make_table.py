"""Prints functions.tsv: arguments, and the doubles nearest to the results that mpmath gives with 1,400 bits."""

import math
import random
import struct
from collections.abc import Callable, Iterator

import mpmath  # type: ignore

Arguments = Iterator[tuple[float, float]]
ROWS = 400
mpmath.mp.prec = 1400
chance = random.Random(1)


def single(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def scattered(least_exponent: int, most_exponent: int) -> float:
    return math.ldexp(chance.choice((-1, 1)) * chance.uniform(1, 2), chance.randint(least_exponent, most_exponent))


def angles() -> Arguments:
    yield math.ldexp(6381956970095103, 797), 0  # The double nearest to a multiple of a right angle.
    for count in range(1, ROWS // 4):
        yield single(count * math.pi / 2), 0
        yield count**3 * math.pi / 2, 0
    for _ in range(ROWS // 2):
        yield single(chance.uniform(-7, 7)), 0
        yield single(scattered(-30, 126)), 0
        yield scattered(-30, 1022), 0


def sines() -> Arguments:
    for _ in range(ROWS // 2):
        yield single(chance.uniform(-1, 1)), 0
        yield single(math.copysign(1 - abs(scattered(-25, -2)), chance.uniform(-1, 1))), 0


def directions() -> Arguments:
    for _ in range(ROWS // 2):
        yield single(chance.uniform(-9, 9)), single(chance.uniform(-9, 9))
        yield single(scattered(-30, 30)), single(scattered(-30, 30))
        size = chance.randint(-1050, 1010)
        yield scattered(size - 9, size + 9), scattered(size - 9, size + 9)


def magnitudes() -> Arguments:
    for _ in range(ROWS // 2):
        yield single(1 + scattered(-23, -2)), 0
        yield abs(scattered(-1070, 1022)), 0


def exponents() -> Arguments:
    for _ in range(ROWS // 2):
        yield single(scattered(-30, 5)), 0
        yield chance.uniform(-1070, 1023), 0


def powers() -> Arguments:
    for odd in range(4097, 4097 + ROWS // 4, 2):  # Each square is halfway between two floats.
        yield odd, 2
    for _ in range(ROWS // 2):
        yield single(chance.uniform(0, 50)), single(chance.uniform(-9, 9))
        yield single(chance.uniform(-9, 9)), chance.randint(-20, 20)
        base = chance.uniform(0.5, 2)
        yield base, chance.uniform(-1000, 1000) / math.log2(base)


FUNCTIONS: dict[str, tuple[Callable[[], Arguments], Callable[[float, float], float]]] = {
    "sin": (angles, lambda a, _: mpmath.sin(a)),
    "cos": (angles, lambda a, _: mpmath.cos(a)),
    "asin": (sines, lambda a, _: mpmath.asin(a)),
    "acos": (sines, lambda a, _: mpmath.acos(a)),
    "atan2": (directions, mpmath.atan2),
    "log2": (magnitudes, lambda a, _: mpmath.log(a, 2)),
    "exp2": (exponents, lambda a, _: mpmath.power(2, a)),
    "pow": (powers, mpmath.power),
}

print("function\ta\tb\tresult")
for name, (arguments, function) in FUNCTIONS.items():
    for a, b in arguments():
        print(name, repr(a), repr(b), repr(float(function(a, b))), sep="\t")
