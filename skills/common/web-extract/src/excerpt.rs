//! Cutting text by characters.

/// At most `most` characters after the first `offset`, and whether more follow.
pub(crate) fn part(text: &str, offset: usize, most: usize) -> (&str, bool) {
    let (part, rest) = split(split(text, offset).1, most);
    (part, !rest.is_empty())
}

/// The start of the text on one line, in at most `most` characters. It ends with a sentence if that
/// keeps half of them, and otherwise with a word and an ellipsis.
pub(crate) fn opening(text: &str, most: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| [" ", word]).skip(1);
    let line: String = words.flat_map(str::chars).take(most + 1).collect();
    let (fits, rest) = split(&line, most);
    if rest.is_empty() {
        return line;
    }
    let enough = |end: &usize| *end >= fits.len() / 2;
    let sentence_end = fits.char_indices().rev().find_map(|(at, mark)| {
        let end = at + mark.len_utf8();
        let ends =
            "。！？।".contains(mark) || (".!?".contains(mark) && line[end..].starts_with(' '));
        ends.then_some(end)
    });
    if let Some(end) = sentence_end.filter(enough) {
        return fits[..end].to_owned();
    }
    let end = fits.rfind(' ').filter(enough).unwrap_or_else(|| split(fits, most - 1).0.len());
    format!("{}…", &fits[..end])
}

fn split(text: &str, chars: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Tea is 3.5 yuan. 茶很好喝。 Naïve 🍵 drinkers\n\nagree!";

    #[test]
    fn the_parts_of_any_size_make_up_the_text() {
        for size in 1..60 {
            let mut whole = String::new();
            for offset in (0..).step_by(size) {
                let (part, more) = part(TEXT, offset, size);
                assert!(!part.is_empty());
                whole += part;
                if !more {
                    break;
                }
            }
            assert_eq!(whole, TEXT);
        }
    }

    #[test]
    fn an_opening_fits_and_ends_well() {
        assert!((1..60).all(|most| opening(TEXT, most).chars().count() <= most));
        assert_eq!(opening(TEXT, 12), "Tea is 3.5…");
        assert_eq!(opening(TEXT, 20), "Tea is 3.5 yuan.");
        assert_eq!(opening(TEXT, 30), "Tea is 3.5 yuan. 茶很好喝。");
        assert_eq!(opening("茶很好喝", 3), "茶很…");
    }
}
