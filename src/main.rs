//! The `carom` command.

fn main() -> std::process::ExitCode {
    carom::run_command_line()
}
