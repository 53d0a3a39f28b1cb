//! Points `www` at an address, in a zone that exists.

use nubes_sdk::Client;
use nubes_sdk::services::{Dnsrecord, dnsrecord::RecordType};

#[tokio::main]
async fn main() -> nubes_sdk::Result<()> {
    let client = Client::from_env()?;
    let www = Dnsrecord::builder()
        .resource_name("www")
        .zone_uid("example-zone")
        .record_type(RecordType::A)
        .record_name("www")
        .record_input("203.0.113.1")
        .build();
    println!("{}", client.plan(&www).await?);
    let www = client.ensure(&www).await?;
    println!("{} is {}", www.id(), www.status().unwrap_or_default());
    Ok(())
}
