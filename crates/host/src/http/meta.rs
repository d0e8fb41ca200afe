//! The encoding that a page declares in its own markup.

use std::cell::Cell;

use encoding_rs::{Encoding, WINDOWS_1252};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};

/// Reads the first `<meta>` or XML declaration that names an encoding.
pub(super) fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    // Markup is ASCII in every encoding that can be declared this way.
    let input = BufferQueue::default();
    input.push_back(WINDOWS_1252.decode_without_bom_handling(start).0.as_ref().into());
    let tokenizer = Tokenizer::new(Declaration::default(), Default::default());
    let _ = tokenizer.feed(&input);
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    tokenizer.sink.0.get().map(Encoding::output_encoding)
}

#[derive(Default)]
struct Declaration(Cell<Option<&'static Encoding>>);

impl TokenSink for Declaration {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let found = match token {
            Token::CommentToken(text) if text.starts_with("?xml") => named_in(&text, "encoding"),
            Token::TagToken(tag) if tag.kind == TagKind::StartTag => match &*tag.name {
                "meta" => of_meta(&tag),
                "script" => return TokenSinkResult::RawData(RawKind::ScriptData),
                _ => None,
            },
            _ => None,
        };
        let Some(encoding) = found else { return TokenSinkResult::Continue };
        self.0.set(found);
        TokenSinkResult::EncodingIndicator(encoding.name().into())
    }
}

fn of_meta(tag: &Tag) -> Option<&'static Encoding> {
    let value = |name| tag.attrs.iter().find(|it| &*it.name.local == name).map(|it| &*it.value);
    match value("charset") {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()),
        None if value("http-equiv")?.eq_ignore_ascii_case("content-type") => {
            named_in(value("content")?, "charset")
        }
        None => None,
    }
}

/// The encoding after `key=`, in quotes or not.
fn named_in(text: &str, key: &str) -> Option<&'static Encoding> {
    let mut words = text.split([' ', ';', '=', '"', '\'']).filter(|word| !word.is_empty());
    words.find(|word| word.eq_ignore_ascii_case(key))?;
    Encoding::for_label_no_replacement(words.next()?.as_bytes())
}
