//! Telling text from other bodies, and decoding it.

use agent_skills_core::http::Body;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use mime::Mime;

use super::meta;

/// How far into a body a declaration is looked for, and how much of it a guess reads.
const SNIFFED_BYTES: usize = 64 << 10;

pub(super) fn decode(bytes: Vec<u8>, content_type: Option<&str>) -> Body {
    let media = content_type.and_then(parse);
    let start = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let labelled = media.as_ref().and_then(|media| media.get_param(mime::CHARSET));
    let declared = (Encoding::for_bom(start).map(|(encoding, _)| encoding))
        .or_else(|| Encoding::for_label_no_replacement(labelled?.as_str().as_bytes()));
    let wide = declared.is_some_and(|encoding| !encoding.is_ascii_compatible());
    if !media.as_ref().is_none_or(is_text) || (!wide && looks_binary(start)) {
        return Body::Binary(bytes);
    }
    let markup = media.as_ref().is_none_or(is_markup);
    let in_page = || markup.then(|| meta::declared_encoding(start)).flatten();
    let encoding = declared.unwrap_or_else(|| match str::from_utf8(&bytes) {
        // Other encodings are almost never valid UTF-8, and a converted page keeps its old <meta>.
        Ok(text) if !text.is_ascii() => UTF_8,
        Ok(_) => in_page().unwrap_or(UTF_8),
        Err(error) => in_page().unwrap_or_else(|| guess(&bytes, error.valid_up_to())),
    });
    Body::Text(encoding.decode(&bytes).0.into_owned())
}

/// A type whose parameters are malformed is still that type.
fn parse(content_type: &str) -> Option<Mime> {
    let essence = || content_type.split([';', ',']).next()?.trim().parse().ok();
    content_type.parse().ok().or_else(essence)
}

fn is_text(media: &Mime) -> bool {
    let syntax = media.suffix().unwrap_or(media.subtype()).as_str();
    media.type_() == mime::TEXT
        || ["json", "xml", "yaml", "javascript", "x-ndjson", "x-www-form-urlencoded"]
            .contains(&syntax)
}

fn is_markup(media: &Mime) -> bool {
    matches!(media.suffix().unwrap_or(media.subtype()).as_str(), "html" | "xml")
}

/// Servers label what they do not know as text, and decoding such a file would destroy it.
fn looks_binary(start: &[u8]) -> bool {
    start.starts_with(b"%PDF-") || start.iter().take(512).any(|byte| *byte == 0)
}

/// Guesses from the part around the first byte that is not UTF-8.
fn guess(bytes: &[u8], at: usize) -> &'static Encoding {
    let from = bytes[..at].iter().rposition(u8::is_ascii).unwrap_or(0);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[from..bytes.len().min(at + SNIFFED_BYTES)], false);
    detector.guess(None, Utf8Detection::Deny)
}
