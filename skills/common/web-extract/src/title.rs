//! Choosing the headline.
//!
//! A page names itself in up to three places. The title for sharing and `<title>` often add the
//! site's name, and a heading may be the site's logo, so each is checked against the others.

use scraper::{ElementRef, Html};

use crate::{excerpt, lines};

const SEPARATORS: [&str; 12] =
    [" | ", " - ", " – ", " — ", " :: ", " · ", " • ", " » ", " _ ", "|", "｜", "_"];
/// Bounds the work on a page made of headings, or with a novel for a title.
const MOST_HEADINGS: usize = 30;
const LONGEST: usize = 1_000;

pub(crate) fn of(page: &Html, url: Option<&str>) -> String {
    let elements = || page.root_element().descendent_elements();
    let named = |name| elements().filter(move |element| element.value().name() == name);
    let metas: Vec<_> = named("meta").collect();
    let meta = |key: &str| {
        let is_key = |name: Option<&str>| name.is_some_and(|name| name.eq_ignore_ascii_case(key));
        let found =
            metas.iter().filter(|it| is_key(it.attr("property")) || is_key(it.attr("name")));
        found.filter_map(|meta| meta.attr("content")).map(tidy).find(|text| !text.is_empty())
    };
    let site = Site::new(meta("og:site_name"), meta("og:url").as_deref().or(url));
    let usable = |text: &String| !text.is_empty() && !site.is(text);

    let in_tab = named("title").find(|title| !is_in_drawing(title));
    let in_tab = in_tab.map(|title| tidy(&title.text().collect::<String>()));
    let shared = meta("og:title").or_else(|| meta("twitter:title")).filter(usable);
    let headings = |name| {
        let texts = named(name).take(MOST_HEADINGS).map(|it| tidy(&lines::join(&lines::of(*it))));
        texts.filter(usable).collect::<Vec<_>>()
    };
    let (first, second) = (headings("h1"), headings("h2"));

    let stated = || shared.iter().chain(&in_tab);
    let confirmed = [&first, &second].into_iter().find_map(|headings| {
        let agreed = headings.iter().filter(|heading| stated().any(|it| leads(heading, it)));
        agreed.max_by_key(|heading| heading.len()).cloned()
    });
    confirmed
        .or_else(|| Some(site.strip(shared.as_ref()?).to_owned()))
        .or_else(|| Some(without_suffix(in_tab.as_ref()?, &site).to_owned()).filter(usable))
        .or_else(|| first.into_iter().next())
        .or(in_tab)
        .unwrap_or_default()
}

fn tidy(text: &str) -> String {
    excerpt::opening(text, LONGEST)
}

fn is_in_drawing(title: &ElementRef<'_>) -> bool {
    &*title.value().name.ns != "http://www.w3.org/1999/xhtml"
}

/// Only the letters and digits, since a heading and a title differ in their quotes and dashes.
fn letters(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether the heading is the title, its first part, or its main part.
fn leads(heading: &str, title: &str) -> bool {
    let (heading, whole) = (letters(heading), letters(title));
    let first_part = || cuts(title).any(|(before, _)| letters(before) == heading);
    !heading.is_empty()
        && whole.contains(&heading)
        && (heading.len() * 2 > whole.len() || (heading.len() * 4 > whole.len() && first_part()))
}

/// Each way to cut the title in two at a separator.
fn cuts(title: &str) -> impl Iterator<Item = (&str, &str)> {
    let found = SEPARATORS.iter().flat_map(move |separator| title.match_indices(separator));
    found.map(|(at, separator)| (&title[..at], &title[at + separator.len()..])).filter(
        // Chinese sites write `标题_站名`, but `snake_case` is one word.
        |(before, after)| {
            let joined = |it: Option<char>| it.is_some_and(|it| it.is_ascii_alphanumeric());
            let word = title[before.len()..].starts_with('_')
                && joined(before.chars().next_back())
                && joined(after.chars().next());
            !word && !before.trim().is_empty() && !after.trim().is_empty()
        },
    )
}

/// A `<title>` without the site's name or, where that is unknown, without a short last part.
fn without_suffix<'a>(title: &'a str, site: &Site) -> &'a str {
    let stripped = site.strip(title);
    if stripped != title {
        return stripped;
    }
    let heads = cuts(title).filter(|(before, after)| after.len() < before.len());
    heads.map(|(before, _)| before.trim()).min_by_key(|before| before.len()).unwrap_or(title)
}

/// The names that a site goes by, as [`letters`].
struct Site(Vec<String>);

impl Site {
    fn new(name: Option<String>, url: Option<&str>) -> Self {
        let host = url.and_then(|url| url.split('/').nth(2)).unwrap_or_default();
        let host = host.trim_start_matches("www.");
        let labels = host.rsplit('.').skip(1).take(3).filter(|label| label.len() > 2);
        let names = labels.chain([host]).chain(name.as_deref()).map(Self::key);
        Self(names.filter(|name| !name.is_empty()).collect())
    }

    fn key(name: &str) -> String {
        letters(name).trim_start_matches("the").to_owned()
    }

    fn is(&self, text: &str) -> bool {
        self.0.contains(&Self::key(text))
    }

    fn strip<'a>(&self, title: &'a str) -> &'a str {
        let rest = cuts(title).find_map(|(before, after)| {
            self.is(after).then_some(before).or_else(|| self.is(before).then_some(after))
        });
        rest.unwrap_or(title).trim()
    }
}

#[test]
fn the_headline_is_found_without_the_site() {
    let site = r#"<meta property="og:site_name" content="The Leaf">"#;
    for (html, expected) in [
        (
            "<title>Why tea's good | Health | Leaf</title><h1>Leaf</h1><h1>Why tea’s good</h1>",
            "Why tea’s good",
        ),
        ("<title>Tea prices fall - Leaf</title><h1>Leaf</h1>", "Tea prices fall"),
        ("<title>Leaf | Tea prices fall</title><h1>Leaf</h1>", "Leaf | Tea prices fall"),
        (&format!("{site}<title>The Leaf | Tea</title><h1>The Leaf</h1>"), "Tea"),
        (&format!("{site}<title>The Leaf</title><h1>Tea</h1>"), "Tea"),
        (
            &format!("{site}<meta property=og:title content='Tea - a history - The Leaf'>"),
            "Tea - a history",
        ),
        ("<title>今年春茶价格回落_财经_茶网</title>", "今年春茶价格回落"),
        ("<title>How to call read_line</title>", "How to call read_line"),
        ("<body><svg><title>Menu</title></svg><h1>Tea<br>time</h1>", "Tea time"),
        ("<p>Tea.", ""),
    ] {
        assert_eq!(of(&Html::parse_document(html), None), expected, "{html}");
    }
}
