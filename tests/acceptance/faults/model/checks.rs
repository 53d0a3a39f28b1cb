//! What must hold after each step of a sequence.

use nubes_sandbox::{Instance, Job};
use nubes_sdk::unstable::resource::OnDestroy;
use nubes_tests::{Value, json};

use super::{Model, USERS};

impl Model {
    /// A freeze only suspends, and a rollback also undoes the modifier.
    pub fn check_mode(&self, jobs: &[Job]) -> Result<(), String> {
        let allowed: &[&str] = match self.wish.mode {
            OnDestroy::Freeze => &["suspend"],
            OnDestroy::Rollback => &["suspend", "modify"],
            _ => return Ok(()),
        };
        let stray = jobs.iter().find(|it| !allowed.contains(&&*it.operation));
        ensure!(stray.is_none(), "{:?} ran {stray:?}", self.wish.mode);
        Ok(())
    }

    pub fn check_always(&mut self) -> Result<(), String> {
        if let Some(containers) = &mut self.containers {
            containers.check(&self.stack.cloud)?;
        }
        let (cloud, told) = (&self.stack.cloud, self.stack.told());
        let servers = self.servers();
        ensure!(servers.len() <= 1, "the server was doubled");
        for job in cloud.jobs() {
            let is_frozen = job.operation == "suspend" && self.frozen.contains(&job.instance_uid);
            let destroys = matches!(job.operation.as_str(), "delete" | "suspend");
            ensure!(
                !destroys || self.doomed.contains(&job.instance_uid) || is_frozen,
                "{} ran unasked",
                job.operation
            );
        }
        ensure!(!told.contains(&cloud.token()), "the token was shown");
        let Some(server) = servers.first() else {
            return Ok(());
        };
        ensure!(
            self.has_strays() || self.stack.attribute("db", "id") == server.uid,
            "the server is in no state"
        );
        if let Some(memory) = self.memory.get(&server.uid) {
            ensure!(
                size(server, "memory") == Some(*memory),
                "an unmanaged value was lost"
            );
        }
        let users: Value = server
            .vault
            .get("users")
            .map_or(json!({}), |text| text.parse().unwrap());
        for user in users.as_object().unwrap().values() {
            ensure!(
                !told.contains(user["password"].as_str().unwrap()),
                "a password was shown"
            );
        }
        Ok(())
    }

    /// After a successful apply the platform is as configured, bar what a killed process left.
    pub fn check_wish(&self) -> Result<(), String> {
        let server = self.servers().pop();
        if self.containers.is_some() {
            let is_on = self.stack.cloud.params("edge")["needEnableAVI"] == true;
            ensure!(is_on || self.wish.cpu.is_none(), "the balancer is off");
            let may_stay = self.wish.cpu.is_some() || self.lost_track || self.may_stay_modified;
            ensure!(!is_on || may_stay, "the balancer is left on");
        }
        let Some(cpu) = self.wish.cpu else {
            ensure!(self.stack.labels().is_empty(), "the state is not empty");
            ensure!(
                self.has_strays() || server.is_none(),
                "the server is orphaned"
            );
            return Ok(());
        };
        let server = server.ok_or("there is no server")?;
        ensure!(
            self.stack.attribute("db", "id") == server.uid,
            "the state has another id"
        );
        ensure!(
            size(&server, "cpu") == Some(cpu),
            "the server is not as configured"
        );
        for name in USERS {
            let exists = server
                .sub_resources
                .get("user")
                .into_iter()
                .flatten()
                .any(|user| user["username"] == name);
            let wanted = self.wish.users.contains(&name);
            ensure!(
                exists == wanted || (exists && self.has_strays()),
                "{name} exists: {exists}"
            );
        }
        Ok(())
    }
}

fn size(server: &Instance, name: &str) -> Option<u32> {
    server.params["clusterConfiguration"][name]
        .to_string()
        .trim_matches('"')
        .parse()
        .ok()
}
