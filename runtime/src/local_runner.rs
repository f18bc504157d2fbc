use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tune2048_game::{Cancel, Game};
use tune2048_heuristic::term::Registry;
use tune2048_search::{Engine, Player};
use tune2048_tuner::batch::{BatchError, Job, MAX_THREADS, Outcome, Runner};

use crate::platform::cores;

/// At depths 1 and 2 the engine plays several games side by side, so a thread takes at least and at most so many.
const LOCKSTEP_SHARES: [[u64; 2]; 2] = [[16, 256], [1, 64]];

/// Each idle thread of a pool searches all others for work, so a pool has at most so many, or one a core.
const THREAD_CAP: usize = 256;

/// Plays batches on this machine's threads. The outcomes do not depend on how many there are.
pub struct LocalRunner {
    registry: Registry,
    pool: ThreadPool,
    engines: Vec<Mutex<Engine>>,
}

impl LocalRunner {
    /// A runner that knows the terms of `registry`, on `threads` threads or else one a core.
    pub fn new(registry: Registry, threads: Option<usize>) -> Result<Self, BatchError> {
        let cores = || cores().min(MAX_THREADS);
        let threads = threads.unwrap_or_else(cores);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(BatchError::Threads(threads));
        }
        let threads = threads.min(cores().max(THREAD_CAP));
        let pool = ThreadPoolBuilder::new().num_threads(threads);
        // A browser's worker can start no thread.
        let pool = if cfg!(target_family = "wasm") { pool.use_current_thread() } else { pool }.build();
        let pool =
            pool.map_err(|error| BatchError::Runner(format!("cannot start {threads} threads: {error}").into()))?;
        Ok(Self { registry, pool, engines: (0..threads).map(|_| Mutex::default()).collect() })
    }

    /// Sets the size of each thread's transposition table; 0 switches it off.
    #[must_use]
    pub fn with_table_bytes(self, bytes: usize) -> Self {
        let engines = self.engines.iter().map(|_| Mutex::new(Engine::new().with_table_bytes(bytes))).collect();
        Self { engines, ..self }
    }

    /// Does other parallel work, such as a deep analysis or an exact solution, on this runner's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    fn work(&self, thread: usize, batch: &Batch, cancel: &Cancel) -> Result<(), BatchError> {
        let mut engine = lock(&self.engines[thread]);
        let mut loaded: Option<(usize, Player)> = None;
        while let Some(share) = batch.take(loaded.as_ref().map(|(job, _)| *job)) {
            let job = &batch.jobs[share.job];
            let player = match loaded.take() {
                Some((index, player)) if index == share.job => player,
                _ => job.strategy.player(&self.registry)?,
            };
            let seeds = job.seeds.slice(share.first, share.count);
            let mut games: Vec<Game> = seeds.iter().map(|seed| job.game(player.rules(), seed)).collect();
            engine.play(&player, &mut games, cancel)?;
            batch.record(share, &games);
            loaded = Some((share.job, player));
        }
        Ok(())
    }
}

impl Runner for LocalRunner {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let outcomes = jobs.iter().map(|job| Mutex::new(vec![Outcome::default(); job.seeds.len() as usize])).collect();
        let queue = Mutex::new(Queue { taken: vec![0; jobs.len()], unopened: 0, abandoned: false });
        let batch = Batch { jobs, queue, outcomes, played, threads: self.engines.len() };
        let results = self.pool.broadcast(|thread| {
            self.work(thread.index(), &batch, cancel).inspect_err(|_| lock(&batch.queue).abandoned = true)
        });
        results.into_iter().collect::<Result<(), _>>()?;
        Ok(batch.outcomes.iter().map(|outcomes| std::mem::take(&mut *lock(outcomes))).collect())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Batch<'a> {
    jobs: &'a [Job],
    queue: Mutex<Queue>,
    outcomes: Vec<Mutex<Vec<Outcome>>>,
    played: &'a (dyn Fn(u64) + Sync),
    threads: usize,
}

struct Queue {
    /// For each job, the games handed out.
    taken: Vec<u64>,
    /// The first job that no thread has begun.
    unopened: usize,
    abandoned: bool,
}

#[derive(Clone, Copy)]
struct Share {
    job: usize,
    first: u64,
    count: u64,
}

impl Batch<'_> {
    /// A thread stays with its job, whose tables it has baked, then opens a new one, and at the end helps the others.
    fn take(&self, current: Option<usize>) -> Option<Share> {
        let queue = &mut *lock(&self.queue);
        let left = |job: &usize| self.jobs[*job].seeds.len() - queue.taken[*job];
        let job = current
            .filter(|job| left(job) > 0)
            .or_else(|| (queue.unopened..self.jobs.len()).find(|job| left(job) > 0))
            .or_else(|| (0..self.jobs.len()).max_by_key(left).filter(|job| left(job) > 0))
            .filter(|_| !queue.abandoned)?;
        let strategy = &self.jobs[job].strategy;
        let is_small = !strategy.rules().shape.is_large();
        let [least, most] = match strategy.weights().map_or(Some(1), |weights| weights.search.fixed_depth()) {
            Some(depth @ (1 | 2)) if is_small => LOCKSTEP_SHARES[depth as usize - 1],
            _ => [1, 1],
        };
        let helpers = if job + self.threads < self.jobs.len() { 1 } else { self.threads as u64 };
        let wanted = (left(&job) / helpers).clamp(least, most);
        let share = Share { job, first: queue.taken[job], count: wanted.min(left(&job)) };
        queue.taken[job] += share.count;
        queue.unopened = queue.unopened.max(job + 1);
        Some(share)
    }

    fn record(&self, share: Share, games: &[Game]) {
        let places = share.first as usize..(share.first + share.count) as usize;
        lock(&self.outcomes[share.job])[places]
            .iter_mut()
            .zip(games)
            .for_each(|(place, game)| *place = Outcome::of(game));
        (self.played)(share.count);
    }
}
