//! What a destroy does, and what it refuses. `library` and `pulumi` have their own tests of it.

mod colleagues;
mod contents;
mod data;
mod operations;
mod plans;
mod sub_resources;
mod table;
