//! Schemas as Boolean formulas over a few kinds of atom.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Not;
use std::rc::Rc;

use jsonschema::Validator;
use serde_json::{Number, Value};

use super::number::compare;

/// A term or its negation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal {
    term: usize,
    pub(super) positive: bool,
}

impl Literal {
    pub(super) const TRUE: Self = Self { term: 0, positive: true };
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { positive: !self.positive, ..self }
    }
}

/// The JSON types, with numbers split so that no two overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Integer,
    String,
    Fraction,
    Boolean,
    Object,
    Array,
    Null,
}

impl Kind {
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(_) => Self::Boolean,
            Value::Number(n) if n.as_f64().is_some_and(|n| n.fract() == 0.0) => Self::Integer,
            Value::Number(_) => Self::Fraction,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        }
    }
}

/// A statement about a value. An atom about one type is false of every other type.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Term {
    All(Vec<Literal>),
    Is(Kind),
    /// It equals one of these scalars.
    Among(Vec<Value>),
    /// It is a number strictly on this side of the limit.
    Beyond(Ordering, Number),
    MultipleOf(Number),
    Matches(String),
    /// It is a string, array or object of at least this size.
    Size(Kind, usize),
    /// At least `count` items at the positions `from..to` satisfy `item`.
    Items {
        count: usize,
        from: usize,
        to: usize,
        item: Literal,
    },
    /// Two of its items are equal.
    Repeats,
    /// It has this member, whose value satisfies the literal.
    Has(String, Literal),
    /// It has some member whose name and value satisfy the two literals.
    HasSome(Literal, Literal),
}

/// Interned terms, so that a part which two schemas share contradicts its own negation at once.
pub(super) struct Formula {
    terms: Vec<Rc<Term>>,
    known: HashMap<Rc<Term>, usize>,
    /// The validator's own reading of each pattern and divisor.
    judges: HashMap<usize, Validator>,
    decided: HashMap<(usize, Kind), Option<bool>>,
    /// Whether the terms say exactly what their schemas do.
    pub(super) exact: bool,
}

impl Default for Formula {
    fn default() -> Self {
        let terms = vec![Rc::new(Term::All(Vec::new()))];
        Self {
            terms,
            known: HashMap::new(),
            judges: HashMap::new(),
            decided: HashMap::new(),
            exact: true,
        }
    }
}

impl Formula {
    pub(super) fn term(&self, literal: Literal) -> Rc<Term> {
        Rc::clone(&self.terms[literal.term])
    }

    pub(super) fn add(&mut self, term: Term) -> Literal {
        if let Some(&term) = self.known.get(&term) {
            return Literal { term, positive: true };
        }
        let literal = self.reserve();
        let keyword = match &term {
            Term::Matches(text) => Some(serde_json::json!({"type": "string", "pattern": text})),
            Term::MultipleOf(n) => Some(serde_json::json!({"type": "number", "multipleOf": n})),
            _ => None,
        };
        match keyword.map(|keyword| crate::schema::validator(&keyword)) {
            Some(Ok(judge)) => drop(self.judges.insert(literal.term, judge)),
            Some(Err(_)) => self.exact = false,
            None => {}
        }
        self.terms[literal.term] = Rc::new(term);
        self.known.insert(self.term(literal), literal.term);
        literal
    }

    /// A literal to be defined later, which lets a recursive schema refer to itself.
    pub(super) fn reserve(&mut self) -> Literal {
        self.terms.push(self.term(Literal::TRUE));
        Literal { term: self.terms.len() - 1, positive: true }
    }

    pub(super) fn define(&mut self, reserved: Literal, meaning: Literal) {
        self.terms[reserved.term] = Rc::new(Term::All(vec![meaning]));
    }

    pub(super) fn all(&mut self, parts: impl IntoIterator<Item = Literal>) -> Literal {
        let parts: Vec<_> = parts.into_iter().filter(|part| *part != Literal::TRUE).collect();
        match parts[..] {
            [] => Literal::TRUE,
            [only] => only,
            _ => self.add(Term::All(parts)),
        }
    }

    pub(super) fn any(&mut self, parts: impl IntoIterator<Item = Literal>) -> Literal {
        !self.all(parts.into_iter().map(Not::not))
    }

