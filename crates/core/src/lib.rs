//! The contracts that every skill is written against.
