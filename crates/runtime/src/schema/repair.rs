//! Mends the slips that models make with JSON's types, where one reading loses nothing.

use serde::Serialize;
use serde_json::{Number, Value};

use super::{Shape, pointer};

/// A change that made an input match its contract.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// Where, as a JSON pointer.
    pub path: String,
    /// What was done.
    pub change: &'static str,
}

/// A value whose type the schema takes is never changed, so a string field keeps `"007"`.
pub(crate) fn repair(shape: Shape, value: &mut Value) -> Vec<Repair> {
    let mut repairs = Vec::new();
    mend(shape, value, "", &mut repairs);
    repairs
}

fn mend(shape: Shape, value: &mut Value, path: &str, repairs: &mut Vec<Repair>) {
    if let Value::String(text) = &*value
        && !shape.takes_type_of(value)
        && let Some(read) = read_exactly(text).filter(|read| shape.takes_type_of(read))
    {
        *value = read;
        repairs
            .push(Repair { path: path.to_owned(), change: "read a string as the JSON it holds" });
    }

    if let Some(plain) = shape.meant_for(value)
        && let Value::Object(fields) = value
    {
        fields.retain(|name, value| {
            let is_unset = value.is_null()
                && plain.get("properties").is_some_and(|named| named.get(name).is_some())
                && plain.field(name).is_some_and(|field| !field.takes_type_of(value))
                && !plain.list("required").iter().any(|required| required == name);
            if is_unset {
                repairs.push(Repair { path: pointer(path, name), change: "read null as unset" });
            }
            !is_unset
        });
    }

    shape.each_child(value, |step, shape, child| mend(shape, child, &pointer(path, step), repairs));
}

/// The value that the text spells, unless reading it would round a number.
fn read_exactly(text: &str) -> Option<Value> {
    let text = text.trim();
    if let Some(flag) =
        [true, false].into_iter().find(|flag| text.eq_ignore_ascii_case(&flag.to_string()))
    {
        return Some(flag.into());
    }
    let value = serde_json::from_str(text).ok().filter(|value: &Value| !value.is_null())?;
    numbers(text).all(is_exact).then_some(value)
}

/// The numbers of valid JSON text, as they are written.
fn numbers(json: &str) -> impl Iterator<Item = &str> {
    let (mut in_string, mut escaped) = (false, false);
    let ends_a_word = move |c: char| {
        let was_in_string = in_string;
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        was_in_string || !(c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    json.split(ends_a_word).filter(|word| word.ends_with(|c: char| c.is_ascii_digit()))
}

fn is_exact(written: &str) -> bool {
    written.parse::<Number>().is_ok_and(|read| digits(&read.to_string()) == digits(written))
}

/// A number's significant digits.
fn digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
    mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
}
