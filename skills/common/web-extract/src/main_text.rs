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
    let is_partial = |found: &[Line]| bytes(found) * 2 < bytes(unframed().filter(is_prose));
    if is_partial(&found) {
        found = extract(&html, seen, true);
    }
    // On a page with next to no links and no comments, the rest is not its surroundings either.
    let is_bare = || unframed().map(|line| line.linked).sum::<usize>() * 20 < bytes(unframed());
    if is_partial(&found) && is_bare() && !has_comments(&page) {
        return plain();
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
    restore(seen, &mut chosen);
    seen.iter().zip(chosen).filter(|(_, chosen)| *chosen).map(|(line, _)| line.clone()).collect()
}

/// The extractor often keeps only paragraphs. The headings, lists, formulas and code that run on
/// from one of them belong to the text too.
fn restore(seen: &[Line], chosen: &mut [bool]) {
    let belongs = |line: &Line| {
        let is_signs = || !line.text.contains(char::is_alphanumeric);
        !line.framing
            && !line.is_mostly_links()
            && (line.heading || line.item || line.preformatted || is_signs())
    };
    let mut start = 0;
    while start < seen.len() {
        let end =
            (start..seen.len()).find(|&at| chosen[at] || !belongs(&seen[at])).unwrap_or(seen.len());
        let follows = start > 0 && chosen[start - 1];
        // A heading goes with what comes under it.
        let body = seen[start..end].iter().rposition(|line| line.item || line.preformatted);
        match (chosen.get(end) == Some(&true), body) {
            (true, _) if follows || seen[start].heading => chosen[start..end].fill(true),
            (false, Some(last)) if follows => chosen[start..=start + last].fill(true),
            _ => {}
        }
        start = end + 1;
    }
}

fn has_comments(page: &Html) -> bool {
    let labels = page.root_element().descendent_elements().flat_map(|it| it.value().attrs());
    labels.into_iter().any(|(_, label)| label.to_ascii_lowercase().contains("comment"))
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
