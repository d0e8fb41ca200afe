//! The text under a heading.

use pulldown_cmark::{Event, Parser, Tag};

/// A section's paragraphs and list items, each as one line of Markdown.
pub(super) struct Section(pub(super) Vec<String>);

impl Section {
    /// The section with this title, at any level and in any letter case.
    pub(super) fn find(markdown: &str, title: &str) -> Self {
        let mut blocks = Vec::new();
        let mut inside = false;
        let mut read_up_to = 0;
        for (event, range) in Parser::new(markdown).into_offset_iter() {
            let mut words = markdown[range.clone()].split_whitespace();
            match event {
                Event::Start(_) if range.start < read_up_to => continue,
                Event::Start(Tag::Heading { .. }) => {
                    let heading =
                        markdown[range.clone()].trim_matches(|c: char| !c.is_alphanumeric());
                    inside = heading.eq_ignore_ascii_case(title);
                }
                Event::Start(Tag::Item) if inside => {
                    words.next();
                    blocks.push(words.collect::<Vec<_>>().join(" "));
                }
                Event::Start(Tag::Paragraph) if inside => {
                    blocks.push(words.collect::<Vec<_>>().join(" "))
                }
                _ => continue,
            }
            read_up_to = range.end;
        }
        blocks.retain(|block| !block.is_empty());
        Self(blocks)
    }
}
