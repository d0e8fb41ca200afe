//! The call path, through the library's own interface.

#![cfg(test)]

mod calls;
mod execution;
mod inputs;
mod registry;
mod settings;
mod tools;
