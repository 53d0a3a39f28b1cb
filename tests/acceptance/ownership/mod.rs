//! Whose an instance is: taken names, adoption and renames.

mod adopting_renames;
mod adoption;
mod renames;
mod taken_names;
