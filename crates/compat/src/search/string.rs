//! Strings that meet lengths and patterns.

use std::collections::HashSet;

use serde_json::Value;

use super::formula::{Kind, Literal, Term};
use super::{Found, Miss, Search};

/// The longest string that is built, in characters.
const LONGEST: usize = 1 << 24;
/// How many words are tried on a pattern that has no automaton.
const GUESSES: usize = 2_000;

/// Text that code tends to mishandle.
const AWKWARD: [&str; 9] =
    ["a", " ", "0", "Hello, world. ", "é", "汉字", "👩‍👧", "line\r\nbreak\t", "<b>\"'&|\\%{}</b>"];

impl Search {
    pub(super) fn string(&mut self, atoms: &[Literal]) -> Found {
        let (least, most) = self.sizes(atoms)?;
        if least > LONGEST {
            return Err(Miss::GaveUp);
        }
        let repeated = |text: &str, length| text.chars().cycle().take(length).collect::<String>();

        let mut wanted = least;
        let mut plain = vec![repeated("a", least.max(1).min(most)).into()];
        if let Some(rng) = &mut self.rng {
            let longest = most.min(least + 2_000);
            let usual = rng.usize(least..=most.min(least + 24));
            let length = rng.choice([least, longest, usual, usual]).unwrap_or(least);
            plain = AWKWARD.iter().map(|text| repeated(text, length).into()).collect();
            wanted = usual;
        }
        if let Ok(plain) = self.pick(Kind::String, atoms, plain, Miss::GaveUp) {
            return Ok(plain);
        }

        // A pattern that has no automaton is left out here, and judged once there is a string.
        let (mut automata, mut unread) = (Vec::new(), String::new());
        for atom in atoms {
            let automaton = match &*self.formula.term(*atom) {
                Term::Matches(pattern) => self.automata.of_pattern(pattern).or_else(|| {
                    unread.push_str(pattern);
                    None
                }),
                Term::Among(values) => self.automata.of_words(values),
                _ => None,
            };
            automata.extend(automaton.map(|automaton| (automaton, atom.positive)));
        }
        let text = match self.shortest(&automata, wanted, most) {
            Err(_) if wanted > least => self.shortest(&automata, least, most),
            found => found,
        };
        let text = text?;
        if unread.is_empty() {
            return Ok(text.into());
        }
        for guess in guesses(&text, &unread) {
            self.spend(1)?;
            if self.formula.all_hold(atoms, &guess) {
                return Ok(guess);
            }
        }
        Err(Miss::GaveUp)
    }
}

/// `text`, and short words spelt with the characters of a pattern, alone and at either end of it.
fn guesses(text: &str, pattern: &str) -> impl Iterator<Item = Value> {
    let mut seen = HashSet::new();
    let plain = pattern.chars().filter(|it| !r"^$()[]{}?*+|\".contains(*it));
    let letters: Vec<_> = "ab01A".chars().chain(plain).filter(|it| seen.insert(*it)).collect();
    (0..GUESSES).flat_map(move |mut number| {
        let mut word = String::new();
        while let Some(rest) = number.checked_sub(1) {
            word.push(letters[rest % letters.len()]);
            number = rest / letters.len();
        }
        [format!("{text}{word}"), format!("{word}{text}"), word].map(Value::from)
    })
}
