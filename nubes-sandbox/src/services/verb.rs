//! What an operation such as `create_user` does, and to which noun.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Create,
    Modify,
    Delete,
}

pub fn split(operation: &str) -> Option<(Verb, &str)> {
    match operation.split_once('_')? {
        ("create" | "add", noun) => Some((Verb::Create, noun)),
        ("modify" | "update", noun) => Some((Verb::Modify, noun)),
        ("delete" | "remove", noun) => Some((Verb::Delete, noun)),
        _ => None,
    }
}
