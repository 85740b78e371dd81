//! The solver and the generator beside their peers, on one thread and in CPU time.
//!
//! `cargo bench --no-default-features --features peers --bench solver [-- ROW...]` runs the rows
//! whose names contain any `ROW`. Tatham's generator is Debian's `sgt-puzzles`.
//! `-- compare [OPTIONS]` compares two ways of guessing instead.

#[cfg(unix)]
mod boards;
#[cfg(unix)]
mod clicks;
#[cfg(unix)]
mod clock;
#[cfg(unix)]
mod coach;
#[cfg(unix)]
mod compare;
#[cfg(unix)]
mod import;
#[cfg(unix)]
mod row;
#[cfg(unix)]
mod rows;

#[cfg(unix)]
fn main() {
    use clap::Parser;

    // Cargo adds `--bench`.
    let arguments = std::env::args().skip(1);
    let wanted: Vec<String> = arguments.filter(|it| it != "--bench").collect();
    if wanted.first().is_some_and(|it| it == "compare") {
        let (report, _) = compare::Comparison::parse_from(wanted).run();
        println!("{report}");
        return;
    }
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
