"""The client that blocks."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from datetime import timedelta
from typing import Any, Literal, Self, TypeVar, overload

from . import _calls as calls
from ._description import Description
from ._dynamic import Dynamic
from ._model import Instance, Resource
from ._results import Outcome, Phase, Plan, Summary, summary
from ._secrets import Secrets, hide
from ._session import Session

T = TypeVar("T")
D = TypeVar("D", bound=Description)
R = TypeVar("R", bound=Resource)

# A signal is handled between two waits, so this is how late Ctrl-C can be.
_PATIENCE = 0.05


class Client(Session):
    """A connection to one account. Several threads may use it at once."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def create(self, spec: D) -> D:
        """Creates a resource. Raises `NameTakenError` if it exists."""
        return self._wait(calls.apply("create", spec))

    def ensure(self, spec: D) -> D:
        """Makes a resource exist, run and have the values that are set, by name.

        It runs no job if all is as described, and never replaces or deletes.
        """
        return self._wait(calls.apply("ensure", spec))

    def ensure_all(self, specs: Iterable[D]) -> calls.Many[D]:
        """`ensure` for each, ten at a time, and each after what it names.

        If any fails, the others go on, and `BulkError` then holds every result.
        """
        return self._wait(calls.ensure_all(specs))

    def update(self, spec: D) -> D:
        """Sends the values that are set or, for a resource that was read, those changed since."""
        return self._wait(calls.update(spec))

    def plan(self, spec: Description | Summary) -> Plan:
        """What `ensure` would do, which may be more than `update` would. Nothing is written."""
        return self._wait(calls.plan(spec))

    @overload
    def suspend(self, target: Summary) -> Dynamic: ...
    @overload
    def suspend(self, target: D) -> D: ...
    def suspend(self, target: Description | Summary) -> Description:
        """Suspends an instance, unless it is suspended."""
        return self._wait(calls.apply("suspend", target))

    @overload
    def resume(self, target: Summary) -> Dynamic: ...
    @overload
    def resume(self, target: D) -> D: ...
    def resume(self, target: Description | Summary) -> Description:
        """Resumes an instance, unless it is running."""
        return self._wait(calls.apply("resume", target))

    def rotate(self, target: D) -> D:
        """Gives a user or a key new credentials, by deleting it and creating it again.

        If that stops in between, the same call finishes it, provided that `target` has its
        name and its values, as what `get` gave does.
        """
        return self._wait(calls.apply("rotate", target))

    def destroy(
        self,
        target: Description | Summary,
        *,
        delete: bool = False,
        with_contents: bool = False,
        mode: Literal["freeze", "rollback"] | None = None,
    ) -> Literal["deleted", "suspended", "kept", "absent"]:
        """Suspends what can be suspended, deletes what is disposable, and refuses other data.

        `delete` deletes for good, and `with_contents` lets it erase what is inside. Under
        a `mode` nothing is deleted. What is gone already is no error.
        """
        return self._wait(calls.destroy(target, delete, with_contents, mode))

    @overload
    def get(self, kind: type[R], id: str | Summary) -> R: ...
    @overload
    def get(self, kind: str, id: str) -> Dynamic: ...
    @overload
    def get(self, kind: Summary) -> Dynamic: ...
    def get(
        self, kind: type[Resource] | str | Summary, id: str | Summary = ""
    ) -> Description | None:
        """An instance by UUID, name or row, or a sub-resource as `<parent>/<name>`."""
        return self._wait(calls.read("get", kind, id))

    @overload
    def find(self, kind: type[R], id: str | Summary) -> R | None: ...
    @overload
    def find(self, kind: str, id: str) -> Dynamic | None: ...
    @overload
    def find(self, kind: Summary) -> Dynamic | None: ...
    def find(
        self, kind: type[Resource] | str | Summary, id: str | Summary = ""
    ) -> Description | None:
        """`get`, with `None` if the platform shows that there is none."""
        return self._wait(calls.read("find", kind, id))

    def select(
        self,
        *patterns: str,
        exclude: calls.Targets = (),
        service: type[Instance] | str | None = None,
        status: str | None = None,
        older_than: timedelta | str | None = None,
        newer_than: timedelta | str | None = None,
    ) -> calls.Many[Summary]:
        """The instances that match any of these names, UUIDs or globs, such as `"dev-*"`.

        With a filter and no pattern, all that pass the filter. `exclude` leaves out those that
        match it, and takes one pattern or several.
        """
        call = calls.select(patterns, exclude, service, status, older_than, newer_than)
        return self._wait(call)

    def suspend_all(
        self, targets: calls.Targets, *, dry_run: bool = False
    ) -> calls.Many[Outcome]:
        """Suspends instances, given as globs or rows, each after those that need it.

        If any fails, the others go on, and `BulkError` then holds every outcome.
        """
        return self._wait(calls.bulk("suspend", targets, dry_run))

    def resume_all(
        self, targets: calls.Targets, *, dry_run: bool = False
    ) -> calls.Many[Outcome]:
        """Resumes instances, each after those that it needs."""
        return self._wait(calls.bulk("resume", targets, dry_run))

    def delete_all(
        self,
        targets: calls.Targets,
        *,
        with_contents: bool = False,
        dry_run: bool = False,
    ) -> calls.Many[Outcome]:
        """Deletes instances for good, each after those that need it.

        What has a waiting period is suspended instead, and its outcome says when to come back.
        """
        return self._wait(calls.delete_all(targets, with_contents, dry_run))

    def values(self, kind: type[Resource] | str, parameter: str) -> calls.Many[str]:
        """The values that a parameter takes: the platform's list, or else those in use."""
        return self._wait(calls.values(kind, parameter))

    def list(self, service: type[Instance] | str | None = None) -> Iterator[Summary]:
        """The instances of a service or of the account, apart from deleted ones."""
        with closing(self._messages(calls.listing(service))) as messages:
            for message in messages:
                yield from map(summary, message.get("rows", ()))

    def run(
        self,
        instance: Instance | Dynamic | Summary,
        operation: str,
        params: Mapping[str, object] | None = None,
    ) -> Job:
        """Runs any operation and waits for its end. It asks for no flag.

        `delete` deletes, unless data or another instance is inside. `params` are keyed by code or
        attribute name. Those of the instance that are left out keep their live values.
        """
        params = hide(params)
        return self.job(self._wait(calls.invoke("run", instance, operation, params)))

    def start(
        self,
        instance: Instance | Dynamic | Summary,
        operation: str,
        params: Mapping[str, object] | None = None,
    ) -> Job:
        """`run`, returning as soon as the job is submitted."""
        params = hide(params)
        return self.job(self._wait(calls.invoke("start", instance, operation, params)))

    def job(self, id: str) -> Job:
        """The job with this id, whoever started it."""
        return Job(self, id)

    def _wait(self, call: calls.Call[T]) -> T:
        (last,) = self._messages(call.request)
        return call.read(last["answer"])

    def _messages(self, request: Secrets) -> Generator[dict[str, Any], None, None]:
        task = self._submit(request, None)
        try:
            while True:
                text = hide(task.receive(_PATIENCE))
                if text is not None and (message := self._sort(text)):
                    yield message
                    if "answer" in message:
                        return
        finally:
            self._finish(task)


class Job:
    """A job on the platform. Its `id` is all that another process needs for `Client.job`."""

    def __init__(self, client: Client, id: str) -> None:
        self._client = client
        self.id = id

    def __repr__(self) -> str:
        return f"Job({self.id!r})"

    def status(self) -> Phase:
        """How far it is now."""
        return self._client._wait(calls.status(self.id))

    def wait(self) -> None:
        """Waits for its end. Raises `JobFailedError` if it failed."""
        self._client._wait(calls.wait(self.id))
