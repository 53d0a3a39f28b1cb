import asyncio
import json
from datetime import UTC, datetime, timedelta

import nubes
import pytest
from nubes.services import (
    S3,
    Flask,
    KafkaTopic,
    Postgres,
    PostgresAccessConfiguration,
    PostgresBackupConfiguration,
    PostgresDatabase,
    PostgresStartupConfiguration,
    PostgresUser,
    Redis,
    VcOrg,
)
from samples import jobs, record

FORTNIGHT = timedelta(days=14)


class Blocking:
    """An `AsyncClient` that is called like a `Client`."""

    def __init__(self, **settings):
        self.client = nubes.AsyncClient(**settings)

    def close(self):
        self.client.close()

    def __getattr__(self, verb):
        return lambda *args, **named: asyncio.run(
            getattr(self.client, verb)(*args, **named)
        )


def environment(realm):
    closed = PostgresAccessConfiguration(
        master_ip_space="no-needed", slave_ip_space="no-needed"
    )
    return [
        PostgresDatabase(postgres_id="dev-db", db_name="app", db_owner="app"),
        PostgresUser(postgres_id="dev-db", username="app", role="ddl_user"),
        Postgres(
            resource_name="dev-db",
            startup_configuration=PostgresStartupConfiguration(resource_realm=realm),
            access_configuration=closed,
            backup_configuration=PostgresBackupConfiguration(s3_uid="dev-files"),
        ),
        S3(resource_name="dev-files", display_name="files"),
        VcOrg(resource_name="dev-org", resource_realm="ngcloud.ru"),
    ]


def effects(outcomes):
    return {it.instance.name: it.effect for it in outcomes}


@pytest.mark.parametrize("client", [nubes.Client, Blocking])
def test_an_operators_day(client, config):
    with (
        nubes.Sandbox() as live,
        nubes.Sandbox(deletion_wait=FORTNIGHT.total_seconds()) as test,
    ):
        accounts = {"test": test, "live": live}
        config.write_text(
            "".join(
                f'[profiles.{name}]\nendpoint = "{it.endpoint}"\ntoken = "{it.token}"\n'
                for name, it in accounts.items()
            )
        )
        config.chmod(0o600)
        cloud, other = client(profile="test"), client(profile="live")
        live.seed("redis", "dev-live")

        realm, *_ = cloud.values(Postgres, "startup_configuration.resource_realm")
        specs = environment(realm)
        assert cloud.plan(specs[0]).missing == ('postgres_id: "dev-db" does not exist',)
        assert 's3_uid: "dev-files" does not exist' in str(cloud.plan(specs[2]))
        _, user, server, *_ = cloud.ensure_all(specs)
        assert not cloud.plan(specs[2]).missing

        shown = [server.vault_secrets, server.to_dict(), user.to_dict()]
        (row,) = cloud.select("dev-*", service=Postgres, newer_than=timedelta(hours=1))
        shown += [cloud.get(row).to_dict(), cloud.get(row)["vault_secrets"]]
        assert user.password not in repr(shown)
        assert user.password in json.dumps(
            cloud.get(Postgres, row).to_dict(secrets=True)
        )
        assert row.service == "postgres" and row.age < timedelta(hours=1)

        for spared in ["*-db", row, [row], ("dev-db", "none-*")]:
            others = cloud.select("dev-*", exclude=spared)
            assert row.id not in [it.id for it in others]
            assert len(others) == len(cloud.select("dev-*")) - 1

        assert cloud.suspend(row)["status"] == "suspended"
        stopped = {"dev-db": "nothing", "dev-files": "suspend", "dev-org": "suspend"}
        assert effects(cloud.suspend_all("dev-*", dry_run=True)) == stopped
        assert effects(cloud.suspend_all("dev-*")) == stopped
        assert set(effects(cloud.resume_all(cloud.select("dev-*"))).values()) == {
            "resume"
        }
        assert jobs(test).index("resume dev-files") < jobs(test).index("resume dev-db")

        with pytest.raises(nubes.BulkError, match="with_contents=True") as refused:
            cloud.delete_all([row, "dev-files"])
        assert isinstance(refused.value.outcomes[0].error, nubes.ProtectedError)
        outcomes = cloud.delete_all("dev-*", with_contents=True)
        assert effects(outcomes) == {
            "dev-db": "delete",
            "dev-files": "delete",
            "dev-org": "delete_later",
        }
        (come_back,) = {it.come_back for it in outcomes} - {None}
        assert abs(come_back - datetime.now(UTC) - FORTNIGHT) < timedelta(minutes=10)
        json.dumps([it.to_dict() for it in [*outcomes, cloud.plan(specs[2])]])
        assert [(it.name, it.status) for it in cloud.select("*")] == [
            ("dev-org", "suspended")
        ]
        assert [(it.name, it.status) for it in other.select("*")] == [
            ("dev-live", "running")
        ]
        cloud.close()
        other.close()


def test_destroy_tells_what_it_did_and_takes_a_mode(cloud, sandbox):
    sandbox.seed("redis", "cache")
    www = cloud.ensure(record())
    with pytest.raises(nubes.InvalidInputError, match="cache"):
        cloud.destroy(Flask.existing("cache"))
    with pytest.raises(nubes.InvalidInputError, match="neither deletes"):
        cloud.destroy(www, mode="freeze", delete=True)
    assert cloud.destroy(www, mode="freeze") == "kept"
    assert cloud.destroy(Redis.existing("cache"), mode="rollback") == "suspended"

    (zone,) = cloud.list("zones_v2")
    with pytest.raises(nubes.ProtectedError, match="delete=True"):
        cloud.destroy(zone)
    with pytest.raises(nubes.ProtectedError, match="with_contents=True"):
        cloud.destroy(zone, delete=True)
    assert cloud.destroy(zone, delete=True, with_contents=True) == "deleted"
    assert cloud.destroy(zone) == "absent"


def test_what_the_platform_does_not_list_is_not_found_and_not_missing(cloud, sandbox):
    sandbox.seed("kafka", "bus")
    for read in (cloud.find, cloud.get):
        with pytest.raises(nubes.InvalidInputError, match="cannot tell"):
            read(KafkaTopic, "bus/nope")
