//! The attributes of a modifier's resource.

use std::sync::Arc;

use super::setting::Setting;
use crate::contract::ServiceSpec;
use crate::resource::{Attribute, AttributeType, Fields, Presence, own};

/// The output that is true while the entries in the state come from an import.
pub(super) const IMPORTED: &str = "entries_imported";

/// The attributes that are no parameters: the target, the references for order, flags and outputs.
pub(super) fn own_attributes(
    service: &ServiceSpec,
    target: &str,
    after: &[(String, Arc<ServiceSpec>)],
    settings: &[Setting],
) -> Vec<Attribute> {
    let about = format!("The {} to modify, by UUID or name.", service.name);
    let mut own = vec![Attribute::text(target, Presence::Required, &about)];
    own.extend(after.iter().map(|(name, service)| {
        let about = format!(
            "The {} that must come first. It is never sent.",
            service.name
        );
        Attribute::text(name, Presence::Optional, &about)
    }));
    own.push(own::adopt_flag(
        "Overwrite a value that is in effect already, instead of failing.",
    ));
    own.push(own::keep_flag());
    own.extend(own::common("The UUID of the modified instance."));
    own.extend(settings.iter().filter_map(|setting| {
        let name = setting.keys_output.as_ref()?;
        let key = setting.key.as_ref()?;
        let about = format!("The `{}` of each configured entry, in order.", key.code);
        Some(Attribute::output(name, AttributeType::StringList, &about))
    }));
    let about = "The parameters that this resource sets, as the platform last reported them.";
    own.push(Attribute::output(
        own::STATE_PARAMS,
        AttributeType::StringMap,
        about,
    ));
    if settings.iter().any(|setting| setting.key.is_some()) {
        let about = "True from an import until the first change, which leaves alone the entries \
                     that the configuration does not name.";
        own.push(own::mark(IMPORTED, about));
    }
    own.extend([own::destroy_action(), own::pending_job()]);
    own
}

/// What a create needs does not count here, as live values fill in the rest.
pub(super) fn param_attributes(fields: &Fields, settings: &[Setting]) -> Vec<Attribute> {
    let mut attributes = fields.attributes();
    for attribute in &mut attributes {
        let is_its = |setting: &&Setting| setting.field.attribute == attribute.name;
        let Some(setting) = settings.iter().find(is_its) else {
            continue;
        };
        // A secret may come through its write-only twin instead.
        attribute.presence = if setting.required && !setting.field.has_secret() {
            Presence::Required
        } else {
            Presence::OptionalComputed
        };
        if let AttributeType::Object(members) = &mut attribute.ty {
            for member in members {
                member.presence = Presence::OptionalComputed;
            }
        }
    }
    attributes
}
