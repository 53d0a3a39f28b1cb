"""A network with external addresses, SNAT and a load balancer, and a vApp behind them.

Order comes from the references. What is left out takes the platform's default.

To stop it all, set nubes:onDestroy to rollback, run `pulumi up`, then `pulumi destroy`.
To bring it back, set nubes:adoptExistingOnCreate for one `pulumi up`.
"""

import re

import pulumi
import pulumi_nubes as nubes

# This example makes things that cost money, so it accepts a local sandbox only.
# To run it on the real platform, remove this check.
LOOPBACK = r"http://(127\.0\.0\.1|localhost|\[::1\]):[0-9]+/"
if not re.match(LOOPBACK, pulumi.Config("nubes").require("apiEndpoint")):
    raise pulumi.RunError("This example runs against a sandbox on this machine only.")

# The first argument is Pulumi's name for a resource, and resource_name_ the platform's.
org = nubes.VcOrg("main", resource_name_="demo-org", resource_realm="ngcloud.ru")

vdc = nubes.VcVdc(
    "main",
    resource_name_="demo-vdc",
    organization_uid=org.id,
    provider_vdc="Intel Cascade Lake 3.1",
    network_provider="msk1",
    cpu_allocated=8,
    mem_allocated=16,
    storage_config=[nubes.VcVdcStorageConfigArgs(name="SSD SDS", size=200)],
)

edge = nubes.VcNsxt(
    "edge",
    resource_name_="demo-edge",
    vdc_uid=vdc.id,
    routed_net_configuration=nubes.VcNsxtRoutedNetConfigurationArgs(
        ip_addr_pool="10.20.30.0/24",
    ),
)

addresses = nubes.VcOrgIpAllocation(
    "public",
    organization=org.id,
    nsxt_uid=edge.id,
    vip_configure=[
        nubes.VcOrgIpAllocationVipConfigureArgs(
            name="internet-ipv4-v1",
            count=pulumi.Config().get_int("addresses", 3),
        ),
    ],
)

egress = nubes.VcNsxtSnat(
    "egress",
    nsxt_uid=edge.id,
    ip_space_name=addresses.ip_space_names[0],
)

balancer = nubes.VcNsxtAlb(
    "balancer",
    nsxt_uid=egress.nsxt_uid,
    need_enable_avi=True,
    virtual_services_count=3,
)

apps = nubes.Vapp(
    "apps",
    resource_name_="demo-vapp",
    vapp_name="demo-apps",
    vdc_uid=vdc.id,
    nsxt_uid=balancer.nsxt_uid,
)

pulumi.export("ip_space", egress.ip_space_name)
pulumi.export("vapp_status", apps.status)
