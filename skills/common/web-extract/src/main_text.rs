//! Picking the main text out of a page, with trafilatura.

use ego_tree::iter::Edge;
use scraper::{Html, Node};
use trafilatura::{HtmlDateMode, Options};

use crate::lines::{self, Line};
use crate::overlap;

/// About a second of the extractor's time, in the units of [`work`].
const MOST_WORK: usize = 150_000_000;
/// From less than this the extractor makes one run-on line of the whole page.
const LEAST_BYTES: usize = 300;
/// A line this long is a sentence, not a label.
const SENTENCE_BYTES: usize = 100;
/// Spares the extractor its search of the whole page for facts that nobody asks it for.
const KNOWN: &str = "<meta property=og:title content=Title><meta name=author content='Some One'>\
                     <meta property=og:site_name content=Site><meta name=keywords content=Tag>";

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
    let html = format!("{KNOWN}{}", page.html());
    let mut found = extract(&html, seen, false);
    // The fallback extractors double the time, and win when they find twice as much.
    let is_prose = |line: &&Line| line.text.len() >= SENTENCE_BYTES && !line.is_mostly_links();
    if bytes(&found) * 2 < bytes(unframed().filter(is_prose)) {
        found = extract(&html, seen, true);
    }
    if found.is_empty() || (is_small && bytes(&found) < LEAST_BYTES) {
        return plain();
    }
    // Links to other pages trail many articles.
    if let Some(last) = found.iter().rposition(|it| it.preformatted || it.linked < it.text.len()) {
        found.truncate(last + 1);
    }
    found
}

fn bytes<'a>(lines: impl IntoIterator<Item = &'a Line>) -> usize {
    lines.into_iter().map(|line| line.text.len()).sum()
}

fn extract(html: &str, seen: &[Line], fallback: bool) -> Vec<Line> {
    let mut options = Options::default().with_fallback(fallback).with_exclude_comments(true);
    options.html_date_mode = HtmlDateMode::Disabled;
    let Ok(found) = trafilatura::extract(html, &options) else { return Vec::new() };
    let Some(mut chosen) = overlap::chosen(seen, &found.content_text) else {
        return lines::of(Html::parse_fragment(&found.content_html).tree.root());
    };
    // Code, and a line of nothing but signs, belong to the text that they follow.
    for at in 1..seen.len() {
        let has_no_word = || !seen[at].text.contains(char::is_alphanumeric);
        let is_enclosed = || chosen.get(at + 1) == Some(&true);
        chosen[at] |= chosen[at - 1] && (seen[at].preformatted || is_enclosed() && has_no_word());
    }
    seen.iter().zip(chosen).filter(|(_, chosen)| *chosen).map(|(line, _)| line.clone()).collect()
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
            // With these it would take out the rest of the sentence.
            "math" | "button" | "label" | "picture" | "video" | "audio" | "object" => true,
            "script" => !node.has_children(),
            _ => lines::is_unseen(element),
        })
    });
    for id in unwanted.map(|node| node.id()).collect::<Vec<_>>() {
        if let Some(mut node) = page.tree.get_mut(id) {
            node.detach();
        }
    }
    // Indentation and addresses are much of what is left, and decide nothing.
    for node in page.tree.values_mut() {
        match node {
            Node::Text(text) if text.len() > 1 && text.trim_ascii().is_empty() => {
                text.text = " ".into()
            }
            Node::Element(element) => element.attrs.retain(|(name, _)| &*name.local != "href"),
            _ => {}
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
