fn main() -> std::process::ExitCode {
    facedown::run()
}
