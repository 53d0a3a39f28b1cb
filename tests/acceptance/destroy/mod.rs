//! What a destroy does, and what it refuses. `library` and `pulumi` have their own tests of it.

mod contents;
mod data;
mod operations;
mod sub_resources;
mod table;
