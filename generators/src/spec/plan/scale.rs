//! The scales at which a name draws its values.

use casesmith_checkers::spec::{Domain, Int, Interval};

use crate::source::Source;
use crate::spec::random;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Least,
    Greatest,
    /// At or next to the least.
    NearLeast,
    NearGreatest,
    /// At either bound, or at an end of any piece of the domain.
    Ends,
    /// Within this distance of 0, or of the value nearest to 0.
    Small(usize),
    Uniform,
    /// Each number of digits is as likely as the others.
    AnyMagnitude,
    /// A power of a small base or a square, or next to one.
    Power,
    /// A few digits followed by zeros, or by nines.
    Round,
    /// One of the hints, or next to one.
    Hinted,
    /// The same as a value before it, next to one, or made from two.
    Echo,
    /// Each value at a scale of its own.
    Various,
}

pub const VARIOUS: [(usize, Scale); 12] = [
    (3, Scale::Least),
    (3, Scale::Greatest),
    (2, Scale::NearLeast),
    (1, Scale::NearGreatest),
    (3, Scale::Small(3)),
    (3, Scale::Small(12)),
    (2, Scale::Uniform),
    (3, Scale::AnyMagnitude),
    (2, Scale::Power),
    (1, Scale::Round),
    (1, Scale::Hinted),
    (3, Scale::Echo),
];

/// What a draw may look at besides its domain.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub hints: &'a [Int],
    /// The last values that were made.
    pub recent: &'a [Int],
    /// The distance between neighbours. For a decimal, it may be more than its last digit.
    pub step: &'a Int,
}

impl Scale {
    /// A value in or near `domain`.
    pub fn draw(self, domain: &Domain, around: Surroundings, source: &mut Source) -> Int {
        let step = around.step;
        let nudge = |source: &mut Source| step * source.pick(&[0, 0, 0, 1, -1]);
        match self {
            Self::Least => domain.low().clone(),
            Self::Greatest => domain.high().clone(),
            Self::NearLeast => domain.nth(step * source.below(3) as i64),
            Self::NearGreatest => domain.high() - &(step * source.below(3) as i64),
            Self::Ends => {
                let piece = random::one_of(source, domain.pieces());
                (*random::one_of(source, &[&piece.low, &piece.high])).clone()
            }
            Self::Uniform => random::member(source, domain),
            Self::Small(reach) => {
                let (zero, reach) = (domain.nearest(Int::ZERO), step * reach as i64);
                let near = domain.within(&zero - &reach, &zero + &reach);
                // A marker such as -1 may lie far from all other values.
                let near = if near.len() == Int::ONE && zero == *domain.low() && source.chance(2, 3)
                {
                    domain.within(&zero - &reach, &domain.nth(Int::ONE) + &reach)
                } else {
                    near
                };
                in_steps(&near, step, source)
            }
            Self::AnyMagnitude => {
                let zero = domain.nearest(Int::ZERO);
                let (below, above) = (&zero - domain.low(), domain.high() - &zero);
                match above == Int::ZERO || (below > Int::ZERO && source.chance(1, 2)) {
                    true => &zero - &random::of_any_magnitude(source, &below),
                    false => &zero + &random::of_any_magnitude(source, &above),
                }
            }
            Self::Power | Self::Round => {
                let near = Self::AnyMagnitude.draw(domain, around, source);
                let near = if source.chance(1, 3) { domain.hull().magnitude() } else { near };
                let size = if self == Self::Power {
                    power_below(&near.abs(), source)
                } else {
                    rounded(&near.abs(), source)
                };
                &if near.is_negative() { -&size } else { size } + &nudge(source)
            }
            Self::Hinted if !around.hints.is_empty() => {
                random::one_of(source, around.hints) + &nudge(source)
            }
            Self::Echo if !around.recent.is_empty() => {
                let (a, b) =
                    (random::one_of(source, around.recent), random::one_of(source, around.recent));
                let made = match source.below(12) {
                    0 => a + b,
                    1 => (a - b).abs(),
                    2 => a * b,
                    3 => a * source.range(2..=4) as i64,
                    4 => a.div_floor(&Int::new(2)),
                    5 => -a,
                    _ => a.clone(),
                };
                let made = &made + &nudge(source);
                if domain.contains(&made) {
                    made
                } else {
                    Self::Small(6).draw(domain, around, source)
                }
            }
            Self::Hinted | Self::Echo => Self::AnyMagnitude.draw(domain, around, source),
            Self::Various => source.weighted(&VARIOUS).draw(domain, around, source),
        }
    }
}

/// Any member that is a whole number of steps, or else any member.
fn in_steps(domain: &Domain, step: &Int, source: &mut Source) -> Int {
    let steps =
        domain.map(|piece| Interval::new(piece.low.div_ceil(step), piece.high.div_floor(step)));
    if steps.is_empty() {
        random::member(source, domain)
    } else {
        &random::member(source, &steps) * step
    }
}

/// The greatest power of some base, or the greatest square or cube, that is at most `most`.
fn power_below(most: &Int, source: &mut Source) -> Int {
    let any = source.range(2..=40) as i64;
    let base = match source.below(10) {
        degree @ 0..2 => return root(most, degree as u64 + 2).pow(degree as u64 + 2),
        2..5 => 2,
        5 | 6 => 10,
        7 => 3,
        _ => any,
    };
    std::iter::successors(Some(Int::ONE), |power| Some(power * base))
        .take_while(|power| power <= most)
        .last()
        .unwrap_or(Int::ZERO)
}

fn root(of: &Int, degree: u64) -> Int {
    let with_bit = |root: Int, bit| {
        Some(&root + &Int::power_of_two(bit)).filter(|more| more.pow(degree) <= *of).unwrap_or(root)
    };
    (0..=of.bits() / degree).rev().fold(Int::ZERO, with_bit)
}

/// Keeps the first one or two digits of a number.
fn rounded(number: &Int, source: &mut Source) -> Int {
    let unit = Int::power_of_ten(
        (number.to_string().len() as u32).saturating_sub(source.range(1..=2) as u32),
    );
    &number.div_floor(&unit) * &unit
}

/// How one name draws its values, in one input or one test.
#[derive(Debug, Clone)]
pub struct Style {
    pub scale: Scale,
    /// Another scale, and how many values in 16 are drawn at that one.
    pub other: (Scale, usize),
    /// If it is not 0, all values are picked from only so many.
    pub pool_size: usize,
    pub pool: Vec<Int>,
    pub step: Int,
}

impl Style {
    pub fn draw(
        &mut self,
        domain: &Domain,
        hints: &[Int],
        recent: &[Int],
        source: &mut Source,
    ) -> Int {
        let around = Surroundings { hints, recent, step: &self.step };
        if self.other.1 > 0 && source.chance(self.other.1, 16) {
            return self.other.0.draw(domain, around, source);
        }
        while self.pool.len() < self.pool_size {
            self.pool.push(self.scale.draw(domain, around, source));
        }
        if self.pool.is_empty() {
            self.scale.draw(domain, around, source)
        } else {
            random::one_of(source, &self.pool).clone()
        }
    }
}
