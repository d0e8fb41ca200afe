//! Version arithmetic, as Cargo understands compatibility.

use agent_skills_compat::Bump;
use semver::{Prerelease, Version, VersionReq};

/// The stable version that a change of this size after `last` leads to.
///
/// A pre-release has taken its step already: `1.1.0-rc.1` has room for features, but not for a break.
pub(super) fn step(last: &Version, bump: Bump) -> Version {
    let Version { major, minor, patch, .. } = *last;
    let digits = [major, minor, patch];
    // Below 1.0.0, the first digit that is not zero is the one that marks a break.
    let breaking = digits.iter().position(|&digit| digit > 0).unwrap_or(2);
    let raised = match bump {
        Bump::Major => breaking,
        Bump::Minor => (breaking + 1).min(2),
        Bump::Patch => 2,
        Bump::None => return stable(last),
    };
    if !last.pre.is_empty() && digits[raised + 1..].iter().all(|&digit| digit == 0) {
        return stable(last);
    }
    match raised {
        0 => Version::new(major + 1, 0, 0),
        1 => Version::new(major, minor + 1, 0),
        _ => Version::new(major, minor, patch + 1),
    }
}

/// The largest change that going from `last` to `next` announces.
pub(super) fn announced(last: &Version, next: &Version) -> Bump {
    let fits = |bump: &Bump| step(last, *bump) <= stable(next);
    [Bump::Major, Bump::Minor, Bump::Patch].into_iter().find(fits).unwrap_or(Bump::None)
}

/// Whether no caret requirement accepts both.
pub(super) fn is_break(one: &Version, other: &Version) -> bool {
    let (low, high) = (stable(one.min(other)), one.max(other));
    announced(&low, high) == Bump::Major
}

/// The lowest stable version that a requirement accepts.
pub(super) fn floor(requirement: &VersionReq) -> Option<Version> {
    let lowest = requirement.comparators.first()?;
    Some(Version::new(lowest.major, lowest.minor.unwrap_or(0), lowest.patch.unwrap_or(0)))
}

/// The next pre-release of `target` in a series such as `rc`.
pub(super) fn candidate(last: &Version, target: Version, series: &str) -> anyhow::Result<Version> {
    let continues = stable(last) == target && self::series(last) == Some(series);
    let count = last.pre.rsplit('.').next().and_then(|count| count.parse::<u64>().ok());
    let count = count.filter(|_| continues).unwrap_or(0) + 1;
    Ok(Version { pre: Prerelease::new(&format!("{series}.{count}"))?, ..target })
}

/// `rc`, of `2.0.0-rc.1`.
pub(super) fn series(version: &Version) -> Option<&str> {
    version.pre.split('.').next().filter(|series| !series.is_empty())
}

/// The version without its pre-release or build.
pub(crate) fn stable(version: &Version) -> Version {
    Version::new(version.major, version.minor, version.patch)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn each_size_of_change_has_its_step() {
        for (last, patch, minor, major) in [
            ("1.2.3", "1.2.4", "1.3.0", "2.0.0"),
            ("0.3.0", "0.3.1", "0.3.1", "0.4.0"),
            ("0.0.3", "0.0.4", "0.0.4", "0.0.4"),
            ("1.0.1-rc.1", "1.0.1", "1.1.0", "2.0.0"),
            ("1.1.0-rc.1", "1.1.0", "1.1.0", "2.0.0"),
            ("2.0.0-rc.1", "2.0.0", "2.0.0", "2.0.0"),
            ("0.3.1-rc.1", "0.3.1", "0.3.1", "0.4.0"),
        ] {
            let next = |bump| step(&last.parse().unwrap(), bump).to_string();
            assert_eq!([Bump::Patch, Bump::Minor, Bump::Major].map(next), [patch, minor, major]);
        }
    }

    #[test]
    fn a_series_counts_on_until_its_target_or_name_changes() {
        let last = "1.1.0-rc.9".parse().unwrap();
        let next =
            |target: &str, series| candidate(&last, target.parse().unwrap(), series).unwrap();
        assert_eq!(next("1.1.0", "rc").to_string(), "1.1.0-rc.10");
        assert_eq!(next("2.0.0", "rc").to_string(), "2.0.0-rc.1");
        assert_eq!(next("1.1.0", "test").to_string(), "1.1.0-test.1");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn a_break_never_reaches_a_caret_pin(
            (major, minor, patch) in (0..3u64, 0..3u64, 0..3u64),
            earlier in prop::sample::select(vec![Bump::Patch, Bump::Minor, Bump::Major]),
        ) {
            let pinned = Version::new(major, minor, patch);
            let pin = VersionReq::parse(&pinned.to_string()).unwrap();
            let pre_release = candidate(&pinned, step(&pinned, earlier), "rc").unwrap();
            for last in [&pinned, &pre_release] {
                let next = step(last, Bump::Major);
                prop_assert!(next > *last && !pin.matches(&next));
                prop_assert_eq!(announced(last, &next), Bump::Major);
            }
        }
    }
}
