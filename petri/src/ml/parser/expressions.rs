//! Expressions and patterns.

use super::{Dialect, Parsed, Parser, Token};
use crate::limits::MAX_CHAIN;
use crate::ml::syntax::{Arm, Declaration};
use crate::ml::{Expr, Form, Problem};

/// The operators from the loosest to the tightest.
///
/// CPN Tools puts `` ` `` above arithmetic, where ``1`n+1`` is a type error. Here that is one token, which changes the
/// meaning of nothing that CPN Tools accepts.
const OPERATORS: [&[&str]; 10] = [
    &["before"],
    &["==", "<><>", "<<", ">>", "<<=", ">>=", "o", ":="],
    &["=", "<>", "<", ">", "<=", ">="],
    &["::", "@", "^^"],
    &["++", "--", "+++"],
    &["**", "@+", "@++"],
    &["`"],
    &["+", "-", "^"],
    &["*", "/", "div", "mod", "%"],
    &[STAMP],
];
/// What `@` stands for in a timed net.
const STAMP: &str = "ModelTime.@";
/// The level of the operators that group to the right. A pattern has none that is looser.
const CONS: usize = 3;

impl Parser {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let (start, mut left) = (parser.span(), parser.conjunction()?);
            while parser.eat("orelse") {
                parser.lengthen()?;
                let parts = [left, Expr::name("true", &start), parser.conjunction()?];
                left = Form::If(Box::new(parts)).at(&parser.since(&start));
            }
            if parser.eat("handle") {
                left = Form::Handle(Box::new(left), parser.arms()?).at(&parser.since(&start));
            }
            Ok(left)
        })
    }

    fn conjunction(&mut self) -> Parsed<Expr> {
        let (start, mut left) = (self.span(), self.annotated(0)?);
        while self.eat("andalso") {
            self.lengthen()?;
            left = Form::AndAlso(Box::new([left, self.annotated(0)?])).at(&self.since(&start));
        }
        Ok(left)
    }

    pub(super) fn pattern(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.annotated(CONS))
    }

    fn annotated(&mut self, loosest: usize) -> Parsed<Expr> {
        let operand = self.operation(loosest)?;
        self.annotations(operand)
    }

    fn annotations(&mut self, mut annotated: Expr) -> Parsed<Expr> {
        let start = annotated.span.clone();
        if self.eat(":") {
            annotated = Form::Typed(Box::new(annotated), self.type_expression()?).at(&self.since(&start));
        }
        if self.eat("as") {
            annotated = Form::As(Box::new([annotated, self.pattern()?])).at(&self.since(&start));
        }
        Ok(annotated)
    }

    fn operator(&self) -> Option<(&'static str, usize)> {
        let Token::Word(word) = self.peek() else { return None };
        let word = if (*word, self.dialect) == ("@", Dialect::Timed) { STAMP } else { *word };
        OPERATORS.iter().position(|level| level.contains(&word)).map(|level| (word, level))
    }

    fn operation(&mut self, loosest: usize) -> Parsed<Expr> {
        let (start, mut left) = (self.span(), self.application()?);
        while let Some((operator, level)) = self.operator().filter(|&(_, level)| level >= loosest) {
            let mut operands = vec![left];
            // A sum may be grouped at will. To the right, each summand is copied only once.
            while operands.len() == 1 || matches!(operator, "++" | "+++") && self.sees(operator) {
                self.advance();
                self.lengthen()?;
                operands.push(self.nested(|parser| parser.operation(level + usize::from(level != CONS)))?);
            }
            let end = self.since(&start).end;
            let join = |right: Expr, left: Expr| {
                let span = left.span.start..end;
                Expr::call(operator, vec![left, right], &span)
            };
            left = operands.into_iter().rev().reduce(join).expect("an operator has operands");
        }
        Ok(left)
    }

    /// Counts a link of a chain, which deepens the tree though the parser does not recurse.
    pub(super) fn lengthen(&mut self) -> Parsed<()> {
        self.chain += 1;
        if self.chain > 3 * MAX_CHAIN { Err(Problem::new(&self.span(), "this text is too long")) } else { Ok(()) }
    }

    fn application(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if let Some(form) = self.open_ended()? {
            return Ok(form.at(&self.since(&start)));
        }
        let mut function = self.atom()?;
        while self.sees_atom() {
            self.lengthen()?;
            function = Form::Apply(Box::new([function, self.atom()?])).at(&self.since(&start));
        }
        Ok(function)
    }

    /// A form that reaches as far to the right as it can.
    fn open_ended(&mut self) -> Parsed<Option<Form>> {
        Ok(Some(if self.eat("if") {
            Form::If(Box::new([self.expression()?, self.after("then")?, self.after("else")?]))
        } else if self.eat("case") {
            let subject = self.expression()?;
            self.expect("of")?;
            Form::Case(Box::new(subject), self.arms()?)
        } else if self.eat("fn") {
            Form::Fn(self.arms()?)
        } else if self.eat("raise") {
            Form::Raise(Box::new(self.expression()?))
        } else if self.eat("while") {
            self.repetition()?
        } else {
            return Ok(None);
        }))
    }

    /// `while test do body`, as a function that calls itself.
    fn repetition(&mut self) -> Parsed<Form> {
        const NAME: &str = "the loop";
        let (span, test, body) = (self.span(), self.expression()?, self.after("do")?);
        let (again, unit) = (Expr::call(NAME, Vec::new(), &span), Expr::tuple(Vec::new(), &span));
        let round = Form::Case(Box::new(body), vec![(Form::Wildcard.at(&span), again.clone())]).at(&span);
        let function = vec![(unit.clone(), Form::If(Box::new([test, round, unit])).at(&span))];
        Ok(Form::Let(vec![Declaration::Fun(vec![(NAME.into(), function)])], Box::new(again)))
    }

    pub(super) fn after(&mut self, word: &str) -> Parsed<Expr> {
        self.expect(word)?;
        self.expression()
    }

    pub(super) fn arms(&mut self) -> Parsed<Vec<Arm>> {
        self.separated("|", |parser| Ok((parser.pattern()?, parser.after("=>")?)))
    }

    pub(super) fn sees_atom(&self) -> bool {
        match self.peek() {
            Token::Word(word) => ["(", "[", "{", "#", "_", "~", "!", "op", "let"].contains(word),
            Token::End => false,
            _ => true,
        }
    }

    pub(super) fn atom(&mut self) -> Parsed<Expr> {
        if !self.sees_atom() {
            return Err(self.expected("an expression"));
        }
        let (start, token) = (self.span(), self.peek().clone());
        self.advance();
        let form = match token {
            Token::Int(number) => Form::Int(number),
            Token::Real(number) => Form::Real(number),
            Token::Text(text) => Form::Text(text),
            Token::Char(character) => Form::Char(character),
            Token::Name(name) => Form::Name(name),
            Token::Word(word @ ("~" | "!")) => Form::Name(word.into()),
            Token::Word("#") => Form::Selector(self.label()?),
            Token::Word("(") => Expr::tuple(self.until(")", Self::sequence)?, &start).form,
            Token::Word("[") => Form::List(self.until("]", Self::expression)?),
            Token::Word("{") => {
                let fields = self.until("}", Self::field)?;
                let is_open = fields.iter().any(Option::is_none);
                Form::Record { fields: self.in_order(fields.into_iter().flatten().collect(), &start)?, is_open }
            }
            Token::Word("op") => match self.operator() {
                Some((operator, _)) => {
                    self.advance();
                    Form::Name(operator.into())
                }
                None => Form::Name(self.name()?),
            },
            Token::Word("let") => {
                let declarations = self.declarations(false)?;
                self.expect("in")?;
                let body = self.sequence()?;
                self.expect("end")?;
                Form::Let(declarations, Box::new(body))
            }
            _ => Form::Wildcard,
        };
        Ok(form.at(&self.since(&start)))
    }

    /// Expressions between semicolons, of which the last gives the value.
    pub(super) fn sequence(&mut self) -> Parsed<Expr> {
        let (start, first) = (self.span(), self.expression()?);
        if !self.eat(";") || self.peek() == &Token::End {
            return Ok(first);
        }
        let rest = (Form::Wildcard.at(&start), self.nested(Self::sequence)?);
        Ok(Form::Case(Box::new(first), vec![rest]).at(&self.since(&start)))
    }

    /// A field of a record, or `None` for `...`. A label on its own stands for the variable of that name.
    fn field(&mut self) -> Parsed<Option<(String, Expr)>> {
        if self.eat("...") {
            return Ok(None);
        }
        let (start, label) = (self.span(), self.label()?);
        let value = if self.eat("=") { self.expression()? } else { self.annotations(Expr::name(&label, &start))? };
        Ok(Some((label, value)))
    }
}
