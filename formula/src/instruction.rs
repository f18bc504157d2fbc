//! What a program is made of.

use crate::node::Id;
use crate::{Binary, Unary};

/// The `Strict` twin of an operation is for operands that can be faults, which the plain one would hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Operation {
    Byte(u8),
    ByteAdd,
    ByteMin,
    ByteMax,
    ByteLess,
    ByteAtMost,
    ByteEqual,
    ByteUnequal,
    Pick,
    Whole,
    Tile,
    Lookup(Lookup),
    /// A float where a byte is not 0, and else 0.
    Keep,
    Select,
    StrictSelect,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    StrictMin,
    Max,
    StrictMax,
    /// `max(0, x - y)`
    Excess,
    StrictExcess,
    /// `abs(x - y)`
    Distance,
    Less,
    AtMost,
    Equal,
    Unequal,
    Negate,
    Abs,
    Floor,
    Sqrt,
    Rank,
    /// These two are worked out lane by lane.
    Unary(Unary),
    Binary(Binary),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lookup {
    pub table: u16,
    /// With two keys, the entry is at the first plus this times the second.
    pub stride: Option<u8>,
    pub in_runs: InRuns,
}

/// Which entries a lookup reads for a run, in which only the first cell varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InRuns {
    One,
    Consecutive,
    Any,
}

/// A register of bytes is given by its number, and one of floats by its first chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instruction {
    pub operation: Operation,
    pub to: u32,
    pub from: [u32; 3],
    /// A float that is added to the result, which saves the sum an instruction.
    pub plus: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Program {
    pub instructions: Vec<Instruction>,
    /// The nodes that depend on no tile. Each has one chunk of floats, before the registers.
    pub uniforms: Vec<Id>,
    /// The chunks of each register of floats, and those of all floats.
    pub stride: usize,
    pub chunks: usize,
    pub byte_registers: usize,
    pub result: u32,
}
