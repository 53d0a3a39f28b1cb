# Written by `cargo xtask generate`. Do not edit.
# What each service's manual says and the API does not. docs/overlays.md explains the format.
# A parameter is named by its code, and a member as `parameter.member`.
services:
  - name: vc_org
    waiting_days: 14
    rules:
      addresses-come-later:
        says: An organization gets addresses only once it has a vDC and an Edge. Use vc_org_ip_allocation.
        on: [create]
        param: vIPConfigure
        not: true
      edge-first:
        says: An organization gets addresses only once it has a vDC and an Edge.
        on: [modify]
        param: vIPConfigure
        account_has: vc_nsxt

  - name: vc_vdc
    inside: [organizationUid]
    waiting_days: 14
    rules:
      not-read-only:
        says: A suspended organization is read-only, so nothing can be created in it.
        on: [create]
        of: [organizationUid]
        param: status
        is_not: suspended

  - name: vc_vdc_group
    disposable: true
    rules:
      primary-vdc:
        says: The group's primary vDC is a member already.
        on: [add_vdc]
        of: [parent]
        param: vdcUid
        same_as: vdcUid
        not: true

  - name: vc_nsxt
    disposable: true
    inside: [vdcUid, vdcGroupUid]
    requires:
      - name: vdc-or-group
        says: An Edge needs a vDC or a vDC group.
        param: vdcUid
        unless: vdcGroupUid
    holds:
      - name: keeps-its-address
        says: An Edge keeps an external address for as long as its SNAT is on.
        of: [vdcUid, organizationUid]
        param: vIPConfigure.count
        entry: ipSpaceName
        at_least: 1
    rules:
      vdc:
        says: An Edge needs vdc_uid unless its vdc_type is vdcGroup.
        on: [create]
        when: { vdcType: vdc }
        param: vdcUid
      vdc-group:
        says: An Edge whose vdc_type is vdcGroup needs vdc_group_uid.
        on: [create]
        when: { vdcType: vdcGroup }
        param: vdcGroupUid
      not-read-only:
        says: A suspended vDC is read-only, so nothing can be created in it.
        on: [create]
        of: [vdcUid]
        param: status
        is_not: suspended
      address:
        says: SNAT takes one of the organization's external addresses in its IP space.
        of: [vdcUid, organizationUid]
        param: vIPConfigure.count
        entry: ipSpaceName
        at_least: 1
        shared: true

  - name: vcexternalip
    disposable: true
    rules:
      vapp-first:
        says: An external address needs an organization, a vDC, an Edge and a vApp first.
        on: [create]
        param: serviceUid
        account_has: vapp
    outputs:
      external_ip:
        says: The address. Null if it reports several.
        type: public_ip
        from: ["*"]

  - name: vapp
    inside: [vdcUid]
    uses: [nsxtUid]
    waiting_days: 14
    rules:
      edge-of-its-vdc:
        says: Its Edge must lie in the same vDC, or in a group with it.
        of: [nsxtUid]
        where: { vdcType: vdc }
        param: vdcUid
        same_as: vdcUid
      not-read-only:
        says: A suspended vDC is read-only, so nothing can be created in it.
        on: [create]
        of: [vdcUid]
        param: status
        is_not: suspended
      unique-vappName:
        says: Each vApp of an organization needs a vapp_name of its own.
        on: [create]
        param: vappName
        unique: [vdcUid/organizationUid]

  - name: vc_vm_v3
    inside: [vappUid]
    erasing: [redeploy]
    holds:
      - name: keeps-its-address
        says: A machine keeps its external address, even while it is suspended.
        of: [vappUid, vdcUid, organizationUid]
        param: vIPConfigure.count
        entry: ipSpaceName
        at_least: 1
      - name: snat
        says: A running machine reaches the internet through its Edge's SNAT.
        of: [vappUid, nsxtUid]
        param: ipSpaceName
        is_not: no-needed
        unless: sameSnat
        while_running: true
    rules:
      cores:
        says: The running machines and clusters of a vDC must fit its cpu_allocated.
        of: [vappUid, vdcUid]
        param: cpuAllocated
        at_least: vmCpu
        shared: true
        while_running: true
      address:
        says: A machine's external address is one of the organization's in that IP space, even while it is suspended.
        of: [vappUid, vdcUid, organizationUid]
        param: vIPConfigure.count
        entry: ipSpaceName
        at_least: 1
        shared: true
      unique-vmName:
        says: Each machine needs a vm_name of its own. The default is web01.
        on: [create]
        param: vmName
        unique: [vappUid]
        by_default: true
    outputs:
      internal_ip:
        says: Its address in the Edge's network. Null if it reports several private addresses.
        type: private_ip
        from: ["*"]
        changes_with: [redeploy]
      external_ip:
        says: Its own external address. Null if it has none, or reports several.
        type: public_ip
        from: ["*"]
        needs: ipSpaceName
        changes_with: [sameSnat, redeploy]

  - name: k8s_sthutrval_cluster
    inside: [startupConfiguration.vdcUid]
    uses: [startupConfiguration.nsxtUid]
    requires:
      - name: snat
        says: A cluster's Edge needs SNAT.
        of: [startupConfiguration.nsxtUid]
        param: ipSpaceName
        is_not: no-needed
      - name: load-balancer
        says: A cluster's Edge needs the load balancer.
        of: [startupConfiguration.nsxtUid]
        param: needEnableAVI
        is: true
      - name: virtual-services
        says: A cluster's Edge needs 3 or more virtual services.
        of: [startupConfiguration.nsxtUid]
        param: virtualServicesCount
        at_least: 3
      - name: addresses
        says: A cluster's organization needs 3 or more external addresses.
        of: [startupConfiguration.vdcUid, organizationUid]
        param: vIPConfigure.count
        at_least: 3
      - name: one-in-a-vdc
        says: A vDC holds only one cluster.
        param: startupConfiguration.vdcUid
        alone: true
    rules:
      edge-of-its-vdc:
        says: Its Edge must lie in the same vDC, or in a group with it.
        on: [create]
        of: [startupConfiguration.nsxtUid]
        where: { vdcType: vdc }
        param: vdcUid
        same_as: startupConfiguration.vdcUid
      not-read-only:
        says: A suspended vDC is read-only, so nothing can be created in it.
        on: [create]
        of: [startupConfiguration.vdcUid]
        param: status
        is_not: suspended
      cores-control-plane:
        says: The running machines and clusters of a vDC must fit its cpu_allocated. A node takes 4 or more.
        of: [startupConfiguration.vdcUid]
        param: cpuAllocated
        at_least: 4 * controlPlaneConfiguration.count
        shared: true
        while_running: true
      cores-workers:
        says: The running machines and clusters of a vDC must fit its cpu_allocated. A node takes 4 or more.
        of: [startupConfiguration.vdcUid]
        param: cpuAllocated
        at_least: 4 * workerConfiguration.count
        unless: workerConfiguration.autoscale
        shared: true
        while_running: true
      cores-workers-autoscaled:
        says: The running machines and clusters of a vDC must fit its cpu_allocated. A node takes 4 or more.
        of: [startupConfiguration.vdcUid]
        param: cpuAllocated
        at_least: 4 * workerConfiguration.autoscaleMin
        when: { workerConfiguration.autoscale: true }
        shared: true
        while_running: true
      autoscale-range:
        says: With autoscale, a worker group's autoscaleMax must be at least its autoscaleMin.
        when: { workerConfiguration.autoscale: true }
        param: workerConfiguration.autoscaleMax
        at_least: workerConfiguration.autoscaleMin
      unique-groupName:
        says: Each worker group needs a groupName of its own.
        param: workerConfiguration.groupName
        unique: []
    outputs:
      api_address:
        says: The external address of the Kubernetes API, as the platform spells it.
        from: [kubernetesApiAddress]
        changes_with: [accessConfiguration.needExternalAddressAPI]
      ingress_address:
        says: The external address of its ingress, as the platform spells it.
        from: [ingressAddress]
        changes_with: [accessConfiguration.needExternalAddressIngress]

  - name: k8s_velero
    stores_in: [backupConfiguration.s3BucketUid]

  - name: k8s_openbao
    waiting_days: 14
    erasing: [recovery_secrets]
    rules:
      secret-has-a-key:
        says: A secret needs at least one entry.
        on: [create_secrets, update_secrets]
        param: secretData
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }
      root_key: { says: The root token., vault: rootKey, changes_with: [] }

  - name: dnsrecord
    disposable: true
    inside: [zoneUid]
    rules:
      a-record:
        says: An A record holds one IPv4 address.
        when: { recordType: A }
        param: recordInput
        matches: ipv4
      aaaa-record:
        says: An AAAA record holds one IPv6 address.
        when: { recordType: AAAA }
        param: recordInput
        matches: ipv6
      cname-record:
        says: A CNAME record holds a full name with its final dot, such as `example.com.`
        when: { recordType: CNAME }
        param: recordInput
        matches: '.*\.'
      other-targets:
        says: The name in an MX, NS, PTR or SRV record usually needs its final dot, as in `10 mail.example.com.`
        level: guess
        when: { recordType: [MX, NS, PTR, SRV] }
        param: recordInput
        matches: '.*\.'
      relative-name:
        says: record_name is relative to the zone, so the zone would be in the full name twice. Leave it out, or write @ for the zone itself.
        level: advice
        on: [create]
        of: [zoneUid]
        param: zoneName
        ends: recordName
        not: true
      unique-recordName:
        says: A name is unique in its zone, whatever the record's type. For several types under one name, put them all in the zone's `records` instead.
        on: [create]
        param: recordName
        unique: [zoneUid]
    outputs:
      fqdn: { says: The record's full name., from: [record], changes_with: [] }
      name_servers:
        says: The IPv4 addresses of the zone's name servers.
        type: list
        from: [dnsServers]
        changes_with: []

  - name: s3bucket
    inside: [s3UserUid]

  - name: postgres
    stores_in: [backupConfiguration.s3Uid]
    erasing: [recovery]
    advises:
      - name: backups
        says: It will have no backups until backup_configuration.s3_uid names an S3 instance.
        param: backupConfiguration.s3Uid
    reports_change_with: [accessConfiguration.slaveIpSpace, mtlsConfiguration]
    rules:
      reserved-users:
        says: The names admin, postgres and standby are reserved.
        on: [create_user]
        param: username
        matches: admin|postgres|standby
        not: true
      owner-exists:
        says: A database's db_owner must be a user of the server.
        on: [create_database]
        of: [parent]
        param: users
        has: dbOwner
      mtls-needs-ssl:
        says: mTLS needs ssl_required = true.
        on: [create, modify, recovery]
        when: { mtlsConfiguration.type: [manual, auto] }
        param: postgresConfiguration.sslRequired
        is: true
      certificate-lifetime:
        says: With automatic mTLS, duration_ca must be at least duration_server.
        on: [create, modify, recovery]
        when: { mtlsConfiguration.type: auto }
        param: mtlsConfiguration.durationCA
        at_least: mtlsConfiguration.durationServer
      version-only-up:
        says: The manual does not say that the version can go down, and PostgreSQL itself cannot.
        level: guess
        on: [modify]
        param: postgresConfiguration.version
        only_up: true
    outputs:
      host:
        says: The host for writes, in the same Kubernetes cluster.
        type: host
        from: [internalMaster, internalConnect.master.master.master, internalConnect.master]
        changes_with: [postgresConfiguration.poolerMaster]
      read_host:
        type: host
        from: [internalSlave, internalConnect.slave]
        changes_with: [postgresConfiguration.poolerSlave, clusterConfiguration.replicas]
      external_host:
        type: host
        from: [externalMaster, externalConnect.master]
        changes_with: [accessConfiguration.masterIpSpace]
      port: { type: port, value: 5432 }
      admin_user: { says: The administrator's login. Only older servers report it., from: [adminUser], changes_with: [] }
      admin_password: { says: The administrator's password. Only older servers report it., from: [adminPass], changes_with: [] }

  - name: mariadb
    stores_in: [backupConfiguration.s3Uid]
    rules:
      reserved-users:
        says: The names root, healthcheck and mariadb.sys are reserved.
        on: [create_user]
        param: username
        matches: root|healthcheck|mariadb\.sys
        not: true
      reserved-databases:
        says: The names mysql, sys, information_schema and performance_schema are reserved.
        on: [create_database]
        param: dbName
        matches: mysql|sys|information_schema|performance_schema
        not: true
      databases-exist:
        says: A user's databases must exist, and cannot be deleted before the user.
        on: [create_user]
        of: [parent]
        param: databases
        has: dbName.dbname
        keeps: true
      version-only-up:
        says: The version can only go up.
        on: [modify]
        param: mariadbConfiguration.version
        only_up: true
      autoscale-quota:
        says: While the disk grows by itself, its quota must be at least cluster_configuration.disk.
        when: { autoscaleConfiguration.enabled: true }
        param: autoscaleConfiguration.quota
        at_least: clusterConfiguration.disk
    outputs:
      host: { type: host, from: [internalConnect.master], changes_with: [] }
      external_host: { type: host, from: [externalConnect.master], changes_with: [accessConfiguration.masterIpSpace] }
      port: { type: port, from: [internalConnect.master.port], value: 3306, changes_with: [] }
      admin_user: { vault: adminUser, secret: false, changes_with: [] }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: mongodb
    stores_in: [backupConfiguration.s3Uid]
    erasing: [rollback]
    rules:
      backup-exists:
        says: The backup must exist, and the server does not list one of that name.
        level: guess
        on: [rollback]
        of: [parent]
        param: backups
        has: backupName
    outputs:
      host: { type: host, from: [internalConnect], changes_with: [] }
      external_host: { type: host, from: [externalConnect], changes_with: [accessConfiguration.masterIpSpace] }
      port: { type: port, value: 27017 }

  - name: clickhouse
    suspend_first: true
    stores_in: [backupConfiguration.s3Uid]
    rules:
      databases-exist:
        says: A user's databases must exist.
        on: [create_user]
        of: [parent]
        param: databases
        has: dbName.dbName
      plain-xml:
        says: An xmlConfig should have no line break, space or tab.
        level: guess
        param: clickhouseFilesConfiguration.xmlConfig
        matches: '\S*'
      keeper:
        says: Several replicas need ClickHouse Keeper to work together.
        level: advice
        when: { clusterConfiguration.replicas: [3, 5, 7] }
        param: clickhouseKeeperConfiguration.replicas
        at_least: 1
    outputs:
      host: { type: host, from: [localConnectionUrlHttp, localConnectionUrlTcp], changes_with: [] }
      external_host: { type: host, from: [externalConnectionUrlHttp, externalConnectionUrlTcp], changes_with: [accessConfiguration.masterIpSpace] }
      port: { says: The port of the native protocol., type: port, from: [localConnectionUrlTcp], value: 9000, changes_with: [] }
      http_port: { says: The port of the HTTP interface., type: port, from: [localConnectionUrlHttp], value: 8123, changes_with: [] }
      url: { says: The HTTP interface for clients in the same Kubernetes cluster., type: url, from: [localConnectionUrlHttp], changes_with: [] }

  - name: harbor
    stores_in: [s3Uid]
    rules:
      s3:
        says: With pv_type s3, which is the default, it keeps its images in the S3 instance that s3_uid names.
        on: [create]
        when: { pvType: s3 }
        param: s3Uid
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: gitea
    stores_in: [psqlUid]
    rules:
      unique-domain:
        says: A domain is unique on the whole platform, so each needs its own. The default is gitea-1.
        on: [create]
        param: domain
        unique: []
        by_default: true
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: nextcloud
    stores_in: [startupConfiguration.psqlUid]
    requires:
      - name: no-ssl
        says: Nextcloud's PostgreSQL needs ssl_required = false.
        of: [startupConfiguration.psqlUid]
        param: postgresConfiguration.sslRequired
        is: false
      - name: postgres-realm
        says: Nextcloud's PostgreSQL must be in the same realm.
        of: [startupConfiguration.psqlUid]
        param: startupConfiguration.resourceRealm
        same_as: startupConfiguration.resourceRealm
      - name: redis-realm
        says: Nextcloud's Redis must be in the same realm.
        of: [startupConfiguration.redisUid]
        param: startupConfiguration.resourceRealm
        same_as: startupConfiguration.resourceRealm
      - name: no-database
        says: Nextcloud's PostgreSQL must have no database called nextcloud.
        of: [startupConfiguration.psqlUid]
        param: databases
        lacks: nextcloud
      - name: no-user
        says: Nextcloud's PostgreSQL must have no user called nextcloud.
        of: [startupConfiguration.psqlUid]
        param: users
        lacks: nextcloud
    rules:
      version-only-up:
        says: The version can only go up, one step at a time.
        on: [modify]
        param: appConfiguration.version
        only_up: true
      backup-while-suspended:
        says: A backup is made only while Nextcloud is suspended.
        on: [create_backup]
        of: [parent]
        param: status
        is: suspended
      velero-realm:
        says: Velero must run in Nextcloud's realm.
        on: [create_backup]
        of: [startupConfiguration.veleroUid]
        param: startupConfiguration.resourceRealm
        same_as: startupConfiguration.resourceRealm
      recovery-domain:
        says: A recovery makes a new instance, which needs another access_configuration.domain.
        on: [recovery]
        of: [parent]
        param: accessConfiguration.domain
        same_as: accessConfiguration.domain
        not: true
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }
      admin_user: { value: admin }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: zones_v2
    rules:
      unique-zoneName:
        says: A zone can be on the name servers only once.
        on: [create]
        param: zoneName
        unique: []
      masters:
        says: A SLAVE zone mirrors the servers in zone_masters_for_slave.
        level: guess
        on: [create]
        when: { zoneKind: SLAVE }
        param: zoneMastersForSlave
      # The sub-resource `record`.
      a-record:
        says: An A record holds one IPv4 address.
        on: [create_record, modify_record]
        when: { recordType: A }
        param: recordInput.record
        matches: ipv4
      aaaa-record:
        says: An AAAA record holds one IPv6 address.
        on: [create_record, modify_record]
        when: { recordType: AAAA }
        param: recordInput.record
        matches: ipv6
      cname-record:
        says: A CNAME record holds a full name with its final dot, such as `example.com.`
        on: [create_record, modify_record]
        when: { recordType: CNAME }
        param: recordInput.record
        matches: '.*\.'
      other-targets:
        says: The name in an MX, NS, PTR or SRV record usually needs its final dot, as in `10 mail.example.com.`
        level: guess
        on: [create_record, modify_record]
        when: { recordType: [MX, NS, PTR, SRV] }
        param: recordInput.record
        matches: '.*\.'
      relative-name:
        says: record_name is relative to the zone, so the zone would be in the full name twice. Leave it out, or write @ for the zone itself.
        level: advice
        on: [create_record]
        of: [parent]
        param: zoneName
        ends: recordName
        not: true
      unique-recordName:
        says: A name is unique in its zone, whatever the record's type. For several types under one name, put them all in the zone's `records` instead.
        on: [create_record]
        param: recordName
        unique: [parent]
      # The zone's own list.
      a-record-in-list:
        says: An A record holds one IPv4 address.
        when: { records.recordType: A }
        param: records.recordInput
        matches: ipv4
      aaaa-record-in-list:
        says: An AAAA record holds one IPv6 address.
        when: { records.recordType: AAAA }
        param: records.recordInput
        matches: ipv6
      cname-record-in-list:
        says: A CNAME record holds a full name with its final dot, such as `example.com.`
        when: { records.recordType: CNAME }
        param: records.recordInput
        matches: '.*\.'
      other-targets-in-list:
        says: The name in an MX, NS, PTR or SRV record usually needs its final dot, as in `10 mail.example.com.`
        level: guess
        when: { records.recordType: [MX, NS, PTR, SRV] }
        param: records.recordInput
        matches: '.*\.'
      relative-name-in-list:
        says: A recordName is relative to the zone, so the zone would be in the full name twice. Leave it out, or write @ for the zone itself.
        level: advice
        param: zoneName
        ends: records.recordName
        not: true
    outputs:
      name_servers:
        says: The IPv4 addresses of the zone's name servers.
        type: list
        from: [dnsServers]
        changes_with: []

  - name: redis
    reports_change_with: [accessConfiguration.masterIpSpace, accessConfiguration.slaveIpSpace]
    outputs:
      host: { type: host, from: [internalConnect.master], changes_with: [] }
      port: { type: port, value: 6379 }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: rabbitmq
    rules:
      replicas-only-up:
        says: The number of replicas can only grow.
        on: [modify]
        param: clusterConfiguration.replicas
        only_up: true
    outputs:
      # The last key is misspelt on the platform.
      host: { type: host, from: [internalConnect.master, internalConnect, inernalConnect.master], changes_with: [] }
      external_host: { type: host, from: [externalConnect.master], changes_with: [accessConfiguration.masterIpSpace] }
      port: { says: The AMQP port., type: port, value: 5672 }
      url: { says: The web console., type: url, from: [externalConnect.admin, externalConnect.admin.fqdn], changes_with: [] }
      admin_user: { vault: adminUser, secret: false, changes_with: [] }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: kafka
    reports_change_with: [clusterConfiguration.replicas]
    rules:
      topic-replicas:
        says: A topic has at most as many replicas as the cluster has brokers.
        on: [create_topic, modify_topic]
        of: [parent]
        param: clusterConfiguration.replicas
        at_least: replicas
      partitions:
        says: A cluster takes at most 100 partitions for each broker and replica.
        on: [modify_topic]
        of: [parent]
        param: clusterConfiguration.replicas
        at_least: partitions / 100 / replicas
      partitions-at-create:
        says: A cluster takes at most 100 partitions for each broker and replica. The manual says so only of a change.
        level: guess
        on: [create_topic]
        of: [parent]
        param: clusterConfiguration.replicas
        at_least: partitions / 100 / replicas
      whole-topic-name:
        says: A user's name_topic is one topic's exact name or `*`, and no pattern.
        level: guess
        on: [create_user, modify_user]
        param: nameTopic
        matches: '\*|[^*]*'
    outputs:
      bootstrap_servers:
        says: Where clients start, as `host:port`. It is the external address if there is one.
        from:
          - "{externalConnect.bootstrap.fqdn}:{externalConnect.bootstrap.port}"
          - "{internalConnect.bootstrap.fqdn}:{internalConnect.bootstrap.port}"
        changes_with: [accessConfiguration.allocationExternal]
      host:
        says: The bootstrap host in the same Kubernetes cluster. Null once there is an external address.
        type: host
        from: [internalConnect.bootstrap]
        changes_with: [accessConfiguration.allocationExternal]
      external_host:
        type: host
        from: [externalConnect.bootstrap]
        changes_with: [accessConfiguration.allocationExternal]
      port:
        says: The port for TLS with a client certificate.
        type: port
        from: [externalConnect.bootstrap.port, internalConnect.bootstrap.port]
        value: 9093
        changes_with: [accessConfiguration.allocationExternal]

  - name: s3
    outputs:
      url: { says: The S3 endpoint., type: url, from: [urlConnect], changes_with: [] }

  - name: valo_tenant
    suspend_first: true
    reports_change_with: [valoOptions, s3Storage]
    outputs:
      url: { type: url, from: [urlConnect], changes_with: [] }

  - name: template
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [accessConfiguration] }

  - name: llm_ai
    rules:
      one-in-an-account:
        says: An account can have only one LLM organization. `nubes ls --service llm_ai` finds it.
        on: [create]
        param: resourceRealm
        account_has: llm_ai
        not: true
      one-in-a-configuration:
        says: An account can have only one LLM organization.
        on: [create]
        param: resourceRealm
        unique: []
        by_default: true
      unique-keyName:
        says: Each key of an organization needs a key_name of its own, whatever its team.
        on: [create_secrets]
        param: keyName
        unique: [parent]
      rpm-limit:
        says: A key's rpm_limit cannot exceed its team's.
        on: [create_secrets, update_secrets]
        of: [parent]
        param: teams.rpmLimit
        entry: teamName
        at_least: rpmLimit
      tpm-limit:
        says: A key's tpm_limit cannot exceed its team's.
        on: [create_secrets, update_secrets]
        of: [parent]
        param: teams.tpmLimit
        entry: teamName
        at_least: tpmLimit
    outputs:
      url: { says: The inference endpoint. It may or may not end in a path., type: url, from: [connectionUrl], changes_with: [] }

  - name: akhq
    rules:
      unique-domain:
        says: A domain is unique in its realm, so each needs its own.
        on: [create]
        param: domain
        unique: [resourceRealm]
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: pgadmin
    harmless: [redeploy]
    rules:
      unique-domain:
        says: A domain is unique on the whole platform, so each needs its own. The default is pgadmin-1.
        on: [create]
        param: domain
        unique: []
        by_default: true
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: flask
    harmless: [redeploy]
    suspend_first: true
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: nodejs
    harmless: [redeploy]
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: lucee
    harmless: [redeploy]
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: http
    harmless: [redeploy]
    rules:
      unique-domain:
        says: A domain is unique on the whole platform, so each needs its own. The default is http-1.
        on: [create]
        param: domain
        unique: []
        by_default: true
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: dummy
    harmless: [redeploy]

  - name: vc_mgmt_sthutrval_cluster
    rules:
      autoscale-range:
        says: With autoscale, a worker group's autoscaleMax must be at least its autoscaleMin.
        when: { workerConfiguration.autoscale: true }
        param: workerConfiguration.autoscaleMax
        at_least: workerConfiguration.autoscaleMin
      unique-groupName:
        says: Each worker group needs a groupName of its own.
        param: workerConfiguration.groupName
        unique: []
