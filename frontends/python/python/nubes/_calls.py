"""For each verb, its request to the native module and how to read the answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

from ._bulk import BulkError
from ._description import Description
from ._durations import seconds
from ._dynamic import Dynamic
from ._errors import Error, InvalidInputError, exception
from ._model import Instance, Resource
from ._results import Change, Outcome, Phase, Plan, Summary, moment, summary
from ._secrets import Secrets

T = TypeVar("T")
D = TypeVar("D", bound=Description)

# Inside a client, `list` is the verb.
Many = list[T]

Targets: TypeAlias = str | Summary | Iterable[str | Summary]


class Call(Generic[T]):
    def __init__(self, request: dict[str, object], read: Callable[[Any], T]) -> None:
        self.request = Secrets(request)
        self.read = read


def apply(verb: str, target: D | Summary) -> Call[D]:
    spec = cast("D", _described(target))
    if verb not in ("suspend", "resume"):
        spec._check_whole(creates=verb == "create")
    request = spec._describe()
    return Call({verb: request}, _settling(spec) if verb == "ensure" else spec._answer)


def update(target: D) -> Call[D]:
    spec = cast("D", _described(target))
    request = [_describe_whole(spec), spec._seen]
    return Call({"update": request}, _settling(spec))


def _settling(spec: D) -> Callable[[Any], D]:
    """Reads an answer that makes the values of this moment live, so later changes count from them."""
    if spec._seen is None:
        return spec._answer
    was, sent = spec._before(), spec._now()
    # A failure may leave either value live, so until the answer comes both count as a change.
    spec._seen = Secrets((key, it) for key, it in was.items() if sent.get(key) == it)

    def read(state: Mapping[str, Any]) -> D:
        spec._seen = sent
        return spec._answer(state)

    return read


def ensure_all(specs: Iterable[D]) -> Call[list[D]]:
    given = [cast("D", _described(spec)) for spec in specs]
    request = [_describe_whole(spec) for spec in given]
    readers = [_settling(spec) for spec in given]

    def read(outcomes: list[dict[str, Any]]) -> list[D]:
        results = [
            exception(outcome["error"])
            if "error" in outcome
            else reader(outcome["answer"])
            for reader, outcome in zip(readers, outcomes, strict=True)
        ]
        # A traceback may show the variables of this frame.
        del outcomes
        errors = [result for result in results if isinstance(result, Error)]
        if not errors:
            return cast("list[D]", results)
        causes = "".join(f"\n{error}" for error in errors)
        failure = BulkError(
            f"{len(errors)} of {len(results)} resources failed:{causes}"
        )
        failure.results = results
        raise failure

    return Call({"ensure_all": request}, read)


def plan(spec: Description | Summary) -> Call[Plan]:
    def read(answer: dict[str, Any]) -> Plan:
        changes = tuple(map(Change._make, answer["changes"]))
        return Plan(answer["action"], changes, answer["text"], tuple(answer["missing"]))

    return Call({"plan": _describe_whole(spec)}, read)


def destroy(
    target: Description | Summary, delete: bool, with_contents: bool, mode: str | None
) -> Call[Literal["deleted", "suspended", "kept", "absent"]]:
    _check_flags(delete=delete, with_contents=with_contents)
    if mode not in (None, "freeze", "rollback") or (mode and delete):
        raise InvalidInputError(
            f'mode must be "freeze" or "rollback", and neither deletes; it is {mode!r}'
        )
    if with_contents and not delete:
        raise InvalidInputError("with_contents needs delete=True")
    how = _delete(with_contents) if delete else mode or "default"
    return Call({"destroy": [_describe(target), how]}, lambda done: done)


def _check_flags(**flags: object) -> None:
    """Text such as "no" is true, and must not delete anything."""
    for name, value in flags.items():
        if not isinstance(value, bool):
            raise InvalidInputError(f"{name} must be True or False, not {value!r}")


def _delete(with_contents: bool) -> str:
    return "delete_with_contents" if with_contents else "delete"


def select(
    patterns: Sequence[str],
    exclude: Targets,
    service: type[Instance] | str | None,
    status: str | None,
    older_than: timedelta | str | None,
    newer_than: timedelta | str | None,
) -> Call[list[Summary]]:
    filters = (service, status, older_than, newer_than)
    if not patterns and (exclude != () or any(it is not None for it in filters)):
        patterns = ["*"]
    if not isinstance(status, str | None):
        raise InvalidInputError(
            f'status must be text such as "running", not {status!r}'
        )
    selection = {
        "patterns": list(map(_pattern, patterns)),
        "exclude": _patterns(exclude),
        "service": None if service is None else _type_name(service),
        "status": status,
        "older_than": _seconds("older_than", older_than),
        "newer_than": _seconds("newer_than", newer_than),
    }
    return Call({"select": selection}, lambda rows: list(map(summary, rows)))


def _seconds(name: str, age: object) -> int | None:
    if isinstance(age, int | float):
        raise InvalidInputError(
            f'{name} needs a unit: give a timedelta, or text such as "30d"'
        )
    return None if age is None else round(seconds(name, age, InvalidInputError))


def delete_all(
    targets: Targets, with_contents: bool, dry_run: bool
) -> Call[list[Outcome]]:
    _check_flags(with_contents=with_contents)
    return bulk(_delete(with_contents), targets, dry_run)


def bulk(verb: str, targets: Targets, dry_run: bool) -> Call[list[Outcome]]:
    _check_flags(dry_run=dry_run)

    def read(items: list[dict[str, Any]]) -> list[Outcome]:
        outcomes = [_outcome(**item) for item in items]
        causes = [f"\n{it.error}" for it in outcomes if it.error]
        if dry_run or not causes:
            return outcomes
        failure = BulkError(
            f"{len(causes)} of {len(outcomes)} instances failed:{''.join(causes)}"
        )
        failure.outcomes = outcomes
        raise failure

    return Call({"bulk": [verb, _patterns(targets), dry_run]}, read)


def _outcome(instance: Any, come_back: Any, error: Any, **rest: Any) -> Outcome:
    return Outcome(
        instance=summary(instance),
        come_back=moment(come_back),
        error=error and exception(error),
        **rest,
    )


def _patterns(targets: Targets) -> list[str]:
    if isinstance(targets, str | Summary) or not isinstance(targets, Iterable):
        return [_pattern(targets)]
    return list(map(_pattern, targets))


def _pattern(target: object) -> str:
    if not isinstance(target, str | Summary):
        raise InvalidInputError(
            f"expected a name, a UUID, a glob or a row, not a {type(target).__name__}"
        )
    return target.id if isinstance(target, Summary) else target


def values(kind: type[Resource] | str, parameter: str) -> Call[list[str]]:
    return Call({"values": [_type_name(kind), parameter]}, list)


def read(
    verb: str, kind: type[Resource] | str | Summary, id: str | Summary
) -> Call[Description | None]:
    if isinstance(kind, Summary):
        if id != "":
            raise InvalidInputError("give a row alone, or a type and an id")
        kind, id = kind.service, kind
    name, id = _type_name(kind), id.id if isinstance(id, Summary) else id
    if not isinstance(id, str) or not id:
        raise InvalidInputError(f"the id must be a name or a UUID as text, not {id!r}")
    load = Dynamic(kind)._answer if isinstance(kind, str) else kind._load
    return Call(
        {verb: [name, id]},
        lambda state: None if state is None else load(state),
    )


def listing(service: type[Resource] | str | None) -> Secrets:
    return Secrets({"list": None if service is None else _type_name(service)})


def invoke(
    verb: str,
    instance: Description | Summary,
    operation: str,
    params: Mapping[str, object] | None,
) -> Call[str]:
    if not isinstance(operation, str):
        raise InvalidInputError('the operation must be a name, such as "restart"')
    if not isinstance(params, Mapping | None):
        raise InvalidInputError(
            f"params must be a mapping, not a {type(params).__name__}"
        )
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
    return _described(spec)._describe()


def _describe_whole(spec: object) -> object:
    """For a verb that sends its values."""
    _described(spec)._check_whole(creates=False)
    return _describe(spec)


def _described(spec: object) -> Description:
    if isinstance(spec, Summary):
        return Dynamic(spec.service, id=spec.id)
    if not isinstance(spec, Description):
        raise InvalidInputError(
            f"expected a resource, such as one of nubes.services, not a {type(spec).__name__}"
        )
    return spec
