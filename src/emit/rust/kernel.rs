//! A tape as an implementation of the runtime's `Kernel`.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::expression::Expression;
use super::names::Names;
use crate::program::ARBITRARY;
use crate::program::{Instruction, Operand, Origin, Stages, Table, Tape};

/// The compiler's time grows faster than a function's length, so long programs are cut into parts.
const PART_LENGTH: usize = 1000;
/// A program up to this long stays whole.
const WHOLE_LENGTH: usize = 2000;
/// A value that is read once is written into its reader, while it is no longer than this.
const INLINE_LENGTH: usize = 44;
/// With more inputs than this, as an array gives, they are read by position and not named.
const NAMED_INPUTS: usize = 128;

/// What a kernel is called, and what goes in and out.
pub struct Signature<'a> {
    /// The name of its type.
    pub name: &'a str,
    /// One line of documentation.
    pub purpose: &'a str,
    /// How many values the prologue gives.
    pub fixed: usize,
    pub inputs: &'a [String],
    /// A label for each output.
    pub outputs: &'a [String],
}

/// What the template `kernels.rs` needs of one kernel.
#[derive(Serialize)]
pub struct Kernel {
    name: String,
    /// The stem of its parts' names.
    function: String,
    purpose: String,
    operations: usize,
    fixed: usize,
    inputs: usize,
    slots: usize,
    outputs: usize,
    parts: Vec<Part>,
    pub has_corner: bool,
}

#[derive(Serialize)]
struct Part {
    /// `like`, `k`, `input` and `work`, each after an underscore if the part does not read it.
    arguments: [String; 5],
    lines: Vec<String>,
}

impl Kernel {
    pub fn new(tape: &Tape, signature: &Signature) -> Self {
        let tape = &tape.scheduled();
        let mut writer = Writer::new(tape, signature);
        let parts = cut(tape).into_iter().map(|range| writer.part(range)).collect();
        let is_corner =
            |instruction: &Instruction| matches!(instruction, Instruction::Table(Table::Corner { .. }, _));
        Self {
            name: signature.name.into(),
            function: signature.name.to_lowercase(),
            purpose: signature.purpose.into(),
            operations: tape.operations(),
            fixed: signature.fixed,
            inputs: signature.inputs.len(),
            slots: writer.slots,
            outputs: tape.outputs.len(),
            parts,
            has_corner: tape.instructions.iter().any(is_corner),
        }
    }

    /// A kernel whose only inputs are the `parameters`.
    pub fn of_parameters(tape: &Tape, name: &str, purpose: &str, parameters: &[String]) -> Self {
        Self::new(tape, &Signature { name, purpose, fixed: 0, inputs: parameters, outputs: &[] })
    }

    /// The two stages of a tape, as the kernels `…Start` and `…Rest`.
    pub fn staged(tape: &Tape, signature: &Signature) -> [Self; 2] {
        let Stages { start, rest } = tape.staged();
        let label = |output: &Operand| match output.origin {
            Origin::Input(i) => signature.inputs[i as usize].clone(),
            _ => output.position().and_then(|value| table_entry(&start, value)).unwrap_or("v").to_owned(),
        };
        let mut handed: Vec<_> = start.outputs.iter().map(label).collect();
        let counts = handed.iter().cloned().counts();
        for (i, name) in handed.iter_mut().enumerate().filter(|(_, name)| counts[*name] > 1) {
            *name += &i.to_string();
        }
        let [first, second] = ["Start", "Rest"].map(|stage| format!("{}{stage}", signature.name));
        let purpose = format!("The special functions that [`{second}`] needs");
        [
            Self::new(&start, &Signature { name: &first, purpose: &purpose, outputs: &handed, ..*signature }),
            Self::new(&rest, &Signature { name: &second, inputs: &handed, ..*signature }),
        ]
    }
}

/// The name of a value that is picked from a table.
fn table_entry(tape: &Tape, position: usize) -> Option<&'static str> {
    let Instruction::Pick(entry) = tape.instructions[position] else { return None };
    let Instruction::Table(table, _) = tape.instructions[tape.table_of(position)] else { return None };
    Some(table.name(entry))
}

