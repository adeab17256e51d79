//! TLS 1.3 on a server's own key, for QUIC and for TCP alike.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, ServerConfig, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{
        CryptoProvider, WebPkiSupportedAlgorithms, ring, verify_tls13_signature_with_raw_key,
    },
    pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime},
    server::AlwaysResolvesServerRawPublicKeys,
    version::TLS13,
};
use tokio::net::TcpStream;
use tokio_rustls::{TlsConnector, client::TlsStream};

use super::{ServerKey, key::fingerprint_of};
use crate::Fingerprint;

/// The name of the protocol inside. It also stands in for the server's name, which nothing checks.
pub(super) const NAME: &str = "nightjar";

const HAS_TLS13: &str = "ring has the cipher suites of TLS 1.3";

#[expect(
    deprecated,
    reason = "it lacks post-quantum key exchange, but builds for every target with only a C compiler"
)]
fn provider() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

pub(super) fn server_config(key: &ServerKey) -> ServerConfig {
    let keys = Arc::new(AlwaysResolvesServerRawPublicKeys::new(key.0.clone()));
    let builder = ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&TLS13])
        .expect(HAS_TLS13);
    let mut config = builder.with_no_client_auth().with_cert_resolver(keys);
    config.alpn_protocols = vec![NAME.into()];
    config.send_tls13_tickets = 0;
    config
}

/// Holds a server to a key or, with none given, takes any.
#[derive(Debug)]
pub(super) struct KeyCheck {
    wanted: Option<Fingerprint>,
    algorithms: WebPkiSupportedAlgorithms,
    has_failed: AtomicBool,
}

impl KeyCheck {
    pub(super) fn new(wanted: Option<Fingerprint>) -> Arc<Self> {
        let algorithms = provider().signature_verification_algorithms;
        Arc::new(Self { wanted, algorithms, has_failed: false.into() })
    }

    /// Whether a server has answered with another key.
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    pub(super) fn client_config(self: &Arc<Self>) -> ClientConfig {
        let builder = ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&TLS13])
            .expect(HAS_TLS13)
            .dangerous();
        let mut config =
            builder.with_custom_certificate_verifier(self.clone()).with_no_client_auth();
        config.alpn_protocols = vec![NAME.into()];
        config
    }

    pub(super) async fn secure(
        self: &Arc<Self>,
        tcp: TcpStream,
    ) -> io::Result<TlsStream<TcpStream>> {
        let name = ServerName::try_from(NAME).map_err(io::Error::other)?;
        TlsConnector::from(Arc::new(self.client_config())).connect(name, tcp).await
    }
}

impl ServerCertVerifier for KeyCheck {
    fn requires_raw_public_keys(&self) -> bool {
        true
    }

    fn verify_server_cert(
        &self,
        public_key: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.wanted.is_some_and(|wanted| wanted != fingerprint_of(public_key)) {
            self.has_failed.store(true, Relaxed);
            return Err(CertificateError::ApplicationVerificationFailure.into());
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(Error::General("TLS 1.2 is not offered".into()))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        public_key: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let public_key = SubjectPublicKeyInfoDer::from(public_key.as_ref());
        verify_tls13_signature_with_raw_key(message, &public_key, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
