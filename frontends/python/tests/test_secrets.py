"""What hides a secret must not lose it. That nothing shows one is tested with every frontend."""

import copy
import json
import pickle
from typing import Any

import nubes
import pytest
from nubes.services import Nodejs, Postgres, PostgresUser

URL = "https://git.example.test/app.git?private_token=hunter2"
ENVIRONMENT = {"KEY": "hunter3"}


@pytest.fixture(params=[Nodejs, "nodejs"])
def app(
    request: pytest.FixtureRequest, sandbox: nubes.Sandbox, cloud: nubes.Client
) -> Any:
    params = {
        "jsonEnv": ENVIRONMENT,
        "accessConfiguration": {"domain": "app"},
        "appConfiguration": {"gitPath": URL},
    }
    sandbox.seed("nodejs", "app", params)
    app = cloud.get(request.param, "app")
    assert "hunter3" not in repr(app.json_env)
    return app


def environment(app: Any) -> Any:
    """A `Dynamic` has it as JSON text."""
    return json.loads(app.json_env) if isinstance(app, nubes.Dynamic) else app.json_env


def test_a_secret_is_a_plain_value_to_all_but_repr(app: Any) -> None:
    assert environment(app) == ENVIRONMENT
    assert f"{environment(app)['KEY']}" == "hunter3"
    assert json.loads(json.dumps(app.json_env)) == app.json_env
    assert pickle.loads(pickle.dumps(app.json_env)) == app.json_env
    whole = app.to_dict(secrets=True)
    assert "hunter3" in repr(whole)
    assert URL in repr(whole)


def test_a_copy_keeps_its_secrets(app: Any) -> None:
    assert copy.copy(app).json_env is app.json_env
    twin = copy.deepcopy(app)
    assert twin.to_dict(secrets=True) == app.to_dict(secrets=True)
    twin.json_env = {}
    assert environment(app) == ENVIRONMENT


def test_what_was_pickled_can_be_changed_and_its_secrets_stay(
    app: Any, sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(app))))
    with pytest.raises(nubes.UnavailableError, match="a pickle leaves out"):
        print(twin.json_env)
    assert not cloud.plan(twin)
    twin.cluster_configuration = {"cpu": 2000}
    cloud.update(twin)

    live = sandbox.instances()[-1].params
    assert live["clusterConfiguration"]["cpu"] == 2000
    assert (live["jsonEnv"], live["appConfiguration"]["gitPath"]) == (ENVIRONMENT, URL)


def test_a_secret_that_a_pickle_has_lost_is_never_taken_for_unset(
    app: Any, sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    renamed = pickle.loads(pickle.dumps(app))
    renamed.resource_name = "other"
    app.json_env = {"MORE": "x"}
    changed = pickle.loads(pickle.dumps(app))
    written = nubes.Dynamic("nodejs", resource_name="app", json_env={"A": "b"})
    for verb, lost in [
        (cloud.create, renamed),
        (cloud.update, changed),
        (cloud.ensure, pickle.loads(pickle.dumps(written))),
    ]:
        with pytest.raises(nubes.UnavailableError, match="a pickle leaves out"):
            verb(lost)
    assert sandbox.jobs() == []

    changed.json_env = {"A": "b"}
    cloud.update(changed)
    assert sandbox.instances()[-1].params["jsonEnv"] == {"A": "b"}


def test_a_password_that_a_pickle_has_lost_raises(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.seed("postgres", "main")
    user = cloud.ensure(
        PostgresUser(postgres_id="main", username="clerk", role="ddl_user")
    )
    user, server = pickle.loads(pickle.dumps([user, cloud.get(Postgres, "main")]))
    for read in (lambda: user.password, lambda: server.vault_secrets.get("users")):
        with pytest.raises(nubes.UnavailableError):
            read()
    assert not cloud.plan(server)
    assert cloud.destroy(user) == "deleted"
