//! The server behind `layers edit`.

mod gate;
mod routes;
mod shared_file;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use self::gate::Gate;
use self::shared_file::SharedFile;

const MAX_CONNECTIONS: usize = 64;
/// The limit is high because a browser also sends the cookies of every other local program, on any port.
const MAX_HEAD_BYTES: usize = 512 << 10;
const SILENCE: Duration = Duration::from_secs(10);

pub struct Server {
    listener: TcpListener,
    gate: Arc<Gate>,
    file: Arc<SharedFile>,
}

impl Server {
    /// Port 0 means any free port.
    pub fn listen(file: &Path, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let gate = Gate::new(listener.local_addr()?.port())?;
        Ok(Self { listener, gate: Arc::new(gate), file: Arc::new(SharedFile::new(file)) })
    }

    /// The address contains the secret that gives access.
    pub fn address(&self) -> String {
        self.gate.address()
    }

    pub fn run(self) -> io::Result<()> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let (listener, room) = (
                tokio::net::TcpListener::from_std(self.listener)?,
                Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            );
            while let Ok(place) = Arc::clone(&room).acquire_owned().await {
                // The browser handles a failed connection, so the designer does not need a message.
                let Ok((stream, _)) = listener.accept().await else { continue };
                _ = stream.set_nodelay(true);
                let (gate, file) = (Arc::clone(&self.gate), Arc::clone(&self.file));
                let answer = service_fn(move |request| {
                    let answer = routes::answer(request, Arc::clone(&gate), Arc::clone(&file));
                    async { Ok::<_, Infallible>(answer.await) }
                });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).header_read_timeout(SILENCE).max_buf_size(MAX_HEAD_BYTES);
                let connection = http.serve_connection(TokioIo::new(stream), answer);
                tokio::spawn(async move { drop((connection.await, place)) });
            }
            Ok(())
        })
    }
}
