//! The engine's remedies, in the words of Python and of the Ansible collection.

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

/// The same for the author of a playbook.
pub fn for_task(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Keep => "To leave it as it is, set `keep_on_destroy: true`.",
        Remedy::Delete => {
            "To erase it, use `state: absent` with `delete_on_destroy: true` on its module."
        }
        Remedy::DeleteContents => "To erase that too, set `delete_contents: true`.",
        Remedy::Freeze => "`on_destroy: freeze` and `on_destroy: rollback` delete nothing.",
        Remedy::FreezeAll => "`on_destroy: freeze` leaves it in effect.",
        Remedy::DeleteLater => {
            "`nubes delete` starts the waiting periods of a whole environment at once."
        }
        Remedy::Resume => "To bring it back, use `state: present`.",
        Remedy::Retry => "Run the task again: it goes on where this stopped.",
        // A task always adopts.
        Remedy::Adopt => "",
        other => return other.to_string(),
    };
    words.to_owned()
}
