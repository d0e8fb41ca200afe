//! Finds a small value that satisfies some schemas and breaks others.
//!
//! Schemas become one [`Formula`]. For each JSON type in turn, the search builds the smallest value
//! that meets the atoms it has committed to, and opens a disjunction only when that value breaks
//! it. Items and members are searches of their own. Work is counted, never timed, so the same
//! question always gets the same answer.

mod array;
mod automaton;
mod formula;
mod lookahead;
mod number;
mod object;
mod read;
mod string;

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::Value;

use self::automaton::Automata;
pub(crate) use self::formula::equal;
use self::formula::{Formula, Kind, Literal, Term};

/// How many steps one search may take.
const STEPS: usize = 400_000;
/// How many a brief one may.
const BRIEF_STEPS: usize = 2_000;
/// How deep values and choices may nest together, which bounds the stack.
const DEEPEST: usize = 300;
/// Below this depth a random value gets no optional parts, so that recursive ones stay small.
const RANDOM_DEPTH: usize = 5;

/// Why a search gave no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Miss {
    /// Every possibility was ruled out.
    Impossible,
    /// Some were left untried.
    GaveUp,
}

type Found<T = Value> = Result<T, Miss>;

#[derive(Default)]
pub(crate) struct Search {
    formula: Formula,
    automata: Automata,
    settled: HashMap<Vec<Literal>, Found>,
    /// The goals of the values that enclose the one being sought.
    enclosing: Vec<Vec<Literal>>,
    /// The outermost of them that has been assumed impossible.
    assumed: usize,
    depth: usize,
    steps: usize,
    is_brief: bool,
    rng: Option<Rng>,
}

/// What one branch of the search has committed to.
#[derive(Clone, Default)]
struct Branch {
    atoms: Vec<Literal>,
    /// Disjunctions that are still open.
    choices: Vec<Vec<Literal>>,
}

impl Search {
    /// One that gives up early.
    pub(crate) fn brief() -> Self {
        Self { is_brief: true, ..Self::default() }
    }

    pub(crate) fn read(&mut self, schema: &Value) -> Literal {
        read::read(&mut self.formula, schema)
    }

    /// Makes later runs draw a value at random instead of the smallest.
    pub(crate) fn randomize(&mut self, seed: u64) {
        self.rng = Some(Rng::with_seed(seed));
    }

    /// A value that satisfies every literal. The caller checks it with a real validator.
    pub(crate) fn run(&mut self, goal: Vec<Literal>) -> Found {
        self.steps = 0;
        if self.rng.is_some() {
            self.settled.retain(|_, found| *found == Err(Miss::Impossible));
        }
        self.value(goal).map_err(|miss| if self.formula.exact { miss } else { Miss::GaveUp })
    }

    fn spend(&mut self, steps: usize) -> Found<()> {
        self.steps = self.steps.saturating_add(steps);
        let most = if self.is_brief { BRIEF_STEPS } else { STEPS };
        if self.steps > most { Err(Miss::GaveUp) } else { Ok(()) }
    }

    /// The source of randomness, where a value may be larger than it has to be.
    fn whim(&mut self) -> Option<&mut Rng> {
        self.rng.as_mut().filter(|_| self.enclosing.len() <= RANDOM_DEPTH)
    }

    /// The first option that leads to a value.
    fn first<O, T>(
        &mut self,
        options: impl IntoIterator<Item = O>,
        mut attempt: impl FnMut(&mut Self, O) -> Found<T>,
    ) -> Found<T> {
        let mut worst = Miss::Impossible;
        for option in options {
            self.spend(1)?;
            if self.depth > DEEPEST {
                return Err(Miss::GaveUp);
            }
            self.depth += 1;
            let found = attempt(self, option);
            self.depth -= 1;
            match found {
                Ok(found) => return Ok(found),
                Err(miss) => worst = worst.max(miss),
            }
        }
        Err(worst)
    }

    fn value(&mut self, mut goal: Vec<Literal>) -> Found {
        goal.sort_unstable();
        goal.dedup();
        if let Some(found) = self.settled.get(&goal) {
            return found.clone();
        }
        // The smallest value that meets a goal has no part that meets the same goal.
        if let Some(at) = self.enclosing.iter().position(|outer| *outer == goal)
            && self.whim().is_none()
        {
            self.assumed = self.assumed.min(at);
            return Err(if self.rng.is_some() { Miss::GaveUp } else { Miss::Impossible });
        }

        use Kind::{Array, Boolean, Fraction, Integer, Null, Object, String};
        let mut kinds = [Integer, String, Fraction, Boolean, Object, Array, Null];
        if let Some(rng) = self.whim() {
            rng.shuffle(&mut kinds);
        }
        let (level, assumed) = (self.enclosing.len(), self.assumed);
        self.assumed = usize::MAX;
        self.enclosing.push(goal.clone());
        let found = self.first(kinds, |search, kind| search.branch(kind, Branch::default(), &goal));
        self.enclosing.pop();
        let lasting = if found.is_ok() { self.rng.is_none() } else { self.assumed >= level };
        if lasting {
            self.settled.insert(goal, found.clone());
        }
        self.assumed = self.assumed.min(assumed);
        found
    }

