//! Tests of the public API.
#![cfg(test)]

mod needs_data;
mod support;
