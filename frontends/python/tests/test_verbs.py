import asyncio
import inspect
import logging
import os
import pickle
from pathlib import Path

import nubes
import pytest
from nubes import modifiers, services
from nubes.services import (
    Clickhouse,
    Dnsrecord,
    MongodbUser,
    Nodejs,
    Pgadmin,
    Postgres,
    PostgresDatabase,
    PostgresUser,
)
from samples import jobs, record


def test_a_resource_goes_through_its_life(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    assert cloud.find(Dnsrecord, "www") is None
    assert cloud.plan(record()).action == "create"
    www = cloud.ensure(record())
    assert (www.status, www.record_type) == ("running", "A")
    assert cloud.ensure(record()).id == cloud.ensure(www).id == www.id
    assert not cloud.plan(record())
    assert [row.name for row in cloud.list(Dnsrecord)] == ["www"]

    www.record_input = "203.0.113.2"
    assert cloud.plan(www).changes == (("record_input", "203.0.113.1", "203.0.113.2"),)
    cloud.update(www)
    assert cloud.get(Dnsrecord, www.id).record_input == "203.0.113.2"
    cloud.destroy(www)
    assert jobs(sandbox) == ["create www", "modify www", "delete www"]


def test_the_async_client_has_the_same_verbs(sandbox: nubes.Sandbox) -> None:
    async def life() -> None:
        async with nubes.AsyncClient() as cloud:
            www, _ = await asyncio.gather(
                cloud.ensure(record()), cloud.create(record("mail"))
            )
            job = await cloud.start(www, "modify", {"record_input": "203.0.113.2"})
            await job.wait()
            assert await job.status() == nubes.Phase.SUCCEEDED
            assert (await cloud.get(Dnsrecord, "www")).record_input == "203.0.113.2"
            await cloud.destroy(www)
            assert [row.name async for row in cloud.list(Dnsrecord)] == ["mail"]

    def verbs(client: type) -> dict[str, list[str]]:
        members = inspect.getmembers(client, inspect.isfunction)
        return {
            name: list(inspect.signature(it).parameters)
            for name, it in members
            if name[0] != "_"
        }

    asyncio.run(life())
    assert verbs(nubes.AsyncClient) == verbs(nubes.Client)


def test_update_sends_only_what_was_changed_since_the_read(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.seed(
        "nodejs",
        "app",
        {"jsonEnv": {"MODE": "live"}, "accessConfiguration": {"domain": "app"}},
    )
    app = cloud.get(Nodejs, "app")
    sandbox.drift("app", {"clusterConfiguration": {"memory": 4096}})
    assert app.cluster_configuration is not None
    assert isinstance(app.json_env, dict)
    app.cluster_configuration.cpu = 2000
    app.json_env["DEBUG"] = "no"
    cloud.update(app)

    live = sandbox.instances()[-1].params
    assert (
        live["clusterConfiguration"]["cpu"],
        live["clusterConfiguration"]["memory"],
    ) == (2000, 4096)
    assert live["jsonEnv"] == {"MODE": "live", "DEBUG": "no"}


def test_a_change_can_be_taken_back_after_an_update(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    typed = cloud.ensure(record())
    for address in ("203.0.113.2", "203.0.113.1"):
        typed.record_input = address
        assert cloud.update(typed).record_input == address
    dynamic = cloud.get("dnsrecord", "www")
    for address in ("203.0.113.2", "203.0.113.1"):
        dynamic["record_input"] = address
        assert cloud.update(dynamic)["record_input"] == address


def test_a_change_can_be_taken_back_after_a_failed_update(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    www = cloud.ensure(record())
    www.record_input = "203.0.113.2"
    sandbox.fail_job("no capacity", operation="modify")
    with pytest.raises(nubes.JobFailedError):
        cloud.update(www)
    sandbox.drift("www", {"recordInput": "203.0.113.9"})
    www.record_input = "203.0.113.1"
    cloud.update(www)
    assert sandbox.instances()[-1].params["recordInput"] == "203.0.113.1"


def test_an_update_of_what_the_platform_does_not_show_is_sent_or_refused(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.seed("mongodb", "db", {})
    user = cloud.ensure(
        MongodbUser(mongodb_id="db", username="ann", db_name="shop", role="dbAdmin")
    )
    user.role = "read"
    cloud.update(user)
    assert jobs(sandbox)[-1].startswith("modify_user")

    bare = MongodbUser.existing(user.id)
    bare.role = "readWrite"
    with pytest.raises(nubes.InvalidInputError, match="must be set too"):
        cloud.update(bare)
    with pytest.raises(nubes.InvalidInputError, match="the service's name or id"):
        cloud.get("instance", "db")


def test_an_update_keeps_the_flags(cloud: nubes.Client) -> None:
    www = record()
    www.keep_on_destroy = True
    www = cloud.ensure(www)
    www.record_input = "203.0.113.2"
    cloud.destroy(cloud.update(www))
    assert cloud.find(Dnsrecord, "www") is not None


def test_a_masked_secret_goes_with_every_update(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    files = [{"path": "own.xml", "xmlConfig": "<old/>"}]
    sandbox.seed("clickhouse", "db", {"clickhouseFilesConfiguration": files})
    server = cloud.get(Clickhouse, "db")
    assert server.clickhouse_files_configuration and server.cluster_configuration
    server.clickhouse_files_configuration[0].xml_config = "<new/>"
    cloud.ensure(server)
    cloud.update(server)
    server.cluster_configuration.cpu = 2000
    cloud.update(server)

    live = sandbox.instances()[-1].params
    assert live["clickhouseFilesConfiguration"][0]["xmlConfig"] == "<new/>"
    assert live["clusterConfiguration"]["cpu"] == 2000


def test_updates_leave_a_nested_change_of_someone_else(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.seed("nodejs", "app", {"accessConfiguration": {"domain": "app"}})
    typed, dynamic = cloud.get(Nodejs, "app"), cloud.get("nodejs", "app")
    sandbox.drift("app", {"clusterConfiguration": {"memory": 4096}})
    assert typed.cluster_configuration is not None
    for cpu in (2000, 3000):
        typed.cluster_configuration.cpu = cpu
        cloud.update(typed)
    dynamic["json_env"] = {"A": "1"}
    for cpu in (1500, 2500):
        dynamic["cluster_configuration"]["cpu"] = cpu
        dynamic["json_env"]["B"] = f"b{cpu}"
        cloud.update(dynamic)

    live = sandbox.instances()[-1].params
    cluster = live["clusterConfiguration"]
    assert (cluster["cpu"], cluster["memory"]) == (2500, 4096)
    assert live["jsonEnv"].keys() == {"A", "B"}


def test_credentials_in_a_url_are_kept_and_not_shown(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    url = "https://u:hunter2@git.example.test/app.git"
    sandbox.seed(
        "nodejs",
        "app",
        {
            "accessConfiguration": {"domain": "app"},
            "appConfiguration": {"gitPath": url},
        },
    )
    app = cloud.get(Nodejs, "app")
    assert "hunter2" not in repr([app, app.state_params, app.state_params_flat])
    assert not cloud.plan(app)
    assert app.cluster_configuration is not None
    app.cluster_configuration.cpu = 2000
    cloud.update(app)
    assert sandbox.instances()[-1].params["appConfiguration"]["gitPath"] == url


def test_a_read_names_its_wrong_argument(cloud: nubes.Client) -> None:
    with pytest.raises(nubes.InvalidInputError, match="not 91"):
        cloud.get(91, "x")  # type: ignore[call-overload]
    with pytest.raises(nubes.InvalidInputError, match="the id must"):
        cloud.find(Postgres, None)  # type: ignore[call-overload]


def test_destroy_erases_data_only_when_told_to(
    sandbox: nubes.Sandbox, cloud: nubes.Client, caplog: pytest.LogCaptureFixture
) -> None:
    sandbox.seed("postgres", "main")
    cloud.ensure(PostgresUser(postgres_id="main", username="clerk", role="ddl_user"))
    shop = cloud.ensure(
        PostgresDatabase(postgres_id="main", db_name="shop", db_owner="clerk")
    )
    with pytest.raises(nubes.ProtectedError):
        cloud.destroy(shop)
    with pytest.raises(nubes.InvalidInputError):
        cloud.destroy(shop, delete="no")  # type: ignore[arg-type]
    cloud.destroy(shop, delete=True)
    cloud.destroy(Postgres.existing("main"))

    assert jobs(sandbox)[2:] == ["delete_database main", "suspend main"]
    (warning,) = [it for it in caplog.records if it.levelno == logging.WARNING]
    assert "still billed" in warning.getMessage()
    assert cloud.resume(Postgres.existing("main")).status == "running"


def test_an_error_carries_its_ids(sandbox: nubes.Sandbox, cloud: nubes.Client) -> None:
    sandbox.fail_job("no room")
    with pytest.raises(nubes.JobFailedError, match="no room") as raised:
        cloud.ensure(record())
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.instance_id, error.operation_id) == (
        sandbox.instances()[-1].uid,
        sandbox.jobs()[0].uid,
    )
    assert cloud.job(error.operation_id).status() == nubes.Phase.FAILED


@pytest.mark.parametrize(
    ("name", "value"),
    [("record_tll", 60), ("record_ttl", "soon"), ("record_ttl", 10**30)],
)
def test_a_wrong_attribute_is_named(
    sandbox: nubes.Sandbox, cloud: nubes.Client, name: str, value: object
) -> None:
    www = record()
    setattr(www, name, value)
    with pytest.raises(nubes.InvalidInputError) as raised:
        cloud.ensure(www)
    assert raised.value.attribute == name
    assert jobs(sandbox) == []


def test_a_bad_setting_is_named(
    sandbox: nubes.Sandbox, monkeypatch: pytest.MonkeyPatch
) -> None:
    with pytest.raises(nubes.ConfigurationError, match="timeout"):
        nubes.Client(timeout=-1)
    monkeypatch.delenv("NUBES_API_TOKEN")
    with pytest.raises(nubes.ConfigurationError, match="NUBES_API_TOKEN"):
        nubes.Client()


def test_a_profile_serves_by_name_but_not_in_place_of_a_sandbox(
    sandbox: nubes.Sandbox, config: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    config.write_text(
        f'[profiles.outer]\nendpoint = "{sandbox.endpoint}"\ntoken = "{sandbox.token}"'
    )
    monkeypatch.setenv("NUBES_PROFILE", "outer")
    with nubes.Sandbox():
        assert list(nubes.Client().list()) == []
        named = nubes.Client(profile="outer", request_timeout=90, max_requests=2)
        assert [row.name for row in named.list()] == ["example-zone"]


def test_a_bulk_ensure_reports_each_result(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.fail_job("no room", instance="b")
    records = [record(name) for name in "abc"]
    with pytest.raises(nubes.BulkError, match="1 of 3") as raised:
        cloud.ensure_all(records)
    assert [type(it) for it in raised.value.results] == [
        Dnsrecord,
        nubes.JobFailedError,
        Dnsrecord,
    ]
    assert [it.resource_name for it in cloud.ensure_all(records)] == ["a", "b", "c"]
    assert len(sandbox.jobs()) == 4


def test_a_dynamic_resource_takes_the_same_verbs(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    cloud.ensure(record())
    www = cloud.get("dnsrecord", "www")
    www["record_input"] = "203.0.113.2"
    assert cloud.update(www)["record_input"] == "203.0.113.2"
    cloud.destroy(nubes.Dynamic("dnsrecord", id="www"))
    assert cloud.find("dnsrecord", "www") is None


def test_no_repr_or_log_holds_a_secret(
    sandbox: nubes.Sandbox, cloud: nubes.Client, caplog: pytest.LogCaptureFixture
) -> None:
    caplog.set_level(logging.DEBUG)
    sandbox.seed("postgres", "main")
    user = cloud.ensure(
        PostgresUser(postgres_id="main", username="clerk", role="ddl_user")
    )
    server, admin = cloud.get(Postgres, "main"), Pgadmin.existing("admin")
    admin.password = "sample-pass-1"
    shown = repr(
        [cloud, user, server, admin, cloud.get("postgres", "main"), caplog.text]
    )

    assert user.password
    assert user.password in server.vault_secrets["users"]
    assert "clerk" in shown
    assert "create_user started" in shown
    for secret in (user.password, admin.password, sandbox.token):
        assert secret not in shown


def test_the_engine_knows_every_class(cloud: nubes.Client) -> None:
    classes = [
        getattr(module, name)
        for module in (services, modifiers)
        for name in module.__all__
    ]
    resources = [it for it in classes if issubclass(it, nubes.Resource)]
    assert len(resources) >= 62
    for resource in resources:
        absent = (
            "none"
            if issubclass(resource, nubes.Instance | nubes.Modifier)
            else "none/a/b"
        )
        assert cloud.find(resource, absent) is None


def test_a_sandbox_puts_the_environment_back(sandbox: nubes.Sandbox) -> None:
    with nubes.Sandbox(), nubes.Client() as inner:
        assert list(inner.list()) == []
    assert os.environ["NUBES_API_ENDPOINT"] == sandbox.endpoint


def test_a_rotation_gives_a_new_password_and_the_same_call_finishes_it(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.seed("postgres", "db")
    first = cloud.ensure(
        PostgresUser(postgres_id="db", username="app", role="app_user")
    )
    second = cloud.rotate(PostgresUser.existing("db/app"))
    assert (second.id, second.role) == (first.id, "app_user")

    sandbox.fail_job("no room", operation="create_user")
    with pytest.raises(nubes.JobFailedError):
        cloud.rotate(second)
    with pytest.raises(nubes.NotFoundError):
        cloud.rotate(PostgresUser.existing("db/app"))

    async def finish() -> PostgresUser:
        async with nubes.AsyncClient() as other:
            return await other.rotate(second)

    third = asyncio.run(finish())
    assert third.role == "app_user"
    assert len({first.password, second.password, third.password}) == 3
