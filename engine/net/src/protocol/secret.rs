//! Secrets, and keeping a password from whoever reads a link.
//!
//! A browser on a home network can only open a plain WebSocket. So the server makes a key for each
//! connection, and a password travels in a sealed box (X25519, XSalsa20 and Poly1305) to that key:
//! it cannot be read on the way, nor sent again on another connection.

use crypto_box::{PublicKey, SecretKey, aead::OsRng};
use serde::{Deserialize, Serialize};

use super::{Fault, MAX_LABEL_CHARS};

/// Every password is padded to this, so that its length does not show.
const PADDED_BYTES: usize = MAX_LABEL_CHARS * char::MAX.len_utf8();
/// No text holds this byte.
const PADDING: u8 = 0xff;

/// A number that cannot be guessed, by which a server knows its host, or whose a seat is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token([u8; 16]);

impl Token {
    /// A new one.
    pub fn fresh() -> Self {
        let mut bytes = [0; 16];
        getrandom::getrandom(&mut bytes).expect("the system has random numbers");
        Self(bytes)
    }
}

/// What a client seals its passwords to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealingKey([u8; 32]);

/// A password as it travels. The default is no password.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealedPassword(Option<Vec<u8>>);

impl SealingKey {
    /// `password`, for this key's server alone to read.
    pub fn seal(self, password: &str) -> SealedPassword {
        let seal = || {
            let mut padded = password.as_bytes().to_vec();
            padded.resize(PADDED_BYTES.max(padded.len()), PADDING);
            PublicKey::from(self.0).seal(&mut OsRng, &padded).expect("any bytes can be sealed")
        };
        SealedPassword((!password.is_empty()).then(seal))
    }
}

/// The server's half of a [`SealingKey`].
#[derive(Debug)]
pub(crate) struct UnsealingKey(SecretKey);

impl UnsealingKey {
    pub(crate) fn fresh() -> Self {
        Self(SecretKey::generate(&mut OsRng))
    }

    pub(crate) fn public(&self) -> SealingKey {
        SealingKey(self.0.public_key().to_bytes())
    }

    pub(crate) fn unseal(&self, password: &SealedPassword) -> Result<String, Fault> {
        let Some(sealed) = &password.0 else { return Ok(String::new()) };
        let text = self.0.unseal(sealed).ok().and_then(|mut bytes| {
            bytes.retain(|&byte| byte != PADDING);
            String::from_utf8(bytes).ok()
        });
        text.ok_or_else(|| Fault::new("A password could not be read."))
    }
}
