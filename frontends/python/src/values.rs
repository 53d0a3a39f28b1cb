//! What the SDK knows of single values, so that Python has no rule of its own.

use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::value::Value;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// `text` with the mask for the credentials in its URLs.
#[pyfunction]
pub fn mask_credentials(text: &Bound<'_, PyString>) -> String {
    let text = Value::from(text.to_string_lossy().into_owned());
    text.mask_url_credentials().to_text()
}

/// The seconds in a duration such as `90s`.
#[pyfunction]
pub fn parse_duration(text: &str) -> Option<f64> {
    let duration = humantime::parse_duration(&text.trim().to_lowercase());
    duration.ok().map(|it| it.as_secs_f64())
}

/// The attributes of a type that hold a secret. `None` if the catalog does not have the type.
#[pyfunction]
pub fn secret_attributes(type_name: &str) -> Option<Vec<String>> {
    let engine = load_engine().ok()?;
    let attributes = engine.get(type_name).ok()?.schema().attributes.iter();
    let secret = attributes.filter(|it| it.holds_secret());
    Some(secret.map(|it| it.name.clone()).collect())
}
