use std::time::Duration;

use nubes_sandbox::{JobFault, Quirk};
use serde_json::{Value, json};

use crate::sub_resources::{record, user};
use crate::support::{Api, HOUR, dummy, http};

/// Makes the call that `quirk` bears on, and says whether the reply is the quirk's.
fn shows(quirk: Quirk, api: &Api) -> bool {
    let uid = api.seeded("postgres");
    let none = || json!({});
    let draft = |operation| api.draft(&uid, operation).uid();
    let job = |uid: &str, operation, params| api.operation(&api.begin(uid, operation, params));
    let new = |service| api.register(service, "new").uid();
    let dummy_takes = |code, text| {
        api.submit(&api.draft(&new("dummy"), "create").uid(), code, text)
            .status
            == 201
    };
    let filtered = |header: &str| {
        let with_header = http(
            "POST",
            &format!("{}/instances", api.endpoint()),
            &(api.headers() + header),
            "{}",
        );
        (api.post("/instances", none()).status, with_header.status) == (403, 400)
    };
    let secret = || {
        api.get(&format!(
            "/instances/{}/vault/adminPass",
            api.seeded("redis")
        ))
    };
    let out_with = |name| job(&uid, "create_user", user(name))["state"]["out"].take();
    let param_id = |draft: &str| api.field(draft, "username")["svcOperationCfsParamId"].take();
    match quirk {
        Quirk::LowerCaseLocation => {
            let reply = api.register("dummy", "new");
            reply.header("location").unwrap().ends_with(&reply.uid())
        }
        Quirk::ReferencesIgnoreCase => api
            .run(
                &new("vc_vdc_group"),
                "create",
                json!({"vdcUid": api.seeded("vc_vdc").to_uppercase()}),
            )
            .is_ok(),
        Quirk::RunAnswers500 => {
            api.launch(&draft("suspend")).status == 500 && api.jobs().len() == 1
        }
        Quirk::LostCreateReply => {
            api.register("dummy", "new").status == 0 && api.instance("new").is_ok()
        }
        Quirk::ConcurrentRefusal => {
            let draft = draft("suspend");
            [api.launch(&draft).status, api.launch(&draft).status] == [422, 201]
        }
        Quirk::BlankTimestamps => api.operation(&draft("suspend"))["dtFinish"] == "",
        Quirk::NullTextTimestamps => api.operation(&draft("suspend"))["dtFinish"] == "null",
        Quirk::DraftsBlock => {
            draft("suspend");
            api.read(&uid)["operationIsPending"] == true
        }
        Quirk::LateSuccessFlag | Quirk::NoSuccessFlag => {
            let job = api.begin(&uid, "suspend", none());
            let second = if quirk == Quirk::LateSuccessFlag {
                json!(true)
            } else {
                Value::Null
            };
            api.operation(&job)["isSuccessful"].is_null()
                && api.operation(&job)["isSuccessful"] == second
        }
        Quirk::DeleteReportsFailure => {
            job(&uid, "delete", none())["isSuccessful"] == false
                && api.read(&uid)["isDeleted"] == true
        }
        Quirk::JobsHang => job(&uid, "suspend", none())["isPending"] == true,
        Quirk::CreateRollsBack => {
            let new = new("dummy");
            [(); 2].map(|()| api.run(&new, "create", dummy(none())).is_ok()) == [false, true]
        }
        Quirk::NoPermission => api.get(&format!("/instances/{uid}")).status == 404,
        Quirk::MaskRefused => !dummy_takes("mapExample", r#"{"secret":"*******"}"#),
        Quirk::ModifyKeepsOmitted => {
            let dummy = api
                .seed("dummy", "new", json!({"bodymessage": "kept"}))
                .unwrap();
            job(&dummy, "modify", none())["state"]["params"]["bodymessage"] == "kept"
        }
        Quirk::DraftFormFails => {
            api.get(&format!(
                "/instanceOperations/{}?fields=cfsParams",
                draft("modify")
            ))
            .status
                == 500
        }
        Quirk::IdsDrift => {
            param_id(&api.begin(&uid, "create_user", user("alice")))
                != param_id(&draft("create_user"))
        }
        Quirk::DefaultsChangePerRead => {
            let draft = api.draft(&new("vapp"), "create").uid();
            api.field(&draft, "vappName") != api.field(&draft, "vappName")
        }
        Quirk::ReshapedValues => {
            let vdc = api
                .seed(
                    "vc_vdc",
                    "new",
                    json!({"organizationUid": uid, "storageConfig": []}),
                )
                .unwrap();
            let params = &api.read(&vdc)["state"]["params"];
            json!([
                params["organizationUid"],
                params["storageConfig"],
                params["cpuAllocated"]
            ]) == json!([uid.to_uppercase(), [{}], "80"])
        }
        Quirk::NoEntities => {
            api.field(&api.draft(&new("dummy"), "create").uid(), "durationMs")["dataType"]
                == "integer >= 0"
        }
        Quirk::OddErrorBodies => {
            api.register("dummy", "postgres").body != api.register("dummy", "postgres").body
        }
        Quirk::Passing401 => {
            [api.get("/instances").status, api.get("/instances").status] == [401, 200]
        }
        Quirk::SubResource424 => {
            [(); 2].map(|()| api.launch(&draft("create_backup")).status) == [424, 201]
        }
        Quirk::SubResourceReportsFailure => {
            job(&uid, "create_user", user("alice"))["isSuccessful"] == false
                && api.read(&uid)["state"]["out"]["users"]["alice"].is_object()
        }
        Quirk::FilterUserAgent => filtered("User-Agent: Mozilla/5.0\r\n"),
        Quirk::FilterReferer => filtered("Referer: https://portal.example/\r\n"),
        Quirk::FilterConnections => filtered("Connection: close\r\n"),
        Quirk::ShortPages => {
            api.get("/services?pageSize=100").json()["results"]
                .as_array()
                .unwrap()
                .len()
                == 3
        }
        Quirk::Rfc3339Timestamps => api.operation(&draft("suspend"))["dtCreated"]
            .as_str()
            .unwrap()
            .ends_with("+03:00"),
        Quirk::VaultUnreadable => secret().status == 500,
        Quirk::BareSecrets => secret().body == api.instance("redis").unwrap().vault["adminPass"],
        Quirk::ArraysAsJson => !dummy_takes("arr", "test"),
        Quirk::ArraysAsCommas => !dummy_takes("arr", r#"["test"]"#),
        Quirk::EveryParamRequired => {
            job(&new("dummy"), "create", dummy(none()))["isSuccessful"] == false
        }
        Quirk::SecondValueRefused => {
            let draft = draft("delete_user");
            [(); 2].map(|()| api.submit(&draft, "username", "alice").status) == [201, 400]
        }
        Quirk::DeletedKeepNames => {
            api.delete(&uid).is_ok() && api.register("postgres", "postgres").status == 400
        }
        Quirk::DuplicateNames => api.register("postgres", "postgres").status == 201,
        Quirk::CreateOnce => {
            let new = new("dummy");
            api.fail_job(JobFault::fail("Apply", "no room"));
            job(&new, "create", dummy(none()));
            api.draft(&new, "create").status == 422
        }
        Quirk::DeleteClearsRecord => {
            api.call("DELETE", &format!("/instances/{}", new("dummy")), "")
                .status
                == 204
        }
        Quirk::DeleteOnlyRunning => {
            api.set_status(&uid, "suspended").unwrap();
            api.draft(&uid, "delete").status == 422
                && api.run(&api.seeded("vapp"), "delete", none()).is_ok()
        }
        Quirk::EarlyDeleteNotOffered => api.draft(&api.seeded("vapp"), "delete").status == 422,
        Quirk::SuspendedExpire => {
            api.configure(|settings| settings.deletion_wait = Duration::ZERO);
            api.set_status(&uid, "suspended").unwrap();
            api.read(&uid)["isDeleted"] == true
        }
        Quirk::TransitionalStatuses => {
            api.fail_job(JobFault::slow(HOUR));
            job(&uid, "delete", none());
            api.read(&uid)["explainedStatus"] == "deleting"
        }
        Quirk::NoIsCreated => api.read(&uid).get("isCreated").is_none(),
        Quirk::ListsAsArrays => out_with("alice")["users"][0]["username"] == "alice",
        Quirk::OtherOutputs => out_with("alice")["adminPass"].is_string(),
        Quirk::NestedPostgresOutputs => {
            out_with("alice")["internalConnect"]["master"]["master"]["master"].is_string()
        }
        Quirk::LowerCaseUserNames => out_with("Alice")["users"]["alice"].is_object(),
        Quirk::RecordsMerge => {
            let zone = api.seeded("zones_v2");
            ["a", "b"].map(|text| api.run(&zone, "create_record", record("TXT", text)).is_ok())
                == [true, true]
        }
        Quirk::ZoneListsInstances => {
            let zone = api.seeded("zones_v2");
            let www = json!({"zoneUid": zone, "recordType": "A", "recordName": "www", "recordInput": "192.0.2.1"});
            api.seed("dnsrecord", "www", www).unwrap();
            api.read(&zone)["state"]["params"]["records"][0]["recordName"] == "www"
        }
        Quirk::SecretMembersOmitted => {
            let toy = api.seed("dummy", "new", json!({"mapExample": {"secret": "x"}}));
            api.read(&toy.unwrap())["state"]["params"]["mapExample"]
                .get("secret")
                .is_none()
        }
        Quirk::AttestedCatalogOnly => {
            api.get("/services").status == 404
                && api
                    .field(&draft("create_user"), "username")
                    .get("regex")
                    .is_none()
        }
        Quirk::RealmsAsArray => {
            api.get("/resourceRealms/available?svcId=90").json()["results"]
                == json!(["k8s-4-ext-nubes-ru"])
        }
        Quirk::RunShowsLate => {
            let draft = draft("suspend");
            api.launch(&draft).status == 500
                && api.jobs().len() == 1
                && api.operation(&draft)["submitResult"].is_null()
        }
        Quirk::SubmitResult200 => job(&uid, "suspend", none())["submitResult"] == "200",
        Quirk::ValuesDropped => {
            let draft = api.draft(&api.seeded("dummy"), "modify").uid();
            let stored = || {
                api.submit(&draft, "bodymessage", "kept");
                api.field(&draft, "bodymessage")["paramValue"] == "kept"
            };
            [stored(), stored()] == [false, true]
        }
        Quirk::LastOperationLags => {
            let ended = api.begin(&uid, "suspend", none());
            api.fail_job(JobFault::hang());
            api.begin(&uid, "resume", none());
            api.get("/instances").json()["results"][0]["lastOperationUid"] == ended
        }
        Quirk::RowsLackCreationTime => {
            let has_time = |path| api.get(path).body.contains("instanceConfigDtCreated");
            !has_time("/instances") && has_time("/instances?fields=instanceConfigDtCreated")
        }
        Quirk::AuxiliaryAddresses => {
            api.seeded("vcexternalip");
            let total = |path| api.get(path).json()["total"].take();
            [total("/instances"), total("/instances?isAuxiliary=false")] == [2, 1]
        }
        Quirk::UnknownFieldsThrow => api.get("/instances?fields=displayName").status == 500,
        Quirk::Strict => {
            let (toy, url) = (new("dummy"), format!("{}/instances", api.endpoint()));
            let with_more = json!({"instanceUid": toy, "operation": "create", "note": ""});
            let statuses = [
                api.get("/instances?fields=displayName"),
                api.get("/instances?search=new"),
                api.get("/instances?pageSize=5"),
                api.get("/services"),
                api.post("/instanceOperations", with_more),
                api.launch(&api.draft(&toy, "create").uid()),
                http("GET", &url, &(api.headers() + "Referer: here\r\n"), ""),
            ];
            statuses.map(|reply| reply.status) == [400, 400, 400, 400, 400, 400, 403]
        }
        other => panic!("{other} has no check"),
    }
}

#[test]
fn each_quirk_shows_when_it_is_on_and_only_then() {
    for &quirk in Quirk::ALL {
        assert!(!shows(quirk, &Api::start()), "{quirk} shows while off");
        let api = Api::start();
        api.only(quirk);
        assert!(shows(quirk, &api), "{quirk} does not show");
    }
}

/// The cert-manager webhook's calls: it finds parameters by label, and never validates.
#[test]
fn a_client_that_goes_by_labels_creates_and_deletes_a_record_in_strict_mode() {
    let api = Api::start();
    api.only(Quirk::Strict);
    let zone = api.seeded("zones_v2");
    api.register("dnsrecord", "acme");
    let list = "/instances?page=1&pageSize=100&serviceId=111\
                &fields=instanceUid,displayName,instanceConfigDtCreated";
    let uid = api.get(list).json()["results"][0]["instanceUid"].take();
    let run = |operation: &str, id: u32, values: &[(&str, &str)]| {
        let body = json!({"instanceUid": uid, "operation": operation, "svcOperationId": id});
        let draft = api.post("/instanceOperations", body).uid();
        let form =
            format!("/instanceOperations/default/{id}?fields=operation,svcOperationId,cfsParams");
        let form = api.get(&form).json()["svcOperation"]["cfsParams"].take();
        for (label, text) in values {
            let field = form
                .as_array()
                .unwrap()
                .iter()
                .find(|it| it["label"] == *label);
            let id = &field.unwrap()["svcOperationCfsParamId"];
            let body = json!({"instanceOperationUid": draft, "svcOperationCfsParamId": id, "paramValue": text});
            api.post("/instanceOperationCfsParams", body);
        }
        api.call("POST", &format!("/instanceOperations/{draft}/run"), "");
        assert_eq!(api.operation(&draft)["isSuccessful"], true);
    };
    let values = [
        ("UUID Зоны", &*zone),
        ("Тип DNS-записи", "TXT"),
        ("Имя записи", "_acme-challenge"),
        ("Значение записи", "proof"),
        ("TTL записи (в секундах)", "120"),
    ];
    run("create", 45, &values);
    assert_eq!(api.instance("acme").unwrap().params["recordInput"], "proof");
    run("delete", 46, &[]);
    assert!(api.instance("acme").unwrap().deleted);
}
