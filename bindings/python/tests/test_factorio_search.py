import multiprocessing
import os
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import urtext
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


WHERE = ["far_spots(iron-ore) >= 8M within 400", "first_spot(coal) < 70", "mean(slope) > 0 within 1"]
SEEDS = range(1000, 9000, 3)


@pytest.fixture(scope="module")
def surface():
    settings = {"control:iron-ore:size": 1.5}
    made = factorio.Surface(5, settings=settings, definitions="slope = map_seed")
    settings.clear()
    return made


@pytest.fixture(scope="module")
def expected(surface):
    hits = surface.search(SEEDS, WHERE)
    assert 50 < len(hits) < len(SEEDS) / 2
    return hits


class Counting(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(2)
        self.parts = []

    def submit(self, work, part):
        self.parts.append(part)
        return super().submit(work, part)


def test_a_surface_is_pickled_as_its_arguments(surface):
    assert pickle.loads(pickle.dumps(surface)).settings == surface.settings


def test_fast_stages_change_no_hit(surface, expected):
    assert surface.search(SEEDS, WHERE, limit=20, fast_stages=False) == expected[:20]


def test_processes_find_the_same_seeds(surface, expected):
    found, reports = [], []
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        hits = surface.search(
            SEEDS, WHERE, executor=pool, found=found.append, progress=lambda *both: reports.append(both)
        )
        with pytest.raises(urtext.InvalidArgumentError, match="no entity") as raised:
            surface.search(SEEDS, "amount(gold) > 0", executor=pool)
    assert hits == found == expected
    assert reports == sorted(reports)
    assert reports[-1] == (len(SEEDS), len(SEEDS))
    assert "gold" in raised.value.message


def test_an_executor_is_given_little_beyond_the_last_hit(surface, expected):
    with Counting() as pool:
        hits = surface.search(range(1000, 2**32, 3), WHERE, limit=7, executor=pool, in_flight=3)
    assert hits == expected[:7]
    assert sum(part[0] > hits[-1].seed for part in pool.parts) <= 2
    with pytest.raises(ValueError, match="in_flight"):
        surface.search(SEEDS, WHERE, executor=pool, in_flight=0)


@pytest.mark.parametrize("starts_here", [False, True])
def test_a_search_resumes_with_or_without_an_executor(surface, expected, tmp_path, starts_here):
    def stop(hit):
        if hit == expected[9]:
            raise KeyboardInterrupt

    state = tmp_path / "state"
    with Counting() as pool:
        if starts_here:
            surface.search(SEEDS, WHERE, state=state, limit=10, jobs=1)
        else:
            with pytest.raises(KeyboardInterrupt):
                surface.search(SEEDS, WHERE, state=state, executor=pool, found=stop)
        pool.parts.clear()
        assert surface.search(SEEDS, WHERE, state=state, executor=pool, limit=4) == expected[:4]
        assert surface.search(SEEDS, WHERE, state=state, executor=pool, limit=40) == expected[:40]
        assert pool.parts[0][0] > expected[9].seed
        found = []
        assert surface.search(SEEDS, WHERE, state=state, found=found.append) == found == expected
        with pytest.raises(ValueError, match="other seeds"):
            surface.search(SEEDS[1:], WHERE, state=state, executor=pool)


@pytest.mark.parametrize("kills", [False, True])
def test_two_dask_workers_find_the_same_seeds_even_if_one_is_killed(surface, kills):
    seeds, where = range(1000, 400_000), [*WHERE, "far_spots(coal) > 8M within 400"]
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        workers = client.run(os.getpid)
        interrupted = []

        def kill_a_busy_worker(hit):
            if kills and not interrupted:
                address, tasks = max(client.processing().items(), key=lambda item: len(item[1]))
                os.kill(workers[address], signal.SIGKILL)
                interrupted.append(tasks)

        hits = surface.search(seeds, where, executor=client.get_executor(), found=kill_a_busy_worker)
        assert len(workers) == 2
        assert [len(tasks) > 0 for tasks in interrupted] == [True] * kills
    assert len(hits) > 100
    assert hits == surface.search(seeds, where, jobs=1)
