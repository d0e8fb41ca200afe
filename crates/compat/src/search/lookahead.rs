//! Takes the lookaheads off the front of a pattern, since an automaton cannot read them.

/// Patterns that a string must (`true`) or must not match, exactly when it matches `pattern`.
///
/// Lookaheads right after `^` all start at the same place and consume nothing, so `^(?!a)b` says
/// what `^(?:b)` and the negation of `^(?:a)` say together. Any other pattern comes back whole.
pub(super) fn split(pattern: &str) -> Vec<(bool, String)> {
    leading(pattern).unwrap_or_else(|| vec![(true, pattern.to_owned())])
}

fn leading(pattern: &str) -> Option<Vec<(bool, String)>> {
    let mut rest = pattern.strip_prefix('^')?;
    let refers_back = |pair: &[u8]| matches!(pair, [b'\\', b'1'..=b'9' | b'k']);
    if pattern.as_bytes().windows(2).any(refers_back) || outside_groups(rest, '|').is_some() {
        return None;
    }
    let mut parts = Vec::new();
    while let Some(body) = rest.strip_prefix("(?=").or_else(|| rest.strip_prefix("(?!")) {
        let end = outside_groups(body, ')')?;
        parts.push((rest.starts_with("(?="), format!("^(?:{})", &body[..end])));
        rest = &body[end + 1..];
    }
    if parts.is_empty() || rest.starts_with(['*', '+', '?', '{']) {
        return None;
    }
    parts.push((true, format!("^(?:{rest})")));
    Some(parts)
}

/// Where `wanted` first stands unescaped, outside every group and class.
fn outside_groups(pattern: &str, wanted: char) -> Option<usize> {
    let (mut depth, mut in_class) = (0_usize, false);
    let mut chars = pattern.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '[' | ']' => in_class = c == '[',
            _ if in_class => {}
            _ if c == wanted && depth == 0 => return Some(at),
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

#[test]
fn only_leading_lookaheads_are_split() {
    let parts = [(false, r"^(?:\))"), (true, "^(?:[)|])"), (true, "^(?:(a|b)$)")];
    assert_eq!(split(r"^(?!\))(?=[)|])(a|b)$"), parts.map(|(sign, it)| (sign, it.to_owned())));
    for whole in ["^a", "(?!a)b", "^(?!a)b|c", "^(?=a)?b", r"^(?=(a))\1"] {
        assert_eq!(split(whole), [(true, whole.to_owned())]);
    }
}
