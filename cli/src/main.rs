//! The `tune2048` program.

#[global_allocator]
static ALLOCATOR: tune2048::ExitWhenFull = tune2048::ExitWhenFull;

fn main() -> std::process::ExitCode {
    tune2048::App::new().run(std::env::args_os().skip(1)).into()
}
