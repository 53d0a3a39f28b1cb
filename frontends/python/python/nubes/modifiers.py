# Written by `cargo xtask generate`. Do not edit.
# fmt: off
# ruff: noqa
"""A class for each modifier."""

from __future__ import annotations

from . import _model as _m

__all__ = [
    "VcNsxtAlb",
    "VcNsxtRoutedNet",
    "VcNsxtRoutedNetRoutedNetConfiguration",
    "VcNsxtSnat",
    "VcOrgIpAllocation",
    "VcOrgIpAllocationVipConfigureEntry",
]


class VcNsxtAlb(_m.Modifier):
    "The load balancer of an Edge gateway. Destroy switches it off."

    nsxt_uid: str
    "The vc_nsxt to modify, by UUID or name."
    need_enable_avi: bool
    "AVI load balancer; set virtualServicesCount with it"
    virtual_services_count: int | None
    "reserved AVI virtual services; required with needEnableAVI"
    adopt_existing_on_create: bool | None
    "Overwrite a value that is in effect already, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "The job that an apply stopped waiting for. The next apply waits for it."

    _type = "vc_nsxt_alb"
    _members = {
        "nsxt_uid": ("nsxt_uid", None, False),
        "need_enable_avi": ("need_enable_avi", None, False),
        "virtual_services_count": ("virtual_services_count", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        nsxt_uid: str,
        need_enable_avi: bool,
        virtual_services_count: int | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcNsxtRoutedNetRoutedNetConfiguration(_m.Record):
    ""

    ip_addr_pool: str | None
    "/24 network, gateway at .1; fixed at create"
    main_dns: str | None
    "IPv4 resolver given to new VMs"
    second_dns: str | None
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


class VcNsxtRoutedNet(_m.Modifier):
    "The routed network of an Edge gateway. Destroy leaves it as it is."

    nsxt_uid: str
    "The vc_nsxt to modify, by UUID or name."
    routed_net_configuration: VcNsxtRoutedNetRoutedNetConfiguration
    adopt_existing_on_create: bool | None
    "Overwrite a value that is in effect already, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "The job that an apply stopped waiting for. The next apply waits for it."

    _type = "vc_nsxt_routed_net"
    _members = {
        "nsxt_uid": ("nsxt_uid", None, False),
        "routed_net_configuration": ("routed_net_configuration", VcNsxtRoutedNetRoutedNetConfiguration, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        nsxt_uid: str,
        routed_net_configuration: VcNsxtRoutedNetRoutedNetConfiguration,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcNsxtSnat(_m.Modifier):
    "Outbound NAT on an Edge gateway. Destroy switches it off."

    nsxt_uid: str
    "The vc_nsxt to modify, by UUID or name."
    ip_space_name: str
    "IP space supplying the SNAT address"
    adopt_existing_on_create: bool | None
    "Overwrite a value that is in effect already, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    pending_operation: str | None
    "The job that an apply stopped waiting for. The next apply waits for it."

    _type = "vc_nsxt_snat"
    _members = {
        "nsxt_uid": ("nsxt_uid", None, False),
        "ip_space_name": ("ip_space_name", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        nsxt_uid: str,
        ip_space_name: str,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())


class VcOrgIpAllocationVipConfigureEntry(_m.Record):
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


class VcOrgIpAllocation(_m.Modifier):
    "External IP addresses of an organization. Destroy sets the counts that it names to 0."

    organization: str
    "The vc_org to modify, by UUID or name."
    vip_configure: _m.Items[VcOrgIpAllocationVipConfigureEntry]
    nsxt_uid: str | None
    "The vc_nsxt that must come first. It is never sent."
    adopt_existing_on_create: bool | None
    "Overwrite a value that is in effect already, instead of failing."
    keep_on_destroy: bool | None
    "On destroy, leave it as it is and only forget it."
    operation_timeout: str | None
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    log_level: str | None
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    ip_space_names: _m.Items[str]
    "The `name` of each configured entry, in order."
    pending_operation: str | None
    "The job that an apply stopped waiting for. The next apply waits for it."

    _type = "vc_org_ip_allocation"
    _members = {
        "organization": ("organization", None, False),
        "vip_configure": ("vip_configure", VcOrgIpAllocationVipConfigureEntry, False),
        "nsxt_uid": ("nsxt_uid", None, False),
        "adopt_existing_on_create": ("adopt_existing_on_create", None, False),
        "keep_on_destroy": ("keep_on_destroy", None, False),
        "operation_timeout": ("operation_timeout", None, False),
        "log_level": ("log_level", None, False),
        "ip_space_names": ("ip_space_names", None, False),
        "pending_operation": ("pending_operation", None, False),
    }

    def __init__(
        self,
        *,
        organization: str,
        vip_configure: _m.Items[VcOrgIpAllocationVipConfigureEntry],
        nsxt_uid: str | None = None,
        adopt_existing_on_create: bool | None = None,
        keep_on_destroy: bool | None = None,
        operation_timeout: str | None = None,
        log_level: str | None = None,
    ) -> None:
        self._fill(locals())
