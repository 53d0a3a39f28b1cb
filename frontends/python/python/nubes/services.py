# Written by `cargo xtask generate`. Do not edit.
# fmt: off
# ruff: noqa
"""A class for each service and each sub-resource."""

from __future__ import annotations

import typing as _t

from . import _model as _m

__all__ = [
    "Akhq",
    "Clickhouse",
    "ClickhouseAccessConfiguration",
    "ClickhouseAutoscaleConfiguration",
    "ClickhouseBackupConfiguration",
    "ClickhouseClickhouseConfiguration",
    "ClickhouseClickhouseFilesConfigurationEntry",
    "ClickhouseClickhouseKeeperConfiguration",
    "ClickhouseClusterConfiguration",
    "ClickhouseDatabase",
    "ClickhouseStartupConfiguration",
    "ClickhouseUser",
    "ClickhouseUserDbNameEntry",
    "Dnsrecord",
    "Dummy",
    "DummyArrayMapFixedExampleEntry",
    "DummyMapExample",
    "DummyMapFixed",
    "Flask",
    "FlaskAccessConfiguration",
    "FlaskAppConfiguration",
    "FlaskClusterConfiguration",
    "FlaskStartupConfiguration",
    "Gitea",
    "Harbor",
    "Http",
    "K8sOpenbao",
    "K8sOpenbaoKv",
    "K8sOpenbaoPolicy",
    "K8sOpenbaoPolicyPolicySettingsEntry",
    "K8sOpenbaoSecrets",
    "K8sSthutrvalCluster",
    "K8sSthutrvalClusterAccessConfiguration",
    "K8sSthutrvalClusterClusterConfiguration",
    "K8sSthutrvalClusterControlPlaneConfiguration",
    "K8sSthutrvalClusterStartupConfiguration",
    "K8sSthutrvalClusterUser",
    "K8sSthutrvalClusterUserAdminsEntry",
    "K8sSthutrvalClusterWorkerConfigurationEntry",
    "K8sVelero",
    "K8sVeleroBackupConfiguration",
    "K8sVeleroClusterConfiguration",
    "K8sVeleroNodeAgentConfiguration",
    "K8sVeleroStartupConfiguration",
    "Kafka",
    "KafkaAccessConfiguration",
    "KafkaClusterConfiguration",
    "KafkaStartupConfiguration",
    "KafkaTopic",
    "KafkaUser",
    "LlmAi",
    "LlmAiSecrets",
    "LlmAiTeam",
    "Lucee",
    "LuceeAccessConfiguration",
    "LuceeAppConfiguration",
    "LuceeClusterConfiguration",
    "LuceeStartupConfiguration",
    "Mariadb",
    "MariadbAccessConfiguration",
    "MariadbAutoscaleConfiguration",
    "MariadbBackupConfiguration",
    "MariadbClusterConfiguration",
    "MariadbDatabase",
    "MariadbMariadbConfiguration",
    "MariadbStartupConfiguration",
    "MariadbUser",
    "MariadbUserDbNameEntry",
    "Mongodb",
    "MongodbAccessConfiguration",
    "MongodbBackup",
    "MongodbBackupConfiguration",
    "MongodbClusterConfiguration",
    "MongodbMongoConfiguration",
    "MongodbStartupConfiguration",
    "MongodbUser",
    "Nextcloud",
    "NextcloudAccessConfiguration",
    "NextcloudAppConfiguration",
    "NextcloudBackup",
    "NextcloudBackupStartupConfiguration",
    "NextcloudClusterConfiguration",
    "NextcloudStartupConfiguration",
    "Nodejs",
    "NodejsAccessConfiguration",
    "NodejsAppConfiguration",
    "NodejsClusterConfiguration",
    "NodejsStartupConfiguration",
    "Pgadmin",
    "Postgres",
    "PostgresAccessConfiguration",
    "PostgresAutoscaleConfiguration",
    "PostgresBackup",
    "PostgresBackupConfiguration",
    "PostgresClusterConfiguration",
    "PostgresDatabase",
    "PostgresMtlsConfiguration",
    "PostgresPostgresConf",
    "PostgresPostgresConfiguration",
    "PostgresStartupConfiguration",
    "PostgresUser",
    "Rabbitmq",
    "RabbitmqAccessConfiguration",
    "RabbitmqClusterConfiguration",
    "RabbitmqMqConfiguration",
    "RabbitmqStartupConfiguration",
    "Redis",
    "RedisAccessConfiguration",
    "RedisClusterConfiguration",
    "RedisStartupConfiguration",
    "S3",
    "S3SubUser",
    "S3bucket",
    "Superset",
    "Template",
    "TemplateAccessConfiguration",
    "TemplateClusterConfiguration",
    "TemplateStartupConfiguration",
    "ValoTenant",
    "ValoTenantValoOptions",
    "Vapp",
    "VcMgmtSthutrvalCluster",
    "VcMgmtSthutrvalClusterAccessConfiguration",
    "VcMgmtSthutrvalClusterClusterConfiguration",
    "VcMgmtSthutrvalClusterControlPlaneConfiguration",
    "VcMgmtSthutrvalClusterStartupConfiguration",
    "VcMgmtSthutrvalClusterWorkerConfigurationEntry",
    "VcNsxt",
    "VcNsxtRoutedNetConfiguration",
    "VcOrg",
    "VcOrgUser",
    "VcOrgUserAdminsEntry",
    "VcOrgVIpConfigureEntry",
    "VcVdc",
    "VcVdcGroup",
    "VcVdcGroupVdc",
    "VcVdcStorageConfigEntry",
    "VcVmV3",
    "VcVmV3AccessPortListEntry",
    "Vcexternalip",
    "ZonesV2",
    "ZonesV2Record",
    "ZonesV2RecordRecordInputEntry",
    "ZonesV2RecordsEntry",
]


