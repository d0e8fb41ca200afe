//! Keeping the parts of a manual that the extractor would take for a page's frame.

use ego_tree::NodeRef;
use scraper::{Html, Node};

use crate::lines::{attribute, name_of};

/// What the class or the role of an `<aside>` holds when it is a part of the text.
const NOTES: [&str; 8] =
    ["admonition", "callout", "caution", "danger", "important", "note", "tip", "warning"];

/// Takes the ids off chapters, which are made from headings such as "Cookies" or "Comments", and
/// makes a plain block of each note.
pub(crate) fn protect(page: &mut Html) {
    let mut plain = Vec::new();
    for node in page.tree.nodes() {
        let sections: Vec<_> = node.children().filter(|it| is_section(*it)).collect();
        if sections.len() >= 3 || !sections.is_empty() && is_section(node) {
            plain.extend(sections.iter().map(NodeRef::id));
        }
        plain.extend(is_note(node).then(|| node.id()));
    }
    for id in plain {
        if let Some(Node::Element(element)) = page.tree.get_mut(id).as_mut().map(|it| it.value()) {
            element.name.local = "div".into();
            element.attrs.retain(|(name, _)| &*name.local == "hidden");
        }
    }
}

/// A `<section>` with an id and no class, that opens with a heading.
fn is_section(node: NodeRef<'_, Node>) -> bool {
    let is_heading = |it| matches!(name_of(it), "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
    node.value().as_element().is_some_and(|it| {
        it.name() == "section" && attribute(it, "id").is_some() && attribute(it, "class").is_none()
    }) && node.children().find(|it| !matches!(name_of(*it), "" | "span")).is_some_and(is_heading)
}

fn is_note(node: NodeRef<'_, Node>) -> bool {
    node.value().as_element().filter(|it| it.name() == "aside").is_some_and(|aside| {
        let labels = ["class", "role"].into_iter().filter_map(|name| attribute(aside, name));
        labels.flat_map(|it| it.split([' ', '-', '_'])).any(|word| NOTES.contains(&word))
    })
}
