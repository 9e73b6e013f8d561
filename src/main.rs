//! The `conejet` command.

/// Exact algebra makes many small allocations, which are slow in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    conejet::cli::main()
}
