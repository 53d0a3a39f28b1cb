//! The API's endpoints, free of HTTP plumbing: a call in, a reply out.

mod call;
mod catalog;
mod form;
mod instances;
mod operations;
mod reply;
mod state;
mod strict;

pub use self::call::Call;
pub use self::reply::{Answer, Reply, escape, no_such_endpoint};
use crate::platform::{Platform, Refusal};

pub fn answer(platform: &mut Platform, call: &Call) -> Answer {
    strict::check(&platform.settings, call)?;
    let (method, path) = call.route();
    match (method, path.as_slice()) {
        ("GET", ["instances"]) => instances::list(platform, call),
        ("POST", ["instances"]) => instances::create(platform, call),
        ("GET", ["instances", uid]) => instances::read(platform, call, uid),
        ("DELETE", ["instances", uid]) => instances::delete(platform, uid),
        ("GET", ["instances", uid, "vault", name @ ..]) => {
            instances::secret(platform, uid, &name.join("/"))
        }
        ("POST", ["instanceOperations"]) => operations::draft(platform, call),
        ("GET", ["instanceOperations"]) => Err(Refusal::new(
            500,
            "operator does not exist: uuid = character varying",
        )),
        ("GET", ["instanceOperations", "default", id]) => catalog::default_form(platform, call, id),
        ("GET", ["instanceOperations", uid]) => operations::read(platform, call, uid),
        ("GET", ["instanceOperations", uid, "validate-cfs"]) => operations::validate(platform, uid),
        ("POST", ["instanceOperations", uid, "run"]) => operations::run(platform, uid),
        ("POST", ["instanceOperationCfsParams"]) => operations::submit(platform, call),
        ("GET", ["instanceOperationCfsParams"]) => operations::submitted(platform, call),
        ("GET", ["services"]) => catalog::services(platform, call),
        ("GET", ["services", id]) => catalog::service(platform, id),
        ("GET", ["serviceOperation", id]) => catalog::operation(platform, call, id),
        ("GET", ["resourceRealms", "available"]) => catalog::realms(platform, call),
        _ => Err(no_such_endpoint()),
    }
}
