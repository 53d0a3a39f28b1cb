# What each service's manual says and the API does not. docs/overlays.md explains the format.
# A parameter is named by its code, and a member as `parameter.member`.
services:
  - name: vc_org
    waiting_days: 14

  - name: vc_vdc
    inside: [organizationUid]
    waiting_days: 14

  - name: vc_vdc_group
    disposable: true

  - name: vc_nsxt
    disposable: true
    inside: [vdcUid, vdcGroupUid]
    requires:
      - says: An Edge needs a vDC or a vDC group.
        param: vdcUid
        unless: vdcGroupUid

  - name: vcexternalip
    disposable: true
    outputs:
      external_ip:
        says: The address. Null if it reports several.
        type: public_ip
        from: ["*"]

  - name: vapp
    inside: [vdcUid]
    uses: [nsxtUid]
    waiting_days: 14

  - name: vc_vm_v3
    inside: [vappUid]
    erasing: [redeploy]
    holds:
      - says: A machine keeps its external address, even while it is suspended.
        of: [vappUid, vdcUid, organizationUid]
        param: vIPConfigure.count
        entry: ipSpaceName
        at_least: 1
      - says: A running machine reaches the internet through its Edge's SNAT.
        of: [vappUid, nsxtUid]
        param: ipSpaceName
        is_not: no-needed
        unless: sameSnat
        while_running: true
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
      - says: A cluster's Edge needs SNAT.
        of: [startupConfiguration.nsxtUid]
        param: ipSpaceName
        is_not: no-needed
      - says: A cluster's Edge needs the load balancer.
        of: [startupConfiguration.nsxtUid]
        param: needEnableAVI
        is: true
      - says: A cluster's Edge needs 3 or more virtual services.
        of: [startupConfiguration.nsxtUid]
        param: virtualServicesCount
        at_least: 3
      - says: A cluster's organization needs 3 or more external addresses.
        of: [startupConfiguration.vdcUid, organizationUid]
        param: vIPConfigure.count
        at_least: 3
      - says: A vDC holds only one cluster.
        param: startupConfiguration.vdcUid
        alone: true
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
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }
      root_key: { says: The root token., vault: rootKey, changes_with: [] }

  - name: dnsrecord
    disposable: true
    inside: [zoneUid]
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
      - says: It will have no backups until backup_configuration.s3_uid names an S3 instance.
        param: backupConfiguration.s3Uid
    reports_change_with: [accessConfiguration.slaveIpSpace, mtlsConfiguration]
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
    outputs:
      host: { type: host, from: [internalConnect.master], changes_with: [] }
      external_host: { type: host, from: [externalConnect.master], changes_with: [accessConfiguration.masterIpSpace] }
      port: { type: port, from: [internalConnect.master.port], value: 3306, changes_with: [] }
      admin_user: { vault: adminUser, secret: false, changes_with: [] }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: mongodb
    stores_in: [backupConfiguration.s3Uid]
    erasing: [rollback]
    outputs:
      host: { type: host, from: [internalConnect], changes_with: [] }
      external_host: { type: host, from: [externalConnect], changes_with: [accessConfiguration.masterIpSpace] }
      port: { type: port, value: 27017 }

  - name: clickhouse
    suspend_first: true
    stores_in: [backupConfiguration.s3Uid]
    outputs:
      host: { type: host, from: [localConnectionUrlHttp, localConnectionUrlTcp], changes_with: [] }
      external_host: { type: host, from: [externalConnectionUrlHttp, externalConnectionUrlTcp], changes_with: [accessConfiguration.masterIpSpace] }
      port: { says: The port of the native protocol., type: port, from: [localConnectionUrlTcp], value: 9000, changes_with: [] }
      http_port: { says: The port of the HTTP interface., type: port, from: [localConnectionUrlHttp], value: 8123, changes_with: [] }
      url: { says: The HTTP interface for clients in the same Kubernetes cluster., type: url, from: [localConnectionUrlHttp], changes_with: [] }

  - name: harbor
    stores_in: [s3Uid]
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: gitea
    stores_in: [psqlUid]
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: nextcloud
    stores_in: [startupConfiguration.psqlUid]
    requires:
      - says: Nextcloud's PostgreSQL needs ssl_required = false.
        of: [startupConfiguration.psqlUid]
        param: postgresConfiguration.sslRequired
        is: false
      - says: Nextcloud's PostgreSQL must be in the same realm.
        of: [startupConfiguration.psqlUid]
        param: startupConfiguration.resourceRealm
        same_as: startupConfiguration.resourceRealm
      - says: Nextcloud's Redis must be in the same realm.
        of: [startupConfiguration.redisUid]
        param: startupConfiguration.resourceRealm
        same_as: startupConfiguration.resourceRealm
      - says: Nextcloud's PostgreSQL must have no database called nextcloud.
        of: [startupConfiguration.psqlUid]
        param: databases
        lacks: nextcloud
      - says: Nextcloud's PostgreSQL must have no user called nextcloud.
        of: [startupConfiguration.psqlUid]
        param: users
        lacks: nextcloud
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }
      admin_user: { value: admin }
      admin_password: { vault: adminPass, changes_with: [] }

  - name: zones_v2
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
    outputs:
      url: { type: url, from: [urlConnect], changes_with: [] }

  - name: template
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [accessConfiguration] }

  - name: llm_ai
    outputs:
      url: { says: The inference endpoint. It may or may not end in a path., type: url, from: [connectionUrl], changes_with: [] }

  - name: akhq
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: pgadmin
    harmless: [redeploy]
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
    outputs:
      url: { type: url, from: [connectionUrl], changes_with: [] }

  - name: dummy
    harmless: [redeploy]
