//! A team's week: three environments in one organization, whose addresses have a state of their own.

use std::collections::BTreeSet;

use nubes_tests::{Cloud, Plan, Run, Terraform, Value, binaries, fixtures, json};

use super::caller;

const SHARED: &str = include_str!("../../fixtures/week/shared.tf");
const ENVIRONMENT: &str = include_str!("../../fixtures/week/environment.tf");

/// One state. The name of each of its instances begins with its own.
struct Environment {
    name: &'static str,
    tf: Terraform,
    variables: Value,
}

impl Environment {
    fn build(cloud: &Cloud, name: &'static str) -> Self {
        let mut this = Self {
            name,
            tf: caller(cloud, ENVIRONMENT),
            variables: json!({}),
        };
        this.change("name", json!(name));
        this
    }

    fn set(&mut self, variable: &str, value: Value) {
        self.variables[variable] = value;
        let text = self.variables.to_string();
        self.tf.write_file("terraform.tfvars.json", text);
    }

    /// Sets a variable, saves a plan and applies that. Gives the plan and the jobs that ran.
    #[track_caller]
    fn change(&mut self, variable: &str, value: Value) -> (Plan, Vec<String>) {
        self.set(variable, value);
        let plan = self.tf.plan();
        self.tf.apply_with(&["saved.tfplan"]).ok();
        assert_jobs_are_planned(&self.tf.cloud, &plan);
        (plan, self.take_own_jobs())
    }

    /// Runs `nubes suspend` or `nubes resume` on this state, and gives the jobs.
    #[track_caller]
    fn power(&self, verb: &str) -> Vec<String> {
        let mut nubes = self.tf.command_for(&binaries().join("nubes"));
        Run::of(nubes.args([verb, "--from-state", "terraform.tfstate", "--yes"])).ok();
        self.take_own_jobs()
    }

    /// The jobs since the last look. None may be on the organization or on another state's instance.
    #[track_caller]
    fn take_own_jobs(&self) -> Vec<String> {
        let jobs = self.tf.cloud.take_jobs();
        let own = format!(" {}-", self.name);
        assert!(jobs.iter().all(|it| it.contains(&own)), "{jobs:?}");
        jobs
    }

    /// The password of the user `web`, which the application must have too.
    #[track_caller]
    fn password(&self) -> String {
        let cloud = &self.tf.cloud;
        let credentials = cloud.credentials(&format!("{}-db", self.name), "web");
        let password = credentials["password"].as_str().unwrap();
        let application = cloud.params(&format!("{}-web", self.name));
        let uri = application["jsonEnv"]["DATABASE_URL"].as_str().unwrap();
        assert!(uri.contains(&format!("//web:{password}@")), "{uri}");
        password.to_owned()
    }
}

/// Checks that each job is on an instance that `plan` changes, itself or by a part or a setting of it.
#[track_caller]
fn assert_jobs_are_planned(cloud: &Cloud, plan: &Plan) {
    let changes = plan.json["resource_changes"].as_array().unwrap().iter();
    let changes = changes.filter(|it| it["change"]["actions"] != json!(["no-op"]));
    let sides = changes.flat_map(|it| [&it["change"]["before"], &it["change"]["after"]]);
    let targets = sides.flat_map(|it| [&it["resource_name"], &it["postgres_id"]]);
    let targets = BTreeSet::from_iter(targets.filter_map(Value::as_str));
    for job in cloud.jobs() {
        let is_planned = targets.contains(&*job.instance) || targets.contains(&*job.instance_uid);
        assert!(is_planned, "{job:?} is not in {}", plan.run);
    }
}

fn position(jobs: &[String], job: &str) -> usize {
    let found = jobs.iter().position(|it| it == job);
    found.unwrap_or_else(|| panic!("no {job:?} in {jobs:?}"))
}

