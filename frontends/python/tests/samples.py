import nubes
from nubes.services import Dnsrecord


def record(name: str = "www") -> Dnsrecord:
    return Dnsrecord(
        resource_name=name,
        zone_uid="example-zone",
        record_type="A",
        record_name=name,
        record_input="203.0.113.1",
    )


def jobs(sandbox: nubes.Sandbox) -> list[str]:
    return [f"{job.operation} {job.instance}" for job in sandbox.jobs()]
