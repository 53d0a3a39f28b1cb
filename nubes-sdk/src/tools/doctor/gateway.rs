//! The filter and the gateway in front of the API.

use serde_json::Value;

use super::assumptions::Assumption::*;
use super::exam::{Exam, items};
use crate::Result;
use crate::client::Manner;

const FIRST_PAGE: &[(&str, &str)] = &[("page", "1"), ("pageSize", "100")];
const NOBODY: &str = "/instances/00000000-0000-4000-8000-000000000000";

impl Exam<'_> {
    /// Whether our usual request is let in.
    pub(super) async fn gateway(&mut self) -> Result<bool> {
        // The client's own call comes first, since it settles which headers the filter takes.
        match self.api.check_token().await {
            Err(error) if error.status().is_none() => return Err(error),
            Err(error) if error.status() >= Some(300) => {
                self.see_call::<()>(Access, Err(error));
                return Ok(false);
            }
            _ => {}
        }
        let first = self.probe("/instances", FIRST_PAGE, Manner::Usual).await?;
        if !self.see_status(Access, &first) {
            return Ok(false);
        }
        self.see(SteadyToken, true);
        let page = first.json.unwrap_or_default();
        let rows = items(&page["results"]).len();
        if rows >= 100 || page["total"].as_u64() > Some(rows as u64) {
            self.see(FullPages, rows >= 100);
        }
        // More than once, since the shape of an error may vary.
        for _ in 0..2 {
            if let Ok(probe) = self.probe(NOBODY, &[], Manner::Usual).await {
                let bare = matches!(probe.json, Some(Value::String(_)));
                self.see(NotFoundBody, probe.status == 404 && bare);
            }
        }
        Ok(true)
    }

    /// Asked last, in case the filter remembers a request that it dislikes.
    pub(super) async fn filter(&mut self) {
        let manners = [
            (AnyAgent, Manner::PlainAgent),
            (NoReferer, Manner::NoReferer),
            (AnyConnection, Manner::Closing),
        ];
        for (assumption, manner) in manners {
            if let Ok(probe) = self.probe("/instances", FIRST_PAGE, manner).await {
                self.see_status(assumption, &probe);
            }
        }
    }
}
