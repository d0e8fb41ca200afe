//! The policy: one file for each kind of change, with the bump that it needs.

mod callees;
mod capabilities;
mod defaults;
mod effect;
mod errors;
mod exports;
mod fields;
mod formats;
mod openness;
mod output_schema;
mod rust_types;
mod tasks;
mod timeout;
mod unchecked;
mod values;
mod words;

use std::fmt;

use agent_skills_core::Contract;
use serde_json::Value;

use crate::schema::place::{self, Pair};
use crate::surface::Surface;
use crate::{Bump, Finding};

const OF_SURFACES: &[fn(&Surface, &Surface, &mut Findings)] =
    &[effect::check, output_schema::check, tasks::check, words::check];

const OF_CONTRACTS: &[fn(&Contract, &Contract, &mut Findings)] =
    &[errors::check, exports::check, timeout::check, capabilities::check, callees::check];

/// Rules about a position that both versions of a schema have.
const OF_PLACES: &[fn(Side, &Pair<'_>, &mut Findings)] = &[
    openness::check,
    defaults::check,
    formats::check,
    rust_types::check,
    unchecked::check,
    words::check_place,
];

pub(crate) fn apply(old: &Surface, new: &Surface) -> Vec<Finding> {
    let mut found = Findings { skill: new.name.clone(), list: Vec::new() };
    schemas(Side::Input, &old.input, &new.input, &mut found);
    if let (Some(old), Some(new)) = (&old.output, &new.output) {
        schemas(Side::Output, old, new, &mut found);
    }
    schemas(Side::Settings, &old.settings, &new.settings, &mut found);
    if let (Some(old), Some(new)) = (&old.contract, &new.contract) {
        OF_CONTRACTS.iter().for_each(|rule| rule(old, new, &mut found));
    }
    OF_SURFACES.iter().for_each(|rule| rule(old, new, &mut found));
    found.list
}

fn schemas(side: Side, old: &Value, new: &Value, found: &mut Findings) {
    if old == new {
        return;
    }
    let pairs = place::pairs(old, new);
    pairs.iter().for_each(|pair| fields::check(side, pair, found));
    values::check(side, old, new, found);
    for pair in pairs.iter().filter(|pair| pair.old.exists() && pair.new.exists()) {
        OF_PLACES.iter().for_each(|rule| rule(side, pair, found));
    }
}

/// Which of a skill's schemas is compared.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
    Settings,
}

impl Side {
    /// Names a position in a message.
    fn at(self, path: &str) -> String {
        match (self, path) {
            (_, "") => format!("the {self}"),
            (Self::Settings, _) => format!("setting `{path}`"),
            _ => format!("{self} `{path}`"),
        }
    }

    /// The bump when the schema comes to hold fewer values (`narrowed`), or more.
    fn bump(self, narrowed: bool) -> Bump {
        if narrowed == (self == Self::Output) { Bump::Minor } else { Bump::Major }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Input => "input",
            Self::Output => "output",
            Self::Settings => "settings table",
        })
    }
}

struct Findings {
    skill: String,
    list: Vec<Finding>,
}

impl Findings {
    /// Adds a finding, unless it is there already.
    fn add(&mut self, rule: &'static str, bump: Bump, message: String) -> &mut Finding {
        let at = self.list.iter().position(|it| it.message == message).unwrap_or_else(|| {
            self.list.push(Finding::new(&self.skill, rule, bump, message));
            self.list.len() - 1
        });
        &mut self.list[at]
    }
}

/// The items of `these` that `those` lacks.
fn missing<'a, T: PartialEq>(these: &'a [T], those: &'a [T]) -> impl Iterator<Item = &'a T> {
    these.iter().filter(|it| !those.contains(it))
}
