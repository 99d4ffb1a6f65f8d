//! The `saltus` command. Its code is in the library, so that what it needs need not be public.

fn main() -> std::process::ExitCode {
    saltus::run_command()
}
