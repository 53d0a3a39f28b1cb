# The resources that the explorer's teams use. `model/kind.rs` describes the fields.
#
# In a value, `#` is the block's number, "@KIND" is the id of a block of that kind, and
# "@KIND.ATTRIBUTE" is one of its attributes. A kind comes after those that it refers to.

- kind: s3
  themes: [storage]
  holds: data
  suspends: true
  values: {resource_name: "s3-#", display_name: files}
  changes: [{max_buckets_per_user: 20}, {max_buckets_per_user: 30}, {max_size_gb_per_user: 50}]
  fixed: [{display_name: media}]

- kind: s3bucket
  themes: [storage]
  holds: data
  values: {resource_name: "bucket-#", s3_user_uid: "@s3", bucket_name: "bucket-#", read_all: false}
  fixed: [{read_all: true}, {bucket_name: "other-#"}]
  breaks: [{bucket_name: Upper_Case}]

- kind: s3_sub_user
  themes: [storage]
  role: {sub_resource: {noun: sub_user, name: sub_user_name, listed: false}}
  anchor: s3_id
  rotates: true
  values: {s3_id: "@s3", sub_user_name: "key#", sub_user_access: read}
  fixed: [{sub_user_access: full}]

- kind: s3_quota
  type: service_operation
  themes: [storage]
  role: operation
  anchor: instance_uid
  values: {instance_uid: "@s3", operation: modify, params: {maxObjectsPerBucket: "500"}, run_id: "1"}
  changes: [{run_id: "2"}, {params: {maxObjectsPerBucket: "600"}}]

- kind: postgres
  themes: [postgres, application]
  holds: data
  suspends: true
  values:
    resource_name: "pg-#"
    startup_configuration: {resource_realm: k8s-4-ext-nubes-ru}
    access_configuration: {master_ip_space: no-needed, slave_ip_space: no-needed}
    cluster_configuration: {cpu: 1000}
  changes:
    - {cluster_configuration: {cpu: 2000}}
    - {cluster_configuration: {memory: 2048}}
    - {cluster_configuration: {disk: 30}}
  fixed: [{startup_configuration: {resource_realm: k8s-3-sandbox-nubes-ru}}]
  breaks:
    - {postgres_configuration: {version: "15"}}
    - {postgres_configuration: {ssl_required: false}, mtls_configuration: {type: auto}}
    - {access_configuration: {master_ip_space: internet-ipv4-v1}}

- kind: postgres_user
  themes: [postgres, application]
  role: {sub_resource: {noun: user, name: username, listed: true}}
  anchor: postgres_id
  rotates: true
  values: {postgres_id: "@postgres", username: "user#", role: ddl_user}
  fixed: [{role: app_user}]
  breaks: [{username: admin}, {username: standby}]

- kind: postgres_database
  themes: [postgres]
  role: {sub_resource: {noun: database, name: db_name, listed: true}}
  anchor: postgres_id
  holds: data
  values: {postgres_id: "@postgres", db_name: "db#", db_owner: "@postgres_user.username"}
  breaks: [{db_owner: nobody}]

- kind: postgres_restart
  themes: [postgres]
  role: operation
  anchor: postgres_id
  values: {postgres_id: "@postgres", run_id: "1"}
  changes: [{run_id: "2"}, {run_id: "3"}]

- kind: mariadb
  themes: [mariadb]
  holds: data
  suspends: true
  values:
    resource_name: "maria-#"
    startup_configuration: {resource_realm: k8s-4-ext-nubes-ru}
    access_configuration: {master_ip_space: no-needed}
    backup_configuration: {s3_uid: "@s3"}
    cluster_configuration: {cpu: 1000}
  changes: [{cluster_configuration: {cpu: 2000}}, {cluster_configuration: {memory: 2048}}]
  breaks: [{mariadb_configuration: {version: "8.4.0"}}]

- kind: mariadb_database
  themes: [mariadb]
  role: {sub_resource: {noun: database, name: db_name, listed: false}}
  anchor: mariadb_id
  holds: data
  values: {mariadb_id: "@mariadb", db_name: "shop#"}
  breaks: [{db_name: mysql}]

