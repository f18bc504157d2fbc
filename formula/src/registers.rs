//! Gives the values of a program their registers. One is free again after its last use.

use rustc_hash::FxHashMap;

use crate::batch::CHUNKS;
use crate::instruction::{Instruction, Operation, Program};
use crate::machine::JOINED_KEYS;
use crate::node::{Id, Node};

/// So many chunks of floats fit the first cache.
const CACHED_CHUNKS: usize = 112;

/// An instruction on nodes.
pub(crate) struct Step {
    pub operation: Operation,
    pub to: Id,
    pub from: Vec<Id>,
    pub plus: Option<Id>,
}

/// The registers of bytes, or those of floats.
struct Bank {
    count: u32,
    free: Vec<u32>,
}

/// `inputs` are the nodes that the batch holds, each with its column.
pub(crate) fn allocate(nodes: &[Node], steps: &[Step], inputs: &[(Id, u32)], uniforms: Vec<Id>, root: Id) -> Program {
    let mut registers: FxHashMap<Id, u32> = inputs.iter().copied().chain(uniforms.iter().copied().zip(0..)).collect();
    let mut last_use: FxHashMap<Id, usize> = FxHashMap::default();
    for (index, step) in steps.iter().enumerate() {
        last_use
            .extend(step.from.iter().chain(&step.plus).filter(|it| !registers.contains_key(it)).map(|&it| (it, index)));
    }
    let mut banks = [uniforms.len(), JOINED_KEYS + 1].map(|taken| Bank { count: taken as u32, free: Vec::new() });
    let bank_of = |id: Id| usize::from(nodes[id as usize].is_byte());
    for (index, step) in steps.iter().enumerate() {
        for &operand in step.from.iter().chain(&step.plus) {
            if last_use.get(&operand) == Some(&index) {
                last_use.remove(&operand);
                banks[bank_of(operand)].free.push(registers[&operand]);
            }
        }
        let Bank { count, free } = &mut banks[bank_of(step.to)];
        let to = free.pop().unwrap_or_else(|| std::mem::replace(count, *count + 1));
        registers.insert(step.to, to);
    }
    let (varying, byte_registers) = (banks[0].count as usize - uniforms.len(), banks[1].count as usize);
    // Where the registers outgrow the cache anyway, longer loops pay more, and with thousands the memory counts.
    let stride = (CACHED_CHUNKS / varying.max(1)).clamp(if varying > 1024 { 1 } else { CHUNKS / 2 }, CHUNKS);
    let place = |id: &Id| match (registers[id], uniforms.len() as u32) {
        (register, uniforms) if bank_of(*id) == 0 && register > uniforms => {
            uniforms + (register - uniforms) * stride as u32
        }
        (register, _) => register,
    };
    let instruction = |step: &Step| {
        let from = std::array::from_fn(|operand| step.from.get(operand).map_or(0, place));
        Instruction { operation: step.operation, to: place(&step.to), from, plus: step.plus.as_ref().map(place) }
    };
    let (instructions, result, chunks) =
        (steps.iter().map(instruction).collect(), place(&root), uniforms.len() + varying * stride);
    Program { instructions, uniforms, stride, chunks, byte_registers, result }
}
