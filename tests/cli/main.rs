//! The integration tests: one binary, a module a topic. `workshop` is what they share.

mod workshop;

mod connect4;
