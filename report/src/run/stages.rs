//! A run's stages in words.

use tune2048_text::format;
use tune2048_tuner::run::{Course, Episodes, Settings, Stage};

/// What a run that has stages is about to do. The clock decides how many games those of a timed run have.
pub fn plan(settings: &Settings) -> Option<String> {
    let stage = |stage: &Stage| match stage.games {
        Some(_) if settings.time.is_none() => words(stage),
        _ => course(stage.course),
    };
    let mut stages: Vec<String> = settings.stages.iter().map(stage).collect();
    if settings.stages.last()?.games.is_some() {
        stages.push(course(Course {
            episodes: settings.last_course().episodes,
            ..Course::under(settings.subject.search())
        }));
    }
    Some(format!("Plan: {}", stages.join(", then ")))
}

/// Why the result owes nothing to a stage, counted from 0.
pub fn dropped(stages: &[Stage], stage: usize) -> Option<String> {
    Some(format!("The {} did not help, so the run went on without their result.", course(stages.get(stage)?.course)))
}

/// Such as `2,000 games at depth 1`.
pub(super) fn words(stage: &Stage) -> String {
    let amount = stage.games.map_or("the rest as".to_owned(), format::count);
    format!("{amount} {}", course(stage.course))
}

/// Such as `crises with 1,500 nodes for phase 4x1024`.
fn course(Course { depth, nodes, episodes, phase, for_mean }: Course) -> String {
    let episodes = match episodes {
        Episodes::Whole => "games",
        Episodes::Late => "late games",
        Episodes::Crises => "crises",
    };
    let search = match nodes {
        Some(nodes) => format!("with {}", format::counted(nodes, "node")),
        None => format!("at depth {}", depth.unwrap_or_default()),
    };
    let phase = phase.map(|phase| format!(" for phase {phase}")).unwrap_or_default();
    format!("{episodes} {search}{phase}{}", if for_mean { " (ranked by score)" } else { "" })
}
