//! Telling an index from an article.
//!
//! Most articles sit among so many menus that the page as a whole is over the limit, so a page is
//! refused only if no article can be found in it. Lengths are in UTF-8 bytes, which counts a Chinese
//! character as the three letters or so that it stands for.

use agent_skills_core::prelude::*;

use crate::Code;
use crate::lines::Line;

const MOST_PERCENT: usize = 30;
/// Unbroken text this long is more than the teaser under a headline.
const PASSAGE_BYTES: usize = 500;
/// What a page must say outside its frame for the frame to be left out of the count.
const NOTE_BYTES: usize = 100;

pub(crate) fn check(page: &[Line]) -> Result<()> {
    let whole = Share::of(page);
    let unframed = Share::of(page.iter().filter(|line| !line.framing));
    let mut passages = page.split(|line| line.framing || line.is_mostly_links());
    if whole.is_prose(0)
        || unframed.is_prose(NOTE_BYTES)
        || passages.any(|passage| Share::of(passage).is_prose(PASSAGE_BYTES))
    {
        return Ok(());
    }
    let percent = (whole.linked * 100).div_ceil(whole.bytes);
    Err(Code::TooManyLinks
        .because(format!("{percent}% of the page's text is links; the limit is {MOST_PERCENT}%"))
        .with_detail("link_percent", percent))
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
