"""The end of a program, and of a client, while native threads are at work."""

import asyncio
import gc
import subprocess
import sys
import threading

import nubes
import pytest
from nubes.services import Dnsrecord

# What a busy machine does by chance: a thread is held up, and goes on while the interpreter exits.
SLOW_EXIT = """
import asyncio, sys, threading, time
import nubes

class Linger:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

sys.modules["linger"] = Linger()
"""

HELD_UP_AFTER_WAKING_THE_LOOP = """
async def main():
    loop = asyncio.get_running_loop()
    wake = loop.call_soon_threadsafe
    loop.call_soon_threadsafe = lambda *arguments: (wake(*arguments), time.sleep(0.2))
    async with nubes.AsyncClient() as cloud:
        await cloud.get("zones_v2", "example-zone")

asyncio.run(main())
"""

DAEMON_THREADS_STILL_CALLING = """
def blocking():
    while True:
        nubes.Client().get("zones_v2", "example-zone")
        called.release()

async def awaiting():
    while True:
        await nubes.AsyncClient().get("zones_v2", "example-zone")
        called.release()

for target in blocking, lambda: asyncio.run(awaiting()):
    called = threading.Semaphore(0)
    threading.Thread(target=target, daemon=True).start()
    called.acquire()
"""


@pytest.mark.parametrize(
    "program",
    [HELD_UP_AFTER_WAKING_THE_LOOP, DAEMON_THREADS_STILL_CALLING],
    ids=["held up", "daemon threads"],
)
def test_the_interpreter_exits_cleanly(sandbox: nubes.Sandbox, program: str) -> None:
    ended = subprocess.run(
        [sys.executable, "-c", SLOW_EXIT + program],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize("closed", [True, False])
def test_a_client_serves_one_loop_after_another_and_leaves_no_thread(
    sandbox: nubes.Sandbox, closed: bool
) -> None:
    before = set(threading.enumerate())
    cloud = nubes.AsyncClient()
    for _ in range(2):
        assert asyncio.run(cloud.find(Dnsrecord, "absent")) is None
    (waker,) = set(threading.enumerate()) - before
    if closed:
        cloud.close()
    else:
        del cloud
        gc.collect()
    waker.join(60)
    assert not waker.is_alive()
