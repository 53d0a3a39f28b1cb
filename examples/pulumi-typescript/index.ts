// A network with external addresses, SNAT and a load balancer, and a vApp behind them.
//
// Order comes from the references. What is left out takes the platform's default.
//
// To stop it all, set nubes:onDestroy to rollback, and run `pulumi destroy --run-program`.
// To bring it back, set nubes:adoptExistingOnCreate for one `pulumi up`.

import * as nubes from "@pulumi/nubes";
import * as pulumi from "@pulumi/pulumi";

// This example makes things that cost money, so it accepts a local sandbox only.
// To run it on the real platform, remove this check.
const loopback = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\]):[0-9]+\//;
if (!loopback.test(new pulumi.Config("nubes").require("apiEndpoint"))) {
  throw new pulumi.RunError("This example runs against a sandbox on this machine only.");
}

// The first argument is Pulumi's name for a resource, and resourceName the platform's.
const org = new nubes.VcOrg("main", {
  resourceName: "demo-org",
  resourceRealm: "ngcloud.ru",
});

const vdc = new nubes.VcVdc("main", {
  resourceName: "demo-vdc",
  organizationUid: org.id,
  providerVdc: "Intel Cascade Lake 3.1",
  networkProvider: "msk1",
  cpuAllocated: 8,
  memAllocated: 16,
  storageConfig: [{ name: "SSD SDS", size: 200 }],
});

const edge = new nubes.VcNsxt("edge", {
  resourceName: "demo-edge",
  vdcUid: vdc.id,
  routedNetConfiguration: { ipAddrPool: "10.20.30.0/24" },
});

const count = new pulumi.Config().getNumber("addresses") ?? 3;
const addresses = new nubes.VcOrgIpAllocation("public", {
  organization: org.id,
  nsxtUid: edge.id,
  vipConfigure: [{ name: "internet-ipv4-v1", count }],
});

const egress = new nubes.VcNsxtSnat("egress", {
  nsxtUid: edge.id,
  ipSpaceName: addresses.ipSpaceNames[0],
});

const balancer = new nubes.VcNsxtAlb("balancer", {
  nsxtUid: egress.nsxtUid,
  needEnableAvi: true,
  virtualServicesCount: 3,
});

const apps = new nubes.Vapp("apps", {
  resourceName: "demo-vapp",
  vappName: "demo-apps",
  vdcUid: vdc.id,
  nsxtUid: balancer.nsxtUid,
});

export const ipSpace = egress.ipSpaceName;
export const vappStatus = apps.status;
