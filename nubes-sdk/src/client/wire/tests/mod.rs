mod fuzz;
mod replies;
mod secrets;

use serde_json::{Value, json};

use super::*;
use crate::{ErrorKind, InstanceUid, OperationUid, Result, ServiceId};

const UID: &str = "0f1e2d3c-4b5a-4968-8776-a5b4c3d2e1f0";

fn uid() -> InstanceUid {
    InstanceUid::parse(UID).unwrap()
}

fn draft() -> OperationUid {
    OperationUid::parse(UID).unwrap()
}
