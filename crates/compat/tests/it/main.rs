//! Tests of the public API.
#![cfg(test)]

mod calls;
mod contracts;
mod needs_data;
mod properties;
mod random;
mod samples;
mod subset;
mod support;
mod tools;
