# A network with external addresses, SNAT and a load balancer, and a vApp behind them.
#
# Order comes from the references. What is left out takes the platform's default.
#
# To stop it all, set nubes:onDestroy to rollback, and run `pulumi destroy --run-program`.
# To bring it back, set nubes:adoptExistingOnCreate for one `pulumi up`.

name: network
description: An organization with external addresses, SNAT and a load balancer
runtime: yaml

config:
  # This example makes things that cost money, so it starts out with an endpoint on this machine.
  # Set nubes:apiEndpoint to the one that `nubes sandbox` prints.
  nubes:apiEndpoint:
    value: http://127.0.0.1:9/api/v1/svc
  addresses:
    type: integer
    default: 3

resources:
  org:
    type: nubes:VcOrg
    properties:
      resourceName: demo-org
      resourceRealm: ngcloud.ru

  vdc:
    type: nubes:VcVdc
    properties:
      resourceName: demo-vdc
      organizationUid: ${org.id}
      providerVdc: Intel Cascade Lake 3.1
      networkProvider: msk1
      cpuAllocated: 8
      memAllocated: 16
      storageConfig:
        - { name: SSD SDS, size: 200 }

  edge:
    type: nubes:VcNsxt
    properties:
      resourceName: demo-edge
      vdcUid: ${vdc.id}
      routedNetConfiguration:
        ipAddrPool: 10.20.30.0/24

  public:
    type: nubes:VcOrgIpAllocation
    properties:
      organization: ${org.id}
      nsxtUid: ${edge.id}
      vipConfigure:
        - name: internet-ipv4-v1
          count: ${addresses}

  egress:
    type: nubes:VcNsxtSnat
    properties:
      nsxtUid: ${edge.id}
      ipSpaceName: ${public.ipSpaceNames[0]}

  balancer:
    type: nubes:VcNsxtAlb
    properties:
      nsxtUid: ${egress.nsxtUid}
      needEnableAvi: true
      virtualServicesCount: 3

  apps:
    type: nubes:Vapp
    properties:
      resourceName: demo-vapp
      vappName: demo-apps
      vdcUid: ${vdc.id}
      nsxtUid: ${balancer.nsxtUid}

outputs:
  ipSpace: ${egress.ipSpaceName}
  vappStatus: ${apps.status}
