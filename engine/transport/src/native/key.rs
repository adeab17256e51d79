//! The key by which a server proves that it is the one in an invite.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use ring::{
    digest::{SHA256, digest},
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_ASN1_SIGNING, EcdsaKeyPair},
};
use rustls::{
    crypto::ring::sign::any_supported_type,
    pki_types::{PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};

use crate::Fingerprint;

/// Why a key's file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    /// It could not be read or made.
    #[error("cannot use the key file {}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    /// It holds something else.
    #[error(
        "{} holds no private key in PEM without a passphrase. Name a file that does not exist, and a key is made there.",
        .0.display()
    )]
    NoKey(PathBuf),
}

/// A server's private key. TLS presents its public half as it is, with no certificate (RFC 7250).
#[derive(Clone, Debug)]
pub struct ServerKey(pub(super) Arc<CertifiedKey>);

impl ServerKey {
    /// A new one.
    pub fn fresh() -> Self {
        Self::from_pem(fresh_pem().as_bytes()).expect("a new key is valid")
    }

    /// The one in a PEM file. If there is no such file, it is made, for its owner alone to read.
    pub fn kept_in(path: &Path) -> Result<Self, KeyError> {
        let read = || match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                create(path)?;
                std::fs::read(path)
            }
            other => other,
        };
        let pem = read().map_err(|error| KeyError::File(path.into(), error))?;
        let pem = pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&pem);
        Self::from_pem(pem).ok_or_else(|| KeyError::NoKey(path.into()))
    }

    fn from_pem(pem: &[u8]) -> Option<Self> {
        let key = any_supported_type(&PrivateKeyDer::from_pem_slice(pem).ok()?).ok()?;
        let public = key.public_key()?.to_vec();
        Some(Self(Arc::new(CertifiedKey::new(vec![public.into()], key))))
    }

    /// What an invite carries of it.
    pub fn fingerprint(&self) -> Fingerprint {
        fingerprint_of(&self.0.cert[0])
    }
}

impl Default for ServerKey {
    fn default() -> Self {
        Self::fresh()
    }
}

/// That of a public key in DER, as a `SubjectPublicKeyInfo`.
pub(super) fn fingerprint_of(public_key: &[u8]) -> Fingerprint {
    let hash = digest(&SHA256, public_key);
    Fingerprint(u128::from_be_bytes(*hash.as_ref().first_chunk().expect("a hash has 32 bytes")))
}

fn fresh_pem() -> String {
    let key = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_ASN1_SIGNING, &SystemRandom::new());
    let key = key.expect("the system has random numbers");
    let lines: String = key.as_ref().chunks(48).map(|line| STANDARD.encode(line) + "\n").collect();
    format!("-----BEGIN PRIVATE KEY-----\n{lines}-----END PRIVATE KEY-----\n")
}

/// Of servers that start together on one file, all end up with the first one's key.
fn create(path: &Path) -> io::Result<()> {
    let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    std::fs::create_dir_all(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(fresh_pem().as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        Ok(_) | Err(_) => Ok(()),
    }
}
