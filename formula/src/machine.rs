//! Runs each instruction of a program on all places of a batch.
//!
//! This is portable code, which the compiler turns into vector instructions. It is inlined all the way down, so that a
//! caller can have it built for its processor.

use std::cell::Cell;

use crate::arithmetic::{Sizes, select, taint, tile};
use crate::batch::{Batch, CHUNK, CHUNKS, Column, INPUTS, RUN};
use crate::instruction::{InRuns, Instruction, Lookup, Operation, Program};
use crate::tabulation::TABLE_ENTRIES;
use crate::{Binary, Unary};

/// The register of bytes in which a lookup joins its keys.
pub(crate) const JOINED_KEYS: usize = INPUTS;
/// The moves of one position take one short turn.
const FEW: usize = 4;

/// All that a program needs to know of the parameters.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<'a> {
    /// By node.
    pub uniforms: &'a [f64],
    pub tables: &'a [[f64; TABLE_ENTRIES]],
    pub sizes: &'a Sizes,
}

impl Program {
    /// Gives each place of the batch its value.
    #[inline(always)]
    pub fn run(&self, numbers: Numbers, batch: &mut Batch) {
        // Every register is seen through a window of all chunks, which needs no check of bounds in a loop.
        batch.make_room(self.byte_registers + 1, self.chunks + CHUNKS);
        if batch.count <= FEW {
            return self.pass::<FEW, 16>(numbers, batch, 0, 1);
        }
        let (mut first, chunks) = (0, batch.count.div_ceil(CHUNK));
        while first < chunks {
            self.pass::<CHUNK, CHUNK>(numbers, batch, first, self.stride.min(chunks - first));
            first += self.stride;
        }
    }

    #[inline(always)]
    fn pass<const W: usize, const B: usize>(&self, numbers: Numbers, batch: &mut Batch, first: usize, chunks: usize) {
        let floats: &mut [[f64; W]] = bytemuck::cast_slice_mut::<_, f64>(&mut batch.floats).as_chunks_mut().0;
        for (chunk, &uniform) in floats.iter_mut().zip(&self.uniforms) {
            *chunk = [numbers.uniforms[uniform as usize]; W];
        }
        let (floats, uniforms) = (Cell::from_mut(floats).as_slice_of_cells(), self.uniforms.len() as u32);
        let bytes: &mut [[u8; B]] = bytemuck::cast_slice_mut::<_, u8>(&mut batch.bytes).as_chunks_mut().0;
        let (bytes, holds_runs) = (Cell::from_mut(&mut bytes[first..]).as_slice_of_cells(), batch.holds_runs);
        let machine = Machine::<W, B> { bytes, floats, uniforms, chunks: chunks.min(CHUNKS), holds_runs };
        for instruction in &self.instructions {
            machine.execute(instruction, numbers);
        }
        let result = machine.float(self.result);
        for (chunk, values) in batch.values.as_chunks_mut::<W>().0[first..][..chunks].iter_mut().enumerate() {
            *values = machine.read(result, chunk);
        }
    }
}

/// Works on some chunks, each of `W` floats or `B` bytes.
struct Machine<'a, const W: usize, const B: usize> {
    bytes: &'a [Cell<[u8; B]>],
    floats: &'a [Cell<[f64; W]>],
    uniforms: u32,
    chunks: usize,
    holds_runs: bool,
}

/// A register's chunks, and a mask for their number. A uniform has only one.
type Register<'a, const W: usize> = (&'a [Cell<[f64; W]>; CHUNKS], usize);

/// Sets the lanes of an instruction's result to `$value`, in which each operand's name stands for one lane of it.
macro_rules! floats {
    ($machine:ident, $instruction:expr, [$($byte:ident = $register:expr),*], [$($float:ident = $place:expr),*] => $value:expr) => {{
        $(let $byte = $machine.byte($register);)*
        $(let $float = $machine.float($instruction.from[$place]);)*
        $machine.write($instruction, #[inline(always)] |chunk| {
            $(let $byte = Cell::as_slice_of_cells(&$byte[chunk]);)*
            $(let $float = $machine.read($float, chunk);)*
            let mut lanes = [0.0; W];
            for lane in 0..W {
                $(let $byte = $byte[lane].get();)*
                $(let $float = $float[lane];)*
                lanes[lane] = $value;
            }
            lanes
        })
    }};
}

