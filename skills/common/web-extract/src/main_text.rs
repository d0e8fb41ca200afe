//! Picking the main text out of a page, with trafilatura.

use std::collections::HashMap;

use ego_tree::iter::Edge;
use scraper::{Html, Node};
use trafilatura::{HtmlDateMode, Options};

use crate::lines::{self, Line};

/// About a second of the extractor's time, in the units of [`work`].
const MOST_WORK: usize = 150_000_000;
/// From less than this the extractor makes one run-on line of the whole page.
const LEAST_BYTES: usize = 300;
/// A line this long is a sentence, not a label.
const SENTENCE_BYTES: usize = 100;

/// The main text of a page whose lines are `seen`. Where the extractor cannot help, that is every
/// line outside the page's frame.
pub(crate) fn of(mut page: Html, seen: &[Line]) -> Vec<Line> {
    prune(&mut page);
    let unframed = || seen.iter().filter(|line| !line.framing);
    // One `<nav>` or `<aside>` left open puts the whole page in the frame.
    let plain = || match unframed().next() {
        Some(_) => unframed().cloned().collect(),
        None => seen.to_vec(),
    };
    let is_small = bytes(unframed()) < LEAST_BYTES;
    if (is_small && !has_json_ld(&page)) || work(&page) > MOST_WORK {
        return plain();
    }
    let html = page.html();
    let mut found = extract(&html, false);
    // The fallback extractors double the time, and win when they find twice as much.
    let is_prose = |line: &&Line| line.text.len() >= SENTENCE_BYTES && !line.is_mostly_links();
    if bytes(&found) * 2 < bytes(unframed().filter(is_prose)) {
        found = extract(&html, true);
    }
    if found.is_empty() || (is_small && bytes(&found) < LEAST_BYTES) {
        return plain();
    }
    mend(&mut found, seen);
    found
}

fn bytes<'a>(lines: impl IntoIterator<Item = &'a Line>) -> usize {
    lines.into_iter().map(|line| line.text.len()).sum()
}

fn extract(html: &str, fallback: bool) -> Vec<Line> {
    let mut options = Options::default().with_fallback(fallback).with_exclude_comments(true);
    options.html_date_mode = HtmlDateMode::Disabled;
    let found = trafilatura::extract(html, &options).map(|found| found.content_html);
    lines::of(Html::parse_fragment(&found.unwrap_or_default()).tree.root())
}

/// Gives code its layout back, and drops the links to other pages that trail an article.
fn mend(found: &mut Vec<Line>, seen: &[Line]) {
    let key = |line: &Line| line.text.split_whitespace().collect::<String>();
    let notable = seen.iter().filter(|line| line.preformatted || line.linked == line.text.len());
    let notable: HashMap<_, _> = notable.map(|line| (key(line), line)).collect();
    for line in found.iter_mut() {
        match notable.get(&key(line)) {
            Some(&code) if code.preformatted => line.clone_from(code),
            Some(_) => line.linked = line.text.len(),
            None => {}
        }
    }
    if let Some(last) = found.iter().rposition(|line| line.preformatted || line.linked == 0) {
        found.truncate(last + 1);
    }
}

fn has_json_ld(page: &Html) -> bool {
    page.root_element().descendent_elements().any(|element| element.value().name() == "script")
}

/// Takes out what never holds the main text. The extractor would, but only after copying the tree
/// several times.
fn prune(page: &mut Html) {
    let unwanted = page.tree.nodes().filter(|node| {
        node.value().as_element().is_some_and(|element| match element.name() {
            "nav" | "meta" | "link" | "img" | "input" | "source" | "style" | "noscript"
            | "iframe" => true,
            "script" => !node.has_children(),
            _ => lines::is_unseen(element),
        })
    });
    for id in unwanted.map(|node| node.id()).collect::<Vec<_>>() {
        if let Some(mut node) = page.tree.get_mut(id) {
            node.detach();
        }
    }
}

/// The extractor reads each node some thirty times, and again for each element around it.
fn work(page: &Html) -> usize {
    let (mut depth, mut work) = (0, 0);
    for edge in page.tree.root().traverse() {
        match edge {
            Edge::Open(node) => {
                depth += 1;
                let size = match node.value() {
                    Node::Text(text) => text.len(),
                    Node::Element(element) => element.attrs().map(|(_, value)| value.len()).sum(),
                    _ => 0,
                };
                work += (size + 30) * (depth + 30);
            }
            Edge::Close(_) => depth -= 1,
        }
    }
    work
}
