//! Running a tape without a compiler, on any lane type.

use rustc_hash::FxHashMap;

use super::{Instruction, Operand, Origin, Table, Tape};
use crate::algebra::Choice;
use crate::runtime::cone::corner::corner;
use crate::runtime::lanes::Lane;
use crate::runtime::lanes::jittered::Jittered;
use crate::spec::Function;

/// A tape with its values assigned to registers, which are reused so that they stay in cache.
#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    steps: Vec<Step>,
    /// The registers that hold literals and fixed values, with their contents.
    constants: Vec<(Register, f64)>,
    inputs: Vec<(usize, Register)>,
    fixed: Vec<(usize, Register)>,
    outputs: Vec<Read>,
    registers: usize,
    tables: Vec<(Table, Vec<Read>)>,
}

type Register = u32;

/// A register, and the sign bit to flip in what it holds.
#[derive(Clone, Copy, Debug, Default)]
struct Read(Register, bool);

#[derive(Clone, Copy, Debug)]
struct Step {
    action: Action,
    target: Register,
    reads: [Read; 3],
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Add,
    Mul,
    Fma,
    Div,
    LogSum,
    Call(Function),
    Power,
    Provided,
    Choose(Choice),
    Table(u32),
    Pick(u32),
}

/// The memory that an [`Interpreter`] works in. Reusing it saves allocating and filling it.
pub struct Workspace<V> {
    registers: Vec<V>,
    arguments: Vec<V>,
    table: Vec<V>,
}

impl Interpreter {
    /// Prepares `tape`, whose fixed operands refer to `fixed`.
    pub fn new(tape: &Tape, fixed: &[f64]) -> Self {
        let mut this = Self::default();
        let mut last_reads = tape.last_reads();
        for value in tape.outputs.iter().filter_map(|output| output.position()) {
            last_reads[value] = usize::MAX;
        }
        let (mut homes, mut outside, mut free) = (Vec::new(), FxHashMap::default(), Vec::new());
        for (position, instruction) in tape.instructions.iter().enumerate() {
            let operands = instruction.operands();
            let reads: Vec<_> = operands.iter().map(|&x| this.read(x, &homes, &mut outside, fixed)).collect();
            for value in operands.iter().filter_map(|operand| operand.position()) {
                if last_reads[value] == position {
                    last_reads[value] = usize::MAX;
                    free.push(homes[value]);
                }
            }
            let target = free.pop().unwrap_or_else(|| this.allocate());
            homes.push(target);
            let first = std::array::from_fn(|i| reads.get(i).copied().unwrap_or_default());
            let action = match *instruction {
                Instruction::Add(..) => Action::Add,
                Instruction::Mul(..) => Action::Mul,
                Instruction::Fma(..) => Action::Fma,
                Instruction::Div(..) => Action::Div,
                Instruction::LogSum(..) => Action::LogSum,
                Instruction::Call(function, _) => Action::Call(function),
                Instruction::Power(..) => Action::Power,
                Instruction::Provided(..) => Action::Provided,
                Instruction::Choose(choice, ..) => Action::Choose(choice),
                Instruction::Pick(entry) => Action::Pick(entry as u32),
                Instruction::Table(table, _) => {
                    this.tables.push((table, reads));
                    Action::Table(this.tables.len() as u32 - 1)
                }
            };
            this.steps.push(Step { action, target, reads: first });
        }
        this.outputs = tape.outputs.iter().map(|&x| this.read(x, &homes, &mut outside, fixed)).collect();
        this
    }

    fn allocate(&mut self) -> Register {
        self.registers += 1;
        self.registers as Register - 1
    }

    fn read(
        &mut self,
        x: Operand,
        homes: &[Register],
        outside: &mut FxHashMap<Origin, Register>,
        fixed: &[f64],
    ) -> Read {
        let register = x.position().map(|value| homes[value]).unwrap_or_else(|| {
            *outside.entry(x.origin).or_insert_with(|| {
                let register = self.allocate();
                match x.origin {
                    Origin::Input(i) => self.inputs.push((i as usize, register)),
                    Origin::Fixed(i) => {
                        self.fixed.push((i as usize, register));
                        self.constants.push((register, fixed[i as usize]));
                    }
                    Origin::Literal(bits) => self.constants.push((register, f64::from_bits(bits))),
                    Origin::Value(_) => {}
                }
                register
            })
        });
        Read(register, x.negated)
    }

    #[inline(always)]
    pub fn workspace<V: Lane>(&self, like: V) -> Workspace<V> {
        let mut registers = vec![like; self.registers];
        for &(register, value) in &self.constants {
            registers[register as usize] = like.splat(value);
        }
        Workspace { registers, arguments: Vec::new(), table: Vec::new() }
    }

    /// The outputs at one point.
    pub fn evaluate(&self, inputs: &[f64]) -> Vec<f64> {
        let mut outputs = vec![0.0; self.outputs.len()];
        self.run(&mut self.workspace(0.0), inputs, &mut outputs);
        outputs
    }

    /// The outputs with rounding errors redrawn from `seed`, and with these `fixed` values.
    pub fn jittered(&self, seed: u64, fixed: &[Jittered], inputs: &[Jittered]) -> Vec<Jittered> {
        let like = Jittered::exact(0.0, seed);
        let (mut space, mut outputs) = (self.workspace(like), vec![like; self.outputs.len()]);
        for &(position, register) in &self.fixed {
            space.registers[register as usize] = fixed[position];
        }
        self.run(&mut space, inputs, &mut outputs);
        outputs
    }

    #[inline(always)]
    pub fn run<V: Lane>(&self, space: &mut Workspace<V>, inputs: &[V], outputs: &mut [V]) {
        let Workspace { registers, arguments, table } = space;
        for &(input, register) in &self.inputs {
            registers[register as usize] = inputs[input];
        }
        for &Step { action, target, reads: [x, y, z] } in &self.steps {
            let (x, y) = (x.of(registers), y.of(registers));
            registers[target as usize] = match action {
                Action::Add => x + y,
                Action::Mul => x * y,
                Action::Fma => x.fma(y, z.of(registers)),
                Action::Div => x / y,
                Action::LogSum => x.log_sum(y),
                Action::Call(function) => x.isolate(
                    #[inline(always)]
                    || function.on_lanes(x),
                ),
                Action::Choose(Choice::Pieces) => x.piecewise(y, z.of(registers)),
                Action::Choose(Choice::Forms) => x.prefer(y, z.of(registers)),
                Action::Power => x.pow(y),
                Action::Provided => x.provided(y),
                Action::Pick(entry) => table[entry as usize],
                Action::Table(index) => {
                    let (kind, reads) = &self.tables[index as usize];
                    arguments.clear();
                    for read in reads {
                        arguments.push(read.of(registers));
                    }
                    table.resize(kind.size(), x);
                    match *kind {
                        Table::SinCos => (table[0], table[1]) = x.sin_cos(),
                        Table::SinhCosh => (table[0], table[1]) = x.sinh_cosh(),
                        Table::Corner { faces, degree } => corner(faces, degree, arguments, table),
                    }
                    x
                }
            };
        }
        for (output, read) in outputs.iter_mut().zip(&self.outputs) {
            *output = read.of(registers);
        }
    }
}

impl Read {
    #[inline(always)]
    fn of<V: Lane>(self, registers: &[V]) -> V {
        let value = registers[self.0 as usize];
        value.xor_bits(value.splat(f64::from_bits(u64::from(self.1) << 63)))
    }
}