class Akhq(_m.Instance):
    "AKHQ web UI for Kafka"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_realm: str
    resource_memory: int
    "MB per pod"
    resource_cpu: int
    "millicores per pod"
    domain: str
    "unique label in realm zone, or FQDN with valid A record"
    resource_instances: int
    "node count"
    kafka_uid: str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "akhq"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "domain": ("domain", None, False),
        "resource_instances": ("resource_instances", None, False),
        "kafka_uid": ("kafka_uid", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_realm: str | None = None,
        resource_memory: int | None = None,
        resource_cpu: int | None = None,
        domain: str,
        resource_instances: int | None = None,
        kafka_uid: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "host Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int
    "per shard"
    disk: int
    "GB"
    shards: int

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
        "shards": ("shards", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
        shards: int | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseAccessConfiguration(_m.Record):
    ""

    master_ip_space: str
    "ipSpace of the external IP"
    master_access_list: _m.Json | None
    "JSON array limiting external access; empty allows everyone"

    _members = {
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseClickhouseKeeperConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int
    "0 means no Keeper"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseClickhouseConfiguration(_m.Record):
    ""

    version: _t.Literal["25.10"] | str

    _members = {
        "version": ("version", None, False),
    }

    def __init__(
        self,
        *,
        version: _t.Literal["25.10"] | str | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseBackupConfiguration(_m.Record):
    ""

    s3_uid: str
    "S3 instance that stores the backups"
    retain: int
    schedule: str
    "cron"

    _members = {
        "s3_uid": ("s3_uid", None, False),
        "retain": ("retain", None, False),
        "schedule": ("schedule", None, False),
    }

    def __init__(
        self,
        *,
        s3_uid: str,
        retain: int | None = None,
        schedule: str | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseAutoscaleConfiguration(_m.Record):
    ""

    enabled: bool
    "automatic disk growth"
    schedule: int
    "maintenance hour; has no effect yet"
    quota: int
    "disk growth ceiling"
    percent: int
    "growth step, never under 1 GB"

    _members = {
        "enabled": ("enabled", None, False),
        "schedule": ("schedule", None, False),
        "quota": ("quota", None, False),
        "percent": ("percent", None, False),
    }

    def __init__(
        self,
        *,
        enabled: bool | None = None,
        schedule: int | None = None,
        quota: int | None = None,
        percent: int | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseClickhouseFilesConfigurationEntry(_m.Record):
    "extra XML configuration files"

    path: str | None
    xml_config: str | None
    "XML without newlines, spaces or tabs"

    _members = {
        "path": ("path", None, False),
        "xml_config": ("xmlConfig", None, True),
    }

    def __init__(
        self,
        *,
        path: str | None = None,
        xml_config: str | None = None,
    ) -> None:
        self._fill(locals())


class Clickhouse(_m.Instance):
    "ClickHouse cluster"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: ClickhouseStartupConfiguration
    cluster_configuration: ClickhouseClusterConfiguration
    access_configuration: ClickhouseAccessConfiguration
    clickhouse_keeper_configuration: ClickhouseClickhouseKeeperConfiguration
    clickhouse_configuration: ClickhouseClickhouseConfiguration
    backup_configuration: ClickhouseBackupConfiguration
    autoscale_configuration: ClickhouseAutoscaleConfiguration
    clickhouse_files_configuration: _m.Items[ClickhouseClickhouseFilesConfigurationEntry] | None
    "extra XML configuration files"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    external_host: str | None
    "The host for clients outside. It needs an external address."
    host: str | None
    "The host for clients in the same Kubernetes cluster."
    http_port: int | None
    "The port of the HTTP interface."
    port: int | None
    "The port of the native protocol."
    url: str | None
    "The HTTP interface for clients in the same Kubernetes cluster."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "clickhouse"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", ClickhouseStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", ClickhouseClusterConfiguration, False),
        "access_configuration": ("access_configuration", ClickhouseAccessConfiguration, False),
        "clickhouse_keeper_configuration": ("clickhouse_keeper_configuration", ClickhouseClickhouseKeeperConfiguration, False),
        "clickhouse_configuration": ("clickhouse_configuration", ClickhouseClickhouseConfiguration, False),
        "backup_configuration": ("backup_configuration", ClickhouseBackupConfiguration, False),
        "autoscale_configuration": ("autoscale_configuration", ClickhouseAutoscaleConfiguration, False),
        "clickhouse_files_configuration": ("clickhouse_files_configuration", ClickhouseClickhouseFilesConfigurationEntry, True),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "external_host": ("external_host", None, False),
        "host": ("host", None, False),
        "http_port": ("http_port", None, False),
        "port": ("port", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: ClickhouseStartupConfiguration | None = None,
        cluster_configuration: ClickhouseClusterConfiguration | None = None,
        access_configuration: ClickhouseAccessConfiguration,
        clickhouse_keeper_configuration: ClickhouseClickhouseKeeperConfiguration | None = None,
        clickhouse_configuration: ClickhouseClickhouseConfiguration | None = None,
        backup_configuration: ClickhouseBackupConfiguration,
        autoscale_configuration: ClickhouseAutoscaleConfiguration | None = None,
        clickhouse_files_configuration: _m.Items[ClickhouseClickhouseFilesConfigurationEntry] | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseDatabase(_m.Resource):
    "ClickHouse cluster: database"

    clickhouse_id: str
    "The instance, by UUID or name."
    db_name: str | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "clickhouse_database"
    _members = {
        "clickhouse_id": ("clickhouse_id", None, False),
        "db_name": ("db_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        clickhouse_id: str,
        db_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class ClickhouseUserDbNameEntry(_m.Record):
    "existing databases the user may access"

    db_name: str

    _members = {
        "db_name": ("dbName", None, False),
    }

    def __init__(
        self,
        *,
        db_name: str,
    ) -> None:
        self._fill(locals())


class ClickhouseUser(_m.Resource):
    "ClickHouse cluster: user"

    clickhouse_id: str
    "The instance, by UUID or name."
    username: str | None
    db_name: _m.Items[ClickhouseUserDbNameEntry]
    "existing databases the user may access"
    access_hosts: str | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    password: str
    "The password that the platform made for this user."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "clickhouse_user"
    _members = {
        "clickhouse_id": ("clickhouse_id", None, False),
        "username": ("username", None, False),
        "db_name": ("db_name", ClickhouseUserDbNameEntry, False),
        "access_hosts": ("access_hosts", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "password": ("password", _m.SECRET, True),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        clickhouse_id: str,
        username: str | None = None,
        db_name: _m.Items[ClickhouseUserDbNameEntry],
        access_hosts: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Dnsrecord(_m.Instance):
    "DNS record"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    zone_uid: str
    record_type: _t.Literal["A", "AAAA", "CNAME", "MX", "PTR", "SOA", "SRV", "TXT", "LUA", "NS", "SSHFP"] | str
    record_name: str
    "without the zone suffix"
    record_input: str
    "record value; format follows recordType"
    record_ttl: int
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    fqdn: str | None
    "The record's full name."
    name_servers: _m.Items[str] | None
    "The IPv4 addresses of the zone's name servers."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "dnsrecord"
    _members = {
        "resource_name": ("resource_name", None, False),
        "zone_uid": ("zone_uid", None, False),
        "record_type": ("record_type", None, False),
        "record_name": ("record_name", None, False),
        "record_input": ("record_input", None, False),
        "record_ttl": ("record_ttl", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "fqdn": ("fqdn", None, False),
        "name_servers": ("name_servers", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        zone_uid: str,
        record_type: _t.Literal["A", "AAAA", "CNAME", "MX", "PTR", "SOA", "SRV", "TXT", "LUA", "NS", "SSHFP"] | str,
        record_name: str,
        record_input: str,
        record_ttl: int | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class DummyMapExample(_m.Record):
    ""

    subparam1: str | None
    subparam2: str | None
    secret: str | None
    "write-only; reads back masked"

    _members = {
        "subparam1": ("subparam1", None, False),
        "subparam2": ("subparam2", None, False),
        "secret": ("secret", None, True),
    }

    def __init__(
        self,
        *,
        subparam1: str | None = None,
        subparam2: str | None = None,
        secret: str | None = None,
    ) -> None:
        self._fill(locals())


class DummyMapFixed(_m.Record):
    ""

    param1: int | None
    param2: _t.Literal["1", "2", "3"] | str
    "intended choices are 1, 2, 3"
    param3: int
    bol1: bool
    min_str1: _t.Literal["abracadabra"] | str
    "minimum length 10"

    _members = {
        "param1": ("param1", None, True),
        "param2": ("param2", None, False),
        "param3": ("param3", None, False),
        "bol1": ("bol1", None, False),
        "min_str1": ("min_str1", None, False),
    }

    def __init__(
        self,
        *,
        param1: int | None = None,
        param2: _t.Literal["1", "2", "3"] | str | None = None,
        param3: int | None = None,
        bol1: bool | None = None,
        min_str1: _t.Literal["abracadabra"] | str | None = None,
    ) -> None:
        self._fill(locals())


class DummyArrayMapFixedExampleEntry(_m.Record):
    ""

    param1: int
    param2: _t.Literal["1", "2", "3"] | str
    param3: int | None
    bol1: bool
    min_str1: _t.Literal["abracadabra"] | str
    "minimum length 10"

    _members = {
        "param1": ("param1", None, True),
        "param2": ("param2", None, False),
        "param3": ("param3", None, False),
        "bol1": ("bol1", None, False),
        "min_str1": ("minStr1", None, False),
    }

    def __init__(
        self,
        *,
        param1: int,
        param2: _t.Literal["1", "2", "3"] | str,
        param3: int | None = None,
        bol1: bool,
        min_str1: _t.Literal["abracadabra"] | str,
    ) -> None:
        self._fill(locals())


class Dummy(_m.Instance):
    "Dummy test service"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    duration_ms: int
    "artificial job delay, milliseconds"
    fail_at_start: bool
    "job fails and the operation stays PENDING forever"
    fail_in_progress: bool
    "job aborts midway; no state is saved"
    where_fail: int | None
    "failInProgress stage: 1 prepare, 2 data fill, 3 after Vault write"
    resource_realm: str
    bodymessage: str | None
    "stored in Vault"
    map_example: DummyMapExample
    json_example: _m.Json | None
    "any valid JSON"
    nested_ref_example: str | None
    map_fixed: DummyMapFixed
    array_map_fixed_example: _m.Items[DummyArrayMapFixedExampleEntry] | None
    arr: _m.Json
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "dummy"
    _members = {
        "resource_name": ("resource_name", None, False),
        "duration_ms": ("duration_ms", None, False),
        "fail_at_start": ("fail_at_start", None, False),
        "fail_in_progress": ("fail_in_progress", None, False),
        "where_fail": ("where_fail", None, False),
        "resource_realm": ("resource_realm", None, False),
        "bodymessage": ("bodymessage", None, True),
        "map_example": ("map_example", DummyMapExample, True),
        "json_example": ("json_example", _m.JSON, False),
        "nested_ref_example": ("nested_ref_example", None, False),
        "map_fixed": ("map_fixed", DummyMapFixed, True),
        "array_map_fixed_example": ("array_map_fixed_example", DummyArrayMapFixedExampleEntry, True),
        "arr": ("arr", _m.JSON, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        duration_ms: int | None = None,
        fail_at_start: bool | None = None,
        fail_in_progress: bool | None = None,
        where_fail: int | None = None,
        resource_realm: str,
        bodymessage: str | None = None,
        map_example: DummyMapExample | None = None,
        json_example: _m.Json | None = None,
        nested_ref_example: str | None = None,
        map_fixed: DummyMapFixed | None = None,
        array_map_fixed_example: _m.Items[DummyArrayMapFixedExampleEntry] | None = None,
        arr: _m.Json,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class FlaskStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "target Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class FlaskClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
    ) -> None:
        self._fill(locals())


class FlaskAccessConfiguration(_m.Record):
    ""

    domain: str
    "FQDN must resolve to the realm ingress; short name gets automatic DNS"

    _members = {
        "domain": ("domain", None, False),
    }

    def __init__(
        self,
        *,
        domain: str | None = None,
    ) -> None:
        self._fill(locals())


class FlaskAppConfiguration(_m.Record):
    ""

    git_path: str
    "https URL the platform can reach"
    health_path: str | None
    "must answer 200; empty means port check only"
    version: _t.Literal["3.12"] | str
    "Python version"

    _members = {
        "git_path": ("git_path", None, False),
        "health_path": ("health_path", None, False),
        "version": ("version", None, False),
    }

    def __init__(
        self,
        *,
        git_path: str,
        health_path: str | None = None,
        version: _t.Literal["3.12"] | str | None = None,
    ) -> None:
        self._fill(locals())


class Flask(_m.Instance):
    "Flask application"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: FlaskStartupConfiguration
    cluster_configuration: FlaskClusterConfiguration
    access_configuration: FlaskAccessConfiguration
    app_configuration: FlaskAppConfiguration
    json_env: _m.Json | None
    "environment variables, name to value"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "flask"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", FlaskStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", FlaskClusterConfiguration, False),
        "access_configuration": ("access_configuration", FlaskAccessConfiguration, False),
        "app_configuration": ("app_configuration", FlaskAppConfiguration, False),
        "json_env": ("json_env", _m.JSON, True),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: FlaskStartupConfiguration | None = None,
        cluster_configuration: FlaskClusterConfiguration | None = None,
        access_configuration: FlaskAccessConfiguration | None = None,
        app_configuration: FlaskAppConfiguration,
        json_env: _m.Json | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Gitea(_m.Instance):
    "Gitea Git hosting"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_cpu: int
    "millicores"
    resource_memory: int
    "MB"
    resource_disk: int
    "GB"
    resource_instances: int
    "replica count"
    domain: str
    "FQDN needs a valid A record; short name joins the realm zone"
    psql_uid: str
    "PostgreSQL instance; database and user are added automatically"
    ingress_extra_annotations: _m.Json | None
    ini_server_params: _m.Json | None
    "extra keys for the app.ini [server] section"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "gitea"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_disk": ("resource_disk", None, False),
        "resource_instances": ("resource_instances", None, False),
        "domain": ("domain", None, False),
        "psql_uid": ("psql_uid", None, False),
        "ingress_extra_annotations": ("ingress_extra_annotations", _m.JSON, False),
        "ini_server_params": ("ini_server_params", _m.JSON, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_cpu: int | None = None,
        resource_memory: int | None = None,
        resource_disk: int | None = None,
        resource_instances: int | None = None,
        domain: str | None = None,
        psql_uid: str,
        ingress_extra_annotations: _m.Json | None = None,
        ini_server_params: _m.Json | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Harbor(_m.Instance):
    "Harbor container registry"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    domain: str
    "FQDN needs a valid A record; short name joins the realm zone"
    resource_realm: str
    "target Kubernetes cluster"
    resource_cpu: int
    "millicores"
    resource_memory: int
    "MB"
    resource_instances: int
    "node count"
    s3_uid: str | None
    "needed when pvType is s3"
    pv_type: _t.Literal["s3", "local"] | str
    "image storage; s3 makes a bucket, local uses resourceDisk"
    resource_disk: int | None
    "needed when pvType is local"
    auth_type: _t.Literal["local", "keycloak"] | str
    "keycloak means cloud console accounts"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    admin_password: str
    "The administrator's password."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "harbor"
    _members = {
        "resource_name": ("resource_name", None, False),
        "domain": ("domain", None, False),
        "resource_realm": ("resource_realm", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_instances": ("resource_instances", None, False),
        "s3_uid": ("s3_uid", None, False),
        "pv_type": ("pv_type", None, False),
        "resource_disk": ("resource_disk", None, False),
        "auth_type": ("auth_type", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "admin_password": ("admin_password", _m.SECRET, True),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        domain: str | None = None,
        resource_realm: str | None = None,
        resource_cpu: int | None = None,
        resource_memory: int | None = None,
        resource_instances: int | None = None,
        s3_uid: str | None = None,
        pv_type: _t.Literal["s3", "local"] | str | None = None,
        resource_disk: int | None = None,
        auth_type: _t.Literal["local", "keycloak"] | str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Http(_m.Instance):
    "HTTP container"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    domain: str
    "FQDN needs a valid A record; short name joins the realm zone"
    resource_cpu: int
    "millicores"
    resource_memory: int
    "MB"
    resource_instances: int
    "replica count, balanced round-robin"
    resource_realm: str
    "target Kubernetes cluster"
    registry_path: str
    "container image reference"
    json_env: _m.Json | None
    "environment variables, name to value"
    ingress_annotations: _m.Json | None
    "simple key-value annotations only"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "http"
    _members = {
        "resource_name": ("resource_name", None, False),
        "domain": ("domain", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_instances": ("resource_instances", None, False),
        "resource_realm": ("resource_realm", None, False),
        "registry_path": ("registry_path", None, False),
        "json_env": ("json_env", _m.JSON, True),
        "ingress_annotations": ("ingress_annotations", _m.JSON, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        domain: str | None = None,
        resource_cpu: int | None = None,
        resource_memory: int | None = None,
        resource_instances: int | None = None,
        resource_realm: str | None = None,
        registry_path: str | None = None,
        json_env: _m.Json | None = None,
        ingress_annotations: _m.Json | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sOpenbao(_m.Instance):
    "OpenBao secret store"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_realm: str
    "host Kubernetes cluster"
    resource_cpu: int
    "millicores per node"
    resource_instances: int
    "node count"
    resource_memory: int
    "MB per node"
    resource_disk: int
    "GB per node"
    app_version: _t.Literal["2.5.2"] | str
    domain: str
    "label in realm zone, or FQDN with valid A record"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    root_key: str
    "The root token."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "k8s_openbao"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "resource_instances": ("resource_instances", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_disk": ("resource_disk", None, False),
        "app_version": ("app_version", None, False),
        "domain": ("domain", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "root_key": ("root_key", _m.SECRET, True),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_realm: str | None = None,
        resource_cpu: int | None = None,
        resource_instances: int | None = None,
        resource_memory: int | None = None,
        resource_disk: int | None = None,
        app_version: _t.Literal["2.5.2"] | str | None = None,
        domain: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sOpenbaoKv(_m.Resource):
    "OpenBao secret store: kv"

    k8s_openbao_id: str
    "The instance, by UUID or name."
    kv_name: str | None
    "KV v2 engine; unique per instance"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "k8s_openbao_kv"
    _members = {
        "k8s_openbao_id": ("k8s_openbao_id", None, False),
        "kv_name": ("kv_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        k8s_openbao_id: str,
        kv_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sOpenbaoPolicyPolicySettingsEntry(_m.Record):
    "replaces the whole policy"

    path: str
    "kv name, slash, secret path; may end in *"
    capabilities: _m.Json | None
    "JSON array, e.g. of create, read, update, delete, list, sudo"

    _members = {
        "path": ("path", None, False),
        "capabilities": ("capabilities", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        path: str,
        capabilities: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class K8sOpenbaoPolicy(_m.Resource):
    "OpenBao secret store: policy"

    k8s_openbao_id: str
    "The instance, by UUID or name."
    policy_settings: _m.Items[K8sOpenbaoPolicyPolicySettingsEntry]
    "replaces the whole policy"
    policy_name: str | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "k8s_openbao_policy"
    _members = {
        "k8s_openbao_id": ("k8s_openbao_id", None, False),
        "policy_settings": ("policy_settings", K8sOpenbaoPolicyPolicySettingsEntry, False),
        "policy_name": ("policy_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        k8s_openbao_id: str,
        policy_settings: _m.Items[K8sOpenbaoPolicyPolicySettingsEntry],
        policy_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sOpenbaoSecrets(_m.Resource):
    "OpenBao secret store: secrets"

    k8s_openbao_id: str
    "The instance, by UUID or name."
    kv_name: str
    "must exist"
    secret_path: str | None
    secret_data: _m.Json
    "secret; at least one entry; the portal keeps no copy"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "k8s_openbao_secrets"
    _members = {
        "k8s_openbao_id": ("k8s_openbao_id", None, False),
        "kv_name": ("kv_name", None, False),
        "secret_path": ("secret_path", None, False),
        "secret_data": ("secret_data", _m.JSON, True),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        k8s_openbao_id: str,
        kv_name: str,
        secret_path: str | None = None,
        secret_data: _m.Json,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterStartupConfiguration(_m.Record):
    ""

    vdc_uid: str
    nsxt_uid: str
    cluster_name: str
    ex_logging: bool | None
    "ships to Loki; portal logs need it"
    ex_monitoring: bool | None
    "ships to VictoriaMetrics; portal metrics need it"
    ex_local_csi: bool | None
    ex_vip: bool | None
    ex_update: bool | None
    ex_ingress: bool | None
    ex_named_csi: bool | None

    _members = {
        "vdc_uid": ("vdc_uid", None, False),
        "nsxt_uid": ("nsxt_uid", None, False),
        "cluster_name": ("cluster_name", None, False),
        "ex_logging": ("ex_logging", None, False),
        "ex_monitoring": ("ex_monitoring", None, False),
        "ex_local_csi": ("ex_local_csi", None, False),
        "ex_vip": ("ex_vip", None, False),
        "ex_update": ("ex_update", None, False),
        "ex_ingress": ("ex_ingress", None, False),
        "ex_named_csi": ("ex_named_csi", None, False),
    }

    def __init__(
        self,
        *,
        vdc_uid: str,
        nsxt_uid: str,
        cluster_name: str | None = None,
        ex_logging: bool | None = None,
        ex_monitoring: bool | None = None,
        ex_local_csi: bool | None = None,
        ex_vip: bool | None = None,
        ex_update: bool | None = None,
        ex_ingress: bool | None = None,
        ex_named_csi: bool | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterControlPlaneConfiguration(_m.Record):
    ""

    sizing_policy: str
    "choices come from the vDC"
    sizing_disk: int
    "GB, on the first storage policy of the vDC"
    count: int

    _members = {
        "sizing_policy": ("sizing_policy", None, False),
        "sizing_disk": ("sizing_disk", None, False),
        "count": ("count", None, False),
    }

    def __init__(
        self,
        *,
        sizing_policy: str,
        sizing_disk: int | None = None,
        count: int | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterWorkerConfigurationEntry(_m.Record):
    ""

    group_name: str | None
    "unique per cluster"
    sizing_policy: str
    "choices come from the vDC"
    sizing_disk: int | None
    "GB, on the first storage policy of the vDC"
    count: int | None
    autoscale: bool | None
    "true overrides count"
    autoscale_min: int | None
    "used with autoscale; at least 1"
    autoscale_max: int | None
    "used with autoscale; at least autoscaleMin"
    label_deck: bool | None
    "true lets portal services run on this group"

    _members = {
        "group_name": ("groupName", None, False),
        "sizing_policy": ("sizingPolicy", None, False),
        "sizing_disk": ("sizingDisk", None, False),
        "count": ("count", None, False),
        "autoscale": ("autoscale", None, False),
        "autoscale_min": ("autoscaleMin", None, False),
        "autoscale_max": ("autoscaleMax", None, False),
        "label_deck": ("labelDeck", None, False),
    }

    def __init__(
        self,
        *,
        group_name: str | None = None,
        sizing_policy: str,
        sizing_disk: int | None = None,
        count: int | None = None,
        autoscale: bool | None = None,
        autoscale_min: int | None = None,
        autoscale_max: int | None = None,
        label_deck: bool | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterAccessConfiguration(_m.Record):
    ""

    need_external_address_api: bool
    "public Kubernetes API address; always true"
    access_ip_list_api: _m.Json | None
    "JSON array of addresses; empty allows everyone"
    need_external_address_ingress: bool
    access_ip_list_ingress: _m.Json | None
    "JSON array of addresses; empty allows everyone"

    _members = {
        "need_external_address_api": ("need_external_address_api", None, False),
        "access_ip_list_api": ("access_ip_list_api", _m.JSON, False),
        "need_external_address_ingress": ("need_external_address_ingress", None, False),
        "access_ip_list_ingress": ("access_ip_list_ingress", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        need_external_address_api: bool | None = None,
        access_ip_list_api: _m.Json | None = None,
        need_external_address_ingress: bool | None = None,
        access_ip_list_ingress: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterClusterConfiguration(_m.Record):
    ""

    app_version: _t.Literal["2.14.0", "2.13.1", "2.12.1", "2.11.0"] | str

    _members = {
        "app_version": ("app_version", None, False),
    }

    def __init__(
        self,
        *,
        app_version: _t.Literal["2.14.0", "2.13.1", "2.12.1", "2.11.0"] | str | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalCluster(_m.Instance):
    "Shturval Kubernetes cluster"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: K8sSthutrvalClusterStartupConfiguration
    control_plane_configuration: K8sSthutrvalClusterControlPlaneConfiguration
    worker_configuration: _m.Items[K8sSthutrvalClusterWorkerConfigurationEntry]
    access_configuration: K8sSthutrvalClusterAccessConfiguration
    cluster_configuration: K8sSthutrvalClusterClusterConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    api_address: str | None
    "The external address of the Kubernetes API, as the platform spells it."
    ingress_address: str | None
    "The external address of its ingress, as the platform spells it."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "k8s_sthutrval_cluster"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", K8sSthutrvalClusterStartupConfiguration, False),
        "control_plane_configuration": ("control_plane_configuration", K8sSthutrvalClusterControlPlaneConfiguration, False),
        "worker_configuration": ("worker_configuration", K8sSthutrvalClusterWorkerConfigurationEntry, False),
        "access_configuration": ("access_configuration", K8sSthutrvalClusterAccessConfiguration, False),
        "cluster_configuration": ("cluster_configuration", K8sSthutrvalClusterClusterConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "api_address": ("api_address", None, False),
        "ingress_address": ("ingress_address", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: K8sSthutrvalClusterStartupConfiguration,
        control_plane_configuration: K8sSthutrvalClusterControlPlaneConfiguration,
        worker_configuration: _m.Items[K8sSthutrvalClusterWorkerConfigurationEntry],
        access_configuration: K8sSthutrvalClusterAccessConfiguration | None = None,
        cluster_configuration: K8sSthutrvalClusterClusterConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterUserAdminsEntry(_m.Record):
    ""

    email: str
    "must belong to a registered portal user"

    _members = {
        "email": ("email", None, False),
    }

    def __init__(
        self,
        *,
        email: str,
    ) -> None:
        self._fill(locals())


class K8sSthutrvalClusterUser(_m.Resource):
    "Shturval Kubernetes cluster: user"

    k8s_sthutrval_cluster_id: str
    "The instance, by UUID or name."
    admins: _m.Items[K8sSthutrvalClusterUserAdminsEntry]
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "k8s_sthutrval_cluster_user"
    _members = {
        "k8s_sthutrval_cluster_id": ("k8s_sthutrval_cluster_id", None, False),
        "admins": ("admins", K8sSthutrvalClusterUserAdminsEntry, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        k8s_sthutrval_cluster_id: str,
        admins: _m.Items[K8sSthutrvalClusterUserAdminsEntry],
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sVeleroClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
    ) -> None:
        self._fill(locals())


class K8sVeleroStartupConfiguration(_m.Record):
    ""

    resource_realm: str

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class K8sVeleroNodeAgentConfiguration(_m.Record):
    "one agent per worker node"

    cpu: int
    "millicores"
    memory: int
    "MB"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
    ) -> None:
        self._fill(locals())


class K8sVeleroBackupConfiguration(_m.Record):
    ""

    s3_bucket_uid: str
    "S3 bucket instance; a missing account is added automatically"

    _members = {
        "s3_bucket_uid": ("s3_bucket_uid", None, False),
    }

    def __init__(
        self,
        *,
        s3_bucket_uid: str,
    ) -> None:
        self._fill(locals())


class K8sVelero(_m.Instance):
    "Velero backups for Kubernetes"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    cluster_configuration: K8sVeleroClusterConfiguration
    startup_configuration: K8sVeleroStartupConfiguration
    node_agent_configuration: K8sVeleroNodeAgentConfiguration
    "one agent per worker node"
    backup_configuration: K8sVeleroBackupConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    delete_s3_bucket: bool | None
    "Sent when the instance is deleted."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "k8s_velero"
    _members = {
        "resource_name": ("resource_name", None, False),
        "cluster_configuration": ("cluster_configuration", K8sVeleroClusterConfiguration, False),
        "startup_configuration": ("startup_configuration", K8sVeleroStartupConfiguration, False),
        "node_agent_configuration": ("node_agent_configuration", K8sVeleroNodeAgentConfiguration, False),
        "backup_configuration": ("backup_configuration", K8sVeleroBackupConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "delete_s3_bucket": ("delete_s3_bucket", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        cluster_configuration: K8sVeleroClusterConfiguration | None = None,
        startup_configuration: K8sVeleroStartupConfiguration | None = None,
        node_agent_configuration: K8sVeleroNodeAgentConfiguration | None = None,
        backup_configuration: K8sVeleroBackupConfiguration,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        delete_s3_bucket: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class KafkaStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "host Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class KafkaClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores per pod"
    memory: int
    "MB per pod"
    replicas: int
    "broker count"
    disk: int
    "GB"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class KafkaAccessConfiguration(_m.Record):
    ""

    allocation_external: bool
    "true allocates an external IP"
    master_access_list: _m.Json | None
    "JSON array limiting external access; empty allows everyone"

    _members = {
        "allocation_external": ("allocation_external", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        allocation_external: bool | None = None,
        master_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class Kafka(_m.Instance):
    "Apache Kafka cluster"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: KafkaStartupConfiguration
    cluster_configuration: KafkaClusterConfiguration
    access_configuration: KafkaAccessConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    bootstrap_servers: str | None
    "Where clients start, as `host:port`. It is the external address if there is one."
    external_host: str | None
    "The host for clients outside. It needs an external address."
    host: str | None
    "The bootstrap host in the same Kubernetes cluster. Null once there is an external address."
    port: int | None
    "The port for TLS with a client certificate."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "kafka"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", KafkaStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", KafkaClusterConfiguration, False),
        "access_configuration": ("access_configuration", KafkaAccessConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "bootstrap_servers": ("bootstrap_servers", None, False),
        "external_host": ("external_host", None, False),
        "host": ("host", None, False),
        "port": ("port", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: KafkaStartupConfiguration | None = None,
        cluster_configuration: KafkaClusterConfiguration,
        access_configuration: KafkaAccessConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class KafkaTopic(_m.Resource):
    "Apache Kafka cluster: topic"

    kafka_id: str
    "The instance, by UUID or name."
    name_topic: str
    "unique per cluster"
    partitions: int
    "cannot shrink"
    replicas: int
    "at most the broker count"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "kafka_topic"
    _members = {
        "kafka_id": ("kafka_id", None, False),
        "name_topic": ("name_topic", None, False),
        "partitions": ("partitions", None, False),
        "replicas": ("replicas", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        kafka_id: str,
        name_topic: str,
        partitions: int,
        replicas: int,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class KafkaUser(_m.Resource):
    "Apache Kafka cluster: user"

    kafka_id: str
    "The instance, by UUID or name."
    username: str
    name_topic: str
    "exact topic name or *; no prefix patterns"
    operations: _m.Json
    "rights on the topic"
    group: str | None
    "consumer group or *"
    access_hosts: str | None
    "allowed hosts or CIDRs, or *"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    password: str
    "The password that the platform made for this user."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "kafka_user"
    _members = {
        "kafka_id": ("kafka_id", None, False),
        "username": ("username", None, False),
        "name_topic": ("name_topic", None, False),
        "operations": ("operations", _m.JSON, False),
        "group": ("group", None, False),
        "access_hosts": ("access_hosts", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "password": ("password", _m.SECRET, True),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        kafka_id: str,
        username: str,
        name_topic: str,
        operations: _m.Json,
        group: str | None = None,
        access_hosts: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class LlmAi(_m.Instance):
    "LLM API organization (OpenAI-compatible)"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_realm: str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "The inference endpoint. It may or may not end in a path."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "llm_ai"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_realm: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class LlmAiSecrets(_m.Resource):
    "LLM API organization (OpenAI-compatible): secrets"

    llm_ai_id: str
    "The instance, by UUID or name."
    models: _m.Json
    "model names, e.g. gpt-oss-120b"
    rpm_limit: int | None
    "requests per minute; at most the team limit"
    tpm_limit: int | None
    "input plus output tokens per minute; at most the team limit"
    key_name: str
    "unique per organization"
    team_name: str
    "the fallback team is named main"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "llm_ai_secrets"
    _members = {
        "llm_ai_id": ("llm_ai_id", None, False),
        "models": ("models", _m.JSON, False),
        "rpm_limit": ("rpm_limit", None, False),
        "tpm_limit": ("tpm_limit", None, False),
        "key_name": ("key_name", None, False),
        "team_name": ("team_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        llm_ai_id: str,
        models: _m.Json,
        rpm_limit: int | None = None,
        tpm_limit: int | None = None,
        key_name: str,
        team_name: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class LlmAiTeam(_m.Resource):
    "LLM API organization (OpenAI-compatible): team"

    llm_ai_id: str
    "The instance, by UUID or name."
    team_name: str
    "unique per organization"
    models: _m.Json
    "model names, e.g. gpt-oss-120b"
    rpm_limit: int | None
    "requests per minute"
    tpm_limit: int | None
    "input plus output tokens per minute"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "llm_ai_team"
    _members = {
        "llm_ai_id": ("llm_ai_id", None, False),
        "team_name": ("team_name", None, False),
        "models": ("models", _m.JSON, False),
        "rpm_limit": ("rpm_limit", None, False),
        "tpm_limit": ("tpm_limit", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        llm_ai_id: str,
        team_name: str,
        models: _m.Json,
        rpm_limit: int | None = None,
        tpm_limit: int | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class LuceeStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "target Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class LuceeClusterConfiguration(_m.Record):
    ""

    cpu: str
    "millicores"
    memory: int
    "MB"
    replicas: int

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
    }

    def __init__(
        self,
        *,
        cpu: str | None = None,
        memory: int | None = None,
        replicas: int | None = None,
    ) -> None:
        self._fill(locals())


class LuceeAccessConfiguration(_m.Record):
    ""

    domain: str
    "FQDN must resolve to the realm ingress; short name gets automatic DNS"

    _members = {
        "domain": ("domain", None, False),
    }

    def __init__(
        self,
        *,
        domain: str | None = None,
    ) -> None:
        self._fill(locals())


class LuceeAppConfiguration(_m.Record):
    ""

    version: _t.Literal["5.4", "6.0"] | str
    git_path: str
    "https URL the platform can reach"
    health_path: str | None
    "must answer 200; empty means port check only"

    _members = {
        "version": ("version", None, False),
        "git_path": ("git_path", None, False),
        "health_path": ("health_path", None, False),
    }

    def __init__(
        self,
        *,
        version: _t.Literal["5.4", "6.0"] | str | None = None,
        git_path: str,
        health_path: str | None = None,
    ) -> None:
        self._fill(locals())


class Lucee(_m.Instance):
    "Lucee application"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: LuceeStartupConfiguration
    cluster_configuration: LuceeClusterConfiguration
    access_configuration: LuceeAccessConfiguration
    app_configuration: LuceeAppConfiguration
    json_env: _m.Json | None
    "environment variables, name to value"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "lucee"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", LuceeStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", LuceeClusterConfiguration, False),
        "access_configuration": ("access_configuration", LuceeAccessConfiguration, False),
        "app_configuration": ("app_configuration", LuceeAppConfiguration, False),
        "json_env": ("json_env", _m.JSON, True),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: LuceeStartupConfiguration | None = None,
        cluster_configuration: LuceeClusterConfiguration | None = None,
        access_configuration: LuceeAccessConfiguration | None = None,
        app_configuration: LuceeAppConfiguration,
        json_env: _m.Json | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class MariadbStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "host Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class MariadbClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int
    disk: int
    "GB; cannot shrink"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class MariadbAccessConfiguration(_m.Record):
    ""

    master_ip_space: str
    "ipSpace of the external IP; no-needed for none"
    master_access_list: _m.Json | None
    "JSON array of IPs or CIDRs; empty allows everyone"

    _members = {
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class MariadbMariadbConfiguration(_m.Record):
    ""

    version: _t.Literal["8.4.0", "9.4.0"] | str
    "no downgrade"

    _members = {
        "version": ("version", None, False),
    }

    def __init__(
        self,
        *,
        version: _t.Literal["8.4.0", "9.4.0"] | str | None = None,
    ) -> None:
        self._fill(locals())


class MariadbBackupConfiguration(_m.Record):
    ""

    s3_uid: str
    "S3 instance that stores the backups"
    retain: int
    "hours"
    schedule: str
    "cron"

    _members = {
        "s3_uid": ("s3_uid", None, False),
        "retain": ("retain", None, False),
        "schedule": ("schedule", None, False),
    }

    def __init__(
        self,
        *,
        s3_uid: str,
        retain: int | None = None,
        schedule: str | None = None,
    ) -> None:
        self._fill(locals())


class MariadbAutoscaleConfiguration(_m.Record):
    ""

    enabled: bool
    "automatic disk growth"
    schedule: int
    "maintenance hour; has no effect yet"
    quota: int
    "disk growth ceiling; at least clusterConfiguration.disk"
    percent: int
    "growth step, never under 1 GB"

    _members = {
        "enabled": ("enabled", None, False),
        "schedule": ("schedule", None, False),
        "quota": ("quota", None, False),
        "percent": ("percent", None, False),
    }

    def __init__(
        self,
        *,
        enabled: bool | None = None,
        schedule: int | None = None,
        quota: int | None = None,
        percent: int | None = None,
    ) -> None:
        self._fill(locals())


class Mariadb(_m.Instance):
    "MariaDB database"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: MariadbStartupConfiguration
    cluster_configuration: MariadbClusterConfiguration
    access_configuration: MariadbAccessConfiguration
    mariadb_configuration: MariadbMariadbConfiguration
    backup_configuration: MariadbBackupConfiguration
    autoscale_configuration: MariadbAutoscaleConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    delete_s3_bucket: bool | None
    "Sent when the instance is deleted. true also destroys the backup bucket"
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    admin_password: str
    "The administrator's password."
    admin_user: str | None
    "The administrator's login."
    external_host: str | None
    "The host for clients outside. It needs an external address."
    host: str | None
    "The host for clients in the same Kubernetes cluster."
    port: int | None
    "The port that clients connect to."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "mariadb"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", MariadbStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", MariadbClusterConfiguration, False),
        "access_configuration": ("access_configuration", MariadbAccessConfiguration, False),
        "mariadb_configuration": ("mariadb_configuration", MariadbMariadbConfiguration, False),
        "backup_configuration": ("backup_configuration", MariadbBackupConfiguration, False),
        "autoscale_configuration": ("autoscale_configuration", MariadbAutoscaleConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "delete_s3_bucket": ("delete_s3_bucket", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "admin_password": ("admin_password", _m.SECRET, True),
        "admin_user": ("admin_user", None, False),
        "external_host": ("external_host", None, False),
        "host": ("host", None, False),
        "port": ("port", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: MariadbStartupConfiguration | None = None,
        cluster_configuration: MariadbClusterConfiguration | None = None,
        access_configuration: MariadbAccessConfiguration,
        mariadb_configuration: MariadbMariadbConfiguration | None = None,
        backup_configuration: MariadbBackupConfiguration,
        autoscale_configuration: MariadbAutoscaleConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        delete_s3_bucket: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class MariadbDatabase(_m.Resource):
    "MariaDB database: database"

    mariadb_id: str
    "The instance, by UUID or name."
    db_name: str | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "mariadb_database"
    _members = {
        "mariadb_id": ("mariadb_id", None, False),
        "db_name": ("db_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        mariadb_id: str,
        db_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class MariadbUserDbNameEntry(_m.Record):
    "existing databases; the user gets all privileges on each"

    dbname: str

    _members = {
        "dbname": ("dbname", None, False),
    }

    def __init__(
        self,
        *,
        dbname: str,
    ) -> None:
        self._fill(locals())


class MariadbUser(_m.Resource):
    "MariaDB database: user"

    mariadb_id: str
    "The instance, by UUID or name."
    username: str | None
    password: str
    "secret; kept in the vault"
    db_name: _m.Items[MariadbUserDbNameEntry]
    "existing databases; the user gets all privileges on each"
    access_hosts: str | None
    "host part of user@host; % matches any client"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "mariadb_user"
    _members = {
        "mariadb_id": ("mariadb_id", None, False),
        "username": ("username", None, False),
        "password": ("password", None, True),
        "db_name": ("db_name", MariadbUserDbNameEntry, False),
        "access_hosts": ("access_hosts", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        mariadb_id: str,
        username: str | None = None,
        password: str,
        db_name: _m.Items[MariadbUserDbNameEntry],
        access_hosts: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class MongodbStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "host Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class MongodbClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores per pod"
    memory: int
    "MB per pod"
    replicas: int
    disk: int
    "GB; cannot shrink"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class MongodbAccessConfiguration(_m.Record):
    ""

    master_ip_space: str
    "ipSpace of the external IP; no-needed for none"
    master_access_list: _m.Json | None
    "JSON array of IPs or CIDRs; empty allows everyone"

    _members = {
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class MongodbBackupConfiguration(_m.Record):
    ""

    s3_uid: str
    retain: int
    "number of scheduled backups kept"
    schedule: str
    "five-field cron"

    _members = {
        "s3_uid": ("s3_uid", None, False),
        "retain": ("retain", None, False),
        "schedule": ("schedule", None, False),
    }

    def __init__(
        self,
        *,
        s3_uid: str,
        retain: int | None = None,
        schedule: str | None = None,
    ) -> None:
        self._fill(locals())


class MongodbMongoConfiguration(_m.Record):
    ""

    tls: bool
    "TLS for external clients; create only"

    _members = {
        "tls": ("tls", None, False),
    }

    def __init__(
        self,
        *,
        tls: bool,
    ) -> None:
        self._fill(locals())


class Mongodb(_m.Instance):
    "MongoDB replica set"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: MongodbStartupConfiguration
    cluster_configuration: MongodbClusterConfiguration
    access_configuration: MongodbAccessConfiguration
    backup_configuration: MongodbBackupConfiguration
    mongo_configuration: MongodbMongoConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    delete_s3_bucket: bool | None
    "Sent when the instance is deleted. true also destroys the bucket and all backups"
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    external_host: str | None
    "The host for clients outside. It needs an external address."
    host: str | None
    "The host for clients in the same Kubernetes cluster."
    port: int | None
    "The port that clients connect to."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "mongodb"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", MongodbStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", MongodbClusterConfiguration, False),
        "access_configuration": ("access_configuration", MongodbAccessConfiguration, False),
        "backup_configuration": ("backup_configuration", MongodbBackupConfiguration, False),
        "mongo_configuration": ("mongo_configuration", MongodbMongoConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "delete_s3_bucket": ("delete_s3_bucket", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "external_host": ("external_host", None, False),
        "host": ("host", None, False),
        "port": ("port", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: MongodbStartupConfiguration | None = None,
        cluster_configuration: MongodbClusterConfiguration | None = None,
        access_configuration: MongodbAccessConfiguration,
        backup_configuration: MongodbBackupConfiguration,
        mongo_configuration: MongodbMongoConfiguration,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        delete_s3_bucket: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class MongodbBackup(_m.Resource):
    "MongoDB replica set: backup"

    mongodb_id: str
    "The instance, by UUID or name."
    backup_name: str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "mongodb_backup"
    _members = {
        "mongodb_id": ("mongodb_id", None, False),
        "backup_name": ("backup_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        mongodb_id: str,
        backup_name: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class MongodbUser(_m.Resource):
    "MongoDB replica set: user"

    mongodb_id: str
    "The instance, by UUID or name."
    username: str
    "unique per cluster; a duplicate fails"
    db_name: str
    "created when missing"
    role: _t.Literal["read", "readWrite", "dbAdmin", "dbOwner"] | str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    password: str
    "The password that the platform made for this user."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "mongodb_user"
    _members = {
        "mongodb_id": ("mongodb_id", None, False),
        "username": ("username", None, False),
        "db_name": ("db_name", None, False),
        "role": ("role", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "password": ("password", _m.SECRET, True),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        mongodb_id: str,
        username: str,
        db_name: str,
        role: _t.Literal["read", "readWrite", "dbAdmin", "dbOwner"] | str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class NextcloudStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "target Kubernetes cluster"
    psql_enabled: bool
    redis_enabled: bool
    psql_uid: str
    "PostgreSQL instance in the same realm"
    redis_uid: str
    "Redis instance in the same realm"

    _members = {
        "resource_realm": ("resource_realm", None, False),
        "psql_enabled": ("psql_enabled", None, False),
        "redis_enabled": ("redis_enabled", None, False),
        "psql_uid": ("psql_uid", None, False),
        "redis_uid": ("redis_uid", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
        psql_enabled: bool | None = None,
        redis_enabled: bool | None = None,
        psql_uid: str,
        redis_uid: str,
    ) -> None:
        self._fill(locals())


class NextcloudClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int
    disk: int
    "GB; cannot shrink"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class NextcloudAccessConfiguration(_m.Record):
    ""

    domain: str
    "FQDN must resolve to the realm ingress; short name gets automatic DNS"

    _members = {
        "domain": ("domain", None, False),
    }

    def __init__(
        self,
        *,
        domain: str | None = None,
    ) -> None:
        self._fill(locals())


class NextcloudAppConfiguration(_m.Record):
    ""

    version: _t.Literal["33.0.4"] | str
    document_server: _t.Literal["collabora"] | str
    "adds a Collabora pod (1.8 cores, 2 GiB) at /collabora"
    log_level: _t.Literal["DEBUG", "INFO", "WARN", "ERROR", "FATAL", "NONE"] | str

    _members = {
        "version": ("version", None, False),
        "document_server": ("document_server", None, False),
        "log_level": ("log_level", None, False),
    }

    def __init__(
        self,
        *,
        version: _t.Literal["33.0.4"] | str | None = None,
        document_server: _t.Literal["collabora"] | str | None = None,
        log_level: _t.Literal["DEBUG", "INFO", "WARN", "ERROR", "FATAL", "NONE"] | str | None = None,
    ) -> None:
        self._fill(locals())


class Nextcloud(_m.Instance):
    "Nextcloud"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: NextcloudStartupConfiguration
    cluster_configuration: NextcloudClusterConfiguration
    access_configuration: NextcloudAccessConfiguration
    app_configuration: NextcloudAppConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    admin_password: str
    "The administrator's password."
    admin_user: str | None
    "The administrator's login."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "nextcloud"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", NextcloudStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", NextcloudClusterConfiguration, False),
        "access_configuration": ("access_configuration", NextcloudAccessConfiguration, False),
        "app_configuration": ("app_configuration", NextcloudAppConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "admin_password": ("admin_password", _m.SECRET, True),
        "admin_user": ("admin_user", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: NextcloudStartupConfiguration,
        cluster_configuration: NextcloudClusterConfiguration | None = None,
        access_configuration: NextcloudAccessConfiguration | None = None,
        app_configuration: NextcloudAppConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class NextcloudBackupStartupConfiguration(_m.Record):
    ""

    velero_uid: str
    "UID of an existing Velero instance"

    _members = {
        "velero_uid": ("veleroUid", None, False),
    }

    def __init__(
        self,
        *,
        velero_uid: str,
    ) -> None:
        self._fill(locals())


class NextcloudBackup(_m.Resource):
    "Nextcloud: backup"

    nextcloud_id: str
    "The instance, by UUID or name."
    startup_configuration: NextcloudBackupStartupConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "nextcloud_backup"
    _members = {
        "nextcloud_id": ("nextcloud_id", None, False),
        "startup_configuration": ("startup_configuration", NextcloudBackupStartupConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        nextcloud_id: str,
        startup_configuration: NextcloudBackupStartupConfiguration,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class NodejsStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "target Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class NodejsClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
    ) -> None:
        self._fill(locals())


class NodejsAccessConfiguration(_m.Record):
    ""

    domain: str
    "FQDN must resolve to the realm ingress; short name gets automatic DNS"

    _members = {
        "domain": ("domain", None, False),
    }

    def __init__(
        self,
        *,
        domain: str | None = None,
    ) -> None:
        self._fill(locals())


class NodejsAppConfiguration(_m.Record):
    ""

    version: _t.Literal["18", "20", "22", "23"] | str
    git_path: str
    "https URL the platform can reach"
    health_path: str | None
    "must answer 200; empty means port check only"

    _members = {
        "version": ("version", None, False),
        "git_path": ("git_path", None, False),
        "health_path": ("health_path", None, False),
    }

    def __init__(
        self,
        *,
        version: _t.Literal["18", "20", "22", "23"] | str | None = None,
        git_path: str,
        health_path: str | None = None,
    ) -> None:
        self._fill(locals())


class Nodejs(_m.Instance):
    "Node.js application"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: NodejsStartupConfiguration
    cluster_configuration: NodejsClusterConfiguration
    access_configuration: NodejsAccessConfiguration
    app_configuration: NodejsAppConfiguration
    json_env: _m.Json | None
    "environment variables, name to value"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "nodejs"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", NodejsStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", NodejsClusterConfiguration, False),
        "access_configuration": ("access_configuration", NodejsAccessConfiguration, False),
        "app_configuration": ("app_configuration", NodejsAppConfiguration, False),
        "json_env": ("json_env", _m.JSON, True),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: NodejsStartupConfiguration | None = None,
        cluster_configuration: NodejsClusterConfiguration | None = None,
        access_configuration: NodejsAccessConfiguration | None = None,
        app_configuration: NodejsAppConfiguration,
        json_env: _m.Json | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Pgadmin(_m.Instance):
    "pgAdmin"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    domain: str
    "FQDN needs a valid A record; short name joins the realm zone"
    resource_cpu: int
    "millicores"
    resource_memory: int
    "MB"
    resource_disk: int
    "GB"
    resource_realm: str
    "target Kubernetes cluster"
    login: str
    "e-mail format"
    password: str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "pgadmin"
    _members = {
        "resource_name": ("resource_name", None, False),
        "domain": ("domain", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_disk": ("resource_disk", None, False),
        "resource_realm": ("resource_realm", None, False),
        "login": ("login", None, False),
        "password": ("password", None, True),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        domain: str | None = None,
        resource_cpu: int | None = None,
        resource_memory: int | None = None,
        resource_disk: int | None = None,
        resource_realm: str | None = None,
        login: str,
        password: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class PostgresClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores per pod"
    memory: int
    "MB per pod"
    replicas: int
    "node count, master included"
    disk: int
    "GB"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class PostgresStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "hosting Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class PostgresAccessConfiguration(_m.Record):
    ""

    master_ip_space: str
    "IP space supplying the external address of the master"
    master_access_list: _m.Json | None
    "allow-list for the external address; empty array admits everyone"
    slave_ip_space: str
    "IP space supplying the external address of the read replica"
    slave_access_list: _m.Json | None
    "allow-list for the external address; empty array admits everyone"

    _members = {
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
        "slave_ip_space": ("slave_ip_space", None, False),
        "slave_access_list": ("slave_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
        slave_ip_space: str,
        slave_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class PostgresPostgresConfiguration(_m.Record):
    ""

    version: _t.Literal["18", "17", "16", "15"] | str
    pooler_master: bool
    "write-side connection pooler; costs an extra 200m/400Mi pod"
    pooler_slave: bool
    "read-side connection pooler; costs an extra 200m/400Mi pod"
    ssl_required: bool

    _members = {
        "version": ("version", None, False),
        "pooler_master": ("pooler_master", None, False),
        "pooler_slave": ("pooler_slave", None, False),
        "ssl_required": ("ssl_required", None, False),
    }

    def __init__(
        self,
        *,
        version: _t.Literal["18", "17", "16", "15"] | str | None = None,
        pooler_master: bool | None = None,
        pooler_slave: bool | None = None,
        ssl_required: bool | None = None,
    ) -> None:
        self._fill(locals())


class PostgresPostgresConf(_m.Record):
    "PostgreSQL runtime settings"

    log_disconnections: _t.Literal["off", "on"] | str | None
    log_connections: _t.Literal["off", "on"] | str | None
    max_connections: int | None

    _members = {
        "log_disconnections": ("log_disconnections", None, False),
        "log_connections": ("log_connections", None, False),
        "max_connections": ("max_connections", None, False),
    }

    def __init__(
        self,
        *,
        log_disconnections: _t.Literal["off", "on"] | str | None = None,
        log_connections: _t.Literal["off", "on"] | str | None = None,
        max_connections: int | None = None,
    ) -> None:
        self._fill(locals())


class PostgresBackupConfiguration(_m.Record):
    ""

    s3_uid: str | None
    "UUID of an S3 service instance; documented as mandatory"
    retain: int
    "counts full backups only"
    schedule: str
    "cron expression"
    increment_count: int | None
    "number of incremental backups"

    _members = {
        "s3_uid": ("s3_uid", None, False),
        "retain": ("retain", None, False),
        "schedule": ("schedule", None, False),
        "increment_count": ("increment_count", None, False),
    }

    def __init__(
        self,
        *,
        s3_uid: str | None = None,
        retain: int | None = None,
        schedule: str | None = None,
        increment_count: int | None = None,
    ) -> None:
        self._fill(locals())


class PostgresAutoscaleConfiguration(_m.Record):
    ""

    enabled: bool
    "automatic disk growth; the platform then runs modify by itself"
    schedule: int
    "maintenance hour; has no effect yet"
    quota: int
    "ceiling for automatic disk growth, GB"
    percent: int
    "growth step relative to current size, never under 1 GB"

    _members = {
        "enabled": ("enabled", None, False),
        "schedule": ("schedule", None, False),
        "quota": ("quota", None, False),
        "percent": ("percent", None, False),
    }

    def __init__(
        self,
        *,
        enabled: bool | None = None,
        schedule: int | None = None,
        quota: int | None = None,
        percent: int | None = None,
    ) -> None:
        self._fill(locals())


class PostgresMtlsConfiguration(_m.Record):
    ""

    type: _t.Literal["off", "manual", "auto"] | str
    "manual (own CA) and auto (cert-manager) both need sslRequired"
    duration_ca: int
    "hours; for type auto"
    duration_server: int
    "hours, at most durationCA; for type auto"
    cert_ca: str | None
    "certificate file as single-line base64"
    cert_server: str | None
    "certificate file as single-line base64"
    refresh_cert: bool | None
    "true renews or replaces the certificate"

    _members = {
        "type": ("type", None, False),
        "duration_ca": ("duration_ca", None, False),
        "duration_server": ("duration_server", None, False),
        "cert_ca": ("cert_ca", None, False),
        "cert_server": ("cert_server", None, False),
        "refresh_cert": ("refresh_cert", None, False),
    }

    def __init__(
        self,
        *,
        type: _t.Literal["off", "manual", "auto"] | str | None = None,
        duration_ca: int | None = None,
        duration_server: int | None = None,
        cert_ca: str | None = None,
        cert_server: str | None = None,
        refresh_cert: bool | None = None,
    ) -> None:
        self._fill(locals())


class Postgres(_m.Instance):
    "PostgreSQL cluster"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    cluster_configuration: PostgresClusterConfiguration
    startup_configuration: PostgresStartupConfiguration
    access_configuration: PostgresAccessConfiguration
    postgres_configuration: PostgresPostgresConfiguration
    postgres_conf: PostgresPostgresConf
    "PostgreSQL runtime settings"
    backup_configuration: PostgresBackupConfiguration
    autoscale_configuration: PostgresAutoscaleConfiguration
    mtls_configuration: PostgresMtlsConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    delete_s3_bucket: bool | None
    "Sent when the instance is deleted. true destroys the backup bucket too"
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    admin_password: str
    "The administrator's password. Only older servers report it."
    admin_user: str | None
    "The administrator's login. Only older servers report it."
    external_host: str | None
    "The host for clients outside. It needs an external address."
    host: str | None
    "The host for writes, in the same Kubernetes cluster."
    port: int | None
    "The port that clients connect to."
    read_host: str | None
    "The host of the read replicas, in the same Kubernetes cluster."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "postgres"
    _members = {
        "resource_name": ("resource_name", None, False),
        "cluster_configuration": ("cluster_configuration", PostgresClusterConfiguration, False),
        "startup_configuration": ("startup_configuration", PostgresStartupConfiguration, False),
        "access_configuration": ("access_configuration", PostgresAccessConfiguration, False),
        "postgres_configuration": ("postgres_configuration", PostgresPostgresConfiguration, False),
        "postgres_conf": ("postgres_conf", PostgresPostgresConf, False),
        "backup_configuration": ("backup_configuration", PostgresBackupConfiguration, False),
        "autoscale_configuration": ("autoscale_configuration", PostgresAutoscaleConfiguration, False),
        "mtls_configuration": ("mtls_configuration", PostgresMtlsConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "delete_s3_bucket": ("delete_s3_bucket", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "admin_password": ("admin_password", _m.SECRET, True),
        "admin_user": ("admin_user", None, False),
        "external_host": ("external_host", None, False),
        "host": ("host", None, False),
        "port": ("port", None, False),
        "read_host": ("read_host", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        cluster_configuration: PostgresClusterConfiguration | None = None,
        startup_configuration: PostgresStartupConfiguration | None = None,
        access_configuration: PostgresAccessConfiguration,
        postgres_configuration: PostgresPostgresConfiguration | None = None,
        postgres_conf: PostgresPostgresConf | None = None,
        backup_configuration: PostgresBackupConfiguration | None = None,
        autoscale_configuration: PostgresAutoscaleConfiguration | None = None,
        mtls_configuration: PostgresMtlsConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        delete_s3_bucket: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class PostgresBackup(_m.Resource):
    "PostgreSQL cluster: backup"

    postgres_id: str
    "The instance, by UUID or name."
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "postgres_backup"
    _members = {
        "postgres_id": ("postgres_id", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        postgres_id: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class PostgresDatabase(_m.Resource):
    "PostgreSQL cluster: database"

    postgres_id: str
    "The instance, by UUID or name."
    db_name: str
    db_owner: str
    "name of an existing user"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "postgres_database"
    _members = {
        "postgres_id": ("postgres_id", None, False),
        "db_name": ("db_name", None, False),
        "db_owner": ("db_owner", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        postgres_id: str,
        db_name: str,
        db_owner: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class PostgresUser(_m.Resource):
    "PostgreSQL cluster: user"

    postgres_id: str
    "The instance, by UUID or name."
    username: str
    "admin, postgres and standby are reserved"
    role: _t.Literal["app_user", "ddl_user"] | str
    "app_user: DML only; ddl_user: also createdb and createrole"
    mtls_access: bool | None
    "password-less login, cluster-wide; grants stay manual"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    password: str
    "The password that the platform made for this user."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "postgres_user"
    _members = {
        "postgres_id": ("postgres_id", None, False),
        "username": ("username", None, False),
        "role": ("role", None, False),
        "mtls_access": ("mtls_access", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "password": ("password", _m.SECRET, True),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        postgres_id: str,
        username: str,
        role: _t.Literal["app_user", "ddl_user"] | str,
        mtls_access: bool | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class RabbitmqStartupConfiguration(_m.Record):
    ""

    resource_realm: str

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class RabbitmqClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int
    "cannot shrink"
    disk: int
    "GB; cannot shrink"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class RabbitmqAccessConfiguration(_m.Record):
    ""

    master_ip_space: str
    "IP space supplying the external address"
    master_access_list: _m.Json | None
    "applies to the external address; empty list allows everyone"

    _members = {
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class RabbitmqMqConfiguration(_m.Record):
    ""

    max_message_size: int

    _members = {
        "max_message_size": ("max_message_size", None, False),
    }

    def __init__(
        self,
        *,
        max_message_size: int | None = None,
    ) -> None:
        self._fill(locals())


class Rabbitmq(_m.Instance):
    "RabbitMQ"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: RabbitmqStartupConfiguration
    cluster_configuration: RabbitmqClusterConfiguration
    access_configuration: RabbitmqAccessConfiguration
    mq_configuration: RabbitmqMqConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    admin_password: str
    "The administrator's password."
    admin_user: str | None
    "The administrator's login."
    external_host: str | None
    "The host for clients outside. It needs an external address."
    host: str | None
    "The host for clients in the same Kubernetes cluster."
    port: int | None
    "The AMQP port."
    url: str | None
    "The web console."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "rabbitmq"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", RabbitmqStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", RabbitmqClusterConfiguration, False),
        "access_configuration": ("access_configuration", RabbitmqAccessConfiguration, False),
        "mq_configuration": ("mq_configuration", RabbitmqMqConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "admin_password": ("admin_password", _m.SECRET, True),
        "admin_user": ("admin_user", None, False),
        "external_host": ("external_host", None, False),
        "host": ("host", None, False),
        "port": ("port", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: RabbitmqStartupConfiguration | None = None,
        cluster_configuration: RabbitmqClusterConfiguration | None = None,
        access_configuration: RabbitmqAccessConfiguration,
        mq_configuration: RabbitmqMqConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class RedisStartupConfiguration(_m.Record):
    ""

    resource_realm: str
    "target Kubernetes cluster"

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class RedisClusterConfiguration(_m.Record):
    ""

    cpu: int
    "millicores"
    memory: int
    "MB"
    replicas: int
    disk: int
    "GB"

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class RedisAccessConfiguration(_m.Record):
    ""

    master_ip_space: str
    "IP space supplying the external address"
    master_access_list: _m.Json | None
    "applies to the external address; empty list allows everyone"
    slave_ip_space: str
    "IP space supplying the external address"
    slave_access_list: _m.Json | None
    "applies to the external address; empty list allows everyone"

    _members = {
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
        "slave_ip_space": ("slave_ip_space", None, False),
        "slave_access_list": ("slave_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
        slave_ip_space: str,
        slave_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class Redis(_m.Instance):
    "Redis"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: RedisStartupConfiguration
    cluster_configuration: RedisClusterConfiguration
    access_configuration: RedisAccessConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    admin_password: str
    "The administrator's password."
    host: str | None
    "The host for clients in the same Kubernetes cluster."
    port: int | None
    "The port that clients connect to."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "redis"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", RedisStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", RedisClusterConfiguration, False),
        "access_configuration": ("access_configuration", RedisAccessConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "admin_password": ("admin_password", _m.SECRET, True),
        "host": ("host", None, False),
        "port": ("port", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: RedisStartupConfiguration | None = None,
        cluster_configuration: RedisClusterConfiguration | None = None,
        access_configuration: RedisAccessConfiguration,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class S3(_m.Instance):
    "S3 object storage account"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_realm: str
    "S3 cluster"
    display_name: str
    "customer name in Latin letters"
    max_size_gb_per_user: int | None
    max_objects_per_bucket: int | None
    max_buckets_per_user: int | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "The S3 endpoint."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "s3"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "display_name": ("display_name", None, False),
        "max_size_gb_per_user": ("max_size_gb_per_user", None, False),
        "max_objects_per_bucket": ("max_objects_per_bucket", None, False),
        "max_buckets_per_user": ("max_buckets_per_user", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_realm: str | None = None,
        display_name: str,
        max_size_gb_per_user: int | None = None,
        max_objects_per_bucket: int | None = None,
        max_buckets_per_user: int | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class S3SubUser(_m.Resource):
    "S3 object storage account: sub user"

    s3_id: str
    "The instance, by UUID or name."
    sub_user_name: str
    sub_user_access: _t.Literal["read", "write", "readwrite", "full"] | str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "s3_sub_user"
    _members = {
        "s3_id": ("s3_id", None, False),
        "sub_user_name": ("sub_user_name", None, False),
        "sub_user_access": ("sub_user_access", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        s3_id: str,
        sub_user_name: str,
        sub_user_access: _t.Literal["read", "write", "readwrite", "full"] | str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class S3bucket(_m.Instance):
    "S3 bucket"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    s3_user_uid: str
    "S3 service instance that owns the bucket"
    bucket_name: str
    max_size: str
    "bytes; -1 is unlimited (platform help also names 0)"
    read_all: bool
    "anonymous object download"
    list_all: bool
    "anonymous object listing"
    cors_all: bool
    "anonymous reading of the CORS settings"
    placement: _t.Literal["HOT", "COLD"] | str
    "default storage class; COLD trades cheaper space for dearer requests"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "s3bucket"
    _members = {
        "resource_name": ("resource_name", None, False),
        "s3_user_uid": ("s3_user_uid", None, False),
        "bucket_name": ("bucket_name", None, False),
        "max_size": ("max_size", None, False),
        "read_all": ("read_all", None, False),
        "list_all": ("list_all", None, False),
        "cors_all": ("cors_all", None, False),
        "placement": ("placement", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        s3_user_uid: str,
        bucket_name: str,
        max_size: str | None = None,
        read_all: bool | None = None,
        list_all: bool | None = None,
        cors_all: bool | None = None,
        placement: _t.Literal["HOT", "COLD"] | str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Superset(_m.Instance):
    "Apache Superset"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    domain: str
    "FQDN needs a valid A record; short name joins the realm zone"
    emails: str
    "space-separated Keycloak admin accounts; domain accounts drop the suffix"
    resource_cpu: int
    "millicores"
    resource_memory: int
    "MB"
    resource_disk: int
    "GB"
    resource_realm: str
    "target Kubernetes cluster"
    resource_instances: int
    "node count"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "superset"
    _members = {
        "resource_name": ("resource_name", None, False),
        "domain": ("domain", None, False),
        "emails": ("emails", None, False),
        "resource_cpu": ("resource_cpu", None, False),
        "resource_memory": ("resource_memory", None, False),
        "resource_disk": ("resource_disk", None, False),
        "resource_realm": ("resource_realm", None, False),
        "resource_instances": ("resource_instances", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        domain: str | None = None,
        emails: str | None = None,
        resource_cpu: int | None = None,
        resource_memory: int | None = None,
        resource_disk: int | None = None,
        resource_realm: str | None = None,
        resource_instances: int | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class TemplateClusterConfiguration(_m.Record):
    ""

    cpu: int
    memory: int
    replicas: int
    disk: int

    _members = {
        "cpu": ("cpu", None, False),
        "memory": ("memory", None, False),
        "replicas": ("replicas", None, False),
        "disk": ("disk", None, False),
    }

    def __init__(
        self,
        *,
        cpu: int | None = None,
        memory: int | None = None,
        replicas: int | None = None,
        disk: int | None = None,
    ) -> None:
        self._fill(locals())


class TemplateStartupConfiguration(_m.Record):
    ""

    resource_realm: str

    _members = {
        "resource_realm": ("resource_realm", None, False),
    }

    def __init__(
        self,
        *,
        resource_realm: str | None = None,
    ) -> None:
        self._fill(locals())


class TemplateAccessConfiguration(_m.Record):
    ""

    type: _t.Literal["ingress", "service"] | str
    domain: str
    master_ip_space: str
    master_access_list: _m.Json | None
    slave_ip_space: str
    slave_access_list: _m.Json | None

    _members = {
        "type": ("type", None, False),
        "domain": ("domain", None, False),
        "master_ip_space": ("master_ip_space", None, False),
        "master_access_list": ("master_access_list", _m.JSON, False),
        "slave_ip_space": ("slave_ip_space", None, False),
        "slave_access_list": ("slave_access_list", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        type: _t.Literal["ingress", "service"] | str | None = None,
        domain: str | None = None,
        master_ip_space: str,
        master_access_list: _m.Json | None = None,
        slave_ip_space: str,
        slave_access_list: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class Template(_m.Instance):
    "Kubernetes service template"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    cluster_configuration: TemplateClusterConfiguration
    startup_configuration: TemplateStartupConfiguration
    access_configuration: TemplateAccessConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "template"
    _members = {
        "resource_name": ("resource_name", None, False),
        "cluster_configuration": ("cluster_configuration", TemplateClusterConfiguration, False),
        "startup_configuration": ("startup_configuration", TemplateStartupConfiguration, False),
        "access_configuration": ("access_configuration", TemplateAccessConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        cluster_configuration: TemplateClusterConfiguration | None = None,
        startup_configuration: TemplateStartupConfiguration | None = None,
        access_configuration: TemplateAccessConfiguration,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class ValoTenantValoOptions(_m.Record):
    ""

    request_approve_max_period: int
    "days"
    ff_online_editor: bool
    "pricing plan feature"
    ff_watermark: bool
    "pricing plan feature"
    ff_user_import: bool
    "pricing plan feature"
    ff_themes: bool
    "pricing plan feature"
    ff_public_link: bool
    "pricing plan feature"
    ff_logging: bool
    "pricing plan feature"
    user_count: int

    _members = {
        "request_approve_max_period": ("request_approve_max_period", None, False),
        "ff_online_editor": ("ff_online_editor", None, False),
        "ff_watermark": ("ff_watermark", None, False),
        "ff_user_import": ("ff_user_import", None, False),
        "ff_themes": ("ff_themes", None, False),
        "ff_public_link": ("ff_public_link", None, False),
        "ff_logging": ("ff_logging", None, False),
        "user_count": ("user_count", None, False),
    }

    def __init__(
        self,
        *,
        request_approve_max_period: int | None = None,
        ff_online_editor: bool | None = None,
        ff_watermark: bool | None = None,
        ff_user_import: bool | None = None,
        ff_themes: bool | None = None,
        ff_public_link: bool | None = None,
        ff_logging: bool | None = None,
        user_count: int | None = None,
    ) -> None:
        self._fill(locals())


class ValoTenant(_m.Instance):
    "VALO Cloud file storage tenant"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_realm: str
    domain: str
    "label under valo.ngcloud.ru"
    valo_options: ValoTenantValoOptions
    s3_storage: int
    "GB"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    url: str | None
    "Its web address."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "valo_tenant"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "domain": ("domain", None, False),
        "valo_options": ("valo_options", ValoTenantValoOptions, False),
        "s3_storage": ("s3_storage", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "url": ("url", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_realm: str | None = None,
        domain: str,
        valo_options: ValoTenantValoOptions | None = None,
        s3_storage: int | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Vapp(_m.Instance):
    "vApp (group of virtual machines)"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    nsxt_uid: str
    "Edge gateway providing the network"
    vapp_name: str
    "unique per organization; becomes part of VM DNS names"
    vdc_uid: str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vapp"
    _members = {
        "resource_name": ("resource_name", None, False),
        "nsxt_uid": ("nsxt_uid", None, False),
        "vapp_name": ("vapp_name", None, False),
        "vdc_uid": ("vdc_uid", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        nsxt_uid: str,
        vapp_name: str | None = None,
        vdc_uid: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcMgmtSthutrvalClusterStartupConfiguration(_m.Record):
    ""

    cluster_name: str
    resource_realm: str
    "target cloud"
    provider_vdc: str
    "name suffix is the vCPU clock in GHz"
    network_provider: str

    _members = {
        "cluster_name": ("cluster_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "provider_vdc": ("provider_vdc", None, False),
        "network_provider": ("network_provider", None, False),
    }

    def __init__(
        self,
        *,
        cluster_name: str | None = None,
        resource_realm: str | None = None,
        provider_vdc: str,
        network_provider: str,
    ) -> None:
        self._fill(locals())


class VcMgmtSthutrvalClusterClusterConfiguration(_m.Record):
    ""

    app_version: _t.Literal["2.14.0", "2.13.1", "2.12.1", "2.11.0"] | str

    _members = {
        "app_version": ("app_version", None, False),
    }

    def __init__(
        self,
        *,
        app_version: _t.Literal["2.14.0", "2.13.1", "2.12.1", "2.11.0"] | str | None = None,
    ) -> None:
        self._fill(locals())


class VcMgmtSthutrvalClusterControlPlaneConfiguration(_m.Record):
    ""

    sizing_policy: str
    "choices vary by realm"
    sizing_disk: int
    count: int

    _members = {
        "sizing_policy": ("sizing_policy", None, False),
        "sizing_disk": ("sizing_disk", None, False),
        "count": ("count", None, False),
    }

    def __init__(
        self,
        *,
        sizing_policy: str,
        sizing_disk: int | None = None,
        count: int | None = None,
    ) -> None:
        self._fill(locals())


class VcMgmtSthutrvalClusterWorkerConfigurationEntry(_m.Record):
    ""

    group_name: str | None
    "unique per cluster"
    sizing_policy: str
    "choices vary by realm"
    sizing_disk: int | None
    count: int | None
    autoscale: bool | None
    "true overrides count"
    autoscale_min: int | None
    "used with autoscale; at least 1"
    autoscale_max: int | None
    "used with autoscale; at least autoscaleMin"
    label_deck: bool | None
    "true lets portal services run on this group"

    _members = {
        "group_name": ("groupName", None, False),
        "sizing_policy": ("sizingPolicy", None, False),
        "sizing_disk": ("sizingDisk", None, False),
        "count": ("count", None, False),
        "autoscale": ("autoscale", None, False),
        "autoscale_min": ("autoscaleMin", None, False),
        "autoscale_max": ("autoscaleMax", None, False),
        "label_deck": ("labelDeck", None, False),
    }

    def __init__(
        self,
        *,
        group_name: str | None = None,
        sizing_policy: str,
        sizing_disk: int | None = None,
        count: int | None = None,
        autoscale: bool | None = None,
        autoscale_min: int | None = None,
        autoscale_max: int | None = None,
        label_deck: bool | None = None,
    ) -> None:
        self._fill(locals())


class VcMgmtSthutrvalClusterAccessConfiguration(_m.Record):
    ""

    need_external_address_api: bool
    "public Kubernetes API address; always true"
    access_ip_list_api: _m.Json | None
    "JSON array of IPs or CIDRs; empty allows everyone"
    need_external_address_ingress: bool
    access_ip_list_ingress: _m.Json | None
    "JSON array of IPs or CIDRs; empty allows everyone"

    _members = {
        "need_external_address_api": ("need_external_address_api", None, False),
        "access_ip_list_api": ("access_ip_list_api", _m.JSON, False),
        "need_external_address_ingress": ("need_external_address_ingress", None, False),
        "access_ip_list_ingress": ("access_ip_list_ingress", _m.JSON, False),
    }

    def __init__(
        self,
        *,
        need_external_address_api: bool | None = None,
        access_ip_list_api: _m.Json | None = None,
        need_external_address_ingress: bool | None = None,
        access_ip_list_ingress: _m.Json | None = None,
    ) -> None:
        self._fill(locals())


class VcMgmtSthutrvalCluster(_m.Instance):
    "Shturval management Kubernetes cluster"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    startup_configuration: VcMgmtSthutrvalClusterStartupConfiguration
    cluster_configuration: VcMgmtSthutrvalClusterClusterConfiguration
    control_plane_configuration: VcMgmtSthutrvalClusterControlPlaneConfiguration
    worker_configuration: _m.Items[VcMgmtSthutrvalClusterWorkerConfigurationEntry]
    access_configuration: VcMgmtSthutrvalClusterAccessConfiguration
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vc_mgmt_sthutrval_cluster"
    _members = {
        "resource_name": ("resource_name", None, False),
        "startup_configuration": ("startup_configuration", VcMgmtSthutrvalClusterStartupConfiguration, False),
        "cluster_configuration": ("cluster_configuration", VcMgmtSthutrvalClusterClusterConfiguration, False),
        "control_plane_configuration": ("control_plane_configuration", VcMgmtSthutrvalClusterControlPlaneConfiguration, False),
        "worker_configuration": ("worker_configuration", VcMgmtSthutrvalClusterWorkerConfigurationEntry, False),
        "access_configuration": ("access_configuration", VcMgmtSthutrvalClusterAccessConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        startup_configuration: VcMgmtSthutrvalClusterStartupConfiguration,
        cluster_configuration: VcMgmtSthutrvalClusterClusterConfiguration | None = None,
        control_plane_configuration: VcMgmtSthutrvalClusterControlPlaneConfiguration,
        worker_configuration: _m.Items[VcMgmtSthutrvalClusterWorkerConfigurationEntry],
        access_configuration: VcMgmtSthutrvalClusterAccessConfiguration | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcNsxtRoutedNetConfiguration(_m.Record):
    ""

    ip_addr_pool: str
    "/24 network, gateway at .1; fixed at create"
    main_dns: str
    "IPv4 resolver given to new VMs"
    second_dns: str
    "IPv4 resolver given to new VMs"

    _members = {
        "ip_addr_pool": ("ip_addr_pool", None, False),
        "main_dns": ("main_dns", None, False),
        "second_dns": ("second_dns", None, False),
    }

    def __init__(
        self,
        *,
        ip_addr_pool: str | None = None,
        main_dns: str | None = None,
        second_dns: str | None = None,
    ) -> None:
        self._fill(locals())


class VcNsxt(_m.Instance):
    "Edge gateway"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    vdc_uid: str | None
    "required when vdcType is vdc"
    need_enable_avi: bool
    "AVI load balancer; set virtualServicesCount with it"
    virtual_services_count: int | None
    "reserved AVI virtual services; required with needEnableAVI"
    vdc_type: _t.Literal["vdc", "vdcGroup"] | str
    "kind of parent; vdcGroup spans all member vDCs"
    vdc_group_uid: str | None
    "required when vdcType is vdcGroup"
    qos_profile: str | None
    "marked by the platform as not functional yet"
    routed_net_configuration: VcNsxtRoutedNetConfiguration
    ip_space_name: str | None
    "IP space supplying the SNAT address"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vc_nsxt"
    _members = {
        "resource_name": ("resource_name", None, False),
        "vdc_uid": ("vdc_uid", None, False),
        "need_enable_avi": ("need_enable_avi", None, False),
        "virtual_services_count": ("virtual_services_count", None, False),
        "vdc_type": ("vdc_type", None, False),
        "vdc_group_uid": ("vdc_group_uid", None, False),
        "qos_profile": ("qos_profile", None, False),
        "routed_net_configuration": ("routed_net_configuration", VcNsxtRoutedNetConfiguration, False),
        "ip_space_name": ("ip_space_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        vdc_uid: str | None = None,
        need_enable_avi: bool | None = None,
        virtual_services_count: int | None = None,
        vdc_type: _t.Literal["vdc", "vdcGroup"] | str | None = None,
        vdc_group_uid: str | None = None,
        qos_profile: str | None = None,
        routed_net_configuration: VcNsxtRoutedNetConfiguration | None = None,
        ip_space_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcOrgVIpConfigureEntry(_m.Record):
    ""

    name: str
    "IP space name"
    count: int
    "number of external addresses"

    _members = {
        "name": ("name", None, False),
        "count": ("count", None, False),
    }

    def __init__(
        self,
        *,
        name: str,
        count: int,
    ) -> None:
        self._fill(locals())


class VcOrg(_m.Instance):
    "Cloud Director organization"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    resource_realm: str
    "hosting cloud; choices depend on installation and account"
    organization_type: _t.Literal["iaas", "saas"] | str
    "iaas: direct tenant access; saas: run by Nubes, no access"
    v_ip_configure: _m.Items[VcOrgVIpConfigureEntry] | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vc_org"
    _members = {
        "resource_name": ("resource_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "organization_type": ("organization_type", None, False),
        "v_ip_configure": ("v_ip_configure", VcOrgVIpConfigureEntry, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        resource_realm: str | None = None,
        organization_type: _t.Literal["iaas", "saas"] | str | None = None,
        v_ip_configure: _m.Items[VcOrgVIpConfigureEntry] | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcOrgUserAdminsEntry(_m.Record):
    ""

    email: str
    "must belong to an existing portal account"

    _members = {
        "email": ("email", None, False),
    }

    def __init__(
        self,
        *,
        email: str,
    ) -> None:
        self._fill(locals())


class VcOrgUser(_m.Resource):
    "Cloud Director organization: user"

    vc_org_id: str
    "The instance, by UUID or name."
    admins: _m.Items[VcOrgUserAdminsEntry]
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    credentials: _m.Texts
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "vc_org_user"
    _members = {
        "vc_org_id": ("vc_org_id", None, False),
        "admins": ("admins", VcOrgUserAdminsEntry, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "credentials": ("credentials", _m.SECRET, True),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        vc_org_id: str,
        admins: _m.Items[VcOrgUserAdminsEntry],
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcVdcStorageConfigEntry(_m.Record):
    "order matters: first entry is the default policy"

    name: str
    "storage policy; choices depend on realm and providerVdc"
    size: int | None
    "GB"

    _members = {
        "name": ("name", None, False),
        "size": ("size", None, False),
    }

    def __init__(
        self,
        *,
        name: str,
        size: int | None = None,
    ) -> None:
        self._fill(locals())


class VcVdc(_m.Instance):
    "Virtual data center (vDC)"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    organization_uid: str
    provider_vdc: str
    "hardware pool; a suffix like 2.8 is vCPU GHz"
    storage_config: _m.Items[VcVdcStorageConfigEntry]
    "order matters: first entry is the default policy"
    cpu_guaranteed: int
    "percent of CPU reserved; fixed at create"
    cpu_allocated: int
    "vCPU count"
    mem_allocated: int
    "GB"
    network_provider: str
    suffix_name: str | None
    "ending of the vDC name; fixed at create"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vc_vdc"
    _members = {
        "resource_name": ("resource_name", None, False),
        "organization_uid": ("organization_uid", None, False),
        "provider_vdc": ("provider_vdc", None, False),
        "storage_config": ("storage_config", VcVdcStorageConfigEntry, False),
        "cpu_guaranteed": ("cpu_guaranteed", None, False),
        "cpu_allocated": ("cpu_allocated", None, False),
        "mem_allocated": ("mem_allocated", None, False),
        "network_provider": ("network_provider", None, False),
        "suffix_name": ("suffix_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        organization_uid: str,
        provider_vdc: str,
        storage_config: _m.Items[VcVdcStorageConfigEntry],
        cpu_guaranteed: int | None = None,
        cpu_allocated: int | None = None,
        mem_allocated: int | None = None,
        network_provider: str,
        suffix_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcVdcGroup(_m.Instance):
    "vDC group"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    vdc_uid: str
    "primary vDC; cannot be removed later"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vc_vdc_group"
    _members = {
        "resource_name": ("resource_name", None, False),
        "vdc_uid": ("vdc_uid", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        vdc_uid: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcVdcGroupVdc(_m.Resource):
    "vDC group: vdc"

    vc_vdc_group_id: str
    "The instance, by UUID or name."
    vdc_uid: str
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "vc_vdc_group_vdc"
    _members = {
        "vc_vdc_group_id": ("vc_vdc_group_id", None, False),
        "vdc_uid": ("vdc_uid", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        vc_vdc_group_id: str,
        vdc_uid: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcVmV3AccessPortListEntry(_m.Record):
    "externally open ports; platform adds 22/tcp and 10050/tcp"

    port: str | None
    type: _t.Literal["tcp", "udp", "all"] | str | None
    "protocol; all is tcp plus udp"

    _members = {
        "port": ("port", None, False),
        "type": ("type", None, False),
    }

    def __init__(
        self,
        *,
        port: str | None = None,
        type: _t.Literal["tcp", "udp", "all"] | str | None = None,
    ) -> None:
        self._fill(locals())


class VcVmV3(_m.Instance):
    "Virtual machine"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    vapp_uid: str
    vm_name: str
    "must be unique"
    vm_cpu: int
    "core count"
    vm_ram: int
    "GB"
    vm_disk: int | None
    "extra disk, GB, up to 2048; the image fixes the system disk"
    ip_space_name: str
    "IP space of the external address, or no-needed for none"
    access_ip_list: _m.Json | None
    "allowed IPv4 sources or CIDRs; needs external IP; unset admits everyone"
    image_vm: str
    "OS image, e.g. Ubuntu_22-20G, Debian_13-20G, RockyLinux_9-16G-cloudinit"
    cloud_init: str | None
    "cloud-config text; 5 minute limit, no file writing"
    user_login: str
    "SSH user name"
    user_public_key: str
    "OpenSSH format"
    access_port_list: _m.Items[VcVmV3AccessPortListEntry]
    "externally open ports; platform adds 22/tcp and 10050/tcp"
    same_snat: bool | None
    "true: own external IP; false: the shared SNAT"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    suspend_on_destroy: bool | None
    "On destroy, suspend it. If false it is left running and only forgotten."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    suspended: bool | None
    "The wanted power state. If it is not set, the state is left alone."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    external_ip: str | None
    "Its own external address. Null if it has none, or reports several."
    internal_ip: str | None
    "Its address in the Edge's network. Null if it reports several private addresses."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vc_vm_v3"
    _members = {
        "resource_name": ("resource_name", None, False),
        "vapp_uid": ("vapp_uid", None, False),
        "vm_name": ("vm_name", None, False),
        "vm_cpu": ("vm_cpu", None, False),
        "vm_ram": ("vm_ram", None, False),
        "vm_disk": ("vm_disk", None, False),
        "ip_space_name": ("ip_space_name", None, False),
        "access_ip_list": ("access_ip_list", _m.JSON, False),
        "image_vm": ("image_vm", None, False),
        "cloud_init": ("cloud_init", None, True),
        "user_login": ("user_login", None, False),
        "user_public_key": ("user_public_key", None, False),
        "access_port_list": ("access_port_list", VcVmV3AccessPortListEntry, False),
        "same_snat": ("same_snat", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "suspend_on_destroy": ("suspend_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "suspended": ("suspended", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "external_ip": ("external_ip", None, False),
        "internal_ip": ("internal_ip", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        vapp_uid: str,
        vm_name: str | None = None,
        vm_cpu: int | None = None,
        vm_ram: int | None = None,
        vm_disk: int | None = None,
        ip_space_name: str,
        access_ip_list: _m.Json | None = None,
        image_vm: str,
        cloud_init: str | None = None,
        user_login: str | None = None,
        user_public_key: str,
        access_port_list: _m.Items[VcVmV3AccessPortListEntry],
        same_snat: bool | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        suspend_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        suspended: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class Vcexternalip(_m.Instance):
    "Public IP address"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    service_uid: str
    dnat_create: bool
    internal_port_access: str
    "space-separated ports or all; needs dnatCreate"
    snat_create: bool | None
    internal_addr_access: str
    "inside NAT address; needs dnatCreate or snatCreate"
    from_service_namespace: str
    "namespace of the parent service; labels firewall rules"
    from_service_cloud_edge_name: str | None
    "for Cloud Director realms"
    from_service_cloud_vdc_name: str | None
    "for Cloud Director realms"
    from_service_cloud_org_name: str | None
    "for Cloud Director realms"
    from_service_cloud_vmware_url: str | None
    "API URL; for Cloud Director realms"
    ip_space_name: str
    "e.g. internet-ipv4-v1, internet-antiddos-v1, internet-no-antiddos-v1"
    resource_realm: str
    from_service_cloud_edge_scope: str | None
    from_service_vdc_group_name: str | None
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    external_ip: str | None
    "The address. Null if it reports several."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "vcexternalip"
    _members = {
        "resource_name": ("resource_name", None, False),
        "service_uid": ("service_uid", None, False),
        "dnat_create": ("dnat_create", None, False),
        "internal_port_access": ("internal_port_access", None, False),
        "snat_create": ("snat_create", None, False),
        "internal_addr_access": ("internal_addr_access", None, False),
        "from_service_namespace": ("from_service_namespace", None, False),
        "from_service_cloud_edge_name": ("from_service_cloud_edge_name", None, False),
        "from_service_cloud_vdc_name": ("from_service_cloud_vdc_name", None, False),
        "from_service_cloud_org_name": ("from_service_cloud_org_name", None, False),
        "from_service_cloud_vmware_url": ("from_service_cloud_vmware_url", None, False),
        "ip_space_name": ("ip_space_name", None, False),
        "resource_realm": ("resource_realm", None, False),
        "from_service_cloud_edge_scope": ("from_service_cloud_edge_scope", None, False),
        "from_service_vdc_group_name": ("from_service_vdc_group_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "external_ip": ("external_ip", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        service_uid: str,
        dnat_create: bool | None = None,
        internal_port_access: str | None = None,
        snat_create: bool | None = None,
        internal_addr_access: str,
        from_service_namespace: str,
        from_service_cloud_edge_name: str | None = None,
        from_service_cloud_vdc_name: str | None = None,
        from_service_cloud_org_name: str | None = None,
        from_service_cloud_vmware_url: str | None = None,
        ip_space_name: str,
        resource_realm: str | None = None,
        from_service_cloud_edge_scope: str | None = None,
        from_service_vdc_group_name: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class ZonesV2RecordsEntry(_m.Record):
    "complete desired content of the zone"

    record_type: _t.Literal["A", "AAAA", "CNAME", "MX", "SRV", "TXT", "LUA", "NS", "SSHFP", "CAA"] | str | None
    record_name: str
    "without the zone suffix"
    record_input: str
    "record value; checked only while the operation runs"
    record_ttl: int | None

    _members = {
        "record_type": ("recordType", None, False),
        "record_name": ("recordName", None, False),
        "record_input": ("recordInput", None, False),
        "record_ttl": ("recordTTL", None, False),
    }

    def __init__(
        self,
        *,
        record_type: _t.Literal["A", "AAAA", "CNAME", "MX", "SRV", "TXT", "LUA", "NS", "SSHFP", "CAA"] | str | None = None,
        record_name: str,
        record_input: str,
        record_ttl: int | None = None,
    ) -> None:
        self._fill(locals())


class ZonesV2(_m.Instance):
    "DNS zone"

    resource_name: str
    "The instance's name. It is unique in the account and cannot change."
    zone_name: str
    zone_kind: _t.Literal["NATIVE", "SLAVE"] | str
    "NATIVE: primary here; SLAVE: mirrors an outside server"
    zone_masters_for_slave: str | None
    "space-separated primary server IPs; for SLAVE zones"
    zone_refresh: int
    "SOA refresh interval"
    zone_retry: int
    "SOA retry interval"
    zone_expire: int
    "SOA expire time"
    zone_ttl: int
    resource_realm: str
    records: _m.Items[ZonesV2RecordsEntry] | None
    "complete desired content of the zone"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_contents: bool | None
    "When it is deleted, also erase the data and the instances inside it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    name_servers: _m.Items[str] | None
    "The IPv4 addresses of the zone's name servers."
    pending_operation: str | None
    "After a create that did not finish, the job that may still finish it. Empty if there is none."

    _type = "zones_v2"
    _members = {
        "resource_name": ("resource_name", None, False),
        "zone_name": ("zone_name", None, False),
        "zone_kind": ("zone_kind", None, False),
        "zone_masters_for_slave": ("zone_masters_for_slave", None, False),
        "zone_refresh": ("zone_refresh", None, False),
        "zone_retry": ("zone_retry", None, False),
        "zone_expire": ("zone_expire", None, False),
        "zone_ttl": ("zone_ttl", None, False),
        "resource_realm": ("resource_realm", None, False),
        "records": ("records", ZonesV2RecordsEntry, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "delete_contents": ("delete_contents", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "name_servers": ("name_servers", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        resource_name: str,
        zone_name: str,
        zone_kind: _t.Literal["NATIVE", "SLAVE"] | str | None = None,
        zone_masters_for_slave: str | None = None,
        zone_refresh: int | None = None,
        zone_retry: int | None = None,
        zone_expire: int | None = None,
        zone_ttl: int | None = None,
        resource_realm: str | None = None,
        records: _m.Items[ZonesV2RecordsEntry] | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        delete_contents: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class ZonesV2RecordRecordInputEntry(_m.Record):
    "record values; checked only while the operation runs"

    record: str

    _members = {
        "record": ("record", None, False),
    }

    def __init__(
        self,
        *,
        record: str,
    ) -> None:
        self._fill(locals())


class ZonesV2Record(_m.Resource):
    "DNS zone: record"

    zones_v2_id: str
    "The instance, by UUID or name."
    record_name: str
    "without the zone suffix"
    record_ttl: int | None
    record_type: _t.Literal["A", "AAAA", "CNAME", "MX", "SRV", "TXT", "LUA", "NS", "SSHFP"] | str | None
    record_input: _m.Items[ZonesV2RecordRecordInputEntry]
    "record values; checked only while the operation runs"
    adopt_existing_on_create: bool | None
    "Take over what already has this name, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    delete_on_destroy: bool | None
    "On destroy, delete it for good, with its data. This also allows a replacement."
    skip_missing_on_delete: bool | None
    "Let a destroy succeed when the platform answers that it does not exist."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    listed: bool | None
    "Whether the parent's state has shown it. If not, drift cannot be seen."

    _type = "zones_v2_record"
    _members = {
        "zones_v2_id": ("zones_v2_id", None, False),
        "record_name": ("record_name", None, False),
        "record_ttl": ("record_ttl", None, False),
        "record_type": ("record_type", None, False),
        "record_input": ("record_input", ZonesV2RecordRecordInputEntry, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "delete_on_destroy": ("delete_on_destroy", None, False),
        "skip_missing_on_delete": ("skip_missing_on_delete", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "listed": ("listed", None, False),
    }

    def __init__(
        self,
        *,
        zones_v2_id: str,
        record_name: str,
        record_ttl: int | None = None,
        record_type: _t.Literal["A", "AAAA", "CNAME", "MX", "SRV", "TXT", "LUA", "NS", "SSHFP"] | str | None = None,
        record_input: _m.Items[ZonesV2RecordRecordInputEntry],
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        delete_on_destroy: bool | None = None,
        skip_missing_on_delete: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())
