//! The crate that lists the workspace's skills, one feature each.
//!
//! Cargo reads its manifest before it can build the xtask, so conflict markers there would lock
//! `sync` out. Git therefore keeps both sides' lines (`merge=union`), and the layout makes that
//! valid: an entry is one line, and a comment keeps it from touching its neighbour. At least four
//! lines part two lists, or git would join their conflicts into one.

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::Generated;
use crate::template::template;
use crate::workspace::{CATALOG_DIR, Skill};

/// Its manifest, its library and its test.
pub(crate) fn files(skills: &[Skill]) -> Vec<Generated> {
    let each = |entry: &dyn Fn(&Skill) -> String| skills.iter().map(entry).collect::<String>();
    let manifest = template!(
        "catalog/Cargo.toml.in",
        default = each(&|skill| format!("    \"{}\",\n", skill.name)),
        features = each(&|skill| feature(skill, skills)),
        dependencies = each(&dependency),
    );
    let library = template!("catalog/lib.rs.in", skills = each(&element));
    vec![
        Generated::new(format!("{CATALOG_DIR}/Cargo.toml"), manifest),
        Generated::new(format!("{CATALOG_DIR}/src/lib.rs"), library),
        Generated::new(format!("{CATALOG_DIR}/tests/cases.rs"), template!("catalog/cases.rs.in")),
    ]
}

fn feature(skill: &Skill, all: &[Skill]) -> String {
    let Skill { name, package, .. } = skill;
    // `check` reports the calls left out. In the manifest they would stop Cargo, and so `check`.
    let callees: String = skill
        .calls()
        .filter(|(callee, _)| callee != name && all.iter().any(|other| other.name == *callee))
        .map(|(callee, _)| format!(", \"{callee}\""))
        .collect();
    format!("# {package}\n{name} = [\"dep:{package}\"{callees}]\n\n")
}

fn dependency(Skill { name, package, dir, .. }: &Skill) -> String {
    let path = toml_edit::Value::from(format!("../../{dir}"));
    format!("# {name}\n{package} = {{ path = {path}, optional = true }}\n\n")
}

fn element(Skill { name, package, .. }: &Skill) -> String {
    let (library, skill) = (package.to_snake_case(), name.to_upper_camel_case());
    format!(
        "        #[cfg(feature = \"{name}\")] AnySkill::of::<{library}::{skill}>().in_workspace(),\n"
    )
}

#[cfg(test)]
mod tests {
    use toml_edit::DocumentMut;

    use super::*;
    use crate::git::Git;

    fn manifest(names: &[&str]) -> String {
        let skill = |name: &&str| Skill {
            name: name.to_string(),
            package: format!("skill-{name}"),
            version: semver::Version::new(1, 0, 0),
            dir: format!("skills/text/{name}").into(),
            table: Err(String::new()),
        };
        files(&names.iter().map(skill).collect::<Vec<_>>()).swap_remove(0).text
    }

    /// Each of four skills is in the base, or is added by us, or by them.
    #[test]
    fn the_union_of_any_two_branches_additions_is_a_manifest_that_has_them_all() {
        let names = ["a", "b", "c", "d"];
        let folder = tempfile::tempdir().unwrap();
        let git = Git::new(folder.path().to_str().unwrap());
        for choice in 0..3_usize.pow(4) {
            for (file, side) in [("base", 0), ("ours", 1), ("theirs", 2)] {
                let has = |index: &u32| [0, side].contains(&(choice / 3_usize.pow(*index) % 3));
                let held: Vec<_> = (0..4).filter(has).map(|i| names[i as usize]).collect();
                fs_err::write(folder.path().join(file), manifest(&held)).unwrap();
            }
            let text = git.read(["merge-file", "--union", "-p", "ours", "base", "theirs"]).unwrap();
            let merged: DocumentMut = text.parse().unwrap_or_else(|error| panic!("{error}{text}"));
            for name in names {
                assert!(merged["features"].get(name).is_some(), "{text}");
                assert!(merged["dependencies"].get(format!("skill-{name}")).is_some(), "{text}");
            }
        }
    }
}
