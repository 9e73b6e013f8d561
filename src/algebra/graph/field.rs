//! Arithmetic modulo a prime, in Montgomery's form: x is held as x·2⁶⁴, so that no product divides.

use dashu_int::IBig;

/// The integers modulo a prime below 2⁶³.
#[derive(Clone, Copy)]
pub struct Field {
    pub prime: u64,
    /// 1/prime, modulo 2⁶⁴.
    reciprocal: u64,
    /// 2⁶⁴, 2¹²⁸ and 2¹⁹², modulo the prime.
    radix_powers: [u64; 3],
}

impl Field {
    pub const fn new(prime: u64) -> Self {
        // Each of Newton's steps doubles the bits that are right.
        let mut reciprocal = prime;
        while prime.wrapping_mul(reciprocal) != 1 {
            reciprocal = reciprocal.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(reciprocal)));
        }
        let modulus = prime as u128;
        let first = (1 << 64) % modulus;
        let second = first * first % modulus;
        Self {
            prime,
            reciprocal,
            radix_powers: [first as u64, second as u64, (first * second % modulus) as u64],
        }
    }

    pub const fn one(self) -> u64 {
        self.radix_powers[0]
    }

    pub fn integer(self, n: &IBig) -> u64 {
        let remainder = i64::try_from(n % IBig::from(self.prime)).expect("the prime is below 2^63");
        self.product(remainder.rem_euclid(self.prime as i64) as u64, self.radix_powers[1])
    }

    #[inline(always)]
    pub fn sum(self, x: u64, y: u64) -> u64 {
        let sum = x + y;
        sum.min(sum.wrapping_sub(self.prime))
    }

    #[inline(always)]
    pub fn negated(self, x: u64) -> u64 {
        if x == 0 { 0 } else { self.prime - x }
    }

    #[inline(always)]
    pub fn product(self, x: u64, y: u64) -> u64 {
        let wide = u128::from(x) * u128::from(y);
        let multiple = u128::from((wide as u64).wrapping_mul(self.reciprocal)) * u128::from(self.prime);
        let difference = ((wide >> 64) as u64).wrapping_sub((multiple >> 64) as u64);
        difference.min(difference.wrapping_add(self.prime))
    }

    /// 1/x, unless x is zero.
    pub fn inverse(self, x: u64) -> u64 {
        // Most constants are whole, and so have this denominator.
        if x == self.one() {
            return x;
        }
        let plain = self.euclid(x, 2).1.rem_euclid(self.prime as i64);
        self.product(plain as u64, self.radix_powers[2])
    }

    /// The numerator and the denominator of a fraction that is congruent to x, if both are below `limit`.
    pub fn fraction(self, x: u64, limit: i64) -> Option<(i64, i64)> {
        Some(self.euclid(self.product(x, 1), limit)).filter(|(_, denominator)| denominator.abs() < limit)
    }

    /// Euclid's algorithm on (prime, x), until the remainder r is below `stop`. Then r ≡ t·x.
    fn euclid(self, x: u64, stop: i64) -> (i64, i64) {
        let (mut last, mut this) = ((self.prime as i64, 0), (x as i64, 1));
        while this.0 >= stop {
            let quotient = last.0 / this.0;
            (last, this) = (this, (last.0 - quotient * this.0, last.1 - quotient * this.1));
        }
        this
    }
}
