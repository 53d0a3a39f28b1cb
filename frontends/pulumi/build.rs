//! Compiles the protocol definitions, with no need for `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto");
    let compile = |file| protox::compile([file], ["proto"]);
    tonic_prost_build::configure()
        .build_client(false)
        .compile_fds(compile("provider.proto")?)?;
    // Both files are of one package, and would otherwise be written to one place.
    let folder = std::path::Path::new(&std::env::var("OUT_DIR")?).join("engine");
    std::fs::create_dir_all(&folder)?;
    tonic_prost_build::configure()
        .build_server(false)
        .out_dir(folder)
        .compile_fds(compile("engine.proto")?)?;
    Ok(())
}
