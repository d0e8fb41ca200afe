//! The operator's settings, and the secrets among them.

use std::sync::Arc;

use agent_skills_core::BoxFuture;
use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::prelude::*;
use agent_skills_runtime::{BuildError, Config, Registry, World};

#[contract(settings)]
struct Account {
    key: Secret,
}

#[contract(settings)]
struct Settings {
    region: String,
    #[field(max = 9, default = 3)]
    retries: u8,
    account: Option<Account>,
}

#[contract(input)]
struct Input {}

#[contract]
struct Output {
    seen: Value,
    status: Option<u16>,
}

#[skill(settings = Settings, manifest = "capabilities = ['settings', 'secrets', 'http']")]
async fn show_settings(_: Input, ctx: &Context) -> Result<Output> {
    let settings = ctx.settings::<Settings>().await?;
    let mut status = None;
    if let Some(account) = &settings.account {
        let request =
            HttpRequest::get("https://example.com").secret_header("x-key", "", &account.key);
        status = Some(ctx.http(request).await?.status);
    }
    Ok(Output { seen: json!(*settings), status })
}

struct ChecksTheKey;

impl World for ChecksTheKey {
    fn perform(&self, request: Request, scope: Scope) -> BoxFuture<'_, Result<Response>> {
        let Request::Http(request) = request else { panic!("{request:?}") };
        let known = scope.secret(&request.secret_headers["x-key"].secret) == Some("0042");
        let status = if known { 200 } else { 401 };
        let response = HttpResponse::new(status, request.url, Default::default(), Body::default());
        Box::pin(async { Ok(Response::Http(response)) })
    }
}

fn build(config: Config) -> Result<Registry, BuildError> {
    Registry::builder().skill::<ShowSettings>().config(config).world(Arc::new(ChecksTheKey)).build()
}

fn show(config: Config) -> Result<Value> {
    build(config).unwrap().call_json_blocking("show-settings", json!({}))
}

#[test]
fn text_overrides_the_file_and_gets_its_type_from_the_schema() {
    let mut config =
        Config::from_toml("[skills.show-settings]\nregion = 'eu'\nretries = 1").unwrap();
    config.set("skills.show-settings.region", "7").unwrap();
    config.set("skills.show-settings.retries", "7").unwrap();
    assert_eq!(
        show(config).unwrap()["seen"],
        json!({ "region": "7", "retries": 7, "account": null })
    );
}

#[test]
fn the_host_has_a_secret_and_the_skill_only_its_name() {
    let mut config = Config::from_toml("skills.show-settings.region = 'eu'").unwrap();
    config.set("skills.show-settings.account.key", "0042").unwrap();
    let output = show(config).unwrap();
    assert_eq!(output["status"], 200);
    assert_eq!(
        output["seen"]["account"]["key"],
        json!({ "secret": "skills.show-settings.account.key" })
    );
}

#[test]
fn a_skill_without_a_required_setting_needs_set_up() {
    let registry = build(Config::default()).unwrap();
    let entry = registry.resolve("show-settings").unwrap();
    assert_eq!(entry.missing_settings(), ["skills.show-settings.region"]);
    let error = show(Config::default()).unwrap_err();
    assert!(error.is(PlatformError::NeedsSetup));
    assert!(error.hint.contains("AGENT_SKILLS_SKILLS__SHOW_SETTINGS__REGION"), "{}", error.hint);
}

#[test]
fn a_wrong_setting_is_named_and_its_value_is_not() {
    for (text, expected) in [
        (
            "skills.show-settings.retries = 4711",
            "`skills.show-settings.retries` is wrong: the value is greater",
        ),
        ("skills.show-settings.account.key = 4711", "`skills.show-settings.account.key` is wrong"),
        ("skills.show-settings.regoin = '4711'", r#"did you mean "region"?"#),
        ("skills.show_settings.region = '4711'", "write [skills.show-settings]"),
        ("skill.show-settings.region = '4711'", "the sections are"),
        ("limits.max_call_depth = 'deep'", "`limits.max_call_depth` is wrong"),
        ("\n\nkey = \"4711", "line 3, is not valid TOML"),
    ] {
        let error = Config::from_toml(text)
            .map_err(BuildError::from)
            .and_then(build)
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected) && !error.contains("4711"), "{text}: {error}");
    }
}

#[test]
fn a_section_for_a_skill_of_another_program_is_left_alone() {
    assert!(build(Config::from_toml("skills.send-mail.host = 'a'").unwrap()).is_ok());
}

#[test]
fn a_file_reads_the_same_with_a_bom_and_crlf() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("agent-skills.toml");
    assert!(
        Config::load(Some(&file)).unwrap_err().to_string().contains("cannot read the settings in")
    );
    std::fs::write(&file, "\u{feff}[skills.show-settings]\r\nregion = 'eu'\r\n").unwrap();
    assert_eq!(show(Config::load(Some(&file)).unwrap()).unwrap()["seen"]["region"], "eu");
}
