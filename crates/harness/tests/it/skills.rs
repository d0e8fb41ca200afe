use std::fs;

use agent_skills_core::AnySkill;
use agent_skills_core::prelude::*;
use agent_skills_harness::Subject;
use tempfile::TempDir;

#[contract(input)]
pub(crate) struct Input {
    /// The country's code, such as `NO` | `SE`.
    #[field(pattern = "^[A-Za-z|*]+$")]
    country: String,
}

#[contract]
pub(crate) struct Output {
    /// The forecast.
    forecast: String,
    /// When it was asked for, in Unix seconds.
    asked_at: Option<u64>,
}

/// Falls back when the server fails in any way, which must not hide a missing recording.
#[skill(manifest = "capabilities = ['http', 'clock']\nexports = ['forecast']\neffect = 'send'")]
pub(crate) async fn forecast(input: Input, ctx: &Context) -> Result<Output> {
    if input.country == "Atlantis" {
        return Ok(Output { forecast: "wet".to_owned(), asked_at: None });
    }
    let answer = ctx.http(HttpRequest::get(format!("https://example.com/{}", input.country))).await;
    let Ok(HttpResponse { body: Body::Text(forecast), .. }) = answer else {
        return Ok(Output { forecast: "unknown".to_owned(), asked_at: None });
    };
    let asked_at = ctx.now().await?.duration_since(std::time::UNIX_EPOCH).ok();
    Ok(Output { forecast, asked_at: asked_at.map(|since| since.as_secs()) })
}

pub(crate) const GUIDE: &str = "---
name: forecast
description: >-
  Tells the weather.
---

## Use when

* Someone asks
  about rain.
* Someone packs a bag.

## Do Not Use When:

1. It is about `climate`.

## Success

The forecast is known.
";

pub(crate) const CASES: &str = "# Kept by every tool.
cases:
  - name: a country
    kind: normal
    example: true
    input: { country: NO }
    effects:
      - http: { url: https://example.com/NO }
        response: { status: 200, body: snow }
      - now: 1970-01-01T00:01:00Z
    output: { forecast: snow, asked_at: 60.0 }
  - name: the server is down
    kind: normal
    input: { country: SE }
    effects:
    - http: { method: GET }
      error: HTTP_UNREACHABLE
    # The fallback.
    output: { forecast: unknown }
  - { name: a myth, kind: boundary, input: { country: Atlantis }, output: { forecast: wet } }
  - { name: no country, kind: error, input: {}, error: INVALID_INPUT }
  - { name: a number, kind: error, input: { country: 47 }, error: INVALID_INPUT }
";

/// A skill's folder in a scratch directory.
pub(crate) struct Folder {
    root: TempDir,
    pub(crate) subject: Subject,
}

impl Folder {
    pub(crate) fn of<S: Skill>(guide: &str, cases: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let subject = Subject::all(&[AnySkill::of::<S>()], root.path()).remove(0);
        let folder = Self { root, subject };
        fs::create_dir_all(folder.path("")).unwrap();
        folder.write("SKILL.md", guide);
        folder.write("cases.yaml", cases);
        folder
    }

    pub(crate) fn path(&self, file: &str) -> std::path::PathBuf {
        self.root.path().join("common").join(self.subject.name()).join(file)
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The message of each case that fails.
    pub(crate) fn failures(&self) -> Vec<String> {
        let verdicts = self.subject.verify(&self.path("cases.yaml")).unwrap();
        verdicts.into_iter().filter_map(|verdict| verdict.message).collect()
    }
}

pub(crate) fn as_windows_saves(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
