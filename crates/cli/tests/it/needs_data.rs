//! `web-extract` on the labelled pages in the data directory.

use agent_skills_e2e::command;

use crate::{BINARY, succeed};

#[test]
#[ignore = "needs the data directory"]
fn the_main_text_of_real_pages_is_found() {
    let scored = succeed(command("python3").args(["../../bench/articles.py", BINARY]).env(
        "AGENT_SKILLS_DATA",
        std::env::var_os("AGENT_SKILLS_DATA").expect("AGENT_SKILLS_DATA names the data"),
    ));
    let f1: f64 = String::from_utf8_lossy(&scored.stdout).trim().parse().unwrap();
    assert!(f1 >= 0.955, "F1 is {f1}");
}
