//! The pages whose Rust examples `cargo test` compiles.
