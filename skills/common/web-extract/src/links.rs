//! Telling an index from an article.
//!
//! Most articles sit among so many menus that the page as a whole is over the limit, so a page is
//! refused only if no article can be found in it. Lengths are in UTF-8 bytes, which counts a Chinese
//! character as the three letters or so that it stands for.

use std::collections::HashSet;

use agent_skills_core::prelude::*;

use crate::Code;
use crate::lines::Line;

const MOST_PERCENT: usize = 30;
/// Unbroken text this long is more than the teaser under a headline.
const PASSAGE_BYTES: usize = 500;
/// So is this much, in three paragraphs that each end a sentence.
const BRIEF_BYTES: usize = 200;
/// What a page must say outside its frame for the frame to be left out of the count.
const NOTE_BYTES: usize = 100;

/// The main text, unless the page is an index.
pub(crate) fn admit(page: &[Line], mut main: Vec<Line>) -> Result<Vec<Line>> {
    let whole = Share::of(page);
    if whole.is_prose(0) {
        return Ok(main);
    }
    let unframed = Share::of(page.iter().filter(|line| !line.framing));
    let mut passages = page.split(|line| line.framing || line.is_mostly_links());
    let texts: HashSet<_> = main.iter().map(|line| &line.text).collect();
    let is_main = |passage: &[Line]| {
        passage.iter().max_by_key(|line| line.text.len()).is_some_and(|it| texts.contains(&it.text))
    };
    if unframed.is_prose(NOTE_BYTES)
        || passages.any(|passage| is_article(passage) && is_main(passage))
    {
        // Around a short article the extractor leaves the menus in.
        if !Share::of(&main).is_prose(0) {
            main.retain(|line| !line.is_mostly_links());
        }
        main.drain(..main.iter().position(|line| !line.is_mostly_links()).unwrap_or(0));
        return Ok(main);
    }
    let percent = (whole.linked * 100).div_ceil(whole.bytes);
    Err(Code::TooManyLinks
        .because(format!("{percent}% of the page's text is links; the limit is {MOST_PERCENT}%"))
        .with_detail("link_percent", percent))
}

fn is_article(passage: &[Line]) -> bool {
    let sentences =
        passage.iter().filter(|it| it.text.ends_with(['.', '!', '?', '。', '！', '？']));
    Share::of(passage).is_prose(if sentences.count() >= 3 { BRIEF_BYTES } else { PASSAGE_BYTES })
}

struct Share {
    linked: usize,
    bytes: usize,
}

impl Share {
    fn of<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Self {
        lines.into_iter().fold(Self { linked: 0, bytes: 0 }, |sum, line| Self {
            linked: sum.linked + line.linked,
            bytes: sum.bytes + line.text.len(),
        })
    }

    fn is_prose(&self, least: usize) -> bool {
        self.bytes >= least && self.linked * 100 <= self.bytes * MOST_PERCENT
    }
}
