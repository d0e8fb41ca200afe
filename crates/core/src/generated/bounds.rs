//! Bounds on a value: written into its schema, and for a newtype also checked in Rust.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::marker::PhantomData;

use regex_lite::Regex;
use schemars::Schema;

use crate::decode::number_value;
use crate::{ErrorCode, PlatformError, Result};

#[diagnostic::on_unimplemented(
    message = "`min`, `max`, `above` and `below` bound numbers, and `{Self}` is not one",
    note = "for a string, a list or a map, write `len`, `min_len` or `max_len`"
)]
pub trait Number {}

#[diagnostic::on_unimplemented(
    message = "`len`, `min_len` and `max_len` bound strings, lists and maps, and `{Self}` is none of them",
    note = "for a number, write `min`, `max`, `above` or `below`"
)]
pub trait Length {
    /// The keywords for its least and greatest length.
    const KEYWORDS: [&'static str; 2] = ["minItems", "maxItems"];
}

#[diagnostic::on_unimplemented(message = "`pattern` bounds strings, and `{Self}` is not one")]
pub trait Text {}

/// What a newtype can wrap.
#[diagnostic::on_unimplemented(message = "a newtype wraps a `String` or a number, not `{Self}`")]
pub trait Scalar: fmt::Debug {
    /// The quantity that bounds apply to: a number itself, or a string's length.
    fn measure(&self) -> f64;

    fn text(&self) -> Option<&str> {
        None
    }
}

macro_rules! numbers {
    ($($number:ty)+) => {$(
        #[diagnostic::do_not_recommend]
        impl Number for $number {}

        #[diagnostic::do_not_recommend]
        impl Scalar for $number {
            fn measure(&self) -> f64 {
                *self as f64
            }
        }
    )+};
}
numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

impl Scalar for String {
    fn measure(&self) -> f64 {
        self.chars().count() as f64
    }

    fn text(&self) -> Option<&str> {
        Some(self)
    }
}

impl Text for String {}
impl Length for String {
    const KEYWORDS: [&'static str; 2] = ["minLength", "maxLength"];
}
impl<T> Length for Vec<T> {}
impl<T> Length for BTreeSet<T> {}
impl<K, V> Length for BTreeMap<K, V> {
    const KEYWORDS: [&'static str; 2] = ["minProperties", "maxProperties"];
}
impl Length for serde_json::Map<String, serde_json::Value> {
    const KEYWORDS: [&'static str; 2] = ["minProperties", "maxProperties"];
}
impl<T: Number> Number for Option<T> {}
impl<T: Text> Text for Option<T> {}
impl<T: Length> Length for Option<T> {
    const KEYWORDS: [&'static str; 2] = T::KEYWORDS;
}

#[derive(Debug)]
struct Limit {
    keyword: &'static str,
    wording: &'static str,
    holds: fn(&f64, &f64) -> bool,
    bound: f64,
}

/// The bounds on a `T`. Each method compiles only for the types that it means something for.
#[derive(Debug)]
pub struct Bounds<T> {
    limits: Vec<Limit>,
    pattern: Option<Regex>,
    of: PhantomData<fn(T)>,
}

impl<T> Default for Bounds<T> {
    fn default() -> Self {
        Self { limits: Vec::new(), pattern: None, of: PhantomData }
    }
}

impl<T> Bounds<T> {
    fn limit(
        mut self,
        keyword: &'static str,
        wording: &'static str,
        holds: fn(&f64, &f64) -> bool,
        bound: f64,
    ) -> Self {
        self.limits.push(Limit { keyword, wording, holds, bound });
        self
    }

    pub fn min(self, bound: f64) -> Self
    where
        T: Number,
    {
        self.limit("minimum", "be at least", f64::ge, bound)
    }

    pub fn max(self, bound: f64) -> Self
    where
        T: Number,
    {
        self.limit("maximum", "be at most", f64::le, bound)
    }

    pub fn above(self, bound: f64) -> Self
    where
        T: Number,
    {
        self.limit("exclusiveMinimum", "be above", f64::gt, bound)
    }

    pub fn below(self, bound: f64) -> Self
    where
        T: Number,
    {
        self.limit("exclusiveMaximum", "be below", f64::lt, bound)
    }

    pub fn min_len(self, bound: usize) -> Self
    where
        T: Length,
    {
        self.limit(T::KEYWORDS[0], "have a length of at least", f64::ge, bound as f64)
    }

    pub fn max_len(self, bound: usize) -> Self
    where
        T: Length,
    {
        self.limit(T::KEYWORDS[1], "have a length of at most", f64::le, bound as f64)
    }

    pub fn len(self, length: usize) -> Self
    where
        T: Length,
    {
        let exactly = |bounds: Self, keyword| {
            bounds.limit(keyword, "have a length of", f64::eq, length as f64)
        };
        T::KEYWORDS.into_iter().fold(self, exactly)
    }

    pub fn pattern(self, pattern: &str) -> Self
    where
        T: Text,
    {
        let pattern = Regex::new(pattern).expect("`#[contract]` has checked the pattern");
        Self { pattern: Some(pattern), ..self }
    }

    pub fn write(&self, schema: &mut Schema) {
        for limit in &self.limits {
            schema.insert(limit.keyword.to_owned(), number_value(limit.bound));
        }
        if let Some(pattern) = &self.pattern {
            schema.insert("pattern".to_owned(), pattern.as_str().into());
        }
    }

    /// The first requirement that the value does not meet.
    fn unmet(&self, value: &T) -> Option<String>
    where
        T: Scalar,
    {
        let measure = value.measure();
        if !measure.is_finite() {
            return Some("be a finite number".to_owned());
        }
        if let Some(limit) = self.limits.iter().find(|limit| !(limit.holds)(&measure, &limit.bound))
        {
            return Some(format!("{} {}", limit.wording, limit.bound));
        }
        let (pattern, text) = self.pattern.as_ref().zip(value.text())?;
        (!pattern.is_match(text)).then(|| format!("match {pattern}"))
    }
}

pub trait Newtype<T: 'static> {
    const NAME: &'static str;

    fn bounds() -> &'static Bounds<T>;
}

/// A `T` within the bounds of the newtype `N`. The field is private to this crate, so not even the
/// module that defines `N` can skip the check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Checked<T, N>(T, PhantomData<fn() -> N>);

impl<T: Scalar + 'static, N: Newtype<T>> Checked<T, N> {
    pub fn new(value: T) -> Result<Self> {
        match N::bounds().unmet(&value) {
            None => Ok(Self(value, PhantomData)),
            Some(unmet) => Err(PlatformError::InvalidInput
                .because(format!("{} must {unmet}, and {value:?} does not", N::NAME))),
        }
    }

    pub fn get(&self) -> &T {
        &self.0
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T: fmt::Debug, N> fmt::Debug for Checked<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
