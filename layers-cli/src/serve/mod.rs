//! The server behind `layers edit`.

mod gate;
mod routes;
mod shared_file;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::time::Duration;

use oxhttp::{ListeningServer, Server};

use self::gate::Gate;
use self::shared_file::SharedFile;
use crate::failure::{Failure, Result};

const MAX_CONNECTIONS: usize = 64;
const SILENCE: Duration = Duration::from_secs(10);

/// Gives the address, which holds the secret. Port 0 is any that is free.
pub fn start(file: &Path, port: u16) -> Result<(String, ListeningServer)> {
    let mut started = listen(file, port);
    // oxhttp cannot say which port it was given, so one is found first, and may be gone by then.
    for _ in 0..if port == 0 { 5 } else { 0 } {
        started = started.or_else(|_| listen(file, port));
    }
    started.map_err(|cause| {
        Failure::could_not_run(format!("cannot listen on port {port}: {cause}"))
            .help("Choose another after --port, or leave that out to get a free one.")
    })
}

fn listen(file: &Path, port: u16) -> io::Result<(String, ListeningServer)> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
    let (gate, file) = (Gate::new(socket.port())?, SharedFile::new(file));
    let address = gate.address();
    let server = Server::new(move |request| routes::answer(request, &gate, &file))
        .bind(socket)
        .with_global_timeout(SILENCE)
        .with_max_concurrent_connections(MAX_CONNECTIONS);
    Ok((address, server.spawn()?))
}
