//! The `sternhalma` command.

fn main() -> std::process::ExitCode {
    sternhalma::run_command_line()
}
