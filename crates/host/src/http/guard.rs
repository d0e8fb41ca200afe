//! Keeping requests off addresses that are not public.
//!
//! A name is judged inside the resolver, so the address that was checked is the one connected to.
//! An address in the URL never reaches a resolver, so it is judged before each hop.

use std::net::{IpAddr, SocketAddr};

use agent_skills_core::{ErrorCode, PlatformError, SkillError};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use super::{address, authority};

/// A host has no public address. Holds the kind of address that it does have.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("a {0} address")]
pub(super) struct NotPublic(&'static str);

impl NotPublic {
    pub(super) fn refuse(self, url: &Url, skill: &str) -> SkillError {
        let host = authority(url);
        PlatformError::HostNotAllowed.because(format!("{host} is {self}")).with_hint(format!(
            "Use a public address, or have the operator add allow_hosts = [\"{host}\"] \
             under [http.skills.{skill}] in agent-skills.toml."
        ))
    }
}

/// Refuses a URL whose host is written as an address that is not public.
pub(super) fn check_literal(url: &Url) -> Result<(), NotPublic> {
    let address: IpAddr = match url.host() {
        Some(Host::Ipv4(address)) => address.into(),
        Some(Host::Ipv6(address)) => address.into(),
        _ => return Ok(()),
    };
    address::special(address).map_or(Ok(()), |kind| Err(NotPublic(kind)))
}

/// Refuses a name before it is handed to a proxy, which may pick any of its addresses. A name that
/// does not resolve here passes, since behind a proxy public names often do not.
pub(super) async fn check_name(url: &Url) -> Result<(), NotPublic> {
    let Some(name) = url.domain() else { return Ok(()) };
    let mut found = tokio::net::lookup_host((name, 0)).await.into_iter().flatten();
    found.find_map(|found| address::special(found.ip())).map_or(Ok(()), |kind| Err(NotPublic(kind)))
}

/// The system's resolver, less every address that is not public.
pub(super) struct PublicResolver;

impl Resolve for PublicResolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            Ok(Box::new(public_only(found.collect())?.into_iter()) as Addrs)
        })
    }
}

fn public_only(mut found: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, NotPublic> {
    let first = found.first().and_then(|first| address::special(first.ip()));
    found.retain(|found| address::special(found.ip()).is_none());
    match first {
        Some(kind) if found.is_empty() => Err(NotPublic(kind)),
        _ => Ok(found),
    }
}

#[test]
fn a_name_keeps_only_its_public_addresses() {
    let [private, public] = ["10.0.0.1:0", "1.2.3.4:0"].map(|address| address.parse().unwrap());
    assert_eq!(public_only(vec![private, public, private]), Ok(vec![public]));
    assert_eq!(public_only(vec![private]), Err(NotPublic("private")));
}
