//! A SHA-256 digest of a list of parts.

use std::io::{self, Read};

use sha2::{Digest as _, Sha256};

#[derive(Clone, Default)]
pub(super) struct Digest(Sha256);

impl Digest {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.add(part);
        self
    }

    /// Adds a part with its length, so that no two lists of parts run together the same way.
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
    }

    /// Adds all that can be read as one part, and gives the number of bytes.
    pub fn add_stream(&mut self, mut from: impl Read) -> io::Result<u64> {
        let (mut own, mut buffer, mut length) = (Sha256::new(), [0; 1 << 14], 0);
        while let count @ 1.. = from.read(&mut buffer)? {
            own.update(&buffer[..count]);
            length += count as u64;
        }
        self.add(own.finalize());
        Ok(length)
    }

    pub fn finish(self) -> String {
        self.0.finalize()[..20].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