/// The instructions of each part. A table stays with the picks from it.
fn cut(tape: &Tape) -> Vec<Range<usize>> {
    let length = tape.instructions.len();
    let count = if length <= WHOLE_LENGTH { 1 } else { length.div_ceil(PART_LENGTH) };
    let after_picks =
        |start: usize| (start..length).find(|&i| !matches!(tape.instructions[i], Instruction::Pick(_)));
    let ends: Vec<_> = (0..=count).map(|part| after_picks(part * length / count).unwrap_or(length)).collect();
    ends.windows(2).map(|pair| pair[0]..pair[1]).filter(|range| !range.is_empty() || count == 1).collect()
}

struct Writer<'a> {
    tape: &'a Tape,
    labels: &'a [String],
    input_names: Vec<String>,
    last_reads: Vec<usize>,
    read_counts: Vec<usize>,
    /// The outputs that each value is. The last entry has those that no instruction computes.
    outputs_of: Vec<Vec<usize>>,
    /// How the current part refers to each value.
    expressions: Vec<Option<Expression>>,
    /// The values that wait in `work`, with their slots.
    carried: Vec<(usize, usize)>,
    free_slots: Vec<usize>,
    slots: usize,
    inputs_read: Vec<bool>,
    locals: usize,
}

impl<'a> Writer<'a> {
    fn new(tape: &'a Tape, signature: &Signature<'a>) -> Self {
        let length = tape.instructions.len();
        let (mut read_counts, mut outputs_of) = (vec![0; length], vec![Vec::new(); length + 1]);
        let reads =
            tape.instructions.iter().flat_map(Instruction::operands).chain(tape.outputs.iter().copied());
        reads.filter_map(Operand::position).for_each(|value| read_counts[value] += 1);
        for (i, output) in tape.outputs.iter().enumerate() {
            outputs_of[output.position().unwrap_or(length)].push(i);
        }
        // Locals end in an underscore and a number, so a user's name that does gets another ending.
        let mut names = Names::new("like k input work output corner table");
        let numbered =
            |name: &str| name.rsplit_once('_').is_some_and(|(_, end)| end.parse::<usize>().is_ok());
        let mut claim = |name: &String| {
            let name = names.claim_lower(name);
            if numbered(&name) { names.claim(&format!("{name}_")) } else { name }
        };
        let named = if signature.inputs.len() <= NAMED_INPUTS { signature.inputs } else { &[] };
        Self {
            tape,
            labels: signature.outputs,
            input_names: named.iter().map(&mut claim).collect(),
            last_reads: tape.last_reads(),
            read_counts,
            outputs_of,
            expressions: vec![None; length],
            carried: Vec::new(),
            free_slots: Vec::new(),
            slots: 0,
            inputs_read: Vec::new(),
            locals: 0,
        }
    }

    fn part(&mut self, range: Range<usize>) -> Part {
        self.inputs_read = vec![false; self.input_names.len()];
        for (value, slot) in std::mem::take(&mut self.carried) {
            if self.last_reads[value] < range.start {
                self.free_slots.push(slot);
            } else {
                self.expressions[value] = Some(Expression::lane(format!("work[{slot}]")));
                self.carried.push((value, slot));
            }
        }
        let mut body = Vec::new();
        for position in range.clone() {
            self.instruction(position, range.end, &mut body);
        }
        if range.end == self.tape.instructions.len() {
            self.write_outputs(range.end, &mut body);
        }
        let read = self.input_names.iter().enumerate().filter(|&(i, _)| self.inputs_read[i]);
        let lines: Vec<_> = read.map(|(i, name)| format!("let {name} = input[{i}];")).chain(body).collect();
        let argument = |(name, uses): (&str, &[&str])| {
            let is_used = lines.iter().any(|line| uses.iter().any(|used| line.contains(used)));
            if is_used { name.to_owned() } else { format!("_{name}") }
        };
        let uses: [(&str, &[&str]); 5] = [
            ("like", &["like.splat", "[like;"]),
            ("k", &[" k[", "(k[", "-k["]),
            ("input", &["input["]),
            ("work", &["work["]),
            ("output", &["output["]),
        ];
        Part { arguments: uses.map(argument), lines }
    }

