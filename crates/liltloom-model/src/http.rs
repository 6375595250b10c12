//! One HTTP client, trusting what the system trusts.

use liltloom::models::is_local;
use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Proxy};

pub(crate) fn agent_for(url: &str) -> ConfigBuilder<AgentScope> {
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but aws-lc takes minutes to compile"
    )]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    // A proxy must not see what is meant for this machine.
    let proxy = if is_local(url) { None } else { Proxy::try_from_env() };
    Agent::config_builder().tls_config(tls.build()).proxy(proxy)
}
