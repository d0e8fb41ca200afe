use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use agent_skills_core::BoxFuture;
use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::prelude::*;
use agent_skills_harness::Recording;
use agent_skills_runtime::{Config, World};

use crate::skills::{CASES, Folder, Forecast, GUIDE, as_windows_saves};

struct Server(&'static str);

impl World for Server {
    fn perform(&self, request: Request, _: Scope) -> BoxFuture<'_, Result<Response>> {
        let headers = [("set-cookie".to_owned(), "session=4711".to_owned())].into();
        let answer = match request {
            Request::Http(request) => Response::Http(HttpResponse::new(
                200,
                request.url,
                headers,
                Body::Text(self.0.into()),
            )),
            _ => Response::Now(UNIX_EPOCH + Duration::from_secs(60)),
        };
        Box::pin(async { Ok(answer) })
    }
}

fn record(
    folder: &Folder,
    case: Option<&str>,
    body: &'static str,
    consent: bool,
) -> anyhow::Result<Vec<String>> {
    let mut confirm = |question: &str| question.contains("will really send") && consent;
    folder.subject.record(Recording {
        case,
        config: Config::default(),
        world: Arc::new(Server(body)),
        confirm: &mut confirm,
    })
}

const NEW_CASE: &str = "  - name: a new one\n    kind: normal\n    input: { country: DK }\n    output: { asked_at: 60 } # Why.\n";

#[test]
fn only_cases_that_lack_an_effect_are_recorded_and_the_rest_of_the_file_stays() {
    for save in [str::to_owned, as_windows_saves] {
        for body in ["rain", "no", "007", " two\n\n lines: #1\r\n", "雨\n\n", ""] {
            let folder = Folder::of::<Forecast>(GUIDE, &save(&format!("{CASES}{NEW_CASE}")));
            assert_eq!(record(&folder, None, body, true).unwrap(), ["a new one"]);
            assert_eq!(folder.failures(), [""; 0]);
            let text = folder.read("cases.yaml");
            assert!(
                text.starts_with(&save(CASES)) && text.trim_end().ends_with("# Why."),
                "{text}"
            );
            assert!(!text.contains("4711"), "{text}");
        }
    }
}

#[test]
fn a_named_case_is_recorded_anew() {
    let folder = Folder::of::<Forecast>(GUIDE, CASES);
    record(&folder, Some("the server is down"), "unknown", true).unwrap();
    let text = folder.read("cases.yaml");
    assert!(!text.contains("HTTP_UNREACHABLE") && text.contains("# The fallback."), "{text}");
    assert_eq!(folder.failures(), [""; 0]);
}

#[test]
fn nothing_is_sent_or_written_without_consent() {
    let text = format!("{CASES}{NEW_CASE}");
    let folder = Folder::of::<Forecast>(GUIDE, &text);
    assert_eq!(record(&folder, None, "rain", false).unwrap(), [""; 0]);
    assert_eq!(folder.read("cases.yaml"), text);
}

#[test]
fn a_case_that_cannot_be_rewritten_safely_is_refused() {
    let shared =
        CASES.replace("{ url: https", "&get { url: https").replace("{ method: GET }", "*get");
    for (text, case, expected) in [
        (CASES, "a myth", "one key on each line"),
        (CASES, "a mith", "has no case"),
        (&shared, "a country", "share a YAML anchor"),
    ] {
        let folder = Folder::of::<Forecast>(GUIDE, text);
        let error = record(&folder, Some(case), "rain", true).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(folder.read("cases.yaml"), text);
    }
}
