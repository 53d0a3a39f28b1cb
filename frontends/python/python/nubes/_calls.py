"""For each verb, its request to the native module and how to read the answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar, cast

from ._errors import BulkError, Error, InvalidInputError, exception
from ._model import Description, Dynamic, Resource, snapshot
from ._results import Change, Phase, Plan

T = TypeVar("T")
D = TypeVar("D", bound=Description)

# Inside a client, `list` is the verb.
Many = list[T]


class Call(Generic[T]):
    def __init__(self, request: object, read: Callable[[Any], T]) -> None:
        self.request = request
        self.read = read


def apply(verb: str, spec: D) -> Call[D]:
    request = {verb: _describe(spec)}
    return Call(request, _settling(spec) if verb == "ensure" else spec._answer)


def update(spec: D) -> Call[D]:
    request = {"update": [_describe(spec), spec._seen]}
    return Call(request, _settling(spec))


def _settling(spec: D) -> Callable[[Any], D]:
    """Reads an answer that makes the values of this moment live, so later changes count from them."""
    if spec._seen is None:
        return spec._answer
    was, sent = (snapshot(it._describe()[1]) for it in (spec._answer(spec._seen), spec))
    # A failure may leave either value live, so until the answer comes both count as a change.
    spec._seen = {key: value for key, value in was.items() if sent.get(key) == value}

    def read(state: Mapping[str, Any]) -> D:
        spec._seen = sent
        return spec._answer(state)

    return read


def ensure_all(specs: Iterable[D]) -> Call[list[D]]:
    given = list(specs)
    request = {"ensure_all": [_describe(spec) for spec in given]}
    readers = [_settling(spec) for spec in given]

    def read(outcomes: list[dict[str, Any]]) -> list[D]:
        results = [
            exception(outcome["error"])
            if "error" in outcome
            else reader(outcome["answer"])
            for reader, outcome in zip(readers, outcomes, strict=True)
        ]
        errors = [result for result in results if isinstance(result, Error)]
        if not errors:
            return cast("list[D]", results)
        causes = "".join(f"\n{error}" for error in errors)
        failure = BulkError(
            f"{len(errors)} of {len(results)} resources failed:{causes}"
        )
        failure.results = results
        raise failure

    return Call(request, read)


def plan(spec: Description) -> Call[Plan]:
    def read(answer: dict[str, Any]) -> Plan:
        changes = tuple(map(Change._make, answer["changes"]))
        return Plan(answer["action"], changes, answer["text"])

    return Call({"plan": _describe(spec)}, read)


def destroy(target: Description, delete: bool) -> Call[None]:
    return Call({"destroy": [_describe(target), delete]}, lambda _: None)


def read(verb: str, kind: type[Resource] | str, id: str) -> Call[Description | None]:
    name = _type_name(kind)
    if not isinstance(id, str):
        raise InvalidInputError(f"the id must be a name or a UUID as text, not {id!r}")
    load = Dynamic(kind)._answer if isinstance(kind, str) else kind._load
    return Call(
        {verb: [name, id]},
        lambda state: None if state is None else load(state),
    )


def listing(service: type[Resource] | str | None) -> object:
    return {"list": None if service is None else _type_name(service)}


def invoke(
    verb: str,
    instance: Description,
    operation: str,
    params: Mapping[str, object] | None,
) -> Call[str]:
    return Call({verb: [_describe(instance), operation, params or {}]}, str)


def status(job: str) -> Call[Phase]:
    return Call({"status": job}, Phase)


def wait(job: str) -> Call[None]:
    return Call({"wait": job}, lambda _: None)


def _type_name(kind: type[Resource] | str) -> str:
    name = kind if isinstance(kind, str) else getattr(kind, "_type", None)
    if not isinstance(name, str):
        raise InvalidInputError(
            f"expected a class of nubes.services, or a type's name or id as text, not {kind!r}"
        )
    return name


def _describe(spec: object) -> object:
    if not isinstance(spec, Description):
        raise InvalidInputError(
            f"expected a resource, such as one of nubes.services, not a {type(spec).__name__}"
        )
    return spec._describe()
