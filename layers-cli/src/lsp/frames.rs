//! Cuts the editor's stream into messages. `lsp-server` would try to allocate any length that it is told.

use std::io::{self, BufRead, Read};

/// Far more than a layer file of the largest size takes as JSON.
const MAX_BYTES: u64 = 64 << 20;

/// The next message's body, or `None` at the end. After an error, the next one cannot be found.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    for line in input.by_ref().take(MAX_BYTES).lines() {
        let line = line?;
        if line.is_empty() {
            let length = length.filter(|&length| length <= MAX_BYTES);
            let length =
                length.ok_or_else(|| io::Error::other("a message has no Content-Length of up to 64 MiB"))?;
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).map(|_| Some(body));
        }
        if let Some((_, value)) =
            line.split_once(':').filter(|(name, _)| name.eq_ignore_ascii_case("content-length"))
        {
            length = value.trim().parse().ok();
        }
    }
    Ok(None)
}
