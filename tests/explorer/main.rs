//! The program behind `cargo xtask explore`.

fn main() -> anyhow::Result<std::process::ExitCode> {
    nubes_explorer::main()
}
