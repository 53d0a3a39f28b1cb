"""Gives an Edge external addresses, outbound NAT and a load balancer, then rolls that back.

It starts a sandbox of its own, unless NUBES_API_ENDPOINT is set.
"""

import os
from contextlib import nullcontext

import nubes
from nubes.modifiers import (
    VcNsxtAlb,
    VcNsxtSnat,
    VcOrgIpAllocation,
    VcOrgIpAllocationVipConfigureEntry,
)
from nubes.services import (
    VcNsxt,
    VcNsxtRoutedNetConfiguration,
    VcOrg,
    VcVdc,
    VcVdcStorageConfigEntry,
)

IP_SPACE = "internet-ipv4-v1"


def show(cloud: nubes.Client, stage: str) -> None:
    edge = cloud.get(VcNsxt, "demo-edge")
    balancer = "on" if edge.need_enable_avi else "off"
    print(f"{stage}: SNAT {edge.ip_space_name}, load balancer {balancer}")


def main(cloud: nubes.Client) -> None:
    org = cloud.ensure(VcOrg(resource_name="demo-org", resource_realm="ngcloud.ru"))
    vdc = cloud.ensure(
        VcVdc(
            resource_name="demo-vdc",
            organization_uid=org.id,
            provider_vdc="Intel Cascade Lake 3.1",
            network_provider="msk1",
            storage_config=[VcVdcStorageConfigEntry(name="SSD SDS", size=200)],
        )
    )
    network = VcNsxtRoutedNetConfiguration(ip_addr_pool="10.20.30.0/24")
    edge = cloud.ensure(
        VcNsxt(
            resource_name="demo-edge", vdc_uid=vdc.id, routed_net_configuration=network
        )
    )

    addresses = [VcOrgIpAllocationVipConfigureEntry(name=IP_SPACE, count=3)]
    chain = [
        VcOrgIpAllocation(organization=org.id, vip_configure=addresses),
        VcNsxtSnat(nsxt_uid=edge.id, ip_space_name=IP_SPACE),
        VcNsxtAlb(nsxt_uid=edge.id, need_enable_avi=True, virtual_services_count=3),
    ]
    for link in chain:
        cloud.ensure(link)
    show(cloud, "built")

    for link in reversed(chain):
        cloud.destroy(link)
    show(cloud, "rolled back")


if __name__ == "__main__":
    has_endpoint = os.environ.get("NUBES_API_ENDPOINT", "").strip()
    with nullcontext() if has_endpoint else nubes.Sandbox(), nubes.Client() as client:
        main(client)
