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

  - name: k8s_velero
    inside: [backupConfiguration.s3BucketUid]

  - name: k8s_openbao
    waiting_days: 14
    erasing: [recovery_secrets]

  - name: dnsrecord
    disposable: true
    inside: [zoneUid]

  - name: s3bucket
    inside: [s3UserUid]

  - name: postgres
    inside: [backupConfiguration.s3Uid]
    erasing: [recovery]
    advises:
      - says: It will have no backups until backup_configuration.s3_uid names an S3 instance.
        param: backupConfiguration.s3Uid

  - name: mariadb
    inside: [backupConfiguration.s3Uid]

  - name: mongodb
    inside: [backupConfiguration.s3Uid]
    erasing: [rollback]

  - name: clickhouse
    inside: [backupConfiguration.s3Uid]

  - name: harbor
    inside: [s3Uid]

  - name: gitea
    inside: [psqlUid]

  - name: nextcloud
    inside: [startupConfiguration.psqlUid]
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
