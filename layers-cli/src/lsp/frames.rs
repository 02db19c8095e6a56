//! Splits the editor's stream into messages. `lsp-server` is not used for this, because it tries to allocate
//! any length that a header gives.

use std::io::{self, BufRead, Read};

/// Much more than the largest layer file needs as JSON.
const MAX_BYTES: u64 = 64 << 20;

/// The body of the next message, or `None` at the end. After an error, the next message cannot be found.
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
