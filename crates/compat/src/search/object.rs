//! Objects that meet sizes and statements about their members.

use serde_json::{Map, Value};

use super::formula::{Kind, Literal, Term};
use super::{Found, Miss, Search};

/// A statement about some member: one literal for its name, and one for its value.
type Member = (Literal, Literal);

#[derive(Default)]
struct Rules {
    least: usize,
    most: usize,
    /// Every name that an atom mentions, with what its value must satisfy if it is present.
    named: Vec<(String, Vec<Literal>)>,
    /// No member may be like these.
    refused: Vec<Member>,
}

/// The members so far, each with its goal and a value that meets it.
type Members = Vec<(String, Vec<Literal>, Value)>;

impl Rules {
    fn goal(&mut self, name: &str) -> &mut Vec<Literal> {
        let at = self.named.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.named.push((name.to_owned(), Vec::new()));
            self.named.len() - 1
        });
        &mut self.named[at].1
    }
}

impl Search {
    pub(super) fn object(&mut self, atoms: &[Literal]) -> Found {
        let (least, most) = self.sizes(atoms)?;
        let mut rules = Rules { least, most, ..Rules::default() };
        let (mut required, mut demands) = (Vec::new(), Vec::new());
        for atom in atoms {
            match (&*self.formula.term(*atom), atom.positive) {
                (Term::Has(name, value), true) => {
                    rules.goal(name).push(*value);
                    required.push(name.clone());
                }
                (Term::Has(name, value), false) => rules.goal(name).push(!*value),
                (&Term::HasSome(key, value), true) => demands.push((key, value)),
                (&Term::HasSome(key, value), false) => rules.refused.push((key, value)),
                _ => {}
            }
        }

        let mut members = Members::new();
        for (name, _) in &rules.named {
            if required.contains(name) {
                self.include(&rules, &mut members, name, Literal::TRUE)?;
            }
        }
        if let Some(share) = self.whim().map(|rng| rng.u8(..=4)) {
            for (name, _) in rules.named.iter().filter(|(name, _)| !required.contains(name)) {
                if self.whim().is_some_and(|rng| rng.u8(..4) < share) {
                    // An optional member that cannot be had is simply left out.
                    let _ = self.include(&rules, &mut members, name, Literal::TRUE);
                }
            }
            let larger = Rules { least: least.max(share.into()), named: Vec::new(), ..rules };
            if rules.named.is_empty()
                && let Ok(map) = self.place_members(&larger, &demands, Members::new())
            {
                return Ok(map);
            }
            rules.refused = larger.refused;
            return self.place_members(&rules, &demands, members).map_err(|_| Miss::GaveUp);
        }
        self.place_members(&rules, &demands, members)
    }

    /// Makes `name` a member whose value also satisfies `also`.
    fn include(
        &mut self,
        rules: &Rules,
        members: &mut Members,
        name: &str,
        also: Literal,
    ) -> Found<()> {
        if let Some((_, goal, value)) = members.iter_mut().find(|member| member.0 == name) {
            goal.push(also);
            *value = self.value(goal.clone())?;
            return Ok(());
        }
        if members.len() >= rules.most {
            return Err(Miss::Impossible);
        }
        let key = Value::from(name);
        let own = rules.named.iter().filter(|it| it.0 == name).flat_map(|it| it.1.iter().copied());
        let general = rules.refused.iter().filter(|it| self.formula.holds(it.0, &key));
        let goal: Vec<_> = own.chain(general.map(|it| !it.1)).chain([also]).collect();
        let value = self.value(goal.clone())?;
        members.push((name.to_owned(), goal, value));
        Ok(())
    }

    /// Gives each demanded member a name, then adds members until there are enough.
    fn place_members(&mut self, rules: &Rules, demands: &[Member], members: Members) -> Found {
        let padding = demands.is_empty();
        if padding && members.len() >= rules.least {
            let members = members.into_iter().map(|(name, _, value)| (name, value));
            return Ok(members.collect::<Map<_, _>>().into());
        }
        let (&(key, value), rest) =
            demands.split_first().unwrap_or((&(Literal::TRUE, Literal::TRUE), &[]));
        let mut place = |search: &mut Self, name: &str| {
            let mut members = members.clone();
            search.include(rules, &mut members, name, value)?;
            search.place_members(rules, rest, members)
        };

        let present = |name: &str| members.iter().any(|member| member.0 == name);
        let mut known: Vec<_> = rules.named.iter().map(|it| it.0.as_str()).collect();
        known.retain(|name| !present(name));
        known.extend(members.iter().map(|member| member.0.as_str()));
        let taken = self.formula.add(Term::Among(known.iter().map(|it| (*it).into()).collect()));
        known
            .retain(|name| !(padding && present(name)) && self.formula.holds(key, &(*name).into()));

        self.first(known, &mut place).or_else(|miss| {
            let classes: Vec<_> = rules.refused.iter().chain(rest).map(|it| it.0).collect();
            let goal = vec![self.formula.add(Term::Is(Kind::String)), key, !taken];
            self.fresh_name(goal, &classes, &mut place).map_err(|other| other.max(miss))
        })
    }

    /// Tries one new name from each set of names that `classes` cannot tell apart.
    fn fresh_name(
        &mut self,
        goal: Vec<Literal>,
        classes: &[Literal],
        place: &mut dyn FnMut(&mut Self, &str) -> Found,
    ) -> Found {
        let name = self.value(goal.clone())?;
        let Some((&class, rest)) = classes.split_first() else {
            return place(self, name.as_str().ok_or(Miss::GaveUp)?);
        };
        let own = if self.formula.holds(class, &name) { class } else { !class };
        self.first([own, !own], |search, class| {
            search.fresh_name([&goal[..], &[class]].concat(), rest, place)
        })
    }
}
