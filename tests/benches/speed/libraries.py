"""The Python side of libraries.rs. It prints the seconds that each step took."""

import sys
from itertools import pairwise
from time import perf_counter

import nubes
from nubes.services import Dnsrecord

with nubes.Client() as cloud:
    zone = cloud.get("zones_v2", "zone")
    names = [f"new{at:04}" for at in range(int(sys.argv[1]))]
    marks = [perf_counter()]
    for _ in range(2):
        cloud.ensure_all(
            Dnsrecord(
                resource_name=name,
                record_name=name,
                zone_uid=zone.id,
                record_type="A",
                record_input="192.0.2.1",
            )
            for name in names
        )
        marks.append(perf_counter())
    for name in names:
        assert cloud.find(Dnsrecord, name)
    marks.append(perf_counter())
    list(cloud.list(Dnsrecord))
    marks.append(perf_counter())
print([end - start for start, end in pairwise(marks)])
