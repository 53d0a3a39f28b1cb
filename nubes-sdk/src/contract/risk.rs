//! What an operation may do to an instance's data. The destroy modes, the plans and the prompts all ask here.

use super::overlay_entry::OverlayEntry;

/// The worst that an operation may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// It is known to erase nothing, and the service goes on.
    None,
    /// It is known to erase nothing, but may stop the service for a while.
    Interrupts,
    /// It is not known to erase nothing.
    MayErase,
}

impl Risk {
    /// The risk of `operation` on a service with this entry in the services overlay.
    ///
    /// The first word of its name tells, unless the entry lists it.
    pub fn of(operation: &str, overlay: &OverlayEntry) -> Self {
        let name = operation.trim().to_lowercase();
        let is_among = |names: &[String]| names.iter().any(|it| it.eq_ignore_ascii_case(&name));
        if is_among(&overlay.erasing) {
            return Self::MayErase;
        }
        match name.split('_').next().unwrap_or_default() {
            "create" | "add" | "modify" | "resume" | "reconcile" => Self::None,
            "suspend" | "restart" => Self::Interrupts,
            _ if is_among(&overlay.harmless) => Self::Interrupts,
            _ => Self::MayErase,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operation_may_erase_unless_it_is_known_not_to() {
        let overlay = OverlayEntry {
            erasing: vec!["modify_record".into()],
            harmless: vec!["rebuild".into()],
            ..OverlayEntry::default()
        };
        let erasing = "delete DELETE delete_user remove_vdc rollback recovery recovery_secrets \
                       redeploy purge update_secrets modify_record";
        for (operations, expected) in [
            (erasing, Risk::MayErase),
            ("suspend restart rebuild", Risk::Interrupts),
            ("modify Resume create_user add_vdc reconcile", Risk::None),
        ] {
            for operation in operations.split(' ') {
                assert_eq!(Risk::of(operation, &overlay), expected, "{operation}");
            }
        }
    }
}
