//! Numbers that meet bounds and divisors.

use std::cmp::Ordering;

use serde_json::{Number, Value};

use super::formula::{Kind, Literal, Term};
use super::{Found, Miss, Search};

/// How many multiples are tried on each side of the one nearest to zero.
const REACH: i128 = 64;

/// Exact, where a conversion to `f64` would merge neighbours above 2^53.
pub(super) fn compare(a: &Number, b: &Number) -> Ordering {
    let roughly = float(a).partial_cmp(&float(b)).unwrap_or(Ordering::Equal);
    roughly.then_with(|| floor(a).cmp(&floor(b)))
}

fn float(n: &Number) -> f64 {
    n.as_f64().unwrap_or_default()
}

fn floor(n: &Number) -> i128 {
    n.as_i128().unwrap_or_else(|| float(n).floor() as i128)
}

fn ceiling(n: &Number) -> i128 {
    n.as_i128().unwrap_or_else(|| float(n).ceil() as i128)
}

/// The tightest bound on one side, and whether the limit itself is left out.
type Bound = Option<(Number, bool)>;

impl Search {
    pub(super) fn number(&mut self, kind: Kind, atoms: &[Literal]) -> Found {
        let (mut low, mut high, mut divisors): (Bound, Bound, _) = (None, None, Vec::new());
        for atom in atoms {
            match &*self.formula.term(*atom) {
                Term::MultipleOf(divisor) if atom.positive => divisors.push(float(divisor)),
                Term::Beyond(side, limit) => {
                    let side = if atom.positive { *side } else { side.reverse() };
                    let bound = if side.is_gt() { &mut low } else { &mut high };
                    let tighter = bound.as_ref().is_none_or(|(old, _)| {
                        compare(limit, old) == side || compare(limit, old).is_eq() && atom.positive
                    });
                    if tighter {
                        *bound = Some((limit.clone(), atom.positive));
                    }
                }
                _ => {}
            }
        }
        if let (Some((low, _)), Some((high, _))) = (&low, &high)
            && compare(low, high).is_ge()
        {
            return self.pick(kind, atoms, vec![low.clone().into()], Miss::Impossible);
        }

        let limits = [&low, &high].map(|bound| bound.as_ref().map(|(limit, _)| limit));
        if let Some(rng) = &mut self.rng {
            let edges = edges(limits, rng.f64());
            if let Ok(edge) = self.pick(kind, atoms, edges, Miss::GaveUp) {
                return Ok(edge);
            }
        }
        let (mut candidates, miss) = match kind {
            Kind::Integer => integers(&low, &high, &divisors, atoms.len()),
            _ if divisors.iter().any(|it| it.fract() == 0.0) => return Err(Miss::Impossible),
            _ => (fractions(limits, &divisors), Miss::GaveUp),
        };
        candidates.extend(edges(limits, 0.5));
        self.pick(kind, atoms, candidates, miss)
    }
}

/// The integers nearest to zero, then some past the `taken` ones that a set of distinct items may
/// have used up, and what it means if none of them fits.
fn integers(low: &Bound, high: &Bound, divisors: &[f64], taken: usize) -> (Vec<Value>, Miss) {
    let low = low.as_ref().map_or(i128::MIN, |(limit, strict)| match strict {
        true => floor(limit).saturating_add(1),
        false => ceiling(limit),
    });
    let high = high.as_ref().map_or(i128::MAX, |(limit, strict)| match strict {
        true => ceiling(limit).saturating_sub(1),
        false => floor(limit),
    });
    let whole = divisors.iter().filter(|it| it.fract() == 0.0 && **it < 1e15);
    let step = whole.fold(1, |step, divisor| multiple(step, *divisor as i128));
    let start = 0.max(low).min(high) / step;
    let distances = (0..=REACH).chain((0..=REACH).map(|by| by + taken as i128));
    let near = distances.flat_map(|by| [start.saturating_add(by), start.saturating_sub(by)]);
    let near = near.map(|n| n.saturating_mul(step)).filter(|n| (low..=high).contains(n));

    let all = [low, high].into_iter().all(|n| Number::from_i128(n).is_some())
        && (high - low) / step < REACH;
    let value = |n| Number::from_i128(n).map_or_else(|| Value::from(n as f64), Value::from);
    (near.map(value).collect(), if all { Miss::Impossible } else { Miss::GaveUp })
}

/// The least common multiple, or `a` if that is too large.
fn multiple(a: i128, b: i128) -> i128 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).checked_mul(b).unwrap_or(a)
}

fn fractions(limits: [Option<&Number>; 2], divisors: &[f64]) -> Vec<Value> {
    let [low, high] = limits.map(|limit| limit.map(float));
    let start = 0_f64.max(low.unwrap_or(f64::MIN)).min(high.unwrap_or(f64::MAX));
    let decimal = [0.5, 0.1, 0.01, 0.001, 1e-6, 1e-9];
    let steps = if divisors.is_empty() { &decimal } else { divisors };
    let multiples = steps.iter().flat_map(|step| {
        let near = (0..=REACH).flat_map(|by| [by as f64, -by as f64]);
        near.map(move |by| ((start / step).round() + by) * step)
    });
    // Three times 0.1 must be 0.3, not 0.30000000000000004.
    multiples.filter_map(|n| format!("{n:.14e}").parse::<f64>().ok()).map(Value::from).collect()
}

/// The limits, their neighbours, a point `share` of the way between them, and the usual suspects.
fn edges(limits: [Option<&Number>; 2], share: f64) -> Vec<Value> {
    let mut edges: Vec<Value> = [0, 1, -1].map(Value::from).into();
    for limit in limits.into_iter().flatten() {
        let whole = [floor(limit).saturating_sub(1), ceiling(limit).saturating_add(1)];
        edges.push(limit.clone().into());
        edges.extend(whole.into_iter().filter_map(Number::from_i128).map(Value::from));
        edges.extend([float(limit).next_up(), float(limit).next_down()].map(Value::from));
    }
    let [low, high] = limits.map(|limit| limit.map(float));
    let low = low.unwrap_or(high.unwrap_or(0.0).min(0.0) - 1e4);
    let between = low * (1.0 - share) + high.unwrap_or(low.max(0.0) + 1e4) * share;
    edges.extend([Value::from(between as i64), between.into(), i32::MAX.into()]);
    edges
}
