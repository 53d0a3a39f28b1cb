//! The Rust library, and the Python package as it is installed from its wheel.

mod destroy;
mod ensure;
mod examples;
mod jobs;
mod python;
mod tasks;
mod typed;

use nubes_sdk::services::dnsrecord::DnsrecordBuilder;
use nubes_sdk::services::{Dnsrecord, dnsrecord::RecordType};
use nubes_sdk::{ErrorKind, Result, Spec};
use nubes_tests::{Cloud, fixtures, spec};

const NO_JOBS: [&str; 0] = [];

fn with_zone() -> Cloud {
    let cloud = Cloud::default();
    fixtures::of("zones_v2").seed(&cloud);
    cloud
}

fn record(name: &str) -> DnsrecordBuilder {
    Dnsrecord::builder()
        .resource_name(name)
        .zone_uid("zones-v2")
        .record_type(RecordType::A)
        .record_name(name)
        .record_input("192.0.2.1")
}

/// The fixture of a service, with what it refers to seeded.
fn fixture(cloud: &Cloud, service: &str) -> Spec {
    spec(
        service,
        &fixtures::of(service).attributes(&|target| target.seed(cloud)),
    )
}

#[track_caller]
fn kind_of<T: std::fmt::Debug>(result: Result<T>) -> ErrorKind {
    result.unwrap_err().kind()
}