/// The same for bytes.
macro_rules! bytes {
    ($machine:ident, $to:expr, [$($byte:ident = $register:expr),*] => $value:expr) => {{
        $(let $byte = $machine.byte($register);)*
        let to = $machine.byte($to);
        for chunk in 0..$machine.chunks {
            $(let $byte = $byte[chunk].get();)*
            let mut lanes = [0; B];
            for _lane in 0..B {
                $(let $byte = $byte[_lane];)*
                lanes[_lane] = $value;
            }
            to[chunk].set(lanes);
        }
    }};
}

impl<'a, const W: usize, const B: usize> Machine<'a, W, B> {
    #[inline(always)]
    fn float(&self, first_chunk: u32) -> Register<'a, W> {
        let chunks = self.floats[first_chunk as usize..].first_chunk().expect("there is room for a window");
        (chunks, if first_chunk < self.uniforms { 0 } else { CHUNKS - 1 })
    }

    #[inline(always)]
    fn read(&self, (chunks, mask): Register<W>, chunk: usize) -> [f64; W] {
        chunks[chunk & mask & (CHUNKS - 1)].get()
    }

    #[inline(always)]
    fn byte(&self, register: u32) -> &'a [Cell<[u8; B]>; CHUNKS] {
        self.bytes[register as usize * (size_of::<Column>() / B)..].first_chunk().expect("there is room for a window")
    }

    #[inline(always)]
    fn write(&self, instruction: &Instruction, of_chunk: impl Fn(usize) -> [f64; W]) {
        let (to, plus) = (self.float(instruction.to).0, instruction.plus.map(|plus| self.float(plus)));
        for (chunk, to) in to.iter().enumerate().take(self.chunks) {
            let mut lanes = of_chunk(chunk);
            if let Some(plus) = plus {
                let plus = self.read(plus, chunk);
                for lane in 0..W {
                    lanes[lane] += plus[lane];
                }
            }
            to.set(lanes);
        }
    }

    #[inline(always)]
    fn look_up(&self, instruction: &Instruction, Lookup { table, stride, in_runs }: Lookup, numbers: Numbers) {
        let (table, [mut keys, seconds, _]) = (&numbers.tables[usize::from(table)], instruction.from);
        if let Some(stride) = stride {
            bytes!(self, JOINED_KEYS as u32, [x = keys, y = seconds] => x.wrapping_add(y.wrapping_mul(stride)));
            keys = JOINED_KEYS as u32;
        }
        if W < RUN || !self.holds_runs || in_runs == InRuns::Any {
            return self.gather(instruction, keys, table);
        }
        let (keys, runs) = (self.byte(keys), table.as_chunks::<RUN>().0);
        self.write(
            instruction,
            #[inline(always)]
            |chunk| {
                let (keys, mut lanes) = (Cell::as_slice_of_cells(&keys[chunk]), [0.0; W]);
                for (run, lanes) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
                    let key = usize::from(keys[RUN * run].get());
                    *lanes = if in_runs == InRuns::One { [table[key]; RUN] } else { runs[key / RUN] };
                }
                lanes
            },
        );
    }

    /// Kept apart, so that it is built from plain loads. With AVX-512 the compiler takes gather instructions, which are slower.
    #[inline(never)]
    fn gather(&self, instruction: &Instruction, keys: u32, table: &[f64; TABLE_ENTRIES]) {
        floats!(self, instruction, [key = keys], [] => table[usize::from(key)]);
    }

    #[inline(always)]
    fn execute(&self, instruction: &Instruction, numbers: Numbers) {
        let (Instruction { operation, to, from, .. }, sizes) = (instruction, numbers.sizes);
        macro_rules! unary {
            ($x:ident => $value:expr) => { floats!(self, instruction, [], [$x = 0] => $value) };
        }
        macro_rules! binary {
            ($x:ident, $y:ident => $value:expr) => { floats!(self, instruction, [], [$x = 0, $y = 1] => $value) };
        }
        macro_rules! of_bytes {
            ($x:ident, $y:ident => $value:expr) => { bytes!(self, *to, [$x = from[0], $y = from[1]] => $value) };
        }
        match *operation {
            Operation::Byte(byte) => bytes!(self, *to, [] => byte),
            Operation::ByteAdd => of_bytes!(x, y => x.wrapping_add(y)),
            Operation::ByteMin => of_bytes!(x, y => x.min(y)),
            Operation::ByteMax => of_bytes!(x, y => x.max(y)),
            Operation::ByteLess => of_bytes!(x, y => u8::from(x < y)),
            Operation::ByteAtMost => of_bytes!(x, y => u8::from(x <= y)),
            Operation::ByteEqual => of_bytes!(x, y => u8::from(x == y)),
            Operation::ByteUnequal => of_bytes!(x, y => u8::from(x != y)),
            Operation::Pick => {
                bytes!(self, *to, [test = from[0], x = from[1], y = from[2]] => if test == 0 { y } else { x })
            }
            Operation::Whole => floats!(self, instruction, [x = from[0]], [] => f64::from(i32::from(x))),
            Operation::Tile => floats!(self, instruction, [x = from[0]], [] => tile(x)),
            Operation::Lookup(lookup) => self.look_up(instruction, lookup, numbers),
            Operation::Keep => floats!(self, instruction, [test = from[0]], [x = 1] => if test == 0 { 0.0 } else { x }),
            Operation::Select => {
                floats!(self, instruction, [], [test = 0, x = 1, y = 2] => if test == 0.0 { y } else { x })
            }
            Operation::StrictSelect => floats!(self, instruction, [], [test = 0, x = 1, y = 2] => select(test, x, y)),
            Operation::Add => binary!(x, y => x + y),
            Operation::Subtract => binary!(x, y => x - y),
            Operation::Multiply => binary!(x, y => x * y),
            Operation::Divide => binary!(x, y => Binary::Divide.apply(x, y)),
            Operation::Min => binary!(x, y => if x < y { x } else { y }),
            Operation::StrictMin => binary!(x, y => Binary::Min.apply(x, y)),
            Operation::Max => binary!(x, y => if x > y { x } else { y }),
            Operation::StrictMax => binary!(x, y => Binary::Max.apply(x, y)),
            Operation::Excess => binary!(x, y => positive(x - y)),
            Operation::StrictExcess => binary!(x, y => positive(x - y) + taint(x - y)),
            Operation::Distance => binary!(x, y => (x - y).abs()),
            Operation::Less => binary!(x, y => Binary::Less.apply(x, y)),
            Operation::AtMost => binary!(x, y => Binary::AtMost.apply(x, y)),
            Operation::Equal => binary!(x, y => Binary::Equal.apply(x, y)),
            Operation::Unequal => binary!(x, y => Binary::Unequal.apply(x, y)),
            Operation::Negate => unary!(x => -x),
            Operation::Abs => unary!(x => x.abs()),
            Operation::Floor => unary!(x => x.floor()),
            Operation::Sqrt => unary!(x => x.sqrt()),
            Operation::Rank => unary!(x => Unary::Rank.apply(x, sizes)),
            Operation::Unary(operation) => unary!(x => slow_unary(operation, x, sizes)),
            Operation::Binary(operation) => binary!(x, y => slow_binary(operation, x, y)),
        }
    }
}

#[inline(always)]
fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { 0.0 }
}

#[inline(never)]
fn slow_unary(operation: Unary, x: f64, sizes: &Sizes) -> f64 {
    operation.apply(x, sizes)
}

#[inline(never)]
fn slow_binary(operation: Binary, x: f64, y: f64) -> f64 {
    operation.apply(x, y)
}
