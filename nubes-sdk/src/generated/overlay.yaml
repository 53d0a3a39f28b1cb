# Written by `cargo xtask generate`. Do not edit.
# The bundled modifiers. docs/modifiers.md describes the format.
# Run `cargo xtask generate` after a change.
modifiers:
  - name: vc_org_ip_allocation
    description: External IP addresses of an organization. Destroy sets the counts that it names to 0.
    service: vc_org
    operation: modify
    target: organization
    after: { nsxt_uid: vc_nsxt }
    delete_strategy: inverse
    params:
      - code: vIPConfigure
        attribute: vip_configure
        key: name
        keys_output: ip_space_names

  - name: vc_nsxt_snat
    description: Outbound NAT on an Edge gateway. Destroy switches it off.
    service: vc_nsxt
    operation: modify
    target: nsxt_uid
    delete_strategy: inverse
    params:
      - code: ipSpaceName
        delete_rule: { off_value: no-needed }

  - name: vc_nsxt_alb
    description: The load balancer of an Edge gateway. Destroy switches it off.
    service: vc_nsxt
    operation: modify
    target: nsxt_uid
    delete_strategy: inverse
    params:
      - code: needEnableAVI
      # The platform takes no count below 1.
      - code: virtualServicesCount
        delete_rule: keep

  - name: vc_nsxt_routed_net
    description: The routed network of an Edge gateway. Destroy leaves it as it is.
    service: vc_nsxt
    operation: modify
    target: nsxt_uid
    delete_strategy: noop_warn
    params:
      - code: routedNetConfiguration
