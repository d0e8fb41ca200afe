//! The harness, on skills defined here and folders written for each test.

#![cfg(test)]

mod admission;
mod cases;
mod recording;
mod skills;
