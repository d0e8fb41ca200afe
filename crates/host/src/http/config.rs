//! The `[http]` section of the operator's settings.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};
use url::{Host, Url};

/// The `[http]` section of the settings.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HttpConfig {
    /// Hosts that every skill may reach even though their address is not public.
    #[serde(deserialize_with = "host_list")]
    pub allow_hosts: Vec<HostPattern>,
    /// The size of a response's body, after decompression.
    pub max_response_bytes: usize,
    /// How many redirects one request follows.
    pub max_redirects: usize,
    /// The proxy for every host that `allow_hosts` does not name. The environment's is never used.
    pub proxy: Option<String>,
    /// Sent unless a skill sets its own.
    pub user_agent: String,
    /// What holds for one skill only, by its name.
    pub skills: BTreeMap<String, SkillHttpConfig>,
}

/// An `[http.skills.NAME]` section.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SkillHttpConfig {
    /// Hosts that this skill may reach, besides those that every skill may.
    #[serde(deserialize_with = "host_list")]
    pub allow_hosts: Vec<HostPattern>,
    /// Replaces the general cap for this skill.
    pub max_response_bytes: Option<usize>,
}

/// Why the `[http]` section cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HttpConfigError {
    /// An entry of `allow_hosts` is not a host.
    #[error(
        "`{0}` is not a host; write it as risk.internal, *.corp.example, 10.0.0.5:8080 or [::1]:8080"
    )]
    Host(String),
    /// `proxy` is not a URL. It may hold a password, so the message does not repeat it.
    #[error("`proxy` must be a URL such as http://proxy.example:3128")]
    Proxy,
    /// `user_agent` cannot be sent.
    #[error("`user_agent` must be one line with no control characters")]
    UserAgent,
}

impl Default for HttpConfig {
    fn default() -> Self {
        Self {
            allow_hosts: Vec::new(),
            max_response_bytes: 10 << 20,
            max_redirects: 10,
            proxy: None,
            user_agent: concat!("agent-skills/", env!("CARGO_PKG_VERSION")).to_owned(),
            skills: BTreeMap::new(),
        }
    }
}

impl HttpConfig {
    pub(super) fn allows(&self, skill: &str, url: &Url) -> bool {
        let own = self.skills.get(skill).into_iter().flat_map(|own| &own.allow_hosts);
        self.allow_hosts.iter().chain(own).any(|pattern| pattern.matches(url))
    }

    pub(super) fn cap(&self, skill: &str) -> usize {
        let own = self.skills.get(skill).and_then(|own| own.max_response_bytes);
        own.unwrap_or(self.max_response_bytes)
    }
}

/// Leaves out the proxy, whose URL may hold a password.
impl fmt::Debug for HttpConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut config = f.debug_struct("HttpConfig");
        config.field("allow_hosts", &self.allow_hosts).field("skills", &self.skills);
        config.finish_non_exhaustive()
    }
}

/// An entry of `allow_hosts`: a name, `*.` and a domain, or an address; with a port or for any.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostPattern {
    host: Host,
    subdomains: bool,
    port: Option<u16>,
}

impl HostPattern {
    fn matches(&self, url: &Url) -> bool {
        let same_host = match (&self.host, url.host()) {
            (Host::Domain(ours), Some(Host::Domain(theirs))) => {
                match theirs.trim_end_matches('.').strip_suffix(ours.trim_end_matches('.')) {
                    Some(before) if self.subdomains => before.ends_with('.'),
                    before => before == Some(""),
                }
            }
            (ours, theirs) => theirs.is_some_and(|theirs| theirs == *ours),
        };
        same_host && self.port.is_none_or(|port| url.port_or_known_default() == Some(port))
    }
}

impl FromStr for HostPattern {
    type Err = HttpConfigError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wrong = || HttpConfigError::Host(text.to_owned());
        let text = text.trim();
        if let Ok(address) = text.parse() {
            return Ok(Self { host: Host::Ipv6(address), subdomains: false, port: None });
        }
        let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => (host, Some(port.parse().map_err(|_| wrong())?)),
            None => (text, None),
        };
        let domain = host.strip_prefix("*.");
        match (Host::parse(domain.unwrap_or(host)).map_err(|_| wrong())?, domain) {
            (Host::Domain(name), _) if name.contains('*') || name.starts_with('.') => Err(wrong()),
            (Host::Ipv4(_) | Host::Ipv6(_), Some(_)) => Err(wrong()),
            (host, _) => Ok(Self { host, subdomains: domain.is_some(), port }),
        }
    }
}

/// Reads a list, or one string with commas as a variable or a flag gives it.
fn host_list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<HostPattern>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = r#"expected a list of hosts, such as ["risk.internal:8443"]"#)]
    enum Hosts {
        List(Vec<String>),
        Line(String),
    }
    let hosts = match Hosts::deserialize(from)? {
        Hosts::List(hosts) => hosts,
        Hosts::Line(line) => line.split_terminator(',').map(str::to_owned).collect(),
    };
    hosts.iter().map(|host| host.parse().map_err(de::Error::custom)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_its_own_host_and_port_only() {
        for (pattern, url, expected) in [
            ("Risk.Internal", "https://risk.internal.:8443/x", true),
            ("risk.internal", "http://norisk.internal", false),
            ("risk.internal", "http://a.risk.internal", false),
            ("risk.internal", "http://risk.internal.example.com", false),
            ("risk.internal", "http://risk.internal@example.com", false),
            ("risk.internal:443", "https://risk.internal", true),
            ("risk.internal:443", "http://risk.internal", false),
            ("*.corp.example", "http://a.b.corp.example", true),
            ("*.corp.example", "http://corp.example", false),
            ("*.corp.example", "http://notcorp.example", false),
            ("10.0.0.5", "http://0xa.5", true),
            ("10.0.0.5", "http://10.0.0.50", false),
            ("::1", "http://[::1]:1", true),
            ("[::1]", "http://[::1]:1", true),
            ("[::1]:2", "http://[::1]:1", false),
        ] {
            let matched = pattern.parse::<HostPattern>().unwrap().matches(&url.parse().unwrap());
            assert_eq!(matched, expected, "{pattern} against {url}");
        }
    }

    #[test]
    fn what_is_not_a_host_is_refused() {
        for text in ["", "*", "*.", ".a", "a*.b", "*.10.0.0.1", "http://a", "a/b", "a:99999", "a b"]
        {
            assert!(text.parse::<HostPattern>().is_err(), "{text:?}");
        }
    }
}
