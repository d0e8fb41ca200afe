//! A tree as the lines of text that a reader sees.

use ego_tree::NodeRef;
use ego_tree::iter::Edge;
use scraper::Node;
use scraper::node::Element;

/// The classes and ids by which pages without `<nav>` and `<footer>` name their frame.
const FRAMES: [&str; 7] = ["copyright", "foot", "footer", "legal", "nav", "navbar", "sidebar"];
/// The classes of the `¶` or `#` beside a heading.
const PERMALINKS: [&str; 4] = ["anchor-link", "hash-link", "header-anchor", "headerlink"];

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
    /// Whether it is a heading.
    pub(crate) heading: bool,
    /// Whether it is an item of a list, or a formula.
    pub(crate) item: bool,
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
            Node::Element(element) => reader.cross(node, element, step),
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
        "a" if has_class(element, &PERMALINKS) => true,
        // React streams parts of a page hidden, under such ids, and moves them into place.
        _ if attribute(element, "id").is_some_and(|id| id.starts_with("S:")) => false,
        _ => attribute(element, "hidden").is_some_and(|how| how != "until-found"),
    }
}

/// Whether it is a menu, a sidebar or a footer.
fn is_frame(element: &Element) -> bool {
    match element.name() {
        "nav" | "aside" | "footer" => true,
        _ if matches!(
            attribute(element, "role"),
            Some("navigation" | "banner" | "contentinfo")
        ) =>
        {
            true
        }
        "div" | "ul" => {
            has_class(element, &FRAMES)
                || attribute(element, "id").is_some_and(|id| FRAMES.contains(&id))
        }
        _ => false,
    }
}

fn has_class(element: &Element, among: &[&str]) -> bool {
    attribute(element, "class")
        .is_some_and(|all| all.split(' ').any(|class| among.contains(&class)))
}

/// `Element::attr` interns the name on every call.
pub(crate) fn attribute<'a>(element: &'a Element, wanted: &str) -> Option<&'a str> {
    element.attrs().find(|(name, _)| *name == wanted).map(|(_, value)| value)
}

/// The signed counts are of the open elements of each kind.
#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    gap: Gap,
    unseen: i32,
    links: i32,
    frames: i32,
    preformatted: i32,
    headings: i32,
    items: i32,
    /// How many cells of this row have ended since the last text.
    cells: usize,
    /// Whether the table has headings, so that a cell's column says what it means.
    headed: bool,
    /// Whether the next text is raised, as an exponent is.
    raised: bool,
}

fn gap_around(element: &str) -> Gap {
    match element {
        "td" | "th" => Gap::Cell,
        "br" | "li" | "dt" | "dd" | "tr" => Gap::Line,
        "address" | "article" | "aside" | "blockquote" | "caption" | "center" | "details"
        | "div" | "dl" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3"
        | "h4" | "h5" | "h6" | "header" | "hr" | "main" | "nav" | "ol" | "p" | "pre"
        | "section" | "summary" | "table" | "ul" => Gap::Paragraph,
        _ => Gap::None,
    }
}

/// Empty for what is no element.
pub(crate) fn name_of(node: NodeRef<'_, Node>) -> &str {
    node.value().as_element().map_or("", Element::name)
}

/// Whether it is all that its cell holds, and has only a line of text itself.
fn fills_a_cell(node: NodeRef<'_, Node>) -> bool {
    node.parent().is_some_and(|cell| gap_around(name_of(cell)) == Gap::Cell)
        && !node.prev_siblings().chain(node.next_siblings()).any(|it| it.value().is_element())
        && node.children().all(|it| gap_around(name_of(it)) == Gap::None)
}

impl Reader {
    /// Enters an element with a step of 1, and leaves it with -1.
    fn cross(&mut self, node: NodeRef<'_, Node>, element: &Element, step: i32) {
        let name = element.name();
        match name {
            _ if is_unseen(element) => self.unseen += step,
            "a" if attribute(element, "href").is_some() => self.links += step,
            "pre" => self.preformatted += step,
            "h2" | "h3" | "h4" | "h5" | "h6" => self.headings += step,
            "li" | "dt" | "dd" | "math" => self.items += step,
            "sup" => self.raised = step == 1,
            "table" => (self.headed, self.cells) = (false, 0),
            "tr" => self.cells = 0,
            "th" if step == 1 => self.headed = true,
            "td" | "th" => self.cells += usize::from(step == -1),
            _ if is_frame(element) => self.frames += step,
            _ => {}
        }
        if step == 1
            && name.starts_with('m')
            && node.prev_siblings().any(|it| it.value().is_element())
        {
            match node.parent().map(name_of) {
                Some("msup") => self.write("^"),
                Some("mfrac") => self.write("/"),
                _ => {}
            }
        }
        self.gap = self.gap.max(match name {
            "br" if step == 1 && self.gap == Gap::Line => Gap::Paragraph,
            "br" if step == -1 => Gap::None,
            "p" | "div" if fills_a_cell(node) => Gap::Space,
            "p" | "div" if self.preformatted > 0 => Gap::Line,
            _ => gap_around(name),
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
            let (heading, item) = (self.headings > 0, self.items > 0);
            self.lines.push(Line { framing, heading, item, parted, ..Line::default() });
        }
        let Some(line) = self.lines.last_mut() else { return };
        let before = line.text.len();
        let (cells, raised) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.raised));
        let is_exponent = || {
            text.starts_with(|it: char| it.is_alphanumeric() || "-−".contains(it))
                && !["st", "nd", "rd", "th"].contains(&text)
        };
        match gap {
            Gap::Space if before > 0 => line.text.push(' '),
            Gap::Cell if before > 0 => line.text.extend([" ", &"| ".repeat(cells.max(1))]),
            _ if before == 0 && self.headed => line.text.push_str(&"| ".repeat(cells)),
            _ if raised && before > 0 && self.links == 0 && is_exponent() => line.text.push('^'),
            _ => {}
        }
        line.text.push_str(text);
        line.preformatted |= self.preformatted > 0;
        if self.links > 0 {
            line.linked += line.text.len() - before;
        }
    }
}
