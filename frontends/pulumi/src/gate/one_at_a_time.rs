//! Where we cannot tell who calls, the engine's connection keeps all others out while it is open.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};

use anyhow::{Result, ensure};

pub struct Gate {
    admitted: Option<TcpStream>,
}

impl Gate {
    pub fn new(_engine: SocketAddr) -> Result<Self> {
        Ok(Self { admitted: None })
    }

    pub fn admit(&mut self, connection: &TcpStream) -> Result<()> {
        let is_taken = self.admitted.as_ref().is_some_and(is_open);
        ensure!(!is_taken, "Pulumi is connected already");
        let watched = connection.try_clone()?;
        watched.set_nonblocking(true)?;
        self.admitted = Some(watched);
        Ok(())
    }
}

fn is_open(connection: &TcpStream) -> bool {
    match connection.peek(&mut [0]) {
        Ok(waiting) => waiting > 0,
        Err(error) => error.kind() == ErrorKind::WouldBlock,
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_second_connection_is_admitted_only_after_the_first_has_closed() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let connect = || {
            let caller = TcpStream::connect(address).unwrap();
            (caller, listener.accept().unwrap().0)
        };
        let mut gate = Gate::new(address).unwrap();
        let ((mut engine, mut first), (_other, second)) = (connect(), connect());
        gate.admit(&first).unwrap();
        gate.admit(&second).unwrap_err();
        engine.write_all(b"call").unwrap();
        gate.admit(&second).unwrap_err();

        drop(engine);
        first.set_nonblocking(false).unwrap();
        assert_eq!(first.read_to_end(&mut Vec::new()).unwrap(), 4);
        gate.admit(&second).unwrap();
    }
}
