import pytest

from urtext import factorio


def test_a_search_gives_hits_as_they_come_and_can_be_stopped():
    surface, found = factorio.Surface(), []
    hits = surface.search(range(10, 100, 2), "mean(map_seed) >= 13", radius=2, limit=2, found=found.append)
    assert hits == found == [factorio.Seed(14, (14,)), factorio.Seed(16, (16,))]
    with pytest.raises(ZeroDivisionError):
        surface.search(range(2**32), "mean(x) < 1 within 2", found=lambda hit: 1 / 0)
    for seeds in (range(-1, 5), range(5, 0, -1), range(2**32 + 1)):
        with pytest.raises(ValueError, match="out of range"):
            surface.search(seeds, "cliffs == 0")
