//! The messages and services that `build.rs` compiles from `proto/`.

tonic::include_proto!("tfplugin6");

pub mod plugin {
    tonic::include_proto!("plugin");
}
