//! Times operations against each other on a machine that may be busy.
//!
//! The contestants take turns in batches that are shorter than a time slice, and each is given its
//! fastest batch. Other load can only slow a batch down, and it meets all contestants alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

const BATCH: Duration = Duration::from_micros(200);
const ROUNDS: usize = 300;

/// Operations that are timed in turns.
#[derive(Default)]
pub struct Race<'a> {
    contestants: Vec<Contestant<'a>>,
}

struct Contestant<'a> {
    name: String,
    run_batch: Box<dyn FnMut(u32) -> Duration + 'a>,
    batch_size: u32,
    fastest: Duration,
}

impl<'a> Race<'a> {
    /// Adds an operation. Dropping its result counts as part of it.
    pub fn enter<T>(&mut self, case: &str, contestant: &str, mut operation: impl FnMut() -> T + 'a) {
        let mut run_batch = move |size| {
            let start = Instant::now();
            for _ in 0..size {
                black_box(&operation());
            }
            start.elapsed()
        };
        let mut batch_size = 1;
        while batch_size < 1 << 20 && (0..5).any(|_| run_batch(batch_size) < BATCH / 2) {
            batch_size *= 2;
        }
        self.contestants.push(Contestant {
            name: format!("{case}\t{contestant}"),
            run_batch: Box::new(run_batch),
            batch_size,
            fastest: Duration::MAX,
        });
    }

    /// Prints a line for each operation: its case, its contestant and its nanoseconds, between tabs.
    pub fn run(mut self) {
        // Until it has freed a large block, glibc hands memory back to the system after each large
        // call. A host that has run for a while is past that.
        drop(black_box(vec![0_u8; 16 << 20]));
        for _ in 0..ROUNDS {
            for contestant in &mut self.contestants {
                contestant.fastest = contestant.fastest.min((contestant.run_batch)(contestant.batch_size));
            }
        }
        for Contestant { name, batch_size, fastest, .. } in self.contestants {
            println!("{name}\t{}", fastest.as_secs_f64() * 1e9 / f64::from(batch_size));
        }
    }
}

/// Prints the mean time of an operation whose cost comes now and then, in the form that [`Race::run`] has.
pub fn print_mean<T>(case: &str, contestant: &str, mut operation: impl FnMut() -> T) {
    const DURATION: Duration = Duration::from_secs(3);
    let (start, mut count) = (Instant::now(), 0);
    while start.elapsed() < DURATION {
        black_box(&operation());
        count += 1;
    }
    println!("{case}\t{contestant}\t{}", start.elapsed().as_secs_f64() * 1e9 / f64::from(count));
}
