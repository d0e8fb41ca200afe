//! A constraint changed that no validator here can check, though the code behind the schema does.

use serde_json::Value;

use super::{Findings, Side};
use crate::Bump;
use crate::schema::dialect::UNREAD_PATTERN;
use crate::schema::place::Pair;

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    for keyword in ["contentEncoding", "contentMediaType", UNREAD_PATTERN] {
        let [old, new]: [Vec<_>; 2] =
            [&pair.old, &pair.new].map(|it| it.keyword(keyword).collect());
        let gained = new.iter().find(|it| !old.contains(it));
        let lost = old.iter().find(|it| !new.contains(it));
        let bumps = [gained.map(|_| side.bump(true)), lost.map(|_| side.bump(false))];
        let Some(bump) = bumps.into_iter().flatten().max() else { continue };

        let is_pattern = keyword == UNREAD_PATTERN;
        let name = if is_pattern { "unreadable `pattern`".into() } else { format!("`{keyword}`") };
        let spell = |it: Option<&&Value>| it.map_or("none".to_owned(), ToString::to_string);
        let place = side.at(&pair.path);
        let message =
            format!("the {name} of {place} was {} and is now {}", spell(lost), spell(gained));
        let rule = if is_pattern { "pattern-changed" } else { "content-changed" };
        found.add(rule, bump, message).undecided = is_pattern && bump == Bump::Major;
    }
}
