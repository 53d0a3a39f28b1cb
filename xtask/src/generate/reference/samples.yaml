# Values for the reference's examples. A parameter that is needed and has none here gets one that
# its type allows. "@TYPE.LABEL.ATTRIBUTE" is a reference, and brings that resource into the example.

# By the API's code, for any block that needs the parameter.
needed:
  accessHosts: 192.0.2.0/24
  admins: [{ email: ops@example.com }]
  dbName: shop
  emails: admin@example.com
  gitPath: https://git.example.com/shop/web.git
  login: admin@example.com
  masterIpSpace: no-needed
  models: [gpt-oss-120b]
  networkProvider: msk1
  password: change-this-Passw0rd
  providerVdc: Intel Cascade Lake 3.1
  recoveryPoint: your-recovery-point
  resourceRealm: k8s-4-ext-nubes-ru
  sizingPolicy: 4cpu-8gb
  slaveIpSpace: no-needed
  username: shop
  workerConfiguration: [{ groupName: general, sizingPolicy: 4cpu-8gb, count: 1 }]

# By block, and then by attribute. `TYPE.LABEL` is a further resource, on top of `TYPE`.
blocks:
  data allowed_values: { service: postgres, parameter: startup_configuration.resource_realm }
  data instances: { service: postgres, status: running }
  ephemeral vault_secrets: { user_id: "@postgres_user.example.id" }
  action reconcile: { instance_id: "@postgres.example.id" }
  action redeploy: { instance_id: "@flask.example.id" }
  action restart: { instance_id: "@postgres.example.id" }
  instance: { service_id: 12, params: { displayName: generic } }
  service_operation: { instance_uid: "@postgres.example.id", operation: reconcile }

  akhq: { domain: example-akhq }
  dnsrecord: { record_type: A, record_name: www, record_input: 192.0.2.1 }
  flask: { access_configuration: { domain: example-flask } }
  gitea: { domain: example-gitea }
  harbor: { domain: example-harbor, s3_uid: "@s3.example.id" }
  http: { domain: example-http, registry_path: "registry.example.com/shop/web:1" }
  k8s_openbao: { domain: example-openbao }
  k8s_openbao_kv: { kv_name: apps }
  k8s_openbao_policy:
    policy_name: readers
    policy_settings: [{ path: apps/*, capabilities: [read] }]
  k8s_openbao_secrets:
    kv_name: "@k8s_openbao_kv.example.kv_name"
    secret_path: shop/db
    secret_data: { token: change-this }
  k8s_sthutrval_cluster:
    startup_configuration: { nsxt_uid: "@vc_nsxt_alb.example.nsxt_uid", cluster_name: apps }
    access_configuration: { access_ip_list_api: [192.0.2.0/24] }
    depends_on: ["@vc_nsxt_snat.example"]
  k8s_openbao_recovery_secrets:
    kv_name: "@k8s_openbao_secrets.example.kv_name"
    secret_path: "@k8s_openbao_secrets.example.secret_path"
    secret_version: "1"
  kafka_topic: { name_topic: orders, partitions: 3, replicas: 1 }
  kafka_user: { name_topic: "@kafka_topic.example.name_topic", operations: [Describe, Read], group: shop }
  llm_ai: { resource_realm: llmAi.aillm.ru }
  llm_ai_secrets: { key_name: notebook, team_name: "@llm_ai_team.example.team_name" }
  llm_ai_team: { team_name: research, depends_on: ["@service_operation.teams"] }
  service_operation.teams: { instance_uid: "@llm_ai.example.id" }
  lucee: { access_configuration: { domain: example-lucee } }
  clickhouse_user: { db_name: [{ dbName: "@clickhouse_database.example.db_name" }] }
  mariadb_user: { db_name: [{ dbname: "@mariadb_database.example.db_name" }] }
  mongodb_backup: { backup_name: before-upgrade }
  mongodb_rollback: { backup_name: "@mongodb_backup.example.backup_name" }
  nextcloud:
    access_configuration: { domain: example-nextcloud }
    startup_configuration: { psql_uid: "@postgres.plain.id" }
  nextcloud.stopped: { access_configuration: { domain: stopped-nextcloud }, suspended: true }
  nextcloud_recovery:
    access_configuration: { domain: restored-nextcloud }
    startup_configuration: { psql_uid: "@postgres.plain.id" }
  nextcloud_backup: { nextcloud_id: "@nextcloud.stopped.id" }
  nodejs: { access_configuration: { domain: example-nodejs } }
  pgadmin: { domain: example-pgadmin }
  postgres:
    cluster_configuration: { cpu: 1000, memory: 2048, disk: 20 }
    backup_configuration: { s3_uid: "@s3.example.id" }
  postgres.plain: { postgres_configuration: { ssl_required: false } }
  postgres_database: { db_owner: "@postgres_user.example.username" }
  postgres_user: { role: ddl_user }
  s3: { display_name: files }
  s3_sub_user: { sub_user_name: uploader, sub_user_access: write }
  s3bucket: { bucket_name: archive }
  superset: { domain: example-superset }
  valo_tenant: { resource_realm: valo.ngcloud.ru, domain: example-valo }
  vapp: { vapp_name: web-tier }
  vc_mgmt_sthutrval_cluster:
    startup_configuration: { cluster_name: management, resource_realm: ngcloud.ru }
    access_configuration: { access_ip_list_api: [192.0.2.0/24] }
  vc_nsxt:
    vdc_uid: "@vc_vdc.example.id"
    routed_net_configuration: { ip_addr_pool: 10.20.30.0/24 }
  vc_nsxt_alb: { need_enable_avi: true, virtual_services_count: 3 }
  vc_nsxt_routed_net: { routed_net_configuration: { main_dns: 192.0.2.53 } }
  vc_nsxt_snat: { ip_space_name: "@vc_org_ip_allocation.example.ip_space_names[0]" }
  vc_org: { resource_realm: ngcloud.ru }
  vc_org_ip_allocation:
    nsxt_uid: "@vc_nsxt.example.id"
    vip_configure: [{ name: internet-ipv4-v1, count: 6 }]
  vc_vdc: { storage_config: [{ name: SSD SDS, size: 600 }], cpu_allocated: 40 }
  vc_vdc_group: { depends_on: ["@service_operation.vdc"] }
  service_operation.vdc: { instance_uid: "@vc_vdc.example.id" }
  vc_vdc_group_vdc: { vdc_uid: "@vc_vdc.second.id" }
  vc_vm_v3:
    vm_name: web01
    image_vm: Ubuntu_22-20G
    user_public_key: ssh-ed25519 AAAA-your-public-key
    ip_space_name: no-needed
    access_ip_list: [192.0.2.0/24]
    access_port_list: [{ port: "443", type: tcp }]
  vcexternalip:
    service_uid: "@vc_vm_v3.example.id"
    resource_realm: ngcloud.ru
    ip_space_name: "@vc_org_ip_allocation.example.ip_space_names[0]"
    internal_addr_access: 10.20.30.5
    internal_port_access: "443"
    from_service_namespace: web
    snat_create: false
  zones_v2: { resource_realm: powerdns, zone_name: example.com }
  zones_v2_record: { record_name: api, record_type: A, record_input: [{ record: 192.0.2.7 }] }
