//! The provider as a process: whom it serves, and how it ends.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, Run, binaries, fixtures, json};

use super::UP;

/// Calls a plugin at `port` as an engine does, over a connection of its own.
const CALLER: &str = r#"
import grpc
from google.protobuf.struct_pb2 import Struct
from pulumi.runtime.proto import provider_pb2 as pb, provider_pb2_grpc

def connect(port):
    channel = grpc.insecure_channel(f"127.0.0.1:{int(port)}", [("grpc.use_local_subchannel_pool", 1)])
    return provider_pb2_grpc.ResourceProviderStub(channel)

def struct(values):
    made = Struct()
    made.update(values)
    return made

def vault(port, instance):
    return connect(port).Invoke(pb.InvokeRequest(tok="nubes:index:getVaultSecrets", args=struct({"instanceId": instance})))
"#;

#[test]
fn during_an_up_no_process_but_the_engine_is_served() {
    let Some(stack) = Pulumi::new() else { return };
    // A script between the engine and the plugin, as version managers have, notes the port.
    let (folder, plugin) = (stack.path(), binaries().join("pulumi-resource-nubes"));
    let port = folder.join("port");
    let script = format!(
        "#!/bin/sh\n{plugin:?} \"$@\" | {{ read -r port; echo $port > {port:?}; echo $port; cat; }}\n"
    );
    stack.write_file("pulumi-resource-nubes", &script);
    let executable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(folder.join("pulumi-resource-nubes"), executable).unwrap();
    let first = [folder.to_owned(), xtask::pulumi::prefix().join("bin")];
    let inherited = env::var_os("PATH").unwrap();
    let path = env::join_paths(first.into_iter().chain(env::split_paths(&inherited)));
    let stack = stack.env("PATH", path.unwrap());

    let intrusion = r#"
def intrude(instance):
    try:
        return str(vault(open("port").read(), instance))
    except grpc.RpcError as error:
        return error.code().name

pulumi.export("answer", cache.id.apply(intrude))
"#;
    let cache = stack.instance("redis", "cache", json!({}));
    let run = stack.write([CALLER, &cache, intrusion].concat()).ok(&UP);
    assert_eq!(stack.outputs(true)["answer"], "UNAVAILABLE");
    run.says("refused a connection");
}

/// The Pulumi that we test with kills its plugins, so a script plays a later one.
#[test]
fn the_engine_may_connect_again_and_its_interrupt_ends_the_plugin_after_the_last_reply() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    fixtures::of("redis").seed_as(cloud, "cache", json!({}));
    cloud.fail_job(JobFault::hang());
    let engine = r#"
import signal, subprocess, sys, threading
from concurrent.futures import ThreadPoolExecutor
from google.protobuf.empty_pb2 import Empty
from pulumi.runtime.proto import engine_pb2_grpc

started = threading.Event()

class Engine(engine_pb2_grpc.EngineServicer):
    def Log(self, request, context):
        if "create started" in request.message:
            started.set()
        return Empty()

server = grpc.server(ThreadPoolExecutor())
engine_pb2_grpc.add_EngineServicer_to_server(Engine(), server)
address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
server.start()
plugin = subprocess.Popen([sys.argv[1], address], stdout=subprocess.PIPE)
port = plugin.stdout.readline()
connect(port).Configure(pb.ConfigureRequest(args=struct({})))
print(vault(port, sys.argv[2]))

provider, inputs = connect(port), struct({"resourceName": "files", "displayName": "files"})
create = provider.Create.future(pb.CreateRequest(urn="urn:pulumi:a::b::nubes:index:S3::it", properties=inputs))
started.wait()
plugin.send_signal(signal.SIGINT)
print(create.trailing_metadata())
sys.exit(plugin.wait())
"#;
    let mut python = cloud.command(&xtask::pulumi::python(), stack.path());
    python.args(["-c", &[CALLER, engine].concat()]);
    python.arg(binaries().join("pulumi-resource-nubes"));
    let run = Run::of(python.arg(cloud.uid("cache"))).ok();
    let secret = cloud.instance("cache").unwrap().vault.into_values().next();
    run.says(&secret.unwrap()).says(&cloud.uid("files"));
}
