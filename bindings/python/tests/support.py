import csv
import gzip
import struct
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
MAP_DATA = CHECKOUT / "tests/data/quake3-maps"

# Red and then half-clear green, in one row.
TWO_PIXELS = struct.pack("<2xB9xHHBB", 2, 2, 1, 32, 8) + bytes([0, 0, 255, 255, 0, 255, 0, 128])


def table(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def recorded(kind):
    """The words of each such query in oa_dm1, and of the engine's answer."""

    def lines(name):
        text = gzip.decompress((MAP_DATA / f"oa_dm1.{name}.gz").read_bytes()).decode()
        return [line.split() for line in text.splitlines() if not line.startswith("#")]

    return [
        (query[1:], answer) for query, answer in zip(lines("queries"), lines("answers")) if query[0] == kind
    ]
