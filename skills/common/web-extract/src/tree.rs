//! Parsing a page within limits, and without what no reader sees.
//!
//! html5ever builds the tree. Its own tokenizer takes quadratic time over a tag's attributes, so
//! html5gum's feeds it, which also lets scripts and most attributes be dropped on the way.

use agent_skills_core::prelude::*;
use ego_tree::NodeId;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self as tree, Tag, TagKind, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeSink};
use html5ever::{Attribute, QualName, ns};
use html5gum::{EndTag, StartTag, State, Token, Tokenizer};
use scraper::{Html, HtmlTreeSink};

use crate::Code;

/// Of tags, and of the nodes made from them: the parser repeats elements that were left open.
const MOST_PARTS: usize = 400_000;
/// The parser's time for each tag grows with the depth.
const DEEPEST: usize = 400;

/// Tags that only style a part of a sentence. The extractor drops some with the words that follow,
/// and puts spaces around others.
const STYLING: [&str; 14] = [
    "abbr", "b", "big", "em", "font", "i", "ins", "mark", "small", "strong", "sub", "time", "u",
    "wbr",
];

/// The attributes by which text is told from its surroundings, and a title is found.
const KEPT_ATTRIBUTES: [&str; 16] = [
    "aria-hidden",
    "class",
    "content",
    "data-component",
    "data-testid",
    "encoding",
    "hidden",
    "href",
    "id",
    "itemprop",
    "lang",
    "name",
    "property",
    "role",
    "style",
    "type",
];
const LONGEST_ATTRIBUTE: usize = 1_000;

/// JSON-LD marks a forum thread, and holds the text of some pages that scripts draw. The extractor
/// parses any markup inside it unchecked, so only this much is kept.
const JSON_LD_BYTES: usize = 32 << 10;

pub(crate) fn parse(html: &str) -> Result<Html> {
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut page = Page { builder: TreeBuilder::new(sink, Default::default()), tags: 0, nodes: 0 };
    let mut tokens = Tokenizer::new(html.trim_start_matches('\u{feff}'));
    let (mut inside, mut json_ld_left) = (Content::Text, JSON_LD_BYTES);
    while let Some(Ok(token)) = tokens.next() {
        match (token, inside) {
            (Token::StartTag(StartTag { name, .. }) | Token::EndTag(EndTag { name, .. }), _)
                if STYLING.contains(&utf8(&name)) => {}
            (Token::StartTag(tag), _) => {
                let content = Content::of(&tag);
                // XHTML closes these in the tag itself, and the rest of the page is not inside.
                if tag.self_closing && (content != Content::Text || *tag.name == b"title") {
                    continue;
                }
                if let Some(state) = page.add(start_tag(&tag))? {
                    tokens.set_state(state);
                    inside = content;
                }
            }
            (Token::EndTag(tag), _) => {
                inside = Content::Text;
                page.add(tree::TagToken(bare_tag(TagKind::EndTag, &tag.name)))?;
            }
            (Token::String(text), Content::Text) => page.add_text(&text)?,
            (Token::String(json), Content::JsonLd) if json.len() <= json_ld_left => {
                json_ld_left -= json.len();
                page.add_text(&json)?;
            }
            _ => {}
        }
    }
    page.add(tree::EOFToken)?;
    Ok(page.builder.sink.finish())
}

/// What an element holds.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Text,
    JsonLd,
    Unseen,
}

impl Content {
    fn of(tag: &StartTag<()>) -> Self {
        let kind = || tag.attributes.get(b"type".as_slice()).map(|kind| utf8(kind));
        match utf8(&tag.name) {
            "script" if kind() == Some("application/ld+json") => Self::JsonLd,
            "script" | "style" | "iframe" | "noscript" | "noembed" | "noframes" | "textarea" => {
                Self::Unseen
            }
            _ => Self::Text,
        }
    }
}

struct Page {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    tags: usize,
    nodes: usize,
}

impl Page {
    /// Returns the state in which to read on, after a tag whose content is not markup.
    fn add(&mut self, token: tree::Token) -> Result<Option<State>> {
        self.tags += usize::from(matches!(token, tree::TagToken(_)));
        let state = match self.builder.process_token(token, 0) {
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            TokenSinkResult::Plaintext => Some(State::PlainText),
            _ => None,
        };
        let page = self.builder.sink.0.borrow();
        let mut nodes = page.tree.nodes();
        let before = std::mem::replace(&mut self.nodes, nodes.len());
        let newest = nodes.next_back().filter(|_| self.nodes > before);
        if newest.is_some_and(|node| node.ancestors().nth(DEEPEST).is_some()) {
            return Err(Code::PageTooComplex
                .because(format!("the page nests its elements more than {DEEPEST} deep")));
        }
        if self.tags.max(self.nodes) > MOST_PARTS {
            return Err(Code::PageTooComplex
                .because(format!("the page has more than {MOST_PARTS} tags or nodes")));
        }
        Ok(state)
    }

    fn add_text(&mut self, text: &[u8]) -> Result<()> {
        for run in utf8(text).split('\0').filter(|run| !run.is_empty()) {
            self.add(tree::CharacterTokens(run.into()))?;
        }
        Ok(())
    }
}

fn start_tag(tag: &StartTag<()>) -> tree::Token {
    let kept = tag.attributes.iter().filter(|(name, _)| KEPT_ATTRIBUTES.contains(&utf8(name)));
    let attrs = kept.map(|(name, value)| {
        let value = utf8(value);
        Attribute {
            name: QualName::new(None, ns!(), utf8(name).into()),
            value: value[..value.floor_char_boundary(LONGEST_ATTRIBUTE)].into(),
        }
    });
    let bare = bare_tag(TagKind::StartTag, &tag.name);
    tree::TagToken(Tag { self_closing: tag.self_closing, attrs: attrs.collect(), ..bare })
}

fn bare_tag(kind: TagKind, name: &[u8]) -> Tag {
    let name = utf8(name).into();
    Tag { kind, name, self_closing: false, attrs: Vec::new(), had_duplicate_attributes: false }
}

/// The tokenizer cuts its UTF-8 input only at ASCII characters.
fn utf8(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

#[test]
fn a_page_past_a_limit_is_refused() {
    let reopened: String = (0..300).map(|id| format!("<s id={id}>")).collect();
    for html in [
        "<div>".repeat(DEEPEST),
        "</x>".repeat(MOST_PARTS + 1),
        format!("<p>{reopened}</p>{}", "<p>x</p>".repeat(MOST_PARTS / 300)),
    ] {
        assert!(parse(&html).unwrap_err().is(Code::PageTooComplex), "{}", &html[..20]);
    }
    assert!(parse(&"<div>".repeat(DEEPEST - 10)).is_ok());
}
