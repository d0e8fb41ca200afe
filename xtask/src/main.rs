//! The `cargo xtask` entry point.

fn main() -> std::process::ExitCode {
    agent_skills_xtask::main()
}
