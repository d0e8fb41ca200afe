//! The crate that lists the workspace's skills, one feature each.
//!
//! Cargo reads its manifest before it can build the xtask, so conflict markers there would lock
//! `sync` out. Git therefore keeps both sides' lines (`merge=union`), and the layout makes that
//! valid: an entry is one line, and a comment keeps it from touching its neighbour.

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
