//! A network's numbers, in memory and as a safetensors file.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use safetensors::{Dtype, SafeTensorError, SafeTensors, View};
use sha2::{Digest, Sha256};
use tune2048_memory::{Need, Pages};

use super::order::Order;
use super::{NetworkError, Tuple, Tuples, tdl2048};

/// A network's tables, or a copy of them on their way from or to a file.
pub const NETWORK: Need = Need { what: "the network", remedy: "use a smaller network" };

/// Any sum of entries up to this fits 32 bits.
const MAX_ENTRY: f32 = 1e30;

/// The tables of all tuples, one after another.
pub struct Tables {
    tuples: Tuples,
    /// The indices of the tuples of cells that are read under no symmetry. Only a file of TDL2048 has any.
    pub(super) read_once: Vec<usize>,
    pages: Pages,
}

impl Tables {
    pub fn zeroed(tuples: Tuples) -> Result<Self, NetworkError> {
        Ok(Self { pages: NETWORK.zeroed_pages(size_of::<f32>() * tuples.entries())?, tuples, read_once: Vec::new() })
    }

    /// Tables of zeros that are read as these are.
    pub fn emptied(&self) -> Result<Self, NetworkError> {
        Ok(Self { read_once: self.read_once.clone(), ..Self::zeroed(self.tuples.clone())? })
    }

    /// Reads the content of the file at `path`: TDL2048's if its name ends in `.w`, and else safetensors.
    pub fn read(path: &Path, bytes: &[u8], tuples: Option<&Tuples>) -> Result<Self, NetworkError> {
        let malformed = |cause| NetworkError::malformed(path, cause);
        let (tuples, contents) = match tuples.filter(|_| !Self::is_tdl2048(path)) {
            Some(tuples) => (tuples.clone(), tensors(bytes, tuples).map_err(malformed)?),
            None => tdl2048::tables(bytes, tuples).map_err(malformed)?,
        };
        let mut tables = Self::zeroed(tuples)?;
        if Self::is_tdl2048(path) {
            tables.read_once = tdl2048::without_symmetry(&tables.tuples);
        }
        for ((tuple, entries), content) in tables.tuples.tables().zip(contents) {
            tuple.order().copy(content, &mut tables.pages[4 * entries.start..4 * entries.end]);
        }
        let is_sound = tables.values().iter().fold(true, |sound, value| sound & (value.abs() <= MAX_ENTRY));
        is_sound.then_some(tables).ok_or_else(|| malformed(format!("an entry is no number, or beyond ±{MAX_ENTRY:e}")))
    }

    /// Whether a file's name ends in `.w`, or like that of a packed one.
    pub(crate) fn is_tdl2048(path: &Path) -> bool {
        let name = path.to_string_lossy().to_lowercase();
        [".w", ".w.xz", ".w.gz", ".w.zip"].iter().any(|ending| name.ends_with(ending))
    }

    /// A flat tensor of 32-bit floats for each tuple, under the tuple's name.
    pub fn to_safetensors(&self) -> Result<Vec<u8>, SafeTensorError> {
        let tensor = |(tuple, entries): (&Tuple, Range<usize>)| Tensor {
            order: tuple.order(),
            shape: [entries.len()],
            content: &self.pages[4 * entries.start..4 * entries.end],
        };
        safetensors::serialize(self.tuples.names().into_iter().zip(self.tuples.tables().map(tensor)), None)
    }

    /// The content of those tensors, one after another.
    pub fn in_file_order(&self) -> Result<Vec<u8>, NetworkError> {
        let mut content = NETWORK.take(self.pages.len() as u64, || vec![0; self.pages.len()])?;
        for (tuple, entries) in self.tuples.tables() {
            let bytes = 4 * entries.start..4 * entries.end;
            tuple.order().copy(&self.pages[bytes.clone()], &mut content[bytes]);
        }
        Ok(content)
    }

    /// The bytes that [`Self::to_safetensors`] takes: the file's, and those of one table more.
    pub fn room_to_write(&self) -> u64 {
        let largest = self.tuples.tables().map(|(_, entries)| entries.len()).max().unwrap_or(0);
        4 * (self.tuples.entries() + largest) as u64
    }

    pub fn tuples(&self) -> &Tuples {
        &self.tuples
    }

    /// Whether the tuple at this index is read as it stands, under no symmetry.
    pub fn is_read_once(&self, tuple: usize) -> bool {
        self.tuples.is_read_once(tuple, &self.read_once)
    }

    /// Sets each entry of the tuple at `index` to `value` of its place in a file's table.
    pub fn fill(&mut self, index: usize, value: impl Fn(usize) -> f32) {
        let Some((order, entries)) = self.tuples.tables().nth(index).map(|(it, entries)| (it.order(), entries)) else {
            return;
        };
        (0..).zip(&mut self.values_mut()[entries]).for_each(|(at, entry)| *entry = value(order.apply(at) as usize));
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.pages)
    }

    #[inline(always)]
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.pages)
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.pages
    }
}

/// One table, which is put in the file's order only as it is written.
struct Tensor<'a> {
    order: Order,
    shape: [usize; 1],
    content: &'a [u8],
}

impl View for Tensor<'_> {
    fn dtype(&self) -> Dtype {
        Dtype::F32
    }

    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn data(&self) -> Cow<'_, [u8]> {
        let mut data = vec![0; self.content.len()];
        self.order.copy(self.content, &mut data);
        data.into()
    }

    fn data_len(&self) -> usize {
        self.content.len()
    }
}

fn tensors<'a>(bytes: &'a [u8], tuples: &Tuples) -> Result<Vec<&'a [u8]>, String> {
    let file = SafeTensors::deserialize(bytes).map_err(|error| format!("it is no safetensors file ({error})"))?;
    let content = |(name, (_, entries)): (String, (_, Range<usize>))| match file.tensor(&name) {
        Ok(tensor) if tensor.dtype() == Dtype::F32 && tensor.data().len() == 4 * entries.len() => Ok(tensor.data()),
        _ => Err(format!("it has no tensor {name:?} of {} 32-bit floats", entries.len())),
    };
    tuples.names().into_iter().zip(tuples.tables()).map(content).collect()
}

/// In hex digits, as `sha256sum` writes it.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
