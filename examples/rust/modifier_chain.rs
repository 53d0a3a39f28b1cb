//! Gives an Edge external addresses, outbound NAT and a load balancer, then rolls that back.
//!
//! `cargo run --example modifier_chain` starts a sandbox of its own, unless `NUBES_API_ENDPOINT`
//! is set.

use std::error::Error;

use nubes_sandbox::{Sandbox, Settings};
use nubes_sdk::modifier::vc_org_ip_allocation::VipConfigureEntry;
use nubes_sdk::modifier::{VcNsxtAlb, VcNsxtSnat, VcOrgIpAllocation};
use nubes_sdk::services::vc_nsxt::RoutedNetConfiguration;
use nubes_sdk::services::vc_vdc::StorageConfigEntry;
use nubes_sdk::services::{VcNsxt, VcOrg, VcVdc};
use nubes_sdk::{Client, Destroy};

const IP_SPACE: &str = "internet-ipv4-v1";

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let sandbox;
    let client = if std::env::var("NUBES_API_ENDPOINT").is_ok_and(|url| !url.trim().is_empty()) {
        Client::from_env()?
    } else {
        sandbox = Sandbox::start(nubes_sdk::cloud::load_catalog()?, Settings::default())?;
        Client::builder()
            .endpoint(sandbox.endpoint())
            .token(sandbox.token())
            .build()?
    };
    let client = client.on_progress(|event| eprintln!("{event}"));

    let org = VcOrg::builder()
        .resource_name("demo-org")
        .resource_realm("ngcloud.ru");
    let org = client.ensure(org.build()).await?;
    let vdc = VcVdc::builder()
        .resource_name("demo-vdc")
        .organization_uid(org.id())
        .provider_vdc("Intel Cascade Lake 3.1")
        .network_provider("msk1")
        .storage_config([StorageConfigEntry::builder()
            .name("SSD SDS")
            .size(200)
            .build()]);
    let vdc = client.ensure(vdc.build()).await?;
    let network = RoutedNetConfiguration::builder().ip_addr_pool("10.20.30.0/24");
    let edge = VcNsxt::builder()
        .resource_name("demo-edge")
        .vdc_uid(vdc.id())
        .routed_net_configuration(network.build());
    let edge = client.ensure(edge.build()).await?;

    let addresses = VcOrgIpAllocation::builder()
        .organization(org.id())
        .vip_configure([VipConfigureEntry::builder().name(IP_SPACE).count(3).build()])
        .build();
    let snat = VcNsxtSnat::builder()
        .nsxt_uid(edge.id())
        .ip_space_name(IP_SPACE)
        .build();
    let balancer = VcNsxtAlb::builder()
        .nsxt_uid(edge.id())
        .need_enable_avi(true)
        .virtual_services_count(3)
        .build();
    client.ensure(&addresses).await?;
    client.ensure(&snat).await?;
    client.ensure(&balancer).await?;
    show(&client, "built").await?;

    client.destroy(&balancer, Destroy::Default).await?;
    client.destroy(&snat, Destroy::Default).await?;
    client.destroy(&addresses, Destroy::Default).await?;
    show(&client, "rolled back").await?;
    Ok(())
}

async fn show(client: &Client, stage: &str) -> nubes_sdk::Result<()> {
    let edge = client.get::<VcNsxt>("demo-edge").await?;
    let snat = edge.ip_space_name().unwrap_or_default();
    let balancer = if edge.need_enable_avi() == Some(true) {
        "on"
    } else {
        "off"
    };
    println!("{stage}: SNAT {snat}, load balancer {balancer}");
    Ok(())
}