    pub(super) fn equal_to(&mut self, value: &Value) -> Literal {
        let (size, mut parts): (usize, Vec<_>) = match value {
            Value::Array(items) => {
                let at = |(from, item)| {
                    let item = self.equal_to(item);
                    self.add(Term::Items { count: 1, from, to: from + 1, item })
                };
                (items.len(), items.iter().enumerate().map(at).collect())
            }
            Value::Object(members) => {
                let has = |(name, value): (&String, _)| {
                    let value = self.equal_to(value);
                    self.add(Term::Has(name.clone(), value))
                };
                (members.len(), members.iter().map(has).collect())
            }
            scalar => return self.add(Term::Among(vec![scalar.clone()])),
        };
        let kind = Kind::of(value);
        parts.extend([self.add(Term::Is(kind)), !self.add(Term::Size(kind, size + 1))]);
        self.all(parts)
    }

    /// The truth of a literal, if a value's kind alone settles it.
    pub(super) fn decided(&mut self, literal: Literal, kind: Kind) -> Option<bool> {
        let about = |subject: bool| (!subject).then_some(false);
        let truth = match &*self.term(literal) {
            Term::All(parts) => self.all_decided(literal.term, parts, kind),
            Term::Is(it) => Some(*it == kind),
            Term::Among(values) => about(values.iter().any(|it| Kind::of(it) == kind)),
            Term::Beyond(..) | Term::MultipleOf(_) => {
                about(matches!(kind, Kind::Integer | Kind::Fraction))
            }
            Term::Matches(_) => about(kind == Kind::String),
            Term::Size(it, _) => about(*it == kind),
            Term::Items { count: 0, .. } => Some(kind == Kind::Array),
            Term::Items { .. } | Term::Repeats => about(kind == Kind::Array),
            Term::Has(..) | Term::HasSome(..) => about(kind == Kind::Object),
        };
        truth.map(|truth| truth == literal.positive)
    }

    fn all_decided(&mut self, term: usize, parts: &[Literal], kind: Kind) -> Option<bool> {
        if let Some(known) = self.decided.get(&(term, kind)) {
            return *known;
        }
        let truths: Vec<_> = parts.iter().map(|part| self.decided(*part, kind)).collect();
        let truth = [Some(false), None].into_iter().find(|it| truths.contains(it));
        *self.decided.entry((term, kind)).or_insert(truth.unwrap_or(Some(true)))
    }

    pub(super) fn all_hold(&self, literals: &[Literal], value: &Value) -> bool {
        literals.iter().all(|literal| self.holds(*literal, value))
    }

    pub(super) fn holds(&self, literal: Literal, value: &Value) -> bool {
        let truth = match (&*self.terms[literal.term], value) {
            (Term::All(parts), _) => self.all_hold(parts, value),
            (Term::Is(kind), _) => Kind::of(value) == *kind,
            (Term::Among(values), _) => values.iter().any(|it| equal(it, value)),
            (Term::Beyond(side, limit), Value::Number(n)) => compare(n, limit) == *side,
            (Term::MultipleOf(_) | Term::Matches(_), _) => {
                self.judges.get(&literal.term).is_some_and(|judge| judge.is_valid(value))
            }
            (Term::Size(Kind::String, size), Value::String(it)) => it.chars().count() >= *size,
            (Term::Size(Kind::Array, size), Value::Array(it)) => it.len() >= *size,
            (Term::Size(Kind::Object, size), Value::Object(it)) => it.len() >= *size,
            (&Term::Items { count, from, to, item }, Value::Array(items)) => {
                items.iter().take(to).skip(from).filter(|it| self.holds(item, it)).count() >= count
            }
            (Term::Repeats, Value::Array(items)) => {
                (1..items.len()).any(|at| items[..at].iter().any(|it| equal(it, &items[at])))
            }
            (Term::Has(name, member), Value::Object(members)) => {
                members.get(name).is_some_and(|it| self.holds(*member, it))
            }
            (&Term::HasSome(key, member), Value::Object(members)) => members
                .iter()
                .any(|(name, it)| self.holds(key, &name.as_str().into()) && self.holds(member, it)),
            _ => false,
        };
        truth == literal.positive
    }
}

/// Equality as JSON Schema has it: `1` is `1.0`.
pub(crate) fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => compare(a, b).is_eq(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| equal(a, b)))
        }
        _ => a == b,
    }
}
