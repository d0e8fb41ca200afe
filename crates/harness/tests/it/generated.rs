//! Inputs generated from a skill's schema.

use agent_skills_core::AnySkill;
use agent_skills_core::prelude::*;
use agent_skills_harness::Subject;

#[contract(input)]
struct Text {
    text: String,
}

#[contract]
struct Share {
    #[field(max = 3)]
    count: u8,
}

#[derive(ErrorCode)]
enum Code {
    /// There is no text.
    #[code(kind = Validation, hint = "Send some.")]
    Empty,
}

#[skill(manifest = "")]
async fn slices_bytes(input: Text) -> Result<Share> {
    Ok(Share { count: input.text[..1].len() as u8 })
}

#[skill(manifest = "")]
async fn overshoots(input: Text) -> Result<Share> {
    Ok(Share { count: input.text.len().min(200) as u8 })
}

#[skill(manifest = "")]
async fn forgets_its_codes(_: Text) -> Result<Share> {
    Err(Code::Empty.because("no text"))
}

#[skill(manifest = "capabilities = ['http']", errors = Code)]
async fn refuses_properly(input: Text, ctx: &Context) -> Result<Share> {
    if input.text.is_empty() {
        return Err(Code::Empty.because("no text"));
    }
    ctx.http(HttpRequest::get(input.text)).await.map(|_| Share { count: 1 })
}

fn survive(skill: AnySkill) -> anyhow::Result<()> {
    Subject::all(&[skill], "no-such-folder".as_ref())[0].survive_generated_inputs()
}

#[test]
fn a_fault_is_found_and_shown_with_its_input() {
    for (skill, code) in [
        (AnySkill::of::<SlicesBytes>(), "PANIC"),
        (AnySkill::of::<Overshoots>(), "OUTPUT_OFF_CONTRACT"),
        (AnySkill::of::<ForgetsItsCodes>(), "UNDECLARED_ERROR"),
    ] {
        let message = survive(skill).unwrap_err().to_string();
        assert!(message.starts_with(code) && message.contains("\ninput: {\"text\":"), "{message}");
    }
}

#[test]
fn a_declared_error_and_an_unreachable_server_are_no_faults() {
    assert!(survive(AnySkill::of::<RefusesProperly>()).is_ok());
}