- kind: mariadb_user
  themes: [mariadb]
  role: {sub_resource: {noun: user, name: username, listed: false}}
  anchor: mariadb_id
  values:
    mariadb_id: "@mariadb"
    username: "clerk#"
    password: sample-pass-1
    db_name: [{dbname: "@mariadb_database.db_name"}]
  fixed: [{password: sample-pass-2}, {access_hosts: 192.0.2.7}]
  breaks: [{username: root}]

- kind: kafka
  themes: [kafka]
  holds: data
  suspends: true
  values:
    resource_name: "kafka-#"
    startup_configuration: {resource_realm: k8s-4-ext-nubes-ru}
    cluster_configuration: {cpu: 1000, replicas: 1}
  changes: [{cluster_configuration: {cpu: 2000}}]

- kind: kafka_topic
  themes: [kafka]
  role: {sub_resource: {noun: topic, name: name_topic, listed: false}}
  anchor: kafka_id
  holds: data
  values: {kafka_id: "@kafka", name_topic: "topic#", partitions: 3, replicas: 1}
  changes: [{partitions: 6}, {partitions: 9}]
  breaks: [{partitions: 500}]

- kind: kafka_user
  themes: [kafka]
  role: {sub_resource: {noun: user, name: username, listed: false}}
  anchor: kafka_id
  rotates: true
  values:
    kafka_id: "@kafka"
    username: "packer#"
    name_topic: orders
    operations: [Describe, Read]
    access_hosts: 192.0.2.0/24
  changes: [{access_hosts: 192.0.2.0/28}, {operations: [Describe]}, {group: packers}]

- kind: clickhouse
  themes: [clickhouse]
  holds: data
  suspends: true
  values:
    resource_name: "click-#"
    startup_configuration: {resource_realm: k8s-4-ext-nubes-ru}
    access_configuration: {master_ip_space: no-needed}
    backup_configuration: {s3_uid: "@s3"}
    cluster_configuration: {cpu: 1000}
  changes: [{cluster_configuration: {cpu: 2000}}]

- kind: clickhouse_database
  themes: [clickhouse]
  role: {sub_resource: {noun: database, name: db_name, listed: true}}
  anchor: clickhouse_id
  holds: data
  values: {clickhouse_id: "@clickhouse", db_name: "events#"}

- kind: drop_database
  type: service_operation
  themes: [clickhouse]
  role: operation
  anchor: instance_uid
  # A colleague makes what the operation erases.
  erases: {kind: clickhouse_database, values: {db_name: scratch}}
  values: {instance_uid: "@clickhouse", operation: delete_database, params: {dbName: scratch}, run_id: "1"}

- kind: nodejs
  themes: [application]
  holds: data
  suspends: true
  values:
    resource_name: "app-#"
    startup_configuration: {resource_realm: k8s-4-ext-nubes-ru}
    access_configuration: {domain: "app-#"}
    app_configuration: {git_path: "https://git.example.test/app.git"}
    json_env: {MODE: live, PGPASSWORD: "@postgres_user.password"}
    cluster_configuration: {cpu: 1000}
    git_revision: v1
  changes: [{cluster_configuration: {cpu: 2000}}, {json_env: {MODE: trial}}, {git_revision: v2}]
  fixed: [{access_configuration: {domain: "other-#"}}]

- kind: http
  themes: [application]
  holds: data
  suspends: true
  values: {resource_name: "site-#", resource_realm: k8s-4-ext-nubes-ru, domain: "site-#", resource_cpu: 500}
  changes: [{resource_cpu: 1000}, {resource_memory: 512}, {reconcile_trigger: again}]
  fixed: [{domain: "other-#"}]
  breaks: [{resource_cpu: 50}]
  unique: [domain]

- kind: zones_v2
  themes: [dns]
  holds: data
  values: {resource_name: "zone-#", resource_realm: powerdns, zone_name: "z#.example.test"}
  unique: [zone_name]

