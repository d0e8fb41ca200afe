//! The shortest string that some patterns match and others do not.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use serde_json::Value;

use super::{Found, Miss, Search};

/// The most memory that one pattern's automaton may take, in bytes.
const LARGEST: usize = 8 << 20;

type Dfa = Rc<dense::DFA<Vec<u32>>>;

/// Automata over whole strings, each built once.
#[derive(Default)]
pub(super) struct Automata(HashMap<String, Option<Dfa>>);

impl Automata {
    /// Accepts the strings in which an ECMA-262 pattern finds a match.
    pub(super) fn of_pattern(&mut self, pattern: &str) -> Option<Dfa> {
        let pattern = jsonschema_regex::to_standard_regex(pattern).ok()?;
        self.of(format!("(?s:.)*(?:{pattern})(?s:.)*"))
    }

    /// Accepts the strings among these values.
    pub(super) fn of_words(&mut self, values: &[Value]) -> Option<Dfa> {
        let escaped = |word: &str| word.chars().flat_map(char::escape_unicode).collect::<String>();
        let words: Vec<_> = values.iter().filter_map(Value::as_str).map(escaped).collect();
        self.of(words.join("|"))
    }

    fn of(&mut self, regex: String) -> Option<Dfa> {
        let built = self.0.entry(regex).or_insert_with_key(|regex| {
            let config = dense::Config::new()
                .match_kind(MatchKind::All)
                .start_kind(StartKind::Anchored)
                .dfa_size_limit(Some(LARGEST))
                .determinize_size_limit(Some(LARGEST));
            dense::Builder::new()
                .configure(config)
                .build(&format!(r"(?:{regex})\z"))
                .ok()
                .map(Rc::new)
        });
        built.clone()
    }
}

/// One state of each automaton, and the last link of the text that leads there.
type Reached = (Vec<StateID>, usize);

/// Runs automata side by side. Each must accept (`true`) or refuse.
struct Product {
    automata: Vec<(Dfa, bool)>,
    /// One byte for each set of bytes that no automaton tells apart, the most readable first.
    alphabet: Vec<u8>,
    /// Texts that share their beginnings: the previous link, and one byte.
    links: Vec<(usize, u8)>,
}

impl Product {
    fn accepts(&self, states: &[StateID]) -> bool {
        let ends = |dfa: &Dfa, state| dfa.is_match_state(dfa.next_eoi_state(state));
        self.automata.iter().zip(states).all(|((dfa, wanted), state)| ends(dfa, *state) == *wanted)
    }

    fn step(&self, states: &[StateID], byte: u8) -> Option<Vec<StateID>> {
        let next = |((dfa, wanted), state): (&(Dfa, bool), &StateID)| {
            Some(dfa.next_state(*state, byte)).filter(|next| !(*wanted && dfa.is_dead_state(*next)))
        };
        self.automata.iter().zip(states).map(next).collect()
    }

    /// Everything that one more character reaches and that has not been `seen`.
    fn advance(&mut self, layer: Vec<Reached>, seen: &mut HashSet<Vec<StateID>>) -> Vec<Reached> {
        let mut complete = Vec::new();
        let mut partial: Vec<_> = layer.into_iter().map(|reached| (reached, 0)).collect();
        while !partial.is_empty() {
            let mut met = HashSet::new();
            for ((states, link), missing) in std::mem::take(&mut partial) {
                for &byte in &self.alphabet {
                    let Some(next) = self.step(&states, byte) else { continue };
                    let missing =
                        if missing == 0 { byte.leading_ones().max(1) } else { missing } - 1;
                    if !if missing == 0 { &mut *seen } else { &mut met }.insert(next.clone()) {
                        continue;
                    }
                    let reached = (next, self.links.len());
                    self.links.push((link, byte));
                    match missing {
                        0 => complete.push(reached),
                        _ => partial.push((reached, missing)),
                    }
                }
            }
        }
        complete
    }

    fn text(&self, last: usize) -> Found<String> {
        let links = std::iter::successors(self.links.get(last), |link| self.links.get(link.0));
        let mut bytes: Vec<_> = links.map(|link| link.1).collect();
        bytes.reverse();
        String::from_utf8(bytes).map_err(|_| Miss::GaveUp)
    }
}

impl Search {
    /// Searches breadth first, a character at a time.
    pub(super) fn shortest(
        &mut self,
        of: &[(Dfa, bool)],
        least: usize,
        most: usize,
    ) -> Found<String> {
        let utf8 = self.automata.of("(?s:.)*".to_owned()).ok_or(Miss::GaveUp)?;
        let automata = [of, &[(utf8, true)]].concat();

        let readable = (b'a'..=b'z').chain(b'0'..=b'9').chain(b'A'..=b'Z').chain(*b"_-");
        let mut alphabet: Vec<_> = readable.chain(b' '..=b'~').collect();
        if let Some(rng) = &mut self.rng {
            rng.shuffle(&mut alphabet);
        }
        alphabet.extend(b"\n\xc3\xa9".iter().copied().chain(0..=u8::MAX));
        let mut classes = HashSet::new();
        alphabet.retain(|byte| {
            let class = automata.iter().map(|(dfa, _)| dfa.byte_classes().get(*byte));
            classes.insert(class.collect::<Vec<_>>())
        });

        let anchored = start::Config::new().anchored(Anchored::Yes);
        let start = automata.iter().map(|(dfa, _)| dfa.start_state(&anchored).ok());
        let mut layer = vec![(start.collect::<Option<Vec<_>>>().ok_or(Miss::GaveUp)?, usize::MAX)];
        let mut product = Product { automata, alphabet, links: Vec::new() };
        let mut seen = HashSet::new();
        for length in 0..=most {
            if length < least {
                // While the text is too short, coming back to a state is progress.
                seen.clear();
            } else if let Some((_, last)) = layer.iter().find(|it| product.accepts(&it.0)) {
                return product.text(*last);
            }
            if layer.is_empty() {
                break;
            }
            self.spend(layer.len())?;
            layer = product.advance(layer, &mut seen);
        }
        Err(Miss::Impossible)
    }
}
