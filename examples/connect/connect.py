"""Wires a machine to a DNS record, and PostgreSQL, Redis and an S3 key to an application.

It starts a sandbox of its own, unless NUBES_API_ENDPOINT is set.
"""

import json
import os
from contextlib import nullcontext
from typing import TypeVar
from urllib.parse import quote

import nubes
from nubes import modifiers as m
from nubes import services as s

T = TypeVar("T")

IP_SPACE = "internet-ipv4-v1"
CLOSED = "no-needed"


def reported(output: T | None) -> T:
    """An output that the platform does not report is `None`, which must not reach a URL."""
    if output is None:
        raise LookupError("the platform does not report an output that is needed")
    return output


def network(cloud: nubes.Client) -> tuple[s.VcVdc, s.VcNsxt]:
    org = cloud.ensure(s.VcOrg(resource_name="shop-org", resource_realm="ngcloud.ru"))
    vdc = cloud.ensure(
        s.VcVdc(
            resource_name="shop-vdc",
            organization_uid=org.id,
            provider_vdc="Intel Cascade Lake 3.1",
            network_provider="msk1",
            storage_config=[s.VcVdcStorageConfigEntry(name="SSD SDS", size=200)],
        )
    )
    edge = cloud.ensure(s.VcNsxt(resource_name="shop-edge", vdc_uid=vdc.id))
    addresses = [m.VcOrgIpAllocationVipConfigureEntry(name=IP_SPACE, count=3)]
    cloud.ensure(m.VcOrgIpAllocation(organization=org.id, vip_configure=addresses))
    cloud.ensure(m.VcNsxtSnat(nsxt_uid=edge.id, ip_space_name=IP_SPACE))
    return vdc, edge


def machine(cloud: nubes.Client) -> s.Dnsrecord:
    vdc, edge = network(cloud)
    vapp = cloud.ensure(
        s.Vapp(
            resource_name="shop-vapp",
            vapp_name="shop-tools",
            vdc_uid=vdc.id,
            nsxt_uid=edge.id,
        )
    )
    gate = cloud.ensure(
        s.VcVmV3(
            resource_name="shop-gate",
            vapp_uid=vapp.id,
            vm_name="gate01",
            image_vm="Ubuntu_22-20G",
            user_public_key="ssh-ed25519 AAAA-your-public-key",
            ip_space_name=IP_SPACE,
            access_ip_list=["192.0.2.0/24"],
            access_port_list=[s.VcVmV3AccessPortListEntry(port="443", type="tcp")],
        )
    )
    zone = cloud.ensure(
        s.ZonesV2(
            resource_name="shop-zone",
            resource_realm="powerdns",
            zone_name="shop.example",
        )
    )
    return cloud.ensure(
        s.Dnsrecord(
            resource_name="shop-gate-record",
            zone_uid=zone.id,
            record_type="A",
            record_name="gate",
            record_input=reported(gate.external_ip),
        )
    )


def database_url(cloud: nubes.Client, backups: s.S3) -> str:
    server = cloud.ensure(
        s.Postgres(
            resource_name="shop-db",
            access_configuration=s.PostgresAccessConfiguration(
                master_ip_space=CLOSED, slave_ip_space=CLOSED
            ),
            backup_configuration=s.PostgresBackupConfiguration(s3_uid=backups.id),
        )
    )
    user = cloud.ensure(
        s.PostgresUser(postgres_id=server.id, username="shop", role="ddl_user")
    )
    cloud.ensure(
        s.PostgresDatabase(
            postgres_id=server.id, db_name="orders", db_owner=user.username
        )
    )
    login = f"{user.username}:{quote(reported(user.password), safe='')}"
    address = f"{reported(server.host)}:{server.port}"
    return f"postgresql://{login}@{address}/orders?sslmode=require"


def application(cloud: nubes.Client) -> s.Flask:
    files = cloud.ensure(s.S3(resource_name="shop-files", display_name="shop_files"))
    key = cloud.ensure(
        s.S3SubUser(s3_id=files.id, sub_user_name="web", sub_user_access="write")
    )
    closed = s.RedisAccessConfiguration(master_ip_space=CLOSED, slave_ip_space=CLOSED)
    cache = cloud.ensure(
        s.Redis(resource_name="shop-cache", access_configuration=closed)
    )
    return cloud.ensure(
        s.Flask(
            resource_name="shop-web",
            access_configuration=s.FlaskAccessConfiguration(domain="shop-web"),
            app_configuration=s.FlaskAppConfiguration(
                git_path="https://git.example.com/shop/web.git"
            ),
            json_env={
                "DATABASE_URL": database_url(cloud, files),
                "REDIS_HOST": reported(cache.host),
                "REDIS_PORT": str(cache.port),
                "REDIS_PASSWORD": reported(cache.admin_password),
                "S3_ENDPOINT": reported(files.url),
                "S3_KEY": json.dumps(dict(reported(key.credentials))),
            },
        )
    )


if __name__ == "__main__":
    has_endpoint = os.environ.get("NUBES_API_ENDPOINT", "").strip()
    with nullcontext() if has_endpoint else nubes.Sandbox(), nubes.Client() as client:
        print(machine(client).fqdn, application(client).url)
