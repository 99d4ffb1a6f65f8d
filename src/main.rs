//! The `saltus` command. It sees only the library's public API.

mod cli;

fn main() -> std::process::ExitCode {
    let itself = Vec::from_iter(std::env::current_exe().map(Into::into));
    cli::run(std::env::args_os().skip(1).collect(), itself).into()
}
