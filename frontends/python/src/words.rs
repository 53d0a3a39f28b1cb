//! The engine's remedies, in Python's words.

use nubes_sdk::Remedy;

/// A sentence that tells a Python user what to do.
pub fn remedy(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Delete => "To erase it, destroy it with `delete=True`.",
        Remedy::DeleteContents => "To erase that too, pass `with_contents=True`.",
        Remedy::Freeze => "`mode=\"freeze\"` and `mode=\"rollback\"` delete nothing.",
        Remedy::FreezeAll => "`mode=\"freeze\"` leaves it in effect.",
        Remedy::DeleteLater => {
            "`delete_all` starts the waiting periods of a whole environment at once."
        }
        other => return other.to_string(),
    };
    words.to_owned()
}
