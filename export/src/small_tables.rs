//! Tables that fit a size: the entries that games read most, rounded.
//!
//! The file lists them in rising order, each as two numbers: the entries skipped before it, and its multiple k of the
//! step, as 2k or, below 0, as -2k - 1. A number has seven bits a byte, the lowest first, and the top bit says that more
//! follow (LEB128).

use std::sync::Arc;

use tune2048_game::{Cancel, Game, Rules};
use tune2048_heuristic::network::{NETWORK, Network, NetworkError, Places, Portably, Tables};
use tune2048_search::SearchError;

use crate::ExportError;

/// The step, as a share of a typical entry. Most then take one byte.
const STEP_PER_ENTRY: f32 = 1.0 / 32.0;

pub struct SmallTables {
    pub content: Vec<u8>,
    /// What the content stands for.
    pub tables: Arc<Tables>,
    pub(crate) step: f32,
    pub(crate) kept: usize,
}

impl SmallTables {
    /// The moves whose reads are counted. A small network's entries are all read soon.
    pub fn survey_moves(network: &Network) -> u64 {
        (network.tables.tuples().entries() as u64 / 4).min(4_000_000)
    }

    /// `advance` is told of the moves of each game of the survey.
    pub fn new(
        network: &Network,
        rules: &Rules,
        most_bytes: usize,
        cancel: &Cancel,
        advance: &dyn Fn(u64),
    ) -> Result<Self, ExportError> {
        let (tuples, values) = (network.tables.tuples(), network.tables.values());
        let reads = count_reads(network, rules, cancel, advance)?;
        let read = || reads.iter().zip(values).filter(|&(&reads, _)| reads > 0);
        let total =
            |of: fn(f32) -> f32| read().map(|(&reads, &value)| f64::from(reads) * f64::from(of(value))).sum::<f64>();
        let typical = ((total(f32::abs) / total(|_| 1.0)) as f32).max(f32::MIN_POSITIVE / STEP_PER_ENTRY);
        // With a power of two, sums of entries are exact in every language.
        let step = f32::from_bits((typical * STEP_PER_ENTRY).to_bits() & 0xFF80_0000);

        let mut entries: Vec<Entry> = (0..)
            .zip(values.iter().zip(&reads))
            .map(|(place, (value, &reads))| Entry { place, multiple: (value / step).round() as i16, reads })
            .filter(|entry| entry.multiple != 0)
            .collect();
        entries.iter_mut().for_each(|entry| entry.place = tuples.reorder(entry.place).unwrap_or(0));
        // Dropping an entry makes an error of its size on each read.
        entries.sort_unstable_by_key(|it| {
            (std::cmp::Reverse((2 * u64::from(it.reads) + 1) * u64::from(it.multiple.unsigned_abs())), it.place)
        });
        // Each takes two bytes or more.
        entries.truncate(most_bytes / 2);
        let mut by_place: Vec<(usize, Entry)> = entries.into_iter().enumerate().collect();
        by_place.sort_unstable_by_key(|(_, entry)| entry.place);
        let first = |count: usize| by_place.iter().filter(move |(order, _)| *order < count).map(|(_, entry)| entry);
        let counts: Vec<usize> = (1..=by_place.len()).collect();
        let kept = counts.partition_point(|&count| encode(first(count)).len() <= most_bytes);

        let mut tables = network.tables.emptied()?;
        for entry in first(kept) {
            tables.values_mut()[tuples.reorder(entry.place).unwrap_or(0) as usize] = f32::from(entry.multiple) * step;
        }
        Ok(Self { content: encode(first(kept)), tables: tables.into(), step, kept })
    }
}

struct Entry {
    place: u32,
    multiple: i16,
    reads: u32,
}

/// How often the network's own games at depth 1 read each entry.
fn count_reads(
    network: &Network,
    rules: &Rules,
    cancel: &Cancel,
    advance: &dyn Fn(u64),
) -> Result<Vec<u32>, ExportError> {
    let entries = network.tables.values().len();
    let mut reads = NETWORK.take(4 * entries as u64, || vec![0_u32; entries]).map_err(NetworkError::from)?;
    let (mut room, mut moves) = (Places::default(), 0);
    // The tables are scored on games whose seeds are hashes, and so not these.
    for seed in 0.. {
        let mut game = Game::new(rules, seed);
        while !game.is_over() {
            let mut best = (None, f64::NEG_INFINITY);
            for (direction, slide) in game.board().moves() {
                let word = network.indexer.word(slide.board.ranks());
                let worth = slide.gained as f64 + network.value(Portably, word, &mut room);
                best = if worth > best.1 { (Some(direction), worth) } else { best };
                network.indexer.places(Portably, word, &mut room).iter().for_each(|&place| reads[place as usize] += 1);
            }
            best.0.into_iter().for_each(|direction| _ = game.play(direction));
        }
        let played = u64::from(game.moves()).max(1);
        advance(played);
        moves += played;
        cancel.check().map_err(SearchError::from)?;
        if moves >= SmallTables::survey_moves(network) {
            break;
        }
    }
    Ok(reads)
}

fn encode<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<u8> {
    let (mut bytes, mut next) = (Vec::new(), 0);
    for entry in entries {
        let multiple = i32::from(entry.multiple);
        for mut number in [entry.place - next, ((multiple << 1) ^ (multiple >> 31)) as u32] {
            while number > 127 {
                bytes.push(number as u8 | 128);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        next = entry.place + 1;
    }
    bytes
}
