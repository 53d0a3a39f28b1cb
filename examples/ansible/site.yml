---
# An Edge gateway with external addresses, SNAT and a load balancer, and a PostgreSQL database.
# What is left out takes the platform's default. The token comes from NUBES_API_TOKEN.
#
#   ansible-playbook site.yml -e api_endpoint=URL --check --diff
#   ansible-playbook site.yml -e api_endpoint=URL
- name: Build the network and the database
  hosts: localhost
  gather_facts: false
  module_defaults:
    group/nubes.cloud.all:
      api_endpoint: "{{ api_endpoint }}"
  tasks:
    - name: Organization
      nubes.cloud.vc_org:
        resource_name: demo-org
        resource_realm: ngcloud.ru
      register: org

    - name: Virtual data centre
      nubes.cloud.vc_vdc:
        resource_name: demo-vdc
        organization_uid: "{{ org.id }}"
        provider_vdc: Intel Cascade Lake 3.1
        network_provider: msk1
        storage_config:
          - name: SSD SDS
            size: 200
      register: vdc

    - name: Edge gateway
      nubes.cloud.vc_nsxt:
        resource_name: demo-edge
        vdc_uid: "{{ vdc.id }}"
        routed_net_configuration:
          ip_addr_pool: 10.20.30.0/24
      register: edge

    # The platform wants an Edge first.
    - name: External addresses
      nubes.cloud.vc_org_ip_allocation:
        organization: "{{ org.id }}"
        vip_configure:
          - name: internet-ipv4-v1
            count: 3
      register: addresses

    - name: Outbound NAT
      nubes.cloud.vc_nsxt_snat:
        nsxt_uid: "{{ edge.id }}"
        ip_space_name: "{{ addresses.ip_space_names[0] }}"

    - name: Load balancer
      nubes.cloud.vc_nsxt_alb:
        nsxt_uid: "{{ edge.id }}"
        need_enable_avi: true
        virtual_services_count: 3

    - name: Storage for backups
      nubes.cloud.s3:
        resource_name: demo-backups
        display_name: demo_backups
      register: backups

    - name: PostgreSQL server
      nubes.cloud.postgres:
        resource_name: demo-postgres
        cluster_configuration:
          cpu: 1000
          memory: 2048
          disk: 20
        access_configuration:
          master_ip_space: no-needed
          slave_ip_space: no-needed
        backup_configuration:
          s3_uid: "{{ backups.id }}"
      register: server

    - name: Owner of the database
      nubes.cloud.postgres_user:
        postgres_id: "{{ server.id }}"
        username: shop
        role: ddl_user

    - name: Database
      nubes.cloud.postgres_database:
        postgres_id: "{{ server.id }}"
        db_name: shop
        db_owner: shop

    - name: Tell where the database is
      ansible.builtin.debug:
        msg: "{{ server.host }}:{{ server.port }}"
