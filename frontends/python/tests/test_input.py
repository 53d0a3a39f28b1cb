"""Input is used or refused by name, and never dropped."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import nubes
import pytest
from nubes.services import (
    Dnsrecord,
    MariadbDatabase,
    MariadbUser,
    Postgres,
    PostgresUser,
)
from samples import jobs, record


def test_an_attribute_that_is_assigned_on_a_dynamic_result_is_sent(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    cloud.ensure(record())
    www = cloud.get("dnsrecord", "www")
    www.record_input = "203.0.113.2"
    assert www["record_input"] == cloud.update(www).record_input == "203.0.113.2"
    assert jobs(sandbox) == ["create www", "modify www"]
    assert not hasattr(www, "record_tll")

    www.record_tll = 60
    with pytest.raises(nubes.InvalidInputError, match="record_tll is not an attribute"):
        cloud.update(www)


def test_an_output_that_is_assigned_is_refused(
    sandbox: nubes.Sandbox, cloud: nubes.Client
) -> None:
    sandbox.seed("postgres", "main")
    user = cloud.ensure(
        PostgresUser(postgres_id="main", username="clerk", role="ddl_user")
    )
    for target, name in [
        (user, "password"),
        (PostgresUser.existing("main/clerk"), "password"),
        (cloud.get("postgres_user", "main/clerk"), "password"),
        (cloud.get(Postgres, "main"), "status"),
        (cloud.get(Postgres, "main"), "host"),
        (cloud.get("postgres", "main"), "status"),
    ]:
        setattr(target, name, "other")
        with pytest.raises(nubes.InvalidInputError, match=f"{name} is an output"):
            cloud.update(target)
    assert len(sandbox.jobs()) == 1


def test_a_value_that_no_job_can_change_is_refused_although_it_is_not_shown(
    sandbox: nubes.Sandbox, cloud: nubes.Client, caplog: pytest.LogCaptureFixture
) -> None:
    sandbox.seed("mariadb", "db")
    cloud.ensure(MariadbDatabase(mariadb_id="db", db_name="shop"))
    rights: Any = [{"dbname": "shop"}]
    written = MariadbUser(
        mariadb_id="db", username="clerk", password="sample-pass-1", db_name=rights
    )
    user = cloud.update(cloud.ensure(written))
    for target in (user, MariadbUser.existing("db/clerk")):
        target.password = "sample-pass-2"
        with pytest.raises(
            nubes.InvalidInputError, match="password is fixed at create"
        ):
            cloud.update(target)

    cloud.update(written)
    assert "A value is not sent" in caplog.text
    assert len(sandbox.jobs()) == 2


def test_a_filter_alone_selects_all_that_pass_it(cloud: nubes.Client) -> None:
    cloud.ensure_all([record("a"), record("b")])

    def names(*patterns: str, **filters: Any) -> list[str]:
        return [row.name for row in cloud.select(*patterns, **filters)]

    assert names(service=Dnsrecord) == ["a", "b"]
    assert names(exclude="a") == ["b", "example-zone"]
    assert names(newer_than="1h", status="running") == ["a", "b", "example-zone"]
    assert names() == []
    with pytest.raises(nubes.InvalidInputError, match="older_than needs a unit"):
        names(older_than=30)


def test_settings_take_their_documented_names_and_forms(
    sandbox: nubes.Sandbox, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("NUBES_API_TOKEN", "wrong")
    (tmp_path / "token").write_text(sandbox.token)
    settings: dict[str, Any]
    for settings in [
        {
            "api_endpoint": sandbox.endpoint,
            "api_token": sandbox.token,
            "timeout": "1h30m",
        },
        {
            "endpoint": sandbox.endpoint,
            "token": sandbox.token,
            "request_timeout": "60s",
        },
        {"api_token_file": tmp_path / "token", "timeout": timedelta(minutes=5)},
        {"token_file": tmp_path / "token", "request_timeout": timedelta(seconds=90)},
    ]:
        with nubes.Client(**settings) as cloud:
            assert [row.name for row in cloud.list()] == ["example-zone"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"api_key": "x"}, "no setting api_key; it takes profile"),
        ({"token": "x", "api_token": "y"}, "one setting"),
        ({"api_token": b"x"}, "api_token must be text"),
        ({"api_token": ""}, "api_token is blank"),
        ({"insecure": "no"}, "insecure must be True or False"),
        ({"max_requests": "4"}, "max_requests must be a whole number"),
        ({"max_requests": -1}, "max_requests"),
        ({"timeout": "soon"}, "timeout must be a duration"),
        ({"timeout": ""}, "timeout must be a duration"),
        ({"timeout": 0}, "timeout must be above zero"),
        ({"request_timeout": float("nan")}, "request_timeout must be a duration"),
        ({"progress": "yes"}, "progress must be"),
    ],
)
def test_a_wrong_setting_is_named(
    sandbox: nubes.Sandbox, settings: dict[str, Any], message: str
) -> None:
    with pytest.raises(nubes.ConfigurationError, match=message):
        nubes.Client(**settings)
