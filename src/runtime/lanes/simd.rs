//! Vector lanes, and the choice among them at run time.

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Level, prelude::*};

use super::runtime::lanes::{Fma, Lane, inlined};

/// Work that can run on any lane type.
pub trait Job {
    /// What the work returns.
    type Output;

    /// Does the work on lanes like `like`. Implementations must be `#[inline(always)]`.
    fn run<V: Lane>(self, like: V) -> Self::Output;
}

/// A set of instructions to compute with. Each vector set has a fused multiply-add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// Eight numbers at a time, on x86-64.
    Avx512,
    /// Four numbers at a time, on x86-64.
    Avx2,
    /// Two numbers at a time, on 64-bit Arm.
    Neon,
    /// One number at a time, anywhere.
    Scalar,
}

impl Instructions {
    /// The sets that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Neon].into_iter().filter(|set| set.width() > 1).chain([Self::Scalar])
    }

    /// The numbers in a vector: 1 if the processor lacks these instructions.
    pub fn width(self) -> usize {
        struct Width;
        impl Job for Width {
            type Output = usize;
            fn run<V: Lane>(self, _: V) -> usize {
                V::WIDTH
            }
        }
        self.run(Width)
    }

    /// The fastest set that this processor has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Scalar)
    }

    /// Runs `job` with these instructions, or on scalars if the processor lacks them.
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match (self, Level::new()) {
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512, level) if let Some(simd) = level.as_avx512() => run_on(simd, job),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2, level) if let Some(simd) = level.as_avx2() => run_on(simd, job),
            #[cfg(target_arch = "aarch64")]
            (Self::Neon, level) if let Some(simd) = level.as_neon() => run_on(simd, job),
            _ => job.run(0.0),
        }
    }
}

/// Runs `job` with the instructions that `simd` vouches for.
pub fn run_on<S: Simd, J: Job>(simd: S, job: J) -> J::Output {
    vectorize(
        simd,
        #[inline(always)]
        || job.run(Vector::<S>(S::f64s::splat(simd, 0.0))),
    )
}

/// Runs `work` in a function that has the vector instructions and an aligned stack.
// That function cannot be inlined into this one, which lacks the instructions.
#[inline(never)]
fn vectorize<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "it is there to take up space")] MaybeUninit<u8>);
    simd.vectorize(
        #[inline(always)]
        || {
            // LLVM aligns the stack only for a variable, so spilled vectors would straddle cache lines.
            black_box(&CacheLine(MaybeUninit::uninit()));
            work()
        },
    )
}

/// The processor's widest vector of `f64`.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(S::f64s);

