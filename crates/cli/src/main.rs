//! Lists, calls and serves this workspace's skills.

fn main() -> std::process::ExitCode {
    agent_skills_app::run_with_version(env!("CARGO_PKG_VERSION"), agent_skills_catalog::skills())
}
