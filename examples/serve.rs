//! The whole command line, on a pinned skill: `cargo run --example serve -- list`.

use agent_skills_app::AnySkill;

fn main() -> std::process::ExitCode {
    agent_skills_app::run([AnySkill::of::<skill_check_transaction::CheckTransaction>()])
}
