//! The text form of a program. Temps, locals, labels and tables are numbered in the order in which they appear.

use std::fmt::{self, Display, Formatter, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Block, Inst, Op, Program, Type, Value};
use crate::site_set::SiteSet;

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Printer { program: self, out, numbers: FxHashMap::default() }.block(&self.body, 0)
    }
}

/// The word for an operation.
pub(super) fn name(op: &Op) -> String {
    let variant = match op {
        Op::Unary(op, _) => format!("{op:?}"),
        Op::Binary(op, ..) => format!("{op:?}"),
        Op::Call(intrinsic, _) => return format!("call {}", intrinsic.name()),
        Op::Load(array, _) => return format!("load {}", array.name),
        Op::Store(array, ..) => return format!("store {}", array.name),
        Op::Sites(_) => "sites".into(),
        Op::Select(..) => "select".into(),
        Op::Lookup(..) => "lookup".into(),
        Op::Get(_) => "get".into(),
        Op::Set(..) => "set".into(),
        Op::If(..) => "if".into(),
        Op::Scope(..) => "scope".into(),
        Op::Break(_) => "break".into(),
        Op::Loop(..) => "loop".into(),
        Op::Each(_) => "each".into(),
        Op::Choose(_) => "choose".into(),
        Op::Offer(_) => "offer".into(),
    };
    let mut word = String::new();
    for letter in variant.chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

/// The members, with runs as `first..last`.
fn members(set: &SiteSet) -> String {
    let starts = set.iter().filter(|&member| !set.contains(member - 1));
    let ends = set.iter().filter(|&member| !set.contains(member + 1));
    let runs = starts
        .zip(ends)
        .map(|(first, last)| if first == last { first.to_string() } else { format!("{first}..{last}") });
    runs.collect::<Vec<_>>().join(" ")
}

struct Printer<'a, W> {
    program: &'a Program,
    out: W,
    numbers: FxHashMap<&'static str, FxHashMap<usize, usize>>,
}

impl<W: Write> Printer<'_, W> {
    fn numbered(&mut self, prefix: &'static str, key: usize) -> String {
        let numbers = self.numbers.entry(prefix).or_default();
        let next = numbers.len();
        format!("{prefix}{}", numbers.entry(key).or_insert(next))
    }

    fn value(&mut self, value: Value) -> String {
        match value {
            Value::Unit => "()".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Word(word) => format!("{word:#x}"),
            Value::Temp(temp) => self.numbered("t", temp.0 as usize),
        }
    }

    fn block(&mut self, block: &Block, indent: usize) -> fmt::Result {
        block.insts.iter().try_for_each(|inst| self.inst(inst, indent))?;
        if block.result != Value::Unit {
            let result = self.value(block.result);
            writeln!(self.out, "{:indent$}give {result}", "")?;
        }
        Ok(())
    }

    fn inst(&mut self, inst: &Inst, indent: usize) -> fmt::Result {
        let mut words = Vec::new();
        if self.program.temps[inst.result.0 as usize] != Type::Unit {
            words.extend([self.value(Value::Temp(inst.result)), "=".into()]);
        }
        words.push(name(&inst.op));
        match &inst.op {
            Op::Sites(set) => words.push(format!("{{{}}}", members(set))),
            Op::Lookup(table, _) => words.push(self.numbered("table", Arc::as_ptr(table).addr())),
            Op::Get(local) | Op::Set(local, _) => words.push(self.numbered("v", local.0 as usize)),
            Op::Scope(label, _) | Op::Break(label) => words.push(self.numbered("L", label.0 as usize)),
            Op::Each(each) => {
                words.extend([
                    self.value(Value::Temp(each.member)),
                    if each.is_ordered { "along" } else { "in" }.into(),
                ]);
            }
            _ => {}
        }
        words.extend(inst.op.inputs().into_iter().map(|value| self.value(value)));
        let mut blocks = inst.op.children();
        let (first, second) = (blocks.next(), blocks.next().filter(|block| !is_blank(block)));
        match (first, second) {
            (Some(first), Some(second)) if is_blank(first) && matches!(inst.op, Op::If(..)) => {
                words[0] = "unless".into();
                self.nested(&words.join(" "), second, indent)
            }
            (Some(first), _) => {
                self.nested(&words.join(" "), first, indent)?;
                let word = if matches!(inst.op, Op::If(..)) { "else" } else { "overflow" };
                second.map_or(Ok(()), |second| self.nested(word, second, indent))
            }
            _ => writeln!(self.out, "{:indent$}{}", "", words.join(" ")),
        }
    }

    fn nested(&mut self, head: &str, block: &Block, indent: usize) -> fmt::Result {
        writeln!(self.out, "{:indent$}{head}:", "")?;
        self.block(block, indent + 2)
    }
}

fn is_blank(block: &Block) -> bool {
    block.insts.is_empty() && block.result == Value::Unit
}
