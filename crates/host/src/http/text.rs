//! Telling text from other bodies, and decoding it.

use agent_skills_core::http::Body;
use encoding_rs::{Encoding, UTF_8};
use mime::Mime;

/// In the HTML standard's order: a byte order mark, the header's charset, then a page's `<meta>`.
/// A page that was converted to UTF-8 often keeps its old `<meta>`, so that is read only if it must be.
pub(super) fn decode(bytes: Vec<u8>, content_type: Option<&str>) -> Body {
    let media = content_type.and_then(parse);
    if !media.as_ref().is_none_or(is_text) {
        return Body::Binary(bytes);
    }
    let charset = media.as_ref().and_then(|media| media.get_param(mime::CHARSET));
    let encoding = match charset.and_then(|it| Encoding::for_label(it.as_str().as_bytes())) {
        Some(encoding) => encoding,
        None if media.as_ref().is_none_or(is_page) && str::from_utf8(&bytes).is_err() => {
            meta(&bytes)
        }
        None => UTF_8,
    };
    let text = encoding.decode(&bytes).0.into_owned();
    if is_mislabelled(&text) { Body::Binary(bytes) } else { Body::Text(text) }
}

/// The library reads only the first kilobyte, and many pages say it later, so it is given each tag.
fn meta(page: &[u8]) -> &'static Encoding {
    let tags = page.split_inclusive(|byte| *byte == b'>');
    tags.map(fhp_encoding::detect).find(|found| *found != UTF_8).unwrap_or(UTF_8)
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

fn is_page(media: &Mime) -> bool {
    matches!(media.subtype().as_str(), "html" | "xhtml")
}

/// Servers label what they do not know as text, and decoding such a file would destroy it.
fn is_mislabelled(text: &str) -> bool {
    text.starts_with("%PDF-") || text.bytes().take(512).any(|byte| byte == 0)
}
