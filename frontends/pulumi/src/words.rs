//! The engine's remedies, in Pulumi's words. Properties are spelled as in Python.

use nubes_sdk::Remedy;

/// A sentence that tells a Pulumi user what to do.
pub fn remedy(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Adopt => "To manage it, set adopt_existing_on_create.",
        Remedy::Import(id) => return format!("Or run `pulumi import` with the id {id}."),
        Remedy::Rename => "For a new one, choose another resource_name.",
        Remedy::RecordMove => {
            "If the resource was renamed, give it its old name in the option `aliases`."
        }
        Remedy::Release => {
            "Removing or dropping an entry sets it to 0. To pass it on untouched, take its \
             resource out of the stack with `pulumi state delete`."
        }
        Remedy::AllowReplacement => {
            "Or set delete_on_destroy to have it deleted, data and all, and created anew."
        }
        Remedy::CancelReplacement => "To keep it, do not ask for a replacement.",
        Remedy::StoreFlagsFirst => {
            "A destroy or a replacement goes by the flags that were last applied, so run \
             `pulumi up` with the flag alone first."
        }
        Remedy::DeleteLeftBehind => {
            "If a replacement has left it behind, no flag reaches it: erase it with `nubes delete \
             --with-contents`."
        }
        Remedy::Keep => "To leave it as it is, set keep_on_destroy.",
        Remedy::Delete => "To erase it, set delete_on_destroy.",
        Remedy::DeleteContents => "To erase that too, set delete_contents.",
        Remedy::Freeze => return freeze("delete nothing", "freeze or rollback"),
        Remedy::FreezeAll => return freeze("undo nothing", "freeze"),
        Remedy::DeleteLater => {
            "`nubes delete` starts the waiting periods of a whole environment at once."
        }
        Remedy::Resume => "`pulumi up` with adopt_existing_on_create brings it back.",
        Remedy::Retry => "The next `pulumi up` goes on with the same instance.",
        Remedy::PlanAgain => "Nothing was changed. Run `pulumi preview` to see what that takes.",
        Remedy::Rerun => "Run `pulumi up` again.",
        Remedy::ResumeFirst => {
            "Run `pulumi up` with suspended set to false on the instance first. After `nubes \
             suspend`, use `nubes resume` instead."
        }
        Remedy::ReplaceAhead => {
            "If it turns out to differ, `pulumi up` destroys this resource and creates it anew, \
             where it is disposable or has delete_on_destroy. Otherwise the run stops there."
        }
        Remedy::DropMode => "Remove nubes:onDestroy from the stack's configuration first.",
        Remedy::DestroyFirst => {
            "Run `pulumi up` again to drop the old entry. For new credentials, change \
             rotation_trigger. For a new resource, set the option `delete_before_replace`."
        }
        Remedy::DestroyInOwnRun => {
            "To move the name, apply the destroy first: run `pulumi up` with the old resource \
             changed or removed, and add the new one after that."
        }
        Remedy::FreeTheValue => {
            "Something else has a value that must be unique. Choose another name. If you have just \
             removed the other from the program, apply the destroy first: Pulumi deletes last, so \
             run `pulumi up` once without the new resource."
        }
        Remedy::DeletePartFirst => {
            "Set delete_on_destroy on that and remove it from the program, or take it out of the \
             stack with `pulumi state delete`."
        }
        other => return other.to_string(),
    };
    words.to_owned()
}

/// A destroy goes by the settings of the last `up`, which brings back what a failed destroy has suspended.
fn freeze(aim: &str, modes: &str) -> String {
    format!(
        "To stop everything and {aim}, set nubes:onDestroy to {modes}, and run `pulumi up` first. \
         If a destroy has already suspended something, set nubes:adoptExistingOnCreate to true for \
         that `pulumi up`."
    )
}
