//! What `sync` writes and `check` compares: a skill's generated files, with its admission problems.

use std::collections::BTreeMap;

use agent_skills_core::{Contract, Example};
use serde::Serialize;

use crate::cases::{self, Case};
use crate::guide::{self, Guide};
use crate::subject::clean;
use crate::{Problem, Subject, admission};

/// The findings about one skill.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The skill.
    pub name: &'static str,
    /// What its generated files should hold, by file name.
    pub files: BTreeMap<&'static str, String>,
    /// Everything that keeps it from being admitted.
    pub problems: Vec<Problem>,
}

impl Subject {
    /// Generates the skill's files and checks it for admission, all in one pass. Writes nothing.
    pub fn inspect(&self) -> Inspection {
        let mut problems = admission::of_contract(&self.declared);
        let mut contract = Contract::clone(&self.declared);
        match self.read(cases::FILE).and_then(|text| Ok((cases::parse(&text)?, text))) {
            Ok((cases, text)) => {
                problems.extend(admission::of_cases(&cases));
                problems.extend(admission::placeholders(cases::FILE, &text));
                contract.examples = self.examples(&cases, &mut problems);
            }
            Err(problem) => problems.push(problem),
        }

        let mut files = BTreeMap::new();
        match self.read(guide::FILE) {
            Ok(text) => {
                let text = clean(&text);
                let guide = Guide::read(&text, self.name(), &mut problems);
                guide.describe(&mut contract);
                files.extend(guide.with_tables(&contract).map(|text| (guide::FILE, text)));
            }
            Err(problem) => problems.push(problem),
        }
        files.insert("contract.json", contract.to_json());

        // A file that differs only in how its editor or git saved it is not stale.
        for (file, wanted) in &mut files {
            if let Some(saved) = self.read(file).ok().filter(|saved| clean(saved) == *wanted) {
                *wanted = saved;
            }
        }
        Inspection { name: self.name(), files, problems }
    }

    /// An example shows the output that the skill really gives.
    fn examples(&self, cases: &[Case], problems: &mut Vec<Problem>) -> Vec<Example> {
        let mut examples = Vec::new();
        for case in cases.iter().filter(|case| case.example) {
            let outcome = match self.run(case) {
                Ok(Some(_)) if !self.takes_unmended(&case.input) => {
                    Err("its input is accepted only after repair, and a model would copy the slip"
                        .to_owned())
                }
                Ok(Some(output)) => Ok(output),
                Ok(None) => Err("it expects an error".to_owned()),
                Err(failure) => Err(failure.message),
            };
            match outcome {
                Ok(output) => examples.push(Example::new(&case.name, case.input.clone(), output)),
                Err(why) => {
                    let message = format!("`{}` cannot be an example: {why}", case.name);
                    let help = "mend the case or the skill, or take `example: true` off it";
                    problems.push(
                        Problem::new("bad-example", cases::FILE, message, help).on_line(case.line),
                    );
                }
            }
        }
        examples
    }

    fn takes_unmended(&self, input: &serde_json::Value) -> bool {
        jsonschema::draft202012::is_valid(&self.declared.input, input)
    }
}
