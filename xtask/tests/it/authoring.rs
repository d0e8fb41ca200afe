//! `new`, `test`, `check`, `mv` and `rm`, as an author uses them.

use crate::support::Scratch;

const SOURCE: &str = "skills/text/count/src/lib.rs";

#[test]
fn a_new_skill_passes_its_tests_and_check_lists_what_is_left() {
    let scratch = Scratch::compiling().initialized();
    scratch.xtask(&["new", "text/count", "--owner", "@team/words"]).passed();
    assert!(scratch.read(".github/CODEOWNERS").contains("/skills/text/count/ @team/words\n"));
    scratch.xtask(&["test", "count"]).passed().says("a sentence is counted").says("0 failed");
    scratch.xtask(&["test", "count", "--case", "one letter"]).passed().says(" 1 passed");
    scratch.xtask(&["test", "count", "--case", "no such"]).failed().says("no case like");
    scratch.xtask(&["test", "cuont"]).failed().says("did you mean `count`?");

    scratch.xtask(&["check"]).failed().says("placeholder").says("SKILL.md:3").says("cases.yaml:");
    scratch.fill_in("text/count");
    scratch.xtask(&["check"]).passed();

    scratch.edit(SOURCE, "max_len = 10_000", "max_len = 500");
    scratch.edit("skills/text/count/Cargo.toml", "tier = \"domain\"", "tier = \"base\"");
    let stale = ["contract.json", "SKILL.md", "CODEOWNERS"].map(|f| format!("{f} is out of date"));
    stale.iter().fold(scratch.xtask(&["check"]).failed(), |ran, text| ran.says(text));
    scratch.xtask(&["sync"]).passed();
    assert!(scratch.read(".github/CODEOWNERS").contains("/skills/text/count/ @team/platform #"));

    for file in ["contract.json", "SKILL.md"].map(|file| format!("skills/text/count/{file}")) {
        scratch.write(&file, scratch.read(&file).replace('\n', "\r\n"));
    }
    scratch.xtask(&["check"]).passed();
    scratch.xtask(&["sync"]).passed().never_says("Wrote");

    scratch.edit(SOURCE, "Output { words })", "Output { words: words + 1 })");
    scratch.xtask(&["test"]).failed().says("skills/text/count/cases.yaml:4");
}

#[test]
fn io_that_only_the_compiler_can_see_is_refused_despite_an_allow() {
    let scratch = Scratch::compiling().initialized();
    scratch.add_skill("text/count");
    scratch.append(
        SOURCE,
        "#[allow(warnings, clippy::all)]\nfn peek(path: &std::path::Path) -> bool {\n    \
         println!(\"peeking\");\n    path.exists()\n}\n",
    );
    scratch.xtask(&["check"]).failed().says("std::println").says("std::path::Path::exists");

    // Clippy only warns of a misspelt path, which would leave that way open.
    let clippy = scratch.cargo(&["clippy", "--package", "skill-count", "--no-deps"]);
    clippy.passed().never_says("clippy.toml");
}

#[test]
fn a_broken_sibling_blocks_no_one() {
    let scratch = Scratch::compiling().initialized();
    scratch.add_skill("text/count");
    scratch.sketch("text/broken");
    scratch.append("skills/text/broken/src/lib.rs", "not Rust");
    scratch.edit(SOURCE, "The text to count.", "Any text.");

    scratch.xtask(&["test", "count"]).passed();
    scratch.xtask(&["sync"]).failed().says("broken is not synced");
    assert!(scratch.read("skills/text/count/contract.json").contains("Any text."));
    scratch.xtask(&["check", "--skill", "count"]).passed();
}

#[test]
fn a_renamed_skill_takes_its_callers_along_and_is_removed_after_them() {
    let scratch = Scratch::compiling().initialized();
    scratch.add_skill("text/count");
    scratch.add_skill("mail/measure");
    scratch.delegate("mail/measure", "count");
    scratch.append("Cargo.toml", "\n[workspace.metadata.skills.grants.count]\nheck = 'words'\n");
    scratch.xtask(&["sync"]).passed();
    scratch.xtask(&["test", "measure"]).passed().never_says("text/count::");

    scratch.xtask(&["mv", "count", "prose/tally"]).passed();
    assert!(!scratch.path("skills/text").exists());
    assert!(scratch.read("Cargo.toml").contains("grants.tally]"));
    scratch.xtask(&["check"]).passed();
    scratch.xtask(&["test"]).passed().says("prose/tally::").says("mail/measure::");

    scratch.xtask(&["rm", "tally"]).failed().says("called by measure");
    scratch.xtask(&["rm", "measure"]).failed().says("work that git does not have");
    scratch.commit("feat: add skills");
    scratch.xtask(&["rm", "measure"]).passed();
    scratch.xtask(&["rm", "skills/prose/tally/"]).passed();
    scratch.xtask(&["check"]).passed();
    for file in ["Cargo.toml", "Cargo.lock", "crates/catalog/Cargo.toml", ".github/CODEOWNERS"] {
        assert!(!scratch.read(file).contains("tally"), "{file}");
    }
}

#[test]
fn a_bad_or_taken_name_changes_nothing() {
    let scratch = Scratch::empty().initialized();
    scratch.sketch("text/count");
    scratch.sketch("text/other");
    scratch.commit("feat: add skills");
    for (args, reason) in [
        (&["new", "count"][..], "DOMAIN/NAME"),
        (&["new", "text/Count_Words"], "not kebab-case"),
        (&["new", "../up"], "not kebab-case"),
        (&["new", "mail/count"], "unique across domains"),
        (&["new", "text/fresh", "--owner", "@a\n* @b"], "is no owner"),
        (&["mv", "other", "mail/count"], "unique across domains"),
        (&["mv", "count", "text/count"], "already exists"),
        (&["rm", "nothing"], "there is no skill"),
    ] {
        scratch.xtask(args).failed().says(reason);
    }
    assert_eq!(scratch.git(&["status", "--short"]), "");
}

#[test]
fn a_callee_must_take_what_its_caller_sends_and_give_what_it_reads() {
    let scratch = Scratch::compiling().initialized();
    scratch.add_skill("text/count");
    scratch.add_skill("mail/measure");
    scratch.delegate("mail/measure", "count");
    scratch.edit(SOURCE, "min_len = 1", "min_len = 2");
    scratch.write(SOURCE, scratch.read(SOURCE).replace("words", "total"));
    scratch.xtask(&["sync"]).passed();
    scratch
        .xtask(&["check", "--skill", "count"])
        .failed()
        .says("error[call-sends]: measure may send")
        .says("error[call-reads]: measure needs `words`")
        .says("--> skills/mail/measure/Cargo.toml:");
}
