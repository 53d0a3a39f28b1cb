---
# Undoes the modifiers of site.yml and suspends what can be suspended, in reverse order.
# It deletes nothing, so site.yml brings all back.
#
#   ansible-playbook rollback.yml -e api_endpoint=URL
- name: Roll back the network and stop the database
  hosts: localhost
  gather_facts: false
  module_defaults:
    group/nubes.cloud.resources:
      api_endpoint: "{{ api_endpoint }}"
      state: absent
      on_destroy: rollback
  tasks:
    - name: PostgreSQL server
      nubes.cloud.postgres:
        resource_name: demo-postgres

    - name: Load balancer
      nubes.cloud.vc_nsxt_alb:
        nsxt_uid: demo-edge

    - name: Outbound NAT
      nubes.cloud.vc_nsxt_snat:
        nsxt_uid: demo-edge

    # Only the IP spaces that it names are released.
    - name: External addresses
      nubes.cloud.vc_org_ip_allocation:
        organization: demo-org
        vip_configure:
          - name: internet-ipv4-v1
            count: 3

    - name: Virtual data centre
      nubes.cloud.vc_vdc:
        resource_name: demo-vdc

    - name: Organization
      nubes.cloud.vc_org:
        resource_name: demo-org
