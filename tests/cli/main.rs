//! The integration tests: one binary, a module a topic. `workshop` is what they share.

mod browser;
mod workshop;

mod bless;
mod class;
mod commands;
mod connect4;
mod console;
mod console_games;
mod console_marks;
mod console_programs;
mod explore;
mod hidden;
mod isolation;
mod jackaroo;
mod java;
mod java_checks;
mod java_reuse;
mod junit;
mod library;
mod manual;
mod marks;
mod nimmt;
mod own_game;
mod pages;
mod platforms;
mod processes;
mod protocol;
mod read_ahead;
mod released;
mod reports;
mod scenarios;
mod spec_errors;
mod spec_files;
mod submissions;
