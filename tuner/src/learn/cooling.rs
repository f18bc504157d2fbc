//! The stretches of a run that learn at a lower rate.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A high rate learns fastest, but leaves noise in the tables. So the last part of a budget is learned at a lower one.
const COOL_PART: u32 = 7;
const COOL_RATE: f32 = 0.2;

/// Each stretch has the moves that are made before it, and by its end. An extended run has several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cooling(pub Vec<[u64; 2]>);

impl Cooling {
    pub fn covers(&self, made: u64) -> bool {
        self.0.iter().any(|&[start, end]| (start..end).contains(&made))
    }

    /// The factor on the rate of a game that begins after so many moves.
    pub fn factor(&self, made: u64) -> f32 {
        if self.covers(made) { COOL_RATE } else { 1.0 }
    }

    /// The stretches that a run has played after so many moves.
    #[must_use]
    pub fn until(&self, made: u64) -> Self {
        Self(self.0.iter().map(|&[start, end]| [start, end.min(made)]).filter(|[start, end]| start < end).collect())
    }

    /// Plans what is left of a budget of moves anew.
    pub fn plan_for(&mut self, made: u64, budget: u64) {
        *self = self.until(made);
        let start = made.max(budget - budget / u64::from(COOL_PART));
        self.0.extend((start < budget).then_some([start, budget]));
    }

    /// Starts the stretch of a timed run, once that share of its time is `spent`.
    pub fn follow_clock(&mut self, made: u64, spent: f64) {
        if self.0.is_empty() && spent >= 1.0 - 1.0 / f64::from(COOL_PART) {
            self.0.push([made, u64::MAX]);
        }
    }
}

impl fmt::Display for Cooling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stretches: Vec<String> = self.0.iter().map(|[start, end]| format!("{start}..{end}")).collect();
        f.write_str(&if stretches.is_empty() { "off".to_owned() } else { stretches.join(",") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_budget_keeps_what_was_played_and_cools_its_own_end() {
        let mut cooling = Cooling::default();
        cooling.plan_for(0, 700);
        assert_eq!([599, 600, 699].map(|made| cooling.factor(made)), [1.0, COOL_RATE, COOL_RATE]);
        assert_eq!(cooling.until(600).to_string(), "off");
        cooling.plan_for(650, 7000);
        assert_eq!(cooling.to_string(), "600..650,6000..7000");
        cooling.plan_for(5000, 5100);
        assert_eq!(cooling.to_string(), "600..650,5000..5100");
    }

    #[test]
    fn a_timed_run_cools_from_where_its_last_part_begins() {
        let mut cooling = Cooling::default();
        [(10, 0.5), (20, 0.9), (30, 1.0)].into_iter().for_each(|(made, spent)| cooling.follow_clock(made, spent));
        assert_eq!(cooling.until(35).to_string(), "20..35");
    }
}
