//! Evaluates a constant expression: the condition of an `#if`, or the length of an array.

use anyhow::{Context, Result, bail, ensure};

use self::Number::{Float, Whole};
use super::tokens::is_name;

/// The operators, from the lowest precedence to the highest.
const BINARY_OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// This limits how deep the brackets go, and so protects the stack.
const MOST_TOKENS: usize = 600;

/// Integers and floats are kept apart, because GLSL divides them differently.
#[derive(Clone, Copy)]
pub enum Number {
    Whole(i64),
    Float(f64),
}

impl Number {
    pub fn whole(self) -> Option<i64> {
        match self {
            Whole(whole) => Some(whole),
            Float(_) => None,
        }
    }

    pub fn as_float(self) -> f64 {
        match self {
            Whole(whole) => whole as f64,
            Float(float) => float,
        }
    }
}

/// None means that the value is unknown, as after a division by zero. That is an error unless `&&` or `||` skips it.
type Value = Option<Number>;

pub fn evaluate(tokens: &[&str], value_of: &dyn Fn(&str) -> Value) -> Result<Number> {
    ensure!(tokens.len() <= MOST_TOKENS, "this expression has over {MOST_TOKENS} tokens");
    let mut parser = Parser { rest: tokens, value_of };
    let value = parser.binary(0)?;
    if let Some(extra) = parser.rest.first() {
        bail!("`{extra}` is not expected in this expression");
    }
    value.context("this expression divides by zero")
}

struct Parser<'a> {
    rest: &'a [&'a str],
    value_of: &'a dyn Fn(&str) -> Value,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<&'a str> {
        self.rest.split_off_first().copied().context("this expression ends too early")
    }

    /// Parses an expression whose operators are in row `loosest` of `BINARY_OPERATORS`, or in a later row.
    fn binary(&mut self, loosest: usize) -> Result<Value> {
        let mut left = self.unary()?;
        while let Some(operator) = self.rest.first() {
            let row = BINARY_OPERATORS.iter().position(|row| row.contains(operator));
            let Some(row) = row.filter(|row| *row >= loosest) else { break };
            self.next()?;
            left = apply(operator, left, self.binary(row + 1)?);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Value> {
        Ok(match self.next()? {
            "+" => self.unary()?,
            "-" => apply("-", Some(Whole(0)), self.unary()?),
            "~" => apply("^", Some(Whole(-1)), self.unary()?),
            "!" => apply("==", Some(Whole(0)), self.unary()?),
            "(" => {
                let inside = self.binary(0)?;
                self.close_bracket()?;
                inside
            }
            name if is_name(name) && self.rest.first() == Some(&"(") => {
                self.next()?;
                let mut arguments = vec![self.binary(0)?];
                while self.rest.first() == Some(&",") {
                    self.next()?;
                    arguments.push(self.binary(0)?);
                }
                self.close_bracket()?;
                arguments.into_iter().collect::<Option<Vec<_>>>().and_then(|arguments| call(name, &arguments))
            }
            name if is_name(name) && self.rest.first() == Some(&".") => {
                self.next()?;
                (self.value_of)(&format!("{name}.{}", self.next()?))
            }
            name if is_name(name) => (self.value_of)(name),
            token => Some(literal(token).with_context(|| format!("`{token}` is not a number"))?),
        })
    }

    fn close_bracket(&mut self) -> Result<()> {
        ensure!(self.next().ok() == Some(")"), "a ( in this expression is never closed");
        Ok(())
    }
}

fn literal(token: &str) -> Value {
    let float = || token.trim_end_matches(['f', 'F']).parse().ok().map(Float);
    integer(token).map(Whole).or_else(float)
}

/// Evaluates the casts and the built-in functions that are common in an array's length.
fn call(function: &str, arguments: &[Number]) -> Value {
    Some(match (function, arguments) {
        ("int" | "uint", [x]) => Whole(x.as_float() as i64),
        ("min", [a, b]) if a.as_float() < b.as_float() => *a,
        ("max", [a, b]) if a.as_float() > b.as_float() => *a,
        ("min" | "max", [_, b]) => *b,
        ("float", [x]) => Float(x.as_float()),
        ("pow", [x, y]) => Float(x.as_float().powf(y.as_float())),
        ("exp", [x]) => Float(x.as_float().exp()),
        ("exp2", [x]) => Float(x.as_float().exp2()),
        ("sqrt", [x]) => Float(x.as_float().sqrt()),
        ("floor", [x]) => Float(x.as_float().floor()),
        ("ceil", [x]) => Float(x.as_float().ceil()),
        ("round", [x]) => Float(x.as_float().round()),
        _ => return None,
    })
}

fn integer(token: &str) -> Option<i64> {
    let digits = token.trim_end_matches(['u', 'U']).to_ascii_lowercase();
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => i64::from_str_radix(&digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    match (operator, left?, right) {
        ("&&", Whole(0), _) => Some(Whole(0)),
        ("||", Whole(a), _) if a != 0 => Some(Whole(1)),
        (_, Whole(a), Some(Whole(b))) => apply_to_whole(operator, a, b).map(Whole),
        ("+", a, b) => Some(Float(a.as_float() + b?.as_float())),
        ("-", a, b) => Some(Float(a.as_float() - b?.as_float())),
        ("*", a, b) => Some(Float(a.as_float() * b?.as_float())),
        ("/", a, b) => Some(Float(a.as_float() / b?.as_float())),
        _ => None,
    }
}

fn apply_to_whole(operator: &str, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        "&&" | "||" => i64::from(b != 0),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "==" => i64::from(a == b),
        "!=" => i64::from(a != b),
        "<" => i64::from(a < b),
        ">" => i64::from(a > b),
        "<=" => i64::from(a <= b),
        ">=" => i64::from(a >= b),
        "<<" => a.wrapping_shl(b as u32),
        ">>" => a.wrapping_shr(b as u32),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    })
}
