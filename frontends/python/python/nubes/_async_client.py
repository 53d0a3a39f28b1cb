"""The client for asyncio."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping
from contextlib import aclosing
from functools import cached_property
from typing import Any, Self, TypeVar, overload

from . import _calls as calls
from ._model import Description, Dynamic, Instance, Resource
from ._results import Phase, Plan, Summary
from ._session import Session
from ._waker import Waker

T = TypeVar("T")
D = TypeVar("D", bound=Description)
R = TypeVar("R", bound=Resource)


class AsyncClient(Session):
    """`Client` for asyncio. A cancelled call stops waiting, and its job goes on."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    async def create(self, spec: D) -> D:
        """Creates a resource. Raises `NameTakenError` if it exists."""
        return await self._wait(calls.apply("create", spec))

    async def ensure(self, spec: D) -> D:
        """Makes a resource exist, run and have the values that are set, by name.

        It runs no job if all is as described, and never replaces or deletes.
        """
        return await self._wait(calls.apply("ensure", spec))

    async def ensure_all(self, specs: Iterable[D]) -> calls.Many[D]:
        """`ensure` for each, ten at a time, and each after the instances that it names.

        If any fails, the others go on, and `BulkError` then holds every result.
        """
        return await self._wait(calls.ensure_all(specs))

    async def update(self, spec: D) -> D:
        """Sends the values that are set or, for a resource that was read, those changed since."""
        return await self._wait(calls.update(spec))

    async def plan(self, spec: Description) -> Plan:
        """What `ensure` would do, which may be more than `update` would. Nothing is written."""
        return await self._wait(calls.plan(spec))

    async def suspend(self, target: D) -> D:
        """Suspends an instance, unless it is suspended."""
        return await self._wait(calls.apply("suspend", target))

    async def resume(self, target: D) -> D:
        """Resumes an instance, unless it is running."""
        return await self._wait(calls.apply("resume", target))

    async def destroy(self, target: Description, *, delete: bool = False) -> None:
        """Suspends what can be suspended, refuses to erase data in it, and deletes the rest.

        With `delete` it deletes for good, data and all. What is gone already is no error.
        """
        await self._wait(calls.destroy(target, delete))

    @overload
    async def get(self, kind: type[R], id: str) -> R: ...
    @overload
    async def get(self, kind: str, id: str) -> Dynamic: ...
    async def get(self, kind: type[Resource] | str, id: str) -> Description | None:
        """An instance by UUID or name, or a sub-resource as `<parent>/<name>`."""
        return await self._wait(calls.read("get", kind, id))

    @overload
    async def find(self, kind: type[R], id: str) -> R | None: ...
    @overload
    async def find(self, kind: str, id: str) -> Dynamic | None: ...
    async def find(self, kind: type[Resource] | str, id: str) -> Description | None:
        """`get`, with `None` if the platform shows that there is none."""
        return await self._wait(calls.read("find", kind, id))

    async def list(
        self, service: type[Instance] | str | None = None
    ) -> AsyncIterator[Summary]:
        """The instances of a service or of the account, apart from deleted ones."""
        async with aclosing(self._messages(calls.listing(service))) as messages:
            async for message in messages:
                for row in message.get("rows", ()):
                    yield Summary(*row)

    async def run(
        self,
        instance: Instance | Dynamic,
        operation: str,
        params: Mapping[str, object] | None = None,
    ) -> AsyncJob:
        """Runs any operation and waits for its end. No flag guards it: `delete` deletes.

        `params` are keyed by code or attribute name. Those left out keep their live values.
        """
        return self.job(
            await self._wait(calls.invoke("run", instance, operation, params))
        )

    async def start(
        self,
        instance: Instance | Dynamic,
        operation: str,
        params: Mapping[str, object] | None = None,
    ) -> AsyncJob:
        """`run`, returning as soon as the job is submitted."""
        return self.job(
            await self._wait(calls.invoke("start", instance, operation, params))
        )

    def job(self, id: str) -> AsyncJob:
        """The job with this id, whoever started it."""
        return AsyncJob(self, id)

    async def _wait(self, call: calls.Call[T]) -> T:
        (last,) = [message async for message in self._messages(call.request)]
        return call.read(last["answer"])

    async def _messages(self, request: object) -> AsyncGenerator[dict[str, Any], None]:
        # Importing asyncio takes longer than importing all of this package.
        import asyncio

        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        with self._waker.ticket(lambda: loop.call_soon_threadsafe(ready.set)) as ticket:
            task = self._submit(request, ticket)
            try:
                while True:
                    ready.clear()
                    text = task.receive(0)
                    if text is None:
                        await ready.wait()
                    elif message := self._sort(text):
                        yield message
                        if "answer" in message:
                            return
            finally:
                self._finish(task)

    @cached_property
    def _waker(self) -> Waker:
        return Waker(self._connection.wakeups)


class AsyncJob:
    """A job on the platform. Its `id` is all that another process needs for `AsyncClient.job`."""

    def __init__(self, client: AsyncClient, id: str) -> None:
        self._client = client
        self.id = id

    def __repr__(self) -> str:
        return f"AsyncJob({self.id!r})"

    async def status(self) -> Phase:
        """How far it is now."""
        return await self._client._wait(calls.status(self.id))

    async def wait(self) -> None:
        """Waits for its end. Raises `JobFailedError` if it failed."""
        await self._client._wait(calls.wait(self.id))
