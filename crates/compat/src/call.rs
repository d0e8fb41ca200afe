//! Whether a callee takes what its caller sends, and supplies what its caller reads.

use agent_skills_core::{CallContract, Contract};

use crate::schema::loss::{Fault, Loss, Reader, losses, quote};
use crate::schema::{check_schema, members, place};
use crate::{Bump, Finding};

/// Every way in which `call`, an entry of a caller's [`Contract::calls`], does not fit `callee`.
///
/// Findings name the callee, and their messages are worded to follow the caller's name. The version
/// requirement is not looked at, since a contract holds no version.
pub fn check_call(call: &CallContract, callee: &Contract) -> Vec<Finding> {
    let name = &callee.name;
    let finding = |rule, message| Finding::new(name, rule, Bump::Major, message);
    let mut findings = Vec::new();

    let losses = |writer, reader, manner| match check_schema(writer).and(check_schema(reader)) {
        Ok(()) => losses(writer, reader, manner),
        Err(_) => vec![Loss::Undecided],
    };
    let sends = losses(&call.sends, &callee.input, Reader::AsWritten);
    let reads = losses(&callee.output, &call.reads, Reader::IgnoresNewFields);
    for (rule, losses) in [("call-sends", sends), ("call-reads", reads)] {
        let (sending, verb) = (rule == "call-sends", &rule["call-".len()..]);
        for loss in losses {
            let Loss::Shown { witness, path, fault } = loss else {
                let undecided = matches!(loss, Loss::Undecided);
                let fit = if undecided { "cannot be proved to fit" } else { "do not fit" };
                let message = format!("{verb} values that {fit} `{name}`");
                findings.push(Finding { undecided, ..finding(rule, message) });
                continue;
            };
            let field = if path.is_empty() { "a value".into() } else { format!("`{path}`") };
            let message = match (sending, fault) {
                (true, Fault::Missing) => format!("may leave out {field}, which `{name}` requires"),
                (true, Fault::Undeclared) => format!("sends {field}, which `{name}` does not take"),
                (true, Fault::Value(value)) => {
                    format!("may send {} as {field}, which `{name}` refuses", quote(&value))
                }
                (false, Fault::Value(value)) => {
                    format!("cannot read {} as {field}, which `{name}` may give", quote(&value))
                }
                (false, _) => format!("needs {field}, which `{name}` may not give"),
            };
            findings.push(Finding { witness: Some(witness), ..finding(rule, message) });
        }
    }

    // An optional field that never comes is no error at run time, only a wrong answer.
    for pair in place::pairs(&call.reads, &callee.output) {
        let field = format!("`{}`", pair.path);
        let told = |it: &Finding| it.rule == "call-reads" && it.message.contains(&field);
        if pair.is_field && !pair.new.exists() && !findings.iter().any(told) {
            let message = format!("reads {field}, which `{name}` does not have");
            findings.push(finding("call-reads", message));
        }
    }
    for (field, _) in members(&call.reads["properties"]) {
        if callee.output["properties"].get(field).is_some() && !callee.exports.contains(field) {
            let message = format!("reads `{field}`, which `{name}` does not export");
            findings.push(finding("call-exports", message));
        }
    }
    findings
}
