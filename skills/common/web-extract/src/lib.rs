//! Reads a web page's title and main text, without its menus and adverts.

mod article;
mod excerpt;
mod fetch;
mod lines;
mod links;
mod main_text;
mod manual;
mod overlap;
mod title;
mod tree;

use agent_skills_core::prelude::*;

/// The page to read, and which part of its text to return.
#[contract(input)]
pub struct Input {
    /// The page's address, starting with http:// or https://. Needed unless `html` is given.
    #[field(max_len = 8_192)]
    pub url: Option<String>,
    /// The page's HTML, if you already have it. Then nothing is fetched.
    pub html: Option<String>,
    /// The most characters of text to return.
    #[field(min = 1, max = 1_000_000, default = 5_000)]
    pub max_chars: u32,
    /// How many characters of text to skip. To read on, pass the last answer's `next_offset`.
    #[field(default = 0)]
    pub offset: u32,
}

/// What the page says.
#[contract]
pub struct Output {
    /// The headline, without the site's name. Empty if the page has none.
    #[field(max_len = 300)]
    pub title: String,
    /// The main text from `offset` on, as plain text with a blank line between paragraphs.
    pub text: String,
    /// The opening of the main text, cut at the end of a sentence, whatever the `offset`.
    #[field(max_len = 500)]
    pub summary: String,
    /// Whether more text follows.
    pub truncated: bool,
    /// The `offset` at which the text goes on, if it is truncated.
    pub next_offset: Option<u32>,
    /// How many characters the whole main text has.
    pub total_chars: u32,
}

/// The ways a page cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ErrorCode)]
#[non_exhaustive]
pub enum Code {
    /// Neither `url` nor `html` is given.
    #[code(kind = Validation, hint = "Give the page's `url`, or its `html`.")]
    NoPageGiven,
    /// The site answers 404 or 410.
    #[code(kind = Validation, hint = "Check the address, or look for the page elsewhere.")]
    PageNotFound,
    /// The site will not serve the page, as when it wants a login.
    #[code(kind = BusinessRule, hint = "Use another source, or get the page another way and pass it as `html`.")]
    PageRefused,
    /// The site answers 408, 429 or 5xx.
    #[code(kind = Unavailable, hint = "Try again later.")]
    SiteUnavailable,
    /// The answer is not HTML or text.
    #[code(kind = BusinessRule, hint = "Use a tool that reads this type of file.")]
    UnsupportedContentType,
    /// Over 30% of the page's text is links, and it holds no article.
    #[code(kind = BusinessRule, hint = "This is an index or a menu. Ask for one of the pages that it links to.")]
    TooManyLinks,
    /// The page has no text.
    #[code(kind = BusinessRule, hint = "If scripts draw the page, render it in a browser and pass the result as `html`.")]
    NoText,
    /// The page has too many elements, or nests them too deeply.
    #[code(kind = BusinessRule, hint = "Pass just the part that you need as `html`.")]
    PageTooComplex,
}

/// A page's title and the whole of its main text.
struct Article {
    title: String,
    text: String,
}

/// Reads the given HTML, or else fetches the URL.
#[skill(errors = Code)]
pub async fn web_extract(input: Input, ctx: &Context) -> Result<Output> {
    // A model that must fill every field sends an empty string for the one it does not mean.
    let url = input.url.as_deref().map(str::trim).filter(|url| !url.is_empty());
    let Article { title, text } = match (&input.html, url) {
        (Some(html), _) if !html.is_empty() || url.is_none() => article::of_html(html, url)?,
        (_, Some(url)) => fetch::article(url, ctx).await?,
        (_, None) => return Err(Code::NoPageGiven.because("there is no page to read")),
    };
    if text.is_empty() {
        return Err(Code::NoText.because("the page has no text"));
    }
    let (part, truncated) = excerpt::part(&text, input.offset as usize, input.max_chars as usize);
    Ok(Output {
        title: excerpt::opening(&title, 300),
        text: part.to_owned(),
        summary: excerpt::opening(&text, 500),
        truncated,
        next_offset: truncated.then(|| input.offset.saturating_add(input.max_chars)),
        total_chars: text.chars().count().try_into().unwrap_or(u32::MAX),
    })
}
