//! The secrets that the platform makes. Where no name is attested, the name here is a guess.

use serde_json::{Value, json};

use super::verb::Verb;
use crate::model::params::{Params, text_of};
use crate::model::record::Record;

const USERS: &str = "users";

/// Random text, which is also valid base64.
fn secret() -> String {
    std::iter::repeat_with(fastrand::alphanumeric)
        .take(24)
        .collect()
}

fn secrets(names: &[&str]) -> Value {
    names.iter().map(|name| (*name, secret())).collect()
}

fn storage_keys() -> Value {
    secrets(&["accessKey", "secretKey"])
}

/// Generates the secrets that the instance lacks.
pub fn fill(record: &mut Record) {
    let made = match record.service.as_str() {
        "redis" | "harbor" | "nextcloud" => secrets(&["adminPass"]),
        "mariadb" | "rabbitmq" | "gitea" | "akhq" => {
            json!({"adminUser": "administrator", "adminPass": secret()})
        }
        "mongodb" if text_of(record.member("mongoConfiguration", "tls")) == "true" => {
            json!({"cer": secrets(&["ca", "cer", "key"])})
        }
        "clickhouse" => json!({USERS: {}}),
        "s3" => json!({USERS: {record.text("userName"): storage_keys()}}),
        "k8s_openbao" => {
            let names = (0..5).map(|nth| format!("unsealKey_{nth}"));
            let names = names.chain(["rootKey".to_owned()]);
            names.map(|name| (name, secret())).collect()
        }
        "dummy" => {
            record.vault.clear();
            json!({"bodymessage": record.text("bodymessage")})
        }
        _ => return,
    };
    for (name, value) in made.as_object().into_iter().flatten() {
        if *value != "" {
            record.vault.entry(name.clone()).or_insert(text_of(value));
        }
    }
}

/// Keeps the `users` secret in step. Administrators sign in elsewhere and get no entry.
pub fn keep_user(record: &mut Record, verb: Verb, name: &str, user: &Params) {
    if user.contains_key("admins") || verb == Verb::Modify {
        return;
    }
    let stored = record.vault.get(USERS);
    let stored = stored.and_then(|users| serde_json::from_str(users).ok());
    let mut users: Params = stored.unwrap_or_default();
    if verb == Verb::Delete {
        users.remove(name);
    } else {
        users.insert(name.to_owned(), credentials(&record.service, user));
    }
    let users = Value::from(users).to_string();
    record.vault.insert(USERS.into(), users);
}

fn credentials(service: &str, user: &Params) -> Value {
    match service {
        "s3" => storage_keys(),
        "kafka" => secrets(&[
            "ca.crt",
            "ca.p12",
            "ca.password",
            "user.crt",
            "user.key",
            "user.p12",
            "user.password",
        ]),
        _ => json!({"password": user.get("password").map_or_else(secret, text_of)}),
    }
}
