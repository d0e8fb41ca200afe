//! Workspaces as `init` makes them, and skills in them.

use std::sync::LazyLock;

use super::{Scratch, checkout};

impl Scratch {
    /// Makes this a committed workspace with no skill, which takes our crates from this checkout.
    pub(crate) fn initialized(self) -> Self {
        static FILES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
            let (made, checkout) = (Scratch::empty(), checkout().to_str().unwrap());
            let options =
                ["--path", checkout, "--name", "team-skills", "--owner", "@team/platform"];
            made.xtask(&[&["init", "."], &options[..]].concat()).passed();
            let files = made.git(&["ls-files", "--others"]);
            files.lines().map(|file| (file.to_owned(), made.read(file))).collect()
        });
        for (file, text) in FILES.iter() {
            self.write(file, text);
        }
        self.commit("chore: start the workspace");
        self
    }

    /// Writes the crate that `new` would at `DOMAIN/NAME`, but compiles and generates nothing.
    pub(crate) fn sketch(&self, place: &str) {
        let (domain, name) = place.split_once('/').unwrap();
        for (file, template) in [
            ("Cargo.toml", include_str!("../../../templates/skill/Cargo.toml.in")),
            ("src/lib.rs", include_str!("../../../templates/skill/lib.rs.in")),
        ] {
            let text = template.replace("{{name}}", name).replace("{{domain}}", domain);
            self.write(&format!("skills/{place}/{file}"), text.replace("{{owner}}", "@team/words"));
        }
    }

    /// Scaffolds a skill at `DOMAIN/NAME` that counts words, and fills in all that `check` asks for.
    pub(crate) fn add_skill(&self, place: &str) {
        self.xtask(&["new", place]).passed();
        self.fill_in(place);
    }

    /// Turns a new skill's placeholders into text, and syncs it.
    pub(crate) fn fill_in(&self, place: &str) {
        for file in ["SKILL.md", "cases.yaml"].map(|file| format!("skills/{place}/{file}")) {
            self.write(&file, self.read(&file).replace("TODO: ", "Here we "));
        }
        self.xtask(&["sync", place]).passed();
    }

    /// Declares in a skill's manifest that it calls others: `b = "1"`.
    pub(crate) fn declare_calls(&self, place: &str, calls: &str) {
        let manifest = format!("skills/{place}/Cargo.toml");
        self.edit(&manifest, "timeout =", &format!("calls = {{ {calls} }}\ntimeout ="));
    }

    /// Makes a skill from [`Scratch::add_skill`] ask another for its count. It needs a sync.
    pub(crate) fn delegate(&self, place: &str, callee: &str) {
        self.declare_calls(place, &format!("{callee} = \"1\""));
        let source = format!("skills/{place}/src/lib.rs");
        self.edit(&source, "errors = Code", "errors = Code, calls(Ask)");
        self.edit(&source, "input: Input", "input: Input, ctx: &Context");
        let asked = "Ok(Output { words: ctx.call(Ask { text: input.text }).await?.words })";
        self.edit(&source, "words => Ok(Output { words })", &format!("_ => {asked}"));
        self.append(
            &source,
            &format!(
                "\n#[contract(call = \"{callee}\", reads = Answer)]\nstruct Ask {{\n    \
                 #[field(min_len = 1, max_len = 10_000)]\n    text: String,\n}}\n\n\
                 #[contract]\nstruct Answer {{\n    words: usize,\n}}\n"
            ),
        );
    }
}
