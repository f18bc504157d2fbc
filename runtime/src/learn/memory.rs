//! All that a run has learned, and its two files.

use std::io;
use std::path::Path;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};
use tune2048_heuristic::network::{NETWORK, NetworkError, Tables, Tuples, sha256};
use tune2048_heuristic::weights::NetworkFile;
use tune2048_memory::Pages;
use tune2048_tuner::learn::Entries;
use zerocopy::FromBytes;

use crate::Error;
use crate::files::Folder;

const KINDS: [&str; 2] = ["tables", "errors"];
const EXTENSION: &str = ".safetensors";
/// Its place and its two sums, in their lists and again in the file's content.
const ROOM_TO_WRITE_AN_ERROR: u64 = 24;

pub(super) struct Memory {
    tables: Tables,
    errors: Pages,
}

/// The files of one save. Each save's have names of their own, so the last ones stand until a checkpoint names these.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Saved {
    pub moves: u64,
    /// Those of the tables and of the errors.
    sha256: [String; 2],
}

impl Saved {
    fn name(&self, kind: usize) -> String {
        format!("{}-{}{EXTENSION}", KINDS[kind], self.moves)
    }

    pub fn names(&self) -> [String; 2] {
        [0, 1].map(|kind| self.name(kind))
    }

    pub fn network(&self, tuples: &Tuples, folder: &Path) -> NetworkFile {
        self.file(0, tuples, folder)
    }

    fn file(&self, kind: usize, tuples: &Tuples, folder: &Path) -> NetworkFile {
        NetworkFile::new(tuples.clone(), folder.join(self.name(kind)), self.sha256[kind].clone())
    }
}

impl Memory {
    pub fn of(tables: Tables) -> Result<Self, NetworkError> {
        Ok(Self { errors: NETWORK.zeroed_pages(size_of::<u64>() * tables.tuples().entries())?, tables })
    }

    pub fn load(saved: &Saved, tuples: &Tuples, folder: &Path) -> Result<Self, NetworkError> {
        let [tables, errors] = [0, 1].map(|kind| saved.file(kind, tuples, folder));
        let mut memory = Self::of(Tables::read(tables.path(), &tables.content()?, Some(tuples))?)?;
        let cause = "it holds no errors of these tables".to_owned();
        memory.read_errors(&errors.content()?).ok_or_else(|| NetworkError::malformed(errors.path(), cause))?;
        Ok(memory)
    }

    fn read_errors(&mut self, bytes: &[u8]) -> Option<()> {
        let file = SafeTensors::deserialize(bytes).ok()?;
        let (places, errors) = (file.tensor("places").ok()?.data(), file.tensor("errors").ok()?.data());
        for (&place, &errors) in places.as_chunks().0.iter().zip(errors.as_chunks::<8>().0) {
            let place = self.tables.tuples().reorder(u32::from_le_bytes(place))?;
            self.errors.as_chunks_mut().0[place as usize] = errors;
        }
        Some(())
    }

    /// Most entries are never met, so only the others are listed.
    fn write_errors(&self, met: usize) -> Result<Vec<u8>, SafeTensorError> {
        let all = (0_u32..).zip(self.errors().iter().copied());
        let in_file = |(place, errors)| Some((self.tables.tuples().reorder(place)?, errors));
        let mut listed = (Vec::<u32>::with_capacity(met), Vec::<u64>::with_capacity(met));
        listed.extend(all.filter(|&(_, errors)| errors != 0).filter_map(in_file));
        let (places, errors) = listed;
        let tensors = [
            ("places", TensorView::new(Dtype::U32, vec![places.len()], bytemuck::cast_slice(&places))?),
            ("errors", TensorView::new(Dtype::F32, vec![places.len(), 2], bytemuck::cast_slice(&errors))?),
        ];
        safetensors::serialize(tensors, None)
    }

    fn errors(&self) -> &[u64] {
        bytemuck::cast_slice(&self.errors)
    }

    pub fn save(&self, moves: u64, folder: &Folder) -> Result<Saved, Error> {
        let mut saved = Saved { moves, sha256: Default::default() };
        let met = self.errors().iter().filter(|&&errors| errors != 0).count();
        for kind in 0..2 {
            let bytes = match kind {
                0 => NETWORK.take_even_swap(self.tables.room_to_write(), || self.tables.to_safetensors()),
                _ => NETWORK.take_even_swap(met as u64 * ROOM_TO_WRITE_AN_ERROR, || self.write_errors(met)),
            };
            let bytes = bytes
                .map_err(NetworkError::from)?
                .map_err(io::Error::other)
                .map_err(Error::io("write", &folder.path))?;
            folder.ledger()?.write(&saved.name(kind), &bytes)?;
            saved.sha256[kind] = sha256(&bytes);
        }
        Ok(saved)
    }

    pub fn entries(&mut self) -> Entries<'_> {
        const ALIGNED: &str = "pages are aligned, and hold whole entries";
        Entries {
            values: FromBytes::mut_from_bytes(self.tables.bytes_mut()).expect(ALIGNED),
            errors: FromBytes::mut_from_bytes(&mut self.errors).expect(ALIGNED),
        }
    }
}

/// Whether a file belongs to another save than `kept`.
pub(super) fn is_of_other_save(name: &str, kept: Option<&Saved>) -> bool {
    name.ends_with(EXTENSION) && kept.is_none_or(|kept| !kept.names().iter().any(|it| it == name))
}
