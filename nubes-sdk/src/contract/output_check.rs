//! Whether a typed output fits its service.

use heck::ToSnakeCase;

use super::output::{Output, OutputType};
use super::spec::ServiceSpec;

/// The names that an instance, or Terraform, has already. `*` stands for any start or end.
const RESERVED: &str = "id resource_name status suspended git_revision reconcile_trigger log_level \
    operation_timeout create_unfinished pending_operation delete_contents destroy_action \
    *_on_create *_on_destroy state_* vault_* param_* *_wo *_wo_version \
    connection count depends_on for_each lifecycle provider provisioner";

/// Whether the parameter `code` gives the attribute `name`.
fn is_named(code: &str, name: &str) -> bool {
    // Each start of a provider asks this thousands of times, and the first letter settles most.
    let first = |text: &str| text.bytes().find(u8::is_ascii_alphanumeric);
    let starts_alike = first(code).map(|it| it.to_ascii_lowercase()) == first(name);
    starts_alike && code.to_snake_case() == name
}

impl Output {
    /// Whether an instance of `service` has an attribute `name` without any output.
    pub fn is_taken(service: &ServiceSpec, name: &str) -> bool {
        let is_reserved = |it: &str| match it.split_once('*') {
            Some((start, end)) => name.starts_with(start) && name.ends_with(end),
            None => name == it,
        };
        let operations = ["create", "modify", "delete"].map(|it| service.operation(it));
        let mut params = operations.iter().flatten().flat_map(|it| &it.params);
        RESERVED.split(' ').any(is_reserved) || params.any(|it| is_named(&it.code, name))
    }

    /// Checks all but the parameters that it names. The error is the cause.
    pub(super) fn check(&self, service: &ServiceSpec, name: &str) -> Result<(), &'static str> {
        let is_plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
        let is_number = matches!(self.ty, OutputType::Number | OutputType::Port);
        Err(match &self.value {
            _ if !name.starts_with(|it: char| it.is_ascii_lowercase())
                || !name.chars().all(is_plain) =>
            {
                "its name must start with a letter and hold only a-z, 0-9 and _"
            }
            _ if Self::is_taken(service, name) => "its name is taken by another attribute",
            None if self.from.is_empty() && self.vault.is_none() => {
                "it needs one of the keys \"from\", \"vault\" and \"value\""
            }
            Some(value) if is_number && value.parse::<i64>().is_err() => {
                "its value must be a whole number"
            }
            _ => return Ok(()),
        })
    }
}
