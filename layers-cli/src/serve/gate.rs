//! Lets in only the page at the printed address.

use std::io;

use hyper::body::Incoming;
use hyper::header::{HOST, ORIGIN};
use hyper::{Method, Request};

pub struct Gate {
    port: u16,
    secret: String,
}

impl Gate {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|cause| {
            io::Error::other(format!("cannot generate the secret for the page's address: {cause}"))
        })?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_le_bytes(random)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// What follows the secret in the path. `None` for a request that may not come in.
    pub fn admit<'r>(&self, request: &'r Request<Incoming>) -> Option<&'r str> {
        let only = |name| match request.headers().get_all(name).into_iter().collect::<Vec<_>>()[..] {
            [value] => value.to_str().ok(),
            _ => None,
        };
        // Another site can point its own host name at this machine. The browser then sends that name, so we
        // check the name.
        let host = only(HOST)?;
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_this_host = matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string();
        let is_this_page = match request.headers().contains_key(ORIGIN) {
            true => only(ORIGIN)?.strip_prefix("http://") == Some(host),
            false => request.method() == Method::GET,
        };
        let (given, rest) = request.uri().path().strip_prefix('/')?.split_at_checked(self.secret.len())?;
        // Every byte is compared, so that the time of the comparison reveals nothing about the secret.
        let difference = given.bytes().zip(self.secret.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if !is_this_host || !is_this_page || difference != 0 {
            return None;
        }
        Some(rest)
    }
}
