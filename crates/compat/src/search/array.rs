//! Arrays that meet sizes and statements about their items.

use serde_json::Value;

use super::formula::{Literal, Term};
use super::{Found, Miss, Search};

/// At least, or fewer than, `count` items at `from..to` satisfy `item`.
#[derive(Clone, Copy)]
struct Count {
    count: usize,
    from: usize,
    to: usize,
    item: Literal,
}

#[derive(Default)]
struct Rules {
    least: usize,
    most: usize,
    limits: Vec<Count>,
    /// Whether two items must be equal (`true`), or no two may be.
    repeats: Option<bool>,
    /// From here on, no statement tells one position from another.
    horizon: usize,
}

/// What has been asked of the item at each position.
type Slots = Vec<Vec<Literal>>;

impl Rules {
    fn limits_at(&self, at: usize) -> impl Iterator<Item = &Count> {
        self.limits.iter().filter(move |limit| (limit.from..limit.to).contains(&at))
    }

    fn goal(&self, slots: &Slots, at: usize) -> Vec<Literal> {
        let always = self.limits_at(at).filter(|limit| limit.count == 1).map(|limit| !limit.item);
        slots.get(at).into_iter().flatten().copied().chain(always).collect()
    }
}

impl Search {
    pub(super) fn array(&mut self, atoms: &[Literal]) -> Found {
        let (least, most) = self.sizes(atoms)?;
        let mut rules = Rules { least, most, ..Rules::default() };
        let mut demands = Vec::new();
        for atom in atoms {
            match *self.formula.term(*atom) {
                Term::Repeats => rules.repeats = Some(atom.positive),
                Term::Items { count, from, to, item } => {
                    rules.horizon = rules.horizon.max(if to == usize::MAX { from } else { to });
                    let counts = if atom.positive { &mut demands } else { &mut rules.limits };
                    counts.push(Count { count, from, to, item });
                }
                _ => {}
            }
        }
        let outruns = |demand: &Count, limit: &Count| {
            (demand.item, demand.from, demand.to) == (limit.item, limit.from, limit.to)
                && demand.count >= limit.count
        };
        if demands.iter().any(|demand| rules.limits.iter().any(|limit| outruns(demand, limit))) {
            return Err(Miss::Impossible);
        }
        if let Some(rng) = self.whim() {
            rules.least = rng.usize(least..=most.min(least.saturating_add(3)));
            if let Ok(array) = self.place_items(&rules, &demands, Slots::new()) {
                return Ok(array);
            }
            rules.least = least;
        }
        self.place_items(&rules, &demands, Slots::new())
    }

    /// Gives each demanded item a position.
    fn place_items(&mut self, rules: &Rules, demands: &[Count], slots: Slots) -> Found {
        let Some((&demand, rest)) = demands.split_first() else { return self.twin(rules, &slots) };
        let fresh = slots.len().max(rules.horizon).max(demand.from);
        self.first(demand.from..demand.to.min(rules.most).min(fresh + 1), |search, at| {
            let mut slots = slots.clone();
            slots.resize(slots.len().max(at + 1), Vec::new());
            slots[at].push(demand.item);
            search.value(rules.goal(&slots, at))?;
            let more = Count { count: demand.count - 1, from: at + 1, ..demand };
            let more = (more.count > 0).then_some(more);
            let demands: Vec<_> = more.into_iter().chain(rest.iter().copied()).collect();
            search.place_items(rules, &demands, slots)
        })
    }

    /// Chooses the two positions that are equal, if two must be.
    fn twin(&mut self, rules: &Rules, slots: &Slots) -> Found {
        if rules.repeats != Some(true) {
            return self.fill(rules, slots, None);
        }
        let end = rules.most.min(slots.len().max(rules.horizon) + 2);
        let pairs = (1..end).flat_map(|second| (0..second).map(move |first| (first, second)));
        self.first(pairs, |search, pair| search.fill(rules, slots, Some(pair)))
    }

    fn fill(&mut self, rules: &Rules, slots: &Slots, twins: Option<(usize, usize)>) -> Found {
        let length = rules.least.max(slots.len()).max(twins.map_or(0, |(_, second)| second + 1));
        let mut items: Vec<Value> = Vec::new();
        let mut taken = Vec::new();
        for at in 0..length {
            self.spend(1)?;
            let mut goal = rules.goal(slots, at);
            match twins {
                Some((first, second)) if at == first => goal.extend(rules.goal(slots, second)),
                Some((first, second)) if at == second => {
                    items.push(items[first].clone());
                    continue;
                }
                _ => {}
            }
            let mut item = self.value(goal.clone())?;
            if rules.repeats == Some(false) {
                goal.extend(&taken);
                // Only among items under the same goal does running out prove anything.
                let alike = rules.horizon == 0 && slots.is_empty();
                item =
                    self.value(goal.clone()).map_err(|it| if alike { it } else { Miss::GaveUp })?;
            }
            // Staying out of a limited count leaves room for the items that cannot.
            goal.extend(rules.limits_at(at).map(|limit| !limit.item));
            if rules.limits_at(at).any(|limit| limit.count > 1) {
                item = self.value(goal).unwrap_or(item);
            }
            if rules.repeats == Some(false) {
                taken.push(!self.formula.equal_to(&item));
            }
            items.push(item);
        }
        Ok(items.into())
    }
}
