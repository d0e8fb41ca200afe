//! A schema holds fewer values, or more.

use serde_json::Value;

use super::{Findings, Side, fields};
use crate::Bump;
use crate::schema::check_schema;
use crate::schema::loss::{Fault, Loss, Reader, losses, quote};

pub(super) fn check(side: Side, old: &Value, new: &Value, found: &mut Findings) {
    for (age, schema) in [("old", old), ("new", new)] {
        if let Err(error) = check_schema(schema) {
            let message = format!("the {age} {side} is not a valid schema: {error}");
            found.add("schema-invalid", Bump::Major, message).undecided = true;
            return;
        }
    }
    let reader = if side == Side::Output { Reader::IgnoresNewFields } else { Reader::AsWritten };
    for (narrowed, writer, other) in [(true, old, new), (false, new, old)] {
        for loss in losses(writer, other, reader) {
            report(side, narrowed, loss, found);
        }
    }
}

fn report(side: Side, narrowed: bool, loss: Loss, found: &mut Findings) {
    let rule = match (side, narrowed) {
        (Side::Input, true) => "input-narrowed",
        (Side::Input, false) => "input-widened",
        (Side::Output, true) => "output-narrowed",
        (Side::Output, false) => "output-widened",
        (Side::Settings, true) => "settings-narrowed",
        (Side::Settings, false) => "settings-widened",
    };
    let (bump, amount) = (side.bump(narrowed), if narrowed { "fewer" } else { "more" });
    let (witness, path, fault) = match loss {
        Loss::Shown { witness, path, fault } => (witness, path, fault),
        Loss::Unshown => {
            found.add(rule, bump, format!("the {side} allows {amount} values"));
            return;
        }
        Loss::Undecided => {
            let message = format!("cannot decide whether the {side} allows {amount} values");
            found.add(rule, bump, message).undecided = true;
            return;
        }
    };

    // A field that came or went has a finding already, which this value proves.
    let gone = fields::removed(side, &path);
    let came = fields::added(side, &path);
    let told = |message: &String| found.list.iter().any(|it| it.message == *message);
    let place = side.at(&path);
    let message = match (fault, side == Side::Output, narrowed) {
        (Fault::Undeclared, _, true) if told(&gone) => gone,
        (Fault::Undeclared, _, false) if told(&came) => came,
        (Fault::Missing, true, false) if told(&gone) => gone,
        (Fault::Missing, ..) if bump == Bump::Minor && (told(&came) || told(&gone)) => return,
        (Fault::Missing, false, true) => format!("{place} is now required"),
        (Fault::Missing, false, false) => format!("{place} is no longer required"),
        (Fault::Missing, true, true) => format!("{place} is now always there"),
        (Fault::Missing, true, false) => format!("{place} may now be missing"),
        (Fault::Undeclared, _, true) => format!("{place} is no longer allowed"),
        (Fault::Undeclared, _, false) => format!("{place} is now allowed"),
        (Fault::Value(it), false, true) => format!("{place} no longer accepts {}", quote(&it)),
        (Fault::Value(it), false, false) => format!("{place} now accepts {}", quote(&it)),
        (Fault::Value(it), true, true) => format!("{place} can no longer be {}", quote(&it)),
        (Fault::Value(it), true, false) => format!("{place} can now be {}", quote(&it)),
    };
    found.add(rule, bump, message).witness = Some(witness);
}
