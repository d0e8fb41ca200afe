//! Getting a page from its address.

use agent_skills_core::http::Body;
use agent_skills_core::prelude::*;

use crate::{Article, Code, article};

const ACCEPT: &str = "text/html, application/xhtml+xml, text/*;q=0.8, */*;q=0.1";

pub(crate) async fn article(url: &str, ctx: &Context) -> Result<Article> {
    let response = ctx.http(HttpRequest::get(url).header("accept", ACCEPT)).await?;
    check_status(response.status)?;
    let url = if response.url.is_empty() { url } else { &response.url };
    let media = response.header("content-type").unwrap_or_default().to_ascii_lowercase();
    let media = media.split([';', ',']).next().unwrap_or_default().trim();
    match (media, &response.body) {
        ("text/html" | "application/xhtml+xml", Body::Text(html)) => {
            article::of_html(html, Some(url))
        }
        ("", Body::Text(html)) if html.trim_start().starts_with('<') => {
            article::of_html(html, Some(url))
        }
        (_, Body::Text(text)) if media.is_empty() || media.starts_with("text/") => {
            Ok(article::of_text(text))
        }
        _ => {
            let what = match media {
                _ if media.is_empty() || media.starts_with("text/") => "binary data".to_owned(),
                _ => media.chars().take(100).collect(),
            };
            Err(Code::UnsupportedContentType
                .because(format!("the page is {what}, not HTML or text")))
        }
    }
}

fn check_status(status: u16) -> Result<()> {
    let code = match status {
        200..=299 => return Ok(()),
        404 | 410 => Code::PageNotFound,
        408 | 429 | 500.. => Code::SiteUnavailable,
        _ => Code::PageRefused,
    };
    Err(code.because(format!("the site answered {status}")).with_detail("status", status))
}
