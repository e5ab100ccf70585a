import _thread
import os
import signal
import threading

import pytest

import urtext
from urtext import urt


@pytest.fixture(params=[False, True], ids=["jit", "interpreter"])
def maths(modules, request):
    return urtext.Game().module(modules / "maths.qvm", budget=0, interpret=request.param)


def test_a_procedure_gives_its_result_or_its_fault(maths):
    assert maths.call("divide", -42, 6).result == -7
    assert maths.call(maths.procedures["halve"], 3.0).float == 1.5
    with pytest.raises(urtext.FaultError, match="divi"):
        maths.call("divide", 1, 0)
    assert maths.call("divide", 1, 0, check=False).result is None


def test_a_call_is_given_what_the_engine_has(modules):
    module = urtext.Game(modules).module("position.qvm")
    loaded = module.call(
        "load",
        3,
        bytes(12),
        cvars={"g_gametype": "9"},
        userinfo={3: "AB"},
        files={"positions/AB": b"\xff2345678"},
        stack=b"\xee",
    )
    assert loaded.buffers[2] == b"\xff2345678" + b"\xee" * 4
    assert [change.after for change in loaded.changes if change.address == module.variables["loads"]] == [
        (1,)
    ]
    assert module.call("save", "12", b"\0\1\2", 3, 1).written_files == {"12": b"\0\1\2"}
    cleared = module.call("clear", b"abcdefgh", urtext.Address("arg1+4"), 5)
    assert (cleared.result, cleared.buffers) == (5, {1: bytes(8)})


# The loop never ends, so another thread can run only if the call has released the lock.
@pytest.mark.parametrize(
    "press", [lambda: os.kill(os.getpid(), signal.SIGINT), _thread.interrupt_main], ids=["signal", "flag"]
)
def test_ctrl_c_stops_an_endless_loop(maths, press):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threads = set(threading.enumerate())
    running = threading.Event()
    presser = threading.Thread(target=lambda: running.wait() and press())
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        maths.call("spin", progress=lambda done, total: done and running.set())
    presser.join()
    signal.signal(signal.SIGINT, before)
    assert set(threading.enumerate()) <= threads
    assert maths.call("divide", 42, 6).result == 7


def test_progress_runs_on_the_callers_thread_and_may_close_and_stop(maths):
    def give_up(done, total):
        maths.close()
        raise TimeoutError(threading.get_ident())

    with pytest.raises(TimeoutError, match=str(threading.get_ident())):
        maths.call("spin", progress=give_up)
    with pytest.raises(urtext.ClosedError):
        maths.call("spin")


def test_a_scenario_plays_openarenas_module(openarena, packages, tmp_path):
    module = packages / "usr/lib/openarena-server/baseoa/qagamex86_64.so"
    scenario = "map oa_dm1\njoin 2\nframes 5\nexpect log ClientBegin: 1\nexpect log Kill:"
    played = openarena.play(scenario, module=module, home=tmp_path, states=True)
    assert (played.frames, played.expectations, [one.line for one in played.failed]) == (5, 2, [5])
    assert "ClientBegin: 1" in played.console
    assert "ClientBegin: 1" in (tmp_path / "games.log").read_text()
    assert len(played.states.splitlines()) == 1 + 5

    with pytest.raises(ZeroDivisionError):
        openarena.play("map oa_dm1\nframes 100000000", module=module, console=lambda text: 1 / 0)


def test_urban_terrors_saved_state():
    assert [(one.found, one.value) for one in urt.userinfo(r"\name\Bob", "NAME", "age")] == [
        (True, "Bob"),
        (False, ""),
    ]
    assert urt.scan("%f,%f", "1e3,2").unread == "e3,2"
    assert urt.session("1,2", ignore="3,5,", before=(7, 8, 9, 10)).ignored == (3, 5)

    file = urt.edit_position(origin=(100, -200, 24.125), name="B\udcf6b")
    turned = urt.position(urt.edit_position(file, angles=(0, 90, 0)))
    assert (turned.values, turned.name) == ((100, -200, 24.125, 0, 90, 0), "B\udcf6b")
    assert [one.loads for one in urt.positions({"ut4_abbey/A.pos": file, "ut4_abbey/B.pos": b"1,2,3"})] == [
        True,
        False,
    ]
    with pytest.raises(ValueError, match="origin: found 2 numbers"):
        urt.edit_position(origin=(1, 2))
