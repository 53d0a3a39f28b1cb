//! The engine's remedies, in Terraform's words.

use nubes_sdk::Remedy;

/// A sentence that tells a Terraform user what to do.
pub fn remedy(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Adopt => "To manage it, set adopt_existing_on_create = true.",
        Remedy::Import(id) => return format!("Or import it as {id}."),
        Remedy::GoOnWithOwn => {
            "If this very resource began to create it and is tainted, run `terraform untaint` on it."
        }
        Remedy::Rename => "For a new one, choose another resource_name.",
        Remedy::RecordMove => "If the resource was renamed, say so in a `moved` block.",
        Remedy::Release => {
            "Removing or dropping an entry sets it to 0. If the resource was renamed, say so in a \
             `moved` block. To pass the entry on untouched, take its resource out of the state \
             (`terraform state rm`) and apply."
        }
        Remedy::AllowReplacement => {
            "Or set delete_on_destroy = true to have it deleted, data and all, and created anew. \
             -replace rebuilds it only with this value unchanged."
        }
        Remedy::CancelReplacement => {
            "To keep it, leave out -replace, or run `terraform untaint` on it if it is tainted."
        }
        Remedy::StoreFlagsFirst => {
            "A destroy or a replacement goes by the flags that were last applied, so apply the flag alone first."
        }
        Remedy::DeleteLeftBehind => {
            "If a replacement has left it behind, no flag reaches it: erase it with `nubes delete \
             --with-contents`."
        }
        Remedy::Keep => "To leave it as it is, set keep_on_destroy = true.",
        Remedy::Delete => "To erase it, set delete_on_destroy = true.",
        Remedy::DeleteContents => "To erase that too, set delete_contents = true.",
        Remedy::Freeze => {
            "To stop everything and delete nothing, destroy with the provider's on_destroy = \"freeze\" or \"rollback\"."
        }
        Remedy::FreezeAll => {
            "To stop everything and undo nothing, destroy with the provider's on_destroy = \"freeze\"."
        }
        Remedy::DeleteLater => {
            "`nubes delete` starts the waiting periods of a whole environment at once."
        }
        Remedy::Resume => "An apply with adopt_existing_on_create = true brings it back.",
        Remedy::Retry => {
            "The next apply goes on with the same instance. If create_before_destroy or \
             prevent_destroy applies to the resource, run `terraform untaint` on it first."
        }
        Remedy::PlanAgain => {
            "It was unknown at plan, and turns out to differ. Nothing was changed. Plan again to see what that takes."
        }
        Remedy::Rerun => "Plan and apply again.",
        Remedy::TryLater => "If that is a passing state, apply again later.",
        Remedy::ResumeFirst => {
            "Apply suspended = false on the instance first, with -target. After `nubes suspend`, \
             use `nubes resume` instead."
        }
        Remedy::CreateNeedsFirst => {
            "If this configuration makes what is missing, apply that first with -target, or apply \
             the destroy first: remove this block, and add it back in the next apply."
        }
        Remedy::DropMode => {
            "To make this change, run `terraform apply` without the provider's on_destroy. If this \
             is a destroy, keep the mode and take the change back: Terraform plans it first."
        }
        Remedy::DropOperation => {
            "If it is an operation resource that need not run, take it out in an apply with no mode."
        }
        Remedy::DestroyFirst => {
            "create_before_destroy does that, also where it is inherited from a resource that \
             depends on this one. Apply again to drop the old entry. For new credentials, change \
             rotation_trigger. For a new resource, give it another name."
        }
        Remedy::DestroyInOwnRun => {
            "To move the name, apply the destroy first: remove the old block alone, and add the \
             new one in the next apply."
        }
        Remedy::AskForReplacement => {
            "Run `terraform untaint` on it. Then, to replace it, apply with -replace."
        }
        Remedy::ReplaceAhead => {
            "If it turns out to differ, the apply stops before it changes this resource. To have it \
             replaced whenever that value changes, name the value's source in lifecycle.replace_triggered_by."
        }
        Remedy::DeletePartFirst => {
            "Set delete_on_destroy = true on that and remove its block, or take it out of the \
             state with `terraform state rm`."
        }
        other => return other.to_string(),
    };
    words.to_owned()
}