/// Stops stage, runs `night`, and starts stage again.
#[track_caller]
fn sleep(stage: &mut Environment, night: impl FnOnce(&mut Environment)) {
    let jobs = stage.power("suspend");
    assert_eq!(jobs.len(), 5, "{jobs:?}");
    assert!(position(&jobs, "suspend stage-cluster") < position(&jobs, "suspend stage-vdc"));
    assert!(position(&jobs, "suspend stage-db") < position(&jobs, "suspend stage-backups"));

    night(stage);
    assert_eq!(stage.tf.cloud.status("stage-db"), "suspended");

    let jobs = stage.power("resume");
    assert_eq!(jobs.len(), 5, "{jobs:?}");
    assert!(position(&jobs, "resume stage-vdc") < position(&jobs, "resume stage-cluster"));
    assert!(position(&jobs, "resume stage-backups") < position(&jobs, "resume stage-db"));
}

#[test]
fn three_environments_live_a_week_and_production_runs_only_what_its_plans_show() {
    let cloud = Cloud::default();
    fixtures::of("vc_org").seed(&cloud);

    // Monday: all is built.
    let shared = caller(&cloud, SHARED);
    shared.apply();
    cloud.clear_logs();
    let addresses = cloud.params("vc-org")["vIPConfigure"].clone();
    let mut prod = Environment::build(&cloud, "prod");
    let mut stage = Environment::build(&cloud, "stage");
    let mut preview = Environment::build(&cloud, "preview");
    let stage_password = stage.password();
    sleep(&mut stage, |_| {});

    // Tuesday: the preview is put to sleep, and a user joins stage at night.
    let (_, mut jobs) = preview.change("suspended", json!(true));
    jobs.sort();
    let asleep = ["cluster", "db", "web"].map(|it| format!("suspend preview-{it}"));
    assert_eq!(jobs, asleep);
    sleep(&mut stage, |stage| {
        let (plan, jobs) = stage.change("app_users", json!(["web", "ann"]));
        plan.run.says("stage-db is suspended. It is resumed for");
        let woken = ["resume", "create_user", "suspend"].map(|it| format!("{it} stage-db"));
        assert_eq!(jobs, woken);
    });

    // Wednesday: production's password has leaked.
    let leaked = prod.password();
    let (plan, jobs) = prod.change("rotation", json!(2));
    let shown = [
        "update nubes_flask.web",
        "update module.db.nubes_postgres_user.this[\"web\"]",
    ];
    assert_eq!(plan.actions(), shown);
    plan.run.says("New credentials");
    let rotation = [
        "delete_user prod-db",
        "create_user prod-db",
        "modify prod-web",
    ];
    assert_eq!(jobs, rotation);
    assert_ne!(prod.password(), leaked);
    sleep(&mut stage, |_| {});

    // Thursday: production's disk grows, and the user leaves stage at night.
    let (plan, jobs) = prod.change("disk", json!(40));
    assert_eq!(plan.actions(), ["update module.db.nubes_postgres.this"]);
    assert_eq!(jobs, ["modify prod-db"]);
    sleep(&mut stage, |stage| {
        let (plan, jobs) = stage.change("app_users", json!(["web"]));
        plan.run.says("stage-db is suspended. It is resumed for");
        let woken = ["resume", "delete_user", "suspend"].map(|it| format!("{it} stage-db"));
        assert_eq!(jobs, woken);
    });

    // Friday: the preview is deleted in its sleep.
    preview.set("on_destroy", json!("delete"));
    preview.tf.destroy();
    preview.take_own_jobs();
    let mut left = cloud.instances();
    left.retain(|it| it.name.starts_with("preview-") && !it.deleted);
    assert_eq!(Vec::from_iter(left.iter().map(|it| &it.name)), [""; 0]);

    // The nights of Friday, Saturday and Sunday.
    for _ in 0..3 {
        sleep(&mut stage, |_| {});
    }

    assert_eq!(stage.password(), stage_password);
    assert_eq!(cloud.credentials("stage-db", "ann"), Value::Null);
    assert_eq!(cloud.params("vc-org")["vIPConfigure"], addresses);
    for tf in [&shared, &prod.tf, &stage.tf] {
        tf.assert_no_changes();
    }
    cloud.assert_no_writes();
}
