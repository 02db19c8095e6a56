//! The `layers` command.

fn main() -> std::process::ExitCode {
    layers_cli::run()
}