/// Two vectors whose operations are interleaved.
#[derive(Clone, Copy)]
pub struct Pair<V>(V, V);

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Vector<S> {
            type Output = Self;
            inlined! { fn $method(self, other: Self) -> Self = Self(self.0.$method(other.0)); }
        }
        impl<S: Simd> $operator<f64> for Vector<S> {
            type Output = Self;
            inlined! { fn $method(self, other: f64) -> Self = Self(self.0.$method(other)); }
        }
        impl<V: Lane> $operator for Pair<V> {
            type Output = Self;
            inlined! { fn $method(self, other: Self) -> Self = Self(self.0.$method(other.0), self.1.$method(other.1)); }
        }
        impl<V: Lane> $operator<f64> for Pair<V> {
            type Output = Self;
            inlined! { fn $method(self, other: f64) -> Self = Self(self.0.$method(other), self.1.$method(other)); }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

macro_rules! fused_with_scalars {
    ($parameter:ident: $bound:ident, $lane:ty) => {
        impl<$parameter: $bound> Fma<f64, Self> for $lane {
            inlined! { fn fma(self, a: f64, b: Self) -> Self = self.fma(self.splat(a), b); }
        }
        impl<$parameter: $bound> Fma<Self, f64> for $lane {
            inlined! { fn fma(self, a: Self, b: f64) -> Self = self.fma(a, self.splat(b)); }
        }
        impl<$parameter: $bound> Fma<f64, f64> for $lane {
            inlined! { fn fma(self, a: f64, b: f64) -> Self = self.fma(self.splat(a), self.splat(b)); }
        }
    };
}
fused_with_scalars!(S: Simd, Vector<S>);
fused_with_scalars!(V: Lane, Pair<V>);

impl<S: Simd> Fma<Self, Self> for Vector<S> {
    inlined! { fn fma(self, a: Self, b: Self) -> Self = Self(self.0.mul_add(a.0, b.0)); }
}

impl<V: Lane> Fma<Self, Self> for Pair<V> {
    inlined! { fn fma(self, a: Self, b: Self) -> Self = Self(self.0.fma(a.0, b.0), self.1.fma(a.1, b.1)); }
}

impl<S: Simd> Neg for Vector<S> {
    type Output = Self;
    inlined! { fn neg(self) -> Self = Self(-self.0); }
}

impl<V: Lane> Neg for Pair<V> {
    type Output = Self;
    inlined! { fn neg(self) -> Self = Self(-self.0, -self.1); }
}

impl<S: Simd> Vector<S> {
    inlined! {
        fn bits(self) -> S::u64s = self.0.to_bits();
        fn from_bits(bits: S::u64s) -> Self = Self(S::f64s::from_bits(bits));
    }
}

impl<S: Simd> Lane for Vector<S> {
    const WIDTH: usize = S::f64s::LEN;
    type Mask = S::mask64s;
    type Wide = Pair<Self>;

    inlined! {
        fn splat(self, value: f64) -> Self = Self(S::f64s::splat(self.0.token(), value));
        fn load(self, from: &[f64]) -> Self = Self(S::f64s::from_slice(self.0.token(), &from[..Self::WIDTH]));
        fn store(self, to: &mut [f64]) -> () = self.0.store_slice(&mut to[..Self::WIDTH]);
        fn widen(self) -> Pair<Self> = Pair(self, self);
        fn sqrt(self) -> Self = Self(self.0.sqrt());
        fn abs(self) -> Self = Self(self.0.abs());
        fn min(self, other: Self) -> Self = Self(self.0.min(other.0));
        fn max(self, other: Self) -> Self = Self(self.0.max(other.0));
        fn below(self, other: Self) -> Self::Mask = self.0.simd_lt(other.0);
        fn select(mask: Self::Mask, yes: Self, no: Self) -> Self = Self(mask.select(yes.0, no.0));
        fn any(mask: Self::Mask) -> bool = mask.any_true();
        fn all(mask: Self::Mask) -> bool = mask.all_true();
        fn and_bits(self, other: Self) -> Self = Self::from_bits(self.bits() & other.bits());
        fn xor_bits(self, other: Self) -> Self = Self::from_bits(self.bits() ^ other.bits());
        fn add_bits(self, other: Self) -> Self = Self::from_bits(self.bits() + other.bits());
        fn shift_left(self, places: u32) -> Self = Self::from_bits(self.bits() << places);
        fn shift_right(self, places: u32) -> Self = Self::from_bits(self.bits() >> places);
    }

    #[inline(always)]
    fn isolate<T>(self, work: impl FnOnce() -> T) -> T {
        vectorize(self.0.token(), work)
    }
}

impl<V: Lane> Lane for Pair<V> {
    const WIDTH: usize = 2 * V::WIDTH;
    type Mask = (V::Mask, V::Mask);
    type Wide = Self;

    inlined! {
        fn splat(self, value: f64) -> Self = Self(self.0.splat(value), self.0.splat(value));
        fn load(self, from: &[f64]) -> Self = Self(self.0.load(from), self.0.load(&from[V::WIDTH..]));
        fn widen(self) -> Self = self;
        fn sqrt(self) -> Self = Self(self.0.sqrt(), self.1.sqrt());
        fn abs(self) -> Self = Self(self.0.abs(), self.1.abs());
        fn min(self, other: Self) -> Self = Self(self.0.min(other.0), self.1.min(other.1));
        fn max(self, other: Self) -> Self = Self(self.0.max(other.0), self.1.max(other.1));
        fn below(self, other: Self) -> Self::Mask = (self.0.below(other.0), self.1.below(other.1));
        fn select(mask: Self::Mask, yes: Self, no: Self) -> Self =
            Self(V::select(mask.0, yes.0, no.0), V::select(mask.1, yes.1, no.1));
        fn any(mask: Self::Mask) -> bool = V::any(mask.0) | V::any(mask.1);
        fn all(mask: Self::Mask) -> bool = V::all(mask.0) & V::all(mask.1);
        fn and_bits(self, other: Self) -> Self = Self(self.0.and_bits(other.0), self.1.and_bits(other.1));
        fn xor_bits(self, other: Self) -> Self = Self(self.0.xor_bits(other.0), self.1.xor_bits(other.1));
        fn add_bits(self, other: Self) -> Self = Self(self.0.add_bits(other.0), self.1.add_bits(other.1));
        fn shift_left(self, places: u32) -> Self = Self(self.0.shift_left(places), self.1.shift_left(places));
        fn shift_right(self, places: u32) -> Self = Self(self.0.shift_right(places), self.1.shift_right(places));
    }

    #[inline(always)]
    fn store(self, to: &mut [f64]) {
        self.0.store(to);
        self.1.store(&mut to[V::WIDTH..]);
    }

    #[inline(always)]
    fn isolate<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.isolate(work)
    }
}
