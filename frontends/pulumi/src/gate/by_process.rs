//! Linux tells which process holds a socket, so only the engine's own connections are admitted.

use std::net::{IpAddr, SocketAddr, TcpStream};
use std::os::unix::process::parent_id;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result, ensure};

pub struct Gate {
    /// The engine's process id.
    engine: u32,
}

impl Gate {
    /// For the engine that listens at `address`. It is our parent, or further up if a script
    /// started us.
    pub fn new(address: SocketAddr) -> Result<Self> {
        let listener = socket(address, None)?;
        let engine = iter::successors(Some(parent_id()), |process| parent_of(*process))
            .find(|process| holds(*process, &listener))
            .with_context(|| format!("no process that started this one listens at {address}"))?;
        Ok(Self { engine })
    }

    pub fn admit(&mut self, connection: &TcpStream) -> Result<()> {
        let caller = socket(connection.peer_addr()?, Some(connection.local_addr()?))?;
        ensure!(
            holds(self.engine, &caller),
            "it is not from the Pulumi that started this plugin"
        );
        Ok(())
    }
}

/// What a descriptor of the socket with these ends links to. Both ends count, since connections
/// to different places can share a local port. A socket that listens has no remote end.
fn socket(local: SocketAddr, remote: Option<SocketAddr>) -> Result<PathBuf> {
    let link = |row: &str| match Vec::from_iter(row.split_whitespace())[..] {
        // What is left of a closed connection has the inode 0.
        [_, from, to, _, _, _, _, _, _, inode, ..] if inode != "0" => {
            let is_it = address(from) == Some(local) && address(to) == remote;
            is_it.then(|| format!("socket:[{inode}]").into())
        }
        _ => None,
    };
    let find = |table| fs::read_to_string(table).ok()?.lines().find_map(link);
    let found = ["/proc/net/tcp", "/proc/net/tcp6"]
        .into_iter()
        .find_map(find);
    found.with_context(|| format!("/proc/net shows no socket at {local}"))
}

/// Reads `0100007F:1F90`, where the address is 32-bit words in the machine's byte order.
fn address(text: &str) -> Option<SocketAddr> {
    let (ip, port) = text.split_once(':')?;
    let words = u128::from_str_radix(ip, 16).ok()?;
    let word = |shift: u32| ((words >> shift) as u32).to_ne_bytes();
    let ip = match ip.len() {
        8 => IpAddr::from(word(0)),
        _ => <[u8; 16]>::try_from([96, 64, 32, 0].map(word).concat())
            .ok()?
            .into(),
    };
    let port = u16::from_str_radix(port, 16).ok()?;
    (port != 0).then(|| SocketAddr::new(ip.to_canonical(), port))
}

fn holds(process: u32, socket: &Path) -> bool {
    let descriptors = fs::read_dir(format!("/proc/{process}/fd"));
    let mut descriptors = descriptors.into_iter().flatten().flatten();
    descriptors.any(|it| fs::read_link(it.path()).is_ok_and(|link| link == socket))
}

fn parent_of(process: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
    parent.trim().parse().ok()
}
