//! When a resource is replaced, and what a replacement refuses.

mod adoption;
mod causes;
mod parents;
mod refusals;
mod sub_resources;
mod tainted;