    fn branch(&mut self, kind: Kind, mut branch: Branch, more: &[Literal]) -> Found {
        for literal in more {
            self.commit(kind, &mut branch, *literal)?;
        }
        let candidate = self.build(kind, &branch.atoms);
        let broken = match &candidate {
            Err(Miss::Impossible) => return candidate,
            // A choice may still narrow the atoms to something that can be settled.
            Err(Miss::GaveUp) => branch.choices.len().checked_sub(1),
            Ok(value) => (branch.choices.iter().enumerate())
                .filter(|(_, options)| !options.iter().any(|it| self.formula.holds(*it, value)))
                .min_by_key(|(_, options)| options.len())
                .map(|(at, _)| at),
        };
        let Some(broken) = broken else { return candidate };
        let mut options = branch.choices.remove(broken);
        if let Some(rng) = self.whim() {
            rng.shuffle(&mut options);
        }
        self.first(options, |search, option| search.branch(kind, branch.clone(), &[option]))
    }

    fn commit(&mut self, kind: Kind, branch: &mut Branch, literal: Literal) -> Found<()> {
        if let Some(truth) = self.formula.decided(literal, kind) {
            return if truth { Ok(()) } else { Err(Miss::Impossible) };
        }
        if branch.atoms.contains(&!literal) {
            return Err(Miss::Impossible);
        }
        if branch.atoms.contains(&literal) {
            return Ok(());
        }
        branch.atoms.push(literal);
        let term = self.formula.term(literal);
        let Term::All(parts) = &*term else { return Ok(()) };
        if literal.positive {
            return parts.iter().try_for_each(|part| self.commit(kind, branch, *part));
        }
        let open = |it: &Literal| {
            self.formula.decided(*it, kind).is_none() && !branch.atoms.contains(&!*it)
        };
        let options: Vec<_> = parts.iter().map(|part| !*part).filter(open).collect();
        match options[..] {
            [] => return Err(Miss::Impossible),
            [only] => return self.commit(kind, branch, only),
            _ => branch.choices.push(options),
        }
        Ok(())
    }

    /// A value of this kind that meets the atoms among `literals`.
    fn build(&mut self, kind: Kind, literals: &[Literal]) -> Found {
        let is_atom = |it: &Literal| !matches!(*self.formula.term(*it), Term::All(_));
        let atoms: Vec<_> = literals.iter().copied().filter(is_atom).collect();
        let listed = atoms.iter().find_map(|atom| match &*self.formula.term(*atom) {
            Term::Among(values) if atom.positive => Some(values.clone()),
            _ => None,
        });
        let value = match (listed, kind) {
            (Some(values), _) => return self.pick(kind, &atoms, values, Miss::Impossible),
            (_, Kind::Null) => return self.pick(kind, &atoms, vec![Value::Null], Miss::Impossible),
            (_, Kind::Boolean) => {
                return self.pick(kind, &atoms, vec![true.into(), false.into()], Miss::Impossible);
            }
            (_, Kind::Integer | Kind::Fraction) => self.number(kind, &atoms)?,
            (_, Kind::String) => self.string(&atoms)?,
            (_, Kind::Array) => self.array(&atoms)?,
            (_, Kind::Object) => self.object(&atoms)?,
        };
        if self.formula.all_hold(&atoms, &value) { Ok(value) } else { Err(Miss::GaveUp) }
    }

    /// The first candidate that fits, or any that does in a random run.
    fn pick(&mut self, kind: Kind, atoms: &[Literal], mut from: Vec<Value>, miss: Miss) -> Found {
        if let Some(rng) = &mut self.rng {
            rng.shuffle(&mut from);
        }
        let fits = |it: &Value| Kind::of(it) == kind && self.formula.all_hold(atoms, it);
        from.into_iter().find(fits).ok_or(miss)
    }

    /// The least and the greatest size that the atoms allow.
    fn sizes(&self, atoms: &[Literal]) -> Found<(usize, usize)> {
        let (mut least, mut most) = (0, usize::MAX);
        for atom in atoms {
            match *self.formula.term(*atom) {
                Term::Size(_, size) if atom.positive => least = least.max(size),
                Term::Size(_, size) => {
                    most = most.min(size.checked_sub(1).ok_or(Miss::Impossible)?)
                }
                _ => {}
            }
        }
        if least <= most { Ok((least, most)) } else { Err(Miss::Impossible) }
    }
}
