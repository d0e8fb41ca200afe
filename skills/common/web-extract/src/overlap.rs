//! Which of a page's lines the extractor's text was made from.
//!
//! The extractor is good at finding an article and careless with it: it runs blocks of code
//! together, and drops empty cells and the words after a formula. So its text only points at our
//! own lines. The two are compared by their letters and digits alone.

use std::cmp::Reverse;

use crate::lines::Line;

/// A shorter run of bytes is shared by chance.
const SEED: usize = 12;

/// A run of bytes that the page and the extract share.
struct Run {
    in_page: usize,
    in_extract: usize,
    length: usize,
}

/// For each line, whether `extract` holds at least half of it. None if much of the extract is from
/// no line, as when it was read from the page's metadata.
pub(crate) fn chosen(lines: &[Line], extract: &str) -> Option<Vec<bool>> {
    let extract: String = letters(extract).collect();
    let (mut page, mut bounds) = (String::new(), vec![0]);
    for line in lines {
        page.extend(letters(&line.text));
        bounds.push(page.len());
    }

    // Each byte of the extract counts once, for the longest run, so a teaser that repeats a
    // sentence is not taken with it.
    let mut runs = runs(page.as_bytes(), &bounds, extract.as_bytes());
    runs.sort_by_key(|run| Reverse(run.length));
    let (mut matched, mut covered) = (vec![false; page.len()], vec![false; page.len()]);
    let mut used = vec![false; extract.len()];
    for run in runs {
        for at in 0..run.length {
            matched[run.in_page + at] = true;
            covered[run.in_page + at] |= !std::mem::replace(&mut used[run.in_extract + at], true);
        }
    }

    // Where the article repeats itself, lines may all have matched one copy. They get the others.
    let count = |marks: &[bool]| marks.iter().filter(|it| **it).count();
    let (mut spare, mut has_begun) = (extract.len() - count(&used), false);
    let mut chosen = Vec::with_capacity(lines.len());
    for line in bounds.windows(2).map(|line| line[0]..line[1]) {
        let needed = line.len().div_ceil(2).max(1);
        let (own, shared) = (count(&covered[line.clone()]), count(&matched[line]));
        let borrows =
            has_begun && own < needed && shared >= needed.max(SEED) && own + spare >= needed;
        if borrows {
            spare = spare.saturating_sub(shared - own);
        }
        has_begun |= own >= needed;
        chosen.push(own >= needed || borrows);
    }
    (spare * 5 <= extract.len()).then_some(chosen)
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| it.is_alphanumeric())
}

/// One pass over the page, whose lines start at `bounds`.
fn runs(page: &[u8], bounds: &[usize], extract: &[u8]) -> Vec<Run> {
    let bits = (extract.len() * 4).max(2).next_power_of_two().ilog2();
    let slot = |seed: &[u8]| {
        let mix =
            |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (seed.iter().fold(0, mix) >> (64 - bits)) as usize
    };
    let mut seeds = vec![0_u32; 1 << bits];
    for (at, seed) in extract.windows(SEED).enumerate().rev() {
        seeds[slot(seed)] = at as u32;
    }

    let (mut runs, mut at, mut done, mut next) = (Vec::new(), 0, 0, 0);
    while at < page.len() {
        let shared = |from: usize| {
            page[at..].iter().zip(&extract[from..]).take_while(|(a, b)| a == b).count()
        };
        // A whole line that comes just where the last run ended may be as short as it likes.
        let line = bounds.binary_search(&at).ok().and_then(|line| bounds.get(line + 1));
        let enough = line.map_or(SEED, |end| (end - at).clamp(1, SEED));
        let seeded = page.get(at..at + SEED).map(|seed| seeds[slot(seed)] as usize);
        let candidates = seeded.map(|from| (shared(from), from)).filter(|it| it.0 >= SEED);
        let continued = Some((shared(next), next)).filter(|it| it.0 >= enough);
        let Some((length, from)) = candidates.into_iter().chain(continued).max_by_key(|it| it.0)
        else {
            at += 1;
            continue;
        };
        let behind = page[done..at].iter().rev().zip(extract[..from].iter().rev());
        let back = behind.take_while(|(a, b)| a == b).count();
        runs.push(Run { in_page: at - back, in_extract: from - back, length: back + length });
        (at, done, next) = (at + length, at + length, from + length);
    }
    runs
}

#[test]
fn a_line_is_chosen_as_often_as_the_extract_has_it() {
    let (step, teaser) = ("Tighten the screw by hand.", "How to mend a kettle at home");
    let page =
        format!("<p>{teaser}<p>Menu<p>{teaser}<p>{}", format!("{step}<p>Share this<p>").repeat(4));
    let lines = crate::lines::of(scraper::Html::parse_document(&page).tree.root());
    let marks = chosen(&lines, &format!("{teaser} {}", step.repeat(4))).unwrap();
    let kept = lines.iter().zip(marks).filter(|(_, kept)| *kept).map(|(line, _)| &*line.text);
    assert_eq!(kept.collect::<Vec<_>>(), [teaser, step, step, step, step]);
    assert_eq!(chosen(&lines, "Words from the page's metadata alone."), None);
}
