use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::tempdir;
use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_runtime::files::{Destination, FileError};
use tune2048_runtime::study::{Event, Study, read_findings};
use tune2048_runtime::{Error, LocalRunner, read_record};
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner};
use tune2048_tuner::optimizer::Method;
use tune2048_tuner::stats::Spread;
use tune2048_tuner::study::{Findings, StudySettings as Settings};

use crate::{players, runner};

fn small(families: &[&str]) -> Settings {
    let mut settings = Settings::new(players(families), 5);
    (settings.repeats, settings.games, settings.final_games) = (2, Some(300), Some(30));
    settings
}

fn create(settings: Settings, folder: &Path) -> Result<Study, Error> {
    Study::create(settings, &Registry::default(), &Destination::new(folder), |_| String::new())
}

fn finish(mut study: Study) -> Findings {
    study.finish(&runner(2), &Cancel::new(), &|_| ()).unwrap()
}

fn open(folder: &Path) -> Result<Study, Error> {
    Study::open(folder, &Registry::default(), |_| String::new())
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within = |entry: fs::DirEntry| match PathBuf::from(entry.file_name()) {
        name if entry.path().is_dir() => {
            files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)).collect()
        }
        name => vec![(name, fs::read(entry.path()).unwrap())],
    };
    fs::read_dir(folder).unwrap().flatten().flat_map(within).collect()
}

/// Every file that holds no time, nor the checksum of one that does.
fn results(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    files(folder)
        .into_iter()
        .filter(|(path, _)| !["study.json", "checkpoint.json", ".written.json"].iter().any(|name| path.ends_with(name)))
        .collect()
}

fn means(findings: &Findings) -> Vec<(&str, f64)> {
    findings.families.iter().map(|family| (family.name.as_str(), family.mean.mean)).collect()
}

struct Watched(LocalRunner, Mutex<Vec<u64>>);

impl Runner for Watched {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Outcome>>, BatchError> {
        self.1.lock().unwrap().extend(jobs.iter().flat_map(|job| job.seeds.iter()));
        self.0.run(jobs, cancel, played)
    }
}

#[test]
fn every_run_is_kept_and_no_game_is_played_twice() {
    let (folder, watched) = (tempdir().unwrap(), Watched(runner(2), Mutex::default()));
    let mut settings = small(&["random", "kaufer"]);
    settings.methods = vec![Method::Cma, Method::Ga];
    let findings = create(settings, folder.path()).unwrap().finish(&watched, &Cancel::new(), &|_| ()).unwrap();
    let seeds = watched.1.into_inner().unwrap();
    assert_eq!(seeds.iter().collect::<HashSet<_>>().len(), seeds.len());

    let [first, second, random] = &findings.families[..] else { panic!("{:?}", means(&findings)) };
    assert_eq!((random.name.as_str(), random.mean.spread, random.runs.len()), ("random", Spread::BetweenGames, 0));
    for family in [first, second] {
        assert_eq!(family.name, format!("kaufer ({})", family.method.unwrap()));
        assert_eq!((family.mean.spread, family.runs.len()), (Spread::BetweenRuns, 2));
        assert_eq!(family.untuned.summary.moments.count(), 60);
        for run in &family.runs {
            let record = read_record(&folder.path().join(&run.folder), |_| String::new()).unwrap();
            assert_eq!((record.settings.seed, Some(record.settings.method)), (run.seed, family.method));
            assert!(record.result.unwrap().games <= 300);
        }
    }
}

#[test]
fn resumes_to_the_same_results() {
    let (whole, broken) = (tempdir().unwrap(), tempdir().unwrap());
    let settings = small(&["kaufer", "random", "empty"]);
    let expected = finish(create(settings.clone(), whole.path()).unwrap());

    drop(create(settings, broken.path()).unwrap());
    let mut stops = 0;
    while !read_findings(broken.path()).unwrap().finished {
        let (cancel, games) = (Cancel::new(), AtomicU64::new(0));
        let stop_soon = |event: Event| {
            if matches!(event, Event::Played(more) if games.fetch_add(more, Ordering::Relaxed) + more > 40 + 10 * stops)
            {
                cancel.cancel();
            }
        };
        if let Err(error) = open(broken.path()).unwrap().finish(&runner(1), &cancel, &stop_soon) {
            assert!(matches!(error, Error::Batch(BatchError::Cancelled(_))), "{error}");
            stops += 1;
        }
    }
    assert!(stops > 8, "{stops}");
    assert_eq!(means(&finish(open(broken.path()).unwrap())), means(&expected));
    assert!(results(broken.path()) == results(whole.path()));
}

