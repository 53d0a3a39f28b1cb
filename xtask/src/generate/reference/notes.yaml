# What the reference says beyond the catalog and the overlays. It comes from the platform's manuals.

# A parameter goes by `SERVICE.code`, `parameter.member` or `code`; the first of these that is here counts.
# `says` stands in where the catalog has no description, `adds` is always shown, and `seen` lists sample values.
parameters:
  - of: [ipSpaceName, vIPConfigure.name]
    says: The IP space that the external address comes from.
    seen: [internet-ipv4-v1, internet-antiddos-v1, internet-no-antiddos-v1]
  - of: [masterIpSpace, slaveIpSpace]
    says: The IP space that the external address comes from.
    adds: The choices are those of the organization that hosts the realm.
    seen: [no-needed, internet-no-antiddos-v1, internet-ipv4-v1, internet-antiddos-v1]
  - { of: [networkProvider], says: The availability zone. It narrows the choice of `provider_vdc`., seen: [msk1] }
  - { of: [providerVdc], seen: [Intel Cascade Lake 3.1] }
  - { of: [storageConfig.name], adds: The first entry holds a cluster's disks., seen: [SSD SDS] }
  - of: [imageVm]
    says: The operating system's image.
    adds: The choices depend on the vApp.
    seen: [Ubuntu_22-20G, Debian_13-20G, RockyLinux_9-16G-cloudinit]
  - { of: [sizingPolicy], adds: "No name is published, so the example's is made up: take one from the portal's form." }
  - { of: [models], says: The models that it may call., seen: [gpt-oss-120b, gpt-oss-20b] }
  - of: [vc_org.resourceRealm, vcexternalip.resourceRealm, vc_mgmt_sthutrval_cluster.resourceRealm]
    says: The Cloud Director installation.
    seen: [ngcloud.ru, sandbox.nubes.ru]
  - of:
      - startupConfiguration.resourceRealm
      - akhq.resourceRealm
      - harbor.resourceRealm
      - http.resourceRealm
      - k8s_openbao.resourceRealm
      - pgadmin.resourceRealm
      - superset.resourceRealm
    says: The Kubernetes cluster that hosts it.
    seen: [k8s-4-ext-nubes-ru, k8s-3-sandbox-nubes-ru, k8s-4-sandbox-nubes-ru]
  - { of: [resourceRealm], says: The platform that hosts it. }
  - { of: [postgres.recoveryPoint], says: The point to restore. Its format is not published. The restore may overwrite this server. }
  - { of: [nextcloud.recoveryPoint], adds: A recovery creates a new instance and leaves this one alone. }
  - { of: [backupName], says: The backup's name. }
  - { of: [serviceUid], says: The UUID of the instance that receives the address. }
  - { of: [snatCreate], says: Whether to add an outbound rule from `internal_addr_access` to the address. }
  - { of: [dnatCreate], says: Whether to add an inbound rule from the address to `internal_addr_access`. }
  - { of: [internalAddrAccess], says: The internal address that the rules lead to. }
  - { of: [internalPortAccess], says: The ports that the inbound rule opens. }
  - { of: [certCA, certServer], says: "The certificate file in base64, on one line.", adds: It needs `ssl_required`. }
  - { of: [masterAccessList, slaveAccessList], says: Who may connect to the external address. }
  - { of: [accessHosts], says: "Where this user may connect from, apart from the server's own list. The default admits all." }
  - { of: [needExternalAddressIngress], says: Whether the ingress has an external address. }
  - { of: [admins], says: The administrators. }
  - { of: [email], says: The e-mail address of a user who is registered in the portal. }
  - { of: [teamName], says: The team's name. }
  - { of: [deleteS3Bucket], says: Whether the backups are erased too. }
  - { of: [s3Uid], says: The S3 instance that keeps its backups. }
  - { of: [kafkaUid], says: The Kafka cluster that it shows. A create fails without one. }
  - { of: [organizationUid], says: The organization that it lies in. }
  - { of: [vdcUid], says: The vDC. }
  - { of: [nsxtUid], says: The Edge whose network it uses. }
  - { of: [vappUid], says: The vApp that it lies in. }
  - { of: [zoneUid], says: The zone that it lies in. }
  - { of: [vIPConfigure], says: The number of external addresses in each IP space. }
  - { of: [domain], says: "Its host name, or a label under the platform's own domain." }
  - { of: [accessConfiguration], says: How it is reached. }
  - { of: [autoscaleConfiguration], says: How its disk grows by itself. }
  - { of: [backupConfiguration], says: Its backups. }
  - { of: [startupConfiguration], says: Where it runs. }
  - { of: [replicas, resourceInstances], says: The number of nodes. }
  - { of: [cpu, resourceCPU], says: Millicores for each node. }
  - { of: [memory, resourceMemory], says: MB for each node. }
  - { of: [disk, resourceDisk, sizingDisk], says: GB for each node. }
  - { of: [sslRequired], says: Whether clients must use TLS. }
  - { of: [recordName], says: "The name, relative to the zone." }
  - { of: [recordTTL, zoneTTL], says: "How long resolvers may cache an answer, in seconds." }

# By resource type: prerequisites that no plan checks.
prerequisites:
  - of: [flask, nodejs, lucee, http, nextcloud]
    says: A `domain` with a dot must already resolve to the realm's ingress.
  - { of: [flask], says: The Git repository must be public. }
  - { of: [clickhouse], says: "Backups are mandatory, so an S3 instance must exist." }
  - { of: [vc_vdc_group], says: The vDC must have been reconciled once. }
  - { of: [llm_ai_team], says: The organization needs a grant for each model. `reconcile` renews the grants. }
  - { of: [mongodb_rollback], says: The backup must be in the state `ready`. }
  - { of: [nextcloud_backup], says: Every backup must go to the same Velero. }

# By resource type: what users look for among its outputs, and whose key is not published.
unpublished:
  - { of: [k8s_sthutrval_cluster, k8s_sthutrval_cluster_user, vc_mgmt_sthutrval_cluster], says: a kubeconfig }
  - { of: [vc_nsxt, vc_nsxt_snat], says: the SNAT address }
  - { of: [vc_org], says: the tenant's address }
  - { of: [superset], says: its web address }
  - { of: [gitea, akhq, harbor], says: the login }
  - { of: [redis], says: its replicas or its external address }
  - { of: [s3, s3_sub_user], says: the access key or the secret key }
  - { of: [llm_ai_secrets], says: the new API key }
