//! "Did you mean".

/// The candidate that `written` is most likely a misspelling of, if any is close.
///
/// Letter case and the separators `-`, `_` and space make no difference.
pub fn nearest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    /// No name is this long, and comparing costs time in proportion.
    const LONGEST: usize = 200;
    const CLOSE_ENOUGH: f64 = 0.6;

    let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let written = (written.len() <= LONGEST).then(|| plain(written))?;
    let likeness = |candidate: &str| {
        let candidate = plain(candidate);
        let shortened = written.len() >= 3 && candidate.contains(&written);
        let edits = strsim::normalized_damerau_levenshtein(&written, &candidate);
        if shortened { edits.max(CLOSE_ENOUGH) } else { edits }
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(likeness, _)| *likeness >= CLOSE_ENOUGH)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// At most the first few words of a caller's text, for quoting it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
