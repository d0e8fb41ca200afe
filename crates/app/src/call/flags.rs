//! A subcommand for each skill, with a flag for each field of its input.

use std::ffi::{OsStr, OsString};

use agent_skills_runtime::tools::input_schema;
use agent_skills_runtime::{AnySkill, Contract, Value};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::cli::pairs_flag;

pub(super) const FROM_FILE: &str = "field-file";
/// The flags that `call` has for itself. A field with one of these names is given by `--input`.
const TAKEN: [&str; 6] = ["input", FROM_FILE, "json", "config", "set", "help"];

/// Adds the skills to `call`. Only the contracts that this command line needs are read.
pub(crate) fn with_skills(call: Command, skills: &[AnySkill], words: &[OsString]) -> Command {
    let words: Vec<_> = words.iter().filter_map(|word| word.to_str()).collect();
    let shows_all = words.iter().any(|word| ["completions", "help", "--help", "-h"].contains(word));
    let mut call = call
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_value_name("NAME[@REQ]")
        .subcommand_help_heading("Skills")
        .disable_help_subcommand(true)
        // The registry answers for a name that it lacks, as on every other interface.
        .allow_external_subcommands(true);
    for skill in skills {
        let spellings = words.iter().filter(|word| word.split('@').next() == Some(skill.name()));
        let contract = (shows_all || spellings.clone().count() > 0).then(|| skill.contract().ok());
        for name in [skill.name()].into_iter().chain(spellings.copied()) {
            if call.find_subcommand(name).is_none() {
                let command = Command::new(name.to_owned()).hide(name != skill.name());
                call = call.subcommand(contract.iter().flatten().fold(command, with_fields));
            }
        }
    }
    call
}

fn with_fields(command: Command, contract: &Contract) -> Command {
    let flags = flagged_fields(contract).into_iter().map(|(name, schema)| flag(&name, &schema));
    let from_file = pairs_flag(FROM_FILE, "FIELD=FILE")
        .help("Take one field's value from a text file, or from stdin for -");
    command.about(contract.description.clone()).args(flags).arg(from_file)
}

fn flagged_fields(contract: &Contract) -> Vec<(String, Value)> {
    let Value::Object(fields) = input_schema(contract)["properties"].take() else { return vec![] };
    let is_plain = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    };
    let has_flag = |name: &str| is_plain(name) && !TAKEN.contains(&&*name.replace('_', "-"));
    fields.into_iter().filter(|(name, _)| has_flag(name)).collect()
}

fn flag(name: &str, schema: &Value) -> Arg {
    let mut help = schema["description"].as_str().unwrap_or_default().to_owned();
    if let Some(default) = schema.get("default") {
        help += &format!(" [default: {default}]");
    }
    let choices = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let flag = Arg::new(format!("field:{name}"))
        .long(name.replace('_', "-"))
        .aliases(name.contains('_').then(|| name.to_owned()))
        .help(help)
        .help_heading("Input")
        .allow_negative_numbers(true)
        .value_parser(Suggesting(choices.map(str::to_owned).collect()));
    match schema["type"].as_str() {
        Some("boolean") => flag.value_name("BOOL").num_args(0..=1).default_missing_value("true"),
        Some("array") => flag.value_name("ITEM").action(ArgAction::Append),
        Some("string") => flag.value_name("TEXT"),
        Some("number" | "integer") => flag.value_name("NUMBER"),
        _ => flag.value_name("JSON"),
    }
}

/// The fields that flags gave. They stay text, which the call path reads as a number, a boolean or
/// JSON where the contract wants one.
pub(super) fn fields(contract: &Contract, flags: &ArgMatches) -> Vec<(String, Value)> {
    let given = |(name, schema): (String, Value)| {
        let texts = flags.try_get_many::<String>(&format!("field:{name}")).ok()??;
        let texts: Vec<_> = texts.map(String::as_str).collect();
        let is_whole_list = |text| matches!(serde_json::from_str(text), Ok(Value::Array(_)));
        let value = match texts[..] {
            [text] if schema.get("anyOf").is_some() => {
                serde_json::from_str(text).unwrap_or_else(|_| text.into())
            }
            [text] if schema["type"] != "array" || is_whole_list(text) => text.into(),
            _ => texts.into(),
        };
        Some((name, value))
    };
    flagged_fields(contract).into_iter().filter_map(given).collect()
}

/// Offers these values in help and completions, and takes any: the contract is the judge.
#[derive(Clone)]
struct Suggesting(Vec<String>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}
