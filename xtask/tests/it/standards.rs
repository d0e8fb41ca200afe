//! Our files, as other people's validators see them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Ran, Scratch, checkout};

fn children(dir: &Path) -> Vec<PathBuf> {
    fs_err::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).collect()
}

mod needs_actionlint {
    use super::*;

    #[test]
    #[ignore = "needs actionlint"]
    fn our_workflows_and_those_that_init_writes_pass() {
        let scratch = Scratch::empty().initialized();
        for root in [checkout(), &scratch.root] {
            let workflows = children(&root.join(".github/workflows"));
            assert!(workflows.len() >= 2, "{workflows:?}");
            Ran::of(Command::new("actionlint").args(workflows).current_dir(root)).passed();
        }
    }
}

mod needs_agentskills {
    use super::*;

    #[test]
    #[ignore = "needs agentskills"]
    fn every_skill_md_and_a_new_one_are_valid() {
        let scratch = Scratch::compiling().initialized();
        scratch.xtask(&["new", "text/count"]).passed();
        let domains = children(&checkout().join("skills")).into_iter().filter(|path| path.is_dir());
        let mut skills: Vec<_> = domains.flat_map(|domain| children(&domain)).collect();
        assert!(!skills.is_empty());
        skills.push(scratch.path("skills/text/count"));
        for skill in skills {
            Ran::of(Command::new("agentskills").arg("validate").arg(skill)).passed();
        }
    }
}
