//! The messages and services that `build.rs` compiles from `proto/`.

tonic::include_proto!("pulumirpc");

pub mod engine {
    tonic::include_proto!("engine/pulumirpc");
}
