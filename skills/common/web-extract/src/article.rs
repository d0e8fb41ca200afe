//! From a page to its title and main text.

use agent_skills_core::prelude::*;

use crate::{Article, lines, links, main_text, manual, title, tree};

pub(crate) fn of_html(html: &str, url: Option<&str>) -> Result<Article> {
    let mut page = tree::parse(html)?;
    manual::protect(&mut page);
    let seen = lines::of(page.tree.root());
    let title = title::of(&page, url);
    let main = links::admit(&seen, main_text::of(page, &seen))?;
    let text = match main.as_slice() {
        [headline, rest @ ..] if headline.text == title && !rest.is_empty() => lines::join(rest),
        all => lines::join(all),
    };
    Ok(Article { title, text })
}

pub(crate) fn of_text(text: &str) -> Article {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").trim().to_owned();
    Article { title: String::new(), text }
}
