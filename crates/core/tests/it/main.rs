//! The macros and the contracts that they make, as a skill's author meets them.

#![cfg(test)]

mod errors;
mod misuse;
mod schemas;