#[test]
fn overwriting_reuses_no_older_run() {
    let (fresh, reused) = (tempdir().unwrap(), tempdir().unwrap());
    let mut older = small(&["kaufer", "random"]);
    older.fixes = vec!["grid".parse().unwrap()];
    finish(create(older, reused.path()).unwrap());
    assert!(matches!(create(small(&["kaufer"]), reused.path()), Err(Error::File(FileError::Occupied(_)))));

    finish(create(small(&["kaufer"]), fresh.path()).unwrap());
    finish(
        Study::create(
            small(&["kaufer"]),
            &Registry::default(),
            &Destination { overwrite: true, ..Destination::new(reused.path()) },
            |_| String::new(),
        )
        .unwrap(),
    );
    assert!(results(reused.path()) == results(fresh.path()));
}

#[test]
fn a_family_that_is_all_fixed_is_scored_as_it_is() {
    let folder = tempdir().unwrap();
    let mut settings = small(&["empty", "kaufer"]);
    settings.fixes = ["empty=-5", "loss", "grid"].map(|fix| fix.parse().unwrap()).to_vec();
    let findings = finish(create(settings, folder.path()).unwrap());
    let empty = findings.families.iter().find(|family| family.name == "empty").unwrap();
    assert!(empty.method.is_none() && empty.runs.is_empty());
    // Only with the fixed, negative weight does it shun merges.
    assert!(empty.mean.mean < 1_500.0, "{}", empty.mean.mean);
}

#[test]
fn refuses_bad_settings_before_it_makes_a_folder() {
    let parent = tempdir().unwrap();
    let refusal = |change: &dyn Fn(&mut Settings)| {
        let mut settings = small(&["random", "kaufer"]);
        change(&mut settings);
        let error = create(settings, &parent.path().join("study")).err().unwrap();
        assert!(matches!(error, Error::Study(_)) && files(parent.path()).is_empty());
        error.to_string()
    };
    assert!(refusal(&|settings| settings.games = Some(3)).contains(r#""kaufer": a budget of 3 games"#));
    assert!(refusal(&|settings| settings.repeats = 0).contains("at least 1 repeat"));
    assert!(refusal(&|settings| settings.methods = vec![Method::Ga; 2]).contains("ga is named twice"));
    assert!(refusal(&|settings| settings.fixes = vec!["emty.weight".parse().unwrap()]).contains("empty.weight"));
}

#[test]
fn refuses_a_held_or_damaged_folder_and_changes_nothing() {
    let folder = tempdir().unwrap();
    assert!(matches!(open(folder.path()), Err(Error::NotAStudy(_))));
    let held = create(small(&["kaufer"]), folder.path()).unwrap();
    assert!(matches!(open(folder.path()), Err(Error::File(FileError::Locked(_)))));
    drop(held);

    let path = folder.path().join("study.json");
    let text = fs::read_to_string(&path).unwrap();
    let cases =
        [(text.replace(r#""repeats":2"#, r#""repeats":3"#), "checksum"), (text.replacen(":2,", ":3,", 1), "newer")];
    for (changed, cause) in cases {
        fs::write(&path, &changed).unwrap();
        assert!(open(folder.path()).err().unwrap().to_string().contains(cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), changed);
    }
}

#[test]
fn a_saved_study_of_format_1_opens_and_resumes() {
    // It was stopped in its second run, and is kept without its run folders, whose format is a matter of its own.
    let (saved, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/study-format-1"), tempdir().unwrap());
    for (path, bytes) in files(&saved) {
        fs::create_dir_all(folder.path().join(&path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), bytes).unwrap();
    }
    let before = read_findings(folder.path()).unwrap();
    assert_eq!((before.finished, before.families[0].runs.len()), (false, 1));
    let after = finish(open(folder.path()).unwrap());
    assert_eq!((after.finished, after.families[0].runs.len()), (true, 2));
    assert_eq!(after.families[0].runs[0].score, before.families[0].runs[0].score);
}
