fn main() -> std::process::ExitCode {
    referee::command_line()
}
