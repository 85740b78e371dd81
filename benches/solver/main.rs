//! The solver and the generator beside their peers, on one thread and in CPU time.
//!
//! `cargo bench --no-default-features --features peers --bench solver [-- ROW...]` runs the rows
//! whose names contain any `ROW`. Tatham's generator is Debian's `sgt-puzzles`.

#[cfg(unix)]
mod boards;
#[cfg(unix)]
mod clicks;
#[cfg(unix)]
mod clock;
#[cfg(unix)]
mod coach;
#[cfg(unix)]
mod import;
#[cfg(unix)]
mod row;
#[cfg(unix)]
mod rows;

#[cfg(unix)]
fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    for (name, measure) in rows::all() {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            let row = measure();
            let verdict = if row.met { "met" } else { "MISSED" };
            println!(
                "{name:<22} {}\n{:22} target: {} ({verdict})",
                row.result, "", row.target
            );
        }
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("This benchmark needs the CPU clocks of Unix.");
}
