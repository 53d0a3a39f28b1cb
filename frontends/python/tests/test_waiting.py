"""While a call waits. A job of an hour ends no test, so each shows that something else did."""

import asyncio
import multiprocessing
import os
import pty
import signal
import sys
import threading

import nubes
import pytest
from nubes.services import Dnsrecord
from samples import jobs, record

endless = pytest.mark.parametrize("sandbox", [3600], indirect=True)


@endless
def test_other_threads_run_and_ctrl_c_interrupts(sandbox: nubes.Sandbox) -> None:
    interrupt = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)

    def progress(event: nubes.Event) -> None:
        if event.kind == "started":
            interrupt.start()

    with nubes.Client(progress=progress) as cloud:
        with pytest.raises(KeyboardInterrupt):
            cloud.ensure(record())
        signal.signal(signal.SIGINT, previous)
        assert cloud.get(Dnsrecord, "www").id == sandbox.instances()[-1].uid


@endless
def test_closing_the_client_ends_its_calls(sandbox: nubes.Sandbox) -> None:
    cloud = nubes.Client(progress=lambda _: cloud.close())
    with pytest.raises(nubes.WaitCancelledError):
        cloud.ensure(record())
    with pytest.raises(nubes.ConfigurationError, match="closed"):
        cloud.find(Dnsrecord, "www")


@endless
def test_a_timeout_names_the_job(sandbox: nubes.Sandbox) -> None:
    with (
        nubes.Client(timeout=1) as cloud,
        pytest.raises(nubes.WaitTimeoutError) as raised,
    ):
        cloud.ensure(record())
    assert raised.value.operation_id == sandbox.jobs()[0].uid


@pytest.mark.parametrize("sandbox", [1.5], indirect=True)
def test_a_cancelled_create_is_finished_by_the_next_ensure(
    sandbox: nubes.Sandbox,
) -> None:
    async def cancel_and_go_on() -> None:
        async with nubes.AsyncClient(progress=lambda _: first.cancel()) as cloud:
            first: asyncio.Task[Dnsrecord] = asyncio.create_task(cloud.ensure(record()))
            with pytest.raises(asyncio.CancelledError):
                await first
            assert (await cloud.ensure(record())).status == "running"

    asyncio.run(cancel_and_go_on())
    assert jobs(sandbox) == ["create www"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_needs_a_new_client_and_leaves_the_parents_alone(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    def child() -> None:
        with pytest.raises(nubes.ConfigurationError, match="forked"):
            cloud.find(Dnsrecord, "before")
        cloud.close()
        with nubes.Client() as own:
            own.ensure(record("child"))
        sandbox.close()

    cloud.ensure(record("before"))
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
    cloud.ensure(record("after"))
    assert jobs(sandbox) == ["create before", "create child", "create after"]


def test_progress_is_shown_on_a_terminal_only(
    sandbox: nubes.Sandbox,
    capsys: pytest.CaptureFixture[str],
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    with nubes.Client() as cloud:
        cloud.ensure(record("quiet"))
    assert capsys.readouterr().err == ""

    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        with nubes.Client() as cloud:
            cloud.ensure(record())
        shown = ""
        while "www: create finished" not in shown:
            shown += os.read(screen, 4096).decode()
    os.close(screen)
    assert shown.startswith("www: create started")