- kind: zones_v2_record
  themes: [dns]
  role: {sub_resource: {noun: record, name: record_name, listed: true}}
  anchor: zones_v2_id
  values:
    zones_v2_id: "@zones_v2"
    record_name: "api#"
    record_type: A
    record_input: [{record: 192.0.2.7}]
  changes:
    - {record_input: [{record: 192.0.2.8}, {record: 192.0.2.9}], record_type: A}
    - {record_input: [{record: example.test.}], record_type: CNAME}
    - {record_ttl: 600}
  breaks: [{record_input: [{record: 192.0.2.300}], record_type: A}]

- kind: dnsrecord
  themes: [dns]
  values: {resource_name: "rec-#", zone_uid: "@zones_v2", record_type: A, record_name: "www#", record_input: 192.0.2.1}
  changes: [{record_type: A, record_input: 192.0.2.2}]
  fixed: [{record_ttl: 600}, {record_type: CNAME, record_input: example.test.}]
  breaks: [{record_type: CNAME, record_input: example.test}, {record_type: A, record_input: 192.0.2.300, record_ttl: 900}]
  unique: [record_name]

- kind: vc_org
  themes: []
  holds: data
  suspends: true
  values: {resource_name: "org-#", resource_realm: ngcloud.ru}

- kind: vc_vdc
  themes: [network]
  holds: data
  suspends: true
  values:
    resource_name: "vdc-#"
    organization_uid: "@vc_org"
    provider_vdc: Intel Cascade Lake 3.1
    network_provider: msk1
    storage_config: [{name: SSD SDS, size: 200}]
    cpu_allocated: 8
  changes: [{cpu_allocated: 12}, {mem_allocated: 32}]

- kind: vc_nsxt
  themes: [network]
  values:
    resource_name: "edge-#"
    vdc_uid: "@vc_vdc"
    routed_net_configuration: {ip_addr_pool: "10.20.#.0/24"}
  changes: [{routed_net_configuration: {main_dns: 192.0.2.2}}]

- kind: vc_org_ip_allocation
  themes: [network]
  role: {modifier: {off: {vip_configure: [{name: internet-ipv4-v1, count: 0}]}}}
  anchor: organization
  values: {organization: "@vc_org", nsxt_uid: "@vc_nsxt", vip_configure: [{name: internet-ipv4-v1, count: 6}]}
  changes:
    - {vip_configure: [{name: internet-ipv4-v1, count: 3}]}
    - {vip_configure: [{name: internet-ipv4-v1, count: 8}]}

- kind: vc_nsxt_snat
  themes: [network]
  role: {modifier: {off: {ip_space_name: no-needed}}}
  anchor: nsxt_uid
  values: {nsxt_uid: "@vc_nsxt", ip_space_name: internet-ipv4-v1, depends_on: ["@vc_org_ip_allocation"]}
  breaks: [{ip_space_name: internet-antiddos-v1}]

- kind: vc_nsxt_alb
  themes: [network]
  role: {modifier: {off: {need_enable_avi: false}}}
  anchor: nsxt_uid
  values: {nsxt_uid: "@vc_nsxt", need_enable_avi: true, virtual_services_count: 3}
  changes: [{virtual_services_count: 4}]

- kind: vapp
  themes: [network]
  holds: data
  suspends: true
  values: {resource_name: "vapp-#", vapp_name: "web-#", vdc_uid: "@vc_vdc", nsxt_uid: "@vc_nsxt", depends_on: ["@vc_nsxt_snat"]}
  fixed: [{vapp_name: "other-#"}]

- kind: vc_vm_v3
  themes: [network]
  holds: data
  suspends: true
  values:
    resource_name: "vm-#"
    vapp_uid: "@vapp"
    vm_name: "web#"
    image_vm: Ubuntu_22-20G
    user_public_key: ssh-ed25519 AAAA-sample
    ip_space_name: no-needed
    access_ip_list: [192.0.2.0/24]
    access_port_list: [{port: "22", type: tcp}, {port: "10050", type: tcp}]
    vm_cpu: 2
  changes: [{vm_cpu: 3}, {vm_ram: 4}, {ip_space_name: internet-ipv4-v1}]
  fixed: [{image_vm: Debian_13-20G}]
  breaks: [{vm_cpu: 32}]