    fn instruction(&mut self, position: usize, end: usize, lines: &mut Vec<String>) {
        let instruction = &self.tape.instructions[position];
        let operands: Vec<_> =
            instruction.operands().into_iter().map(|operand| self.operand(operand)).collect();
        let expression = match *instruction {
            Instruction::Table(table, _) => return self.table(position, table, operands, lines),
            Instruction::Pick(_) => self.expressions[position].clone().expect("its table came first"),
            _ => Expression::of(instruction, operands),
        };
        let is_carried = self.last_reads[position] >= end;
        let is_short = expression.length() <= INLINE_LENGTH || !self.outputs_of[position].is_empty();
        let is_named = matches!(instruction, Instruction::Pick(_));
        let expression = if is_named || (self.read_counts[position] == 1 && (is_short || is_carried)) {
            expression
        } else {
            let name = self.local("v");
            lines.push(format!("let {name} = {};", expression.finished()));
            Expression::lane(name)
        };
        if is_carried {
            let slot = self.free_slots.pop().unwrap_or(self.slots);
            self.slots = self.slots.max(slot + 1);
            self.carried.push((position, slot));
            lines.push(format!("work[{slot}] = {};", expression.clone().finished()));
        }
        self.expressions[position] = Some(expression);
        self.write_outputs(position, lines);
    }

    fn table(
        &mut self,
        position: usize,
        table: Table,
        mut operands: Vec<Expression>,
        lines: &mut Vec<String>,
    ) {
        let mut picks = Vec::new();
        while let Some(&Instruction::Pick(entry)) = self.tape.instructions.get(position + 1 + picks.len()) {
            picks.push(entry);
        }
        let names: Vec<_> = picks.iter().map(|&entry| self.local(table.name(entry))).collect();
        if let Table::Corner { faces, degree } = table {
            let arguments = operands.into_iter().map(Expression::finished).join(", ");
            lines.push(format!("let mut table = [like; {}];", table.size()));
            lines.push(format!("corner({faces}, {degree}, &[{arguments}], &mut table);"));
            lines.extend(
                names.iter().zip(&picks).map(|(name, entry)| format!("let {name} = table[{entry}];")),
            );
        } else {
            let [odd, even] =
                [0, 1].map(|entry| picks.iter().position(|&pick| pick == entry).map_or("_", |i| &names[i]));
            let call = operands.swap_remove(0).method(&format!("{}_{}", table.name(0), table.name(1)), &[]);
            lines.push(format!("let ({odd}, {even}) = {};", call.finished()));
        }
        for (offset, name) in names.into_iter().enumerate() {
            self.expressions[position + 1 + offset] = Some(Expression::lane(name));
        }
    }

    fn write_outputs(&mut self, position: usize, lines: &mut Vec<String>) {
        for i in std::mem::take(&mut self.outputs_of[position]) {
            let value = self.operand(self.tape.outputs[i]).finished();
            let label = self.labels.get(i).map(|label| format!(" // {label}")).unwrap_or_default();
            lines.push(format!("output[{i}] = {value};{label}"));
        }
    }

    fn local(&mut self, stem: &str) -> String {
        self.locals += 1;
        format!("{stem}_{}", self.locals)
    }

    fn operand(&mut self, operand: Operand) -> Expression {
        let expression = match operand.origin {
            Origin::Value(value) => {
                self.expressions[value as usize].clone().expect("a value precedes its readers")
            }
            Origin::Fixed(i) => Expression::scalar(format!("k[{i}]")),
            Origin::Literal(bits) => Expression::literal(f64::from_bits(bits)),
            Origin::Input(i) if self.input_names.is_empty() => Expression::lane(format!("input[{i}]")),
            // Equal values are one node, so a kernel may read an input that it lacks, such as σ, and that cancels.
            Origin::Input(i) if i as usize >= self.input_names.len() => Expression::literal(ARBITRARY),
            Origin::Input(i) => {
                self.inputs_read[i as usize] = true;
                Expression::lane(self.input_names[i as usize].clone())
            }
        };
        expression.negated_if(operand.negated)
    }
}
