//! A tree as the lines of text that a reader sees.

use ego_tree::NodeRef;
use ego_tree::iter::Edge;
use scraper::Node;
use scraper::node::Element;

/// A paragraph, a heading, an item of a list or a row of a table.
#[derive(Default, Clone)]
pub(crate) struct Line {
    pub(crate) text: String,
    /// How many of its bytes are inside links.
    pub(crate) linked: usize,
    /// Whether it is in the page's frame: a menu, a sidebar or a footer.
    pub(crate) framing: bool,
    /// Whether it keeps its own spacing, as code does.
    pub(crate) preformatted: bool,
    /// Whether a blank line comes before it.
    parted: bool,
}

impl Line {
    pub(crate) fn is_mostly_links(&self) -> bool {
        self.linked * 2 > self.text.len()
    }
}

/// What separates two runs of text. Of several, the widest counts.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Cell,
    Line,
    Paragraph,
}

pub(crate) fn of(root: NodeRef<'_, Node>) -> Vec<Line> {
    let mut reader = Reader::default();
    for edge in root.traverse() {
        let (node, step) = match edge {
            Edge::Open(node) => (node, 1),
            Edge::Close(node) => (node, -1),
        };
        match node.value() {
            Node::Element(element) => reader.cross(element, step),
            Node::Text(text) if step == 1 && reader.unseen == 0 => reader.read(text),
            _ => {}
        }
    }
    reader.lines
}

pub(crate) fn join<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    let pieces = lines.into_iter().flat_map(|line| {
        [if line.parted { "\n\n" } else { "\n" }, line.text.trim_end().trim_start_matches('\n')]
    });
    pieces.skip(1).collect()
}

/// Whether nothing inside the element is part of the page's text.
pub(crate) fn is_unseen(element: &Element) -> bool {
    match element.name() {
        "title" | "script" | "svg" | "template" | "select" | "rt" | "rp" | "annotation" => true,
        // React streams parts of a page hidden, under such ids, and moves them into place.
        _ if attribute(element, "id").is_some_and(|id| id.starts_with("S:")) => false,
        _ => attribute(element, "hidden").is_some_and(|how| how != "until-found"),
    }
}

/// `Element::attr` interns the name on every call.
fn attribute<'a>(element: &'a Element, wanted: &str) -> Option<&'a str> {
    element.attrs().find(|(name, _)| *name == wanted).map(|(_, value)| value)
}

/// The counts are of the open elements of each kind.
#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    gap: Gap,
    unseen: i32,
    links: i32,
    frames: i32,
    preformatted: i32,
}

impl Reader {
    /// Enters an element with a step of 1, and leaves it with -1.
    fn cross(&mut self, element: &Element, step: i32) {
        let name = element.name();
        let has = |wanted| attribute(element, wanted);
        match name {
            _ if is_unseen(element) => self.unseen += step,
            "a" if has("href").is_some() => self.links += step,
            "nav" | "aside" | "footer" => self.frames += step,
            "pre" => self.preformatted += step,
            _ if matches!(has("role"), Some("navigation" | "banner" | "contentinfo")) => {
                self.frames += step;
            }
            _ => {}
        }
        self.gap = self.gap.max(match name {
            "td" | "th" => Gap::Cell,
            "br" if step == 1 && self.gap == Gap::Line => Gap::Paragraph,
            "br" if step == -1 => Gap::None,
            "br" | "li" | "dt" | "dd" | "tr" => Gap::Line,
            "address" | "article" | "aside" | "blockquote" | "caption" | "center" | "details"
            | "div" | "dl" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3"
            | "h4" | "h5" | "h6" | "header" | "hr" | "main" | "nav" | "ol" | "p" | "pre"
            | "section" | "summary" | "table" | "ul" => Gap::Paragraph,
            _ => Gap::None,
        });
    }

    fn read(&mut self, text: &str) {
        if self.preformatted > 0 {
            return self.write(text);
        }
        for (index, word) in text.split(char::is_whitespace).enumerate() {
            if index > 0 {
                self.gap = self.gap.max(Gap::Space);
            }
            if !word.is_empty() {
                self.write(word);
            }
        }
    }

    fn write(&mut self, text: &str) {
        let gap = std::mem::take(&mut self.gap);
        if gap >= Gap::Line || self.lines.is_empty() {
            let (framing, parted) = (self.frames > 0, gap == Gap::Paragraph);
            self.lines.push(Line { framing, parted, ..Line::default() });
        }
        let Some(line) = self.lines.last_mut() else { return };
        let before = line.text.len();
        match gap {
            Gap::Space if before > 0 => line.text.push(' '),
            Gap::Cell if before > 0 => line.text.push_str(" | "),
            _ => {}
        }
        line.text.push_str(text);
        line.preformatted |= self.preformatted > 0;
        if self.links > 0 {
            line.linked += line.text.len() - before;
        }
    }
}
