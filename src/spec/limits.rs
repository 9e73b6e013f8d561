//! The stated limits on a spec. Each is far above real use, and keeps every later stage bounded.

/// The size of the file.
pub const MAX_BYTES: usize = 8 << 20;
/// The dimension of the surrounding space, d.
pub const MAX_AMBIENT: usize = 1024;
/// The number of coordinates of one chart.
pub const MAX_DIMENSION: usize = 64;
/// The number of components, of parameters, and of entries of `[functions]`.
pub const MAX_ENTRIES: usize = 1024;
/// The entries of all arrays together.
pub const MAX_ARRAY_ENTRIES: usize = 200_000;
/// The constraints of one component, with families written out.
pub const MAX_CONSTRAINTS: usize = 4096;
/// The characters in a name.
pub const MAX_NAME: usize = 200;
/// The characters in a number.
pub const MAX_DIGITS: usize = 400;
/// Brackets, calls, signs and powers inside one another.
pub const MAX_NESTING: usize = 100;
/// The longest chain of operations in an expression, with `[functions]` written out.
pub const MAX_HEIGHT: usize = 400;
/// The operations in an expression, with `[functions]` written out.
pub const MAX_OPERATIONS: usize = 200_000;
/// The operations in all entries of an embedded chart.
pub const MAX_EMBEDDED: usize = 2_000_000;
/// The size of a constant exponent. Those of nested powers multiply.
pub const MAX_EXPONENT: f64 = 1000.0;
/// The order of an expansion.
pub const MAX_ORDER: usize = 32;

pub fn check_order(order: usize) -> crate::Result<()> {
    let refusal =
        || crate::ErrorKind::Limit.error(format!("the order is limited to {MAX_ORDER}, and this is {order}"));
    if order <= MAX_ORDER { Ok(()) } else { Err(refusal()) }
}
