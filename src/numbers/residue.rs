//! A count as its remainders by primes, and back again by the Chinese remainder theorem.

use dashu_int::UBig;
use num_modular::{ModularCoreOps, ModularPow};

/// Bits that the shards of a count hold beyond the need: a residue's worth, so that one wrong residue always shows.
pub(crate) const SPARE_BITS: usize = 65;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Residue {
    pub prime: u64,
    pub value: u64,
}

/// One of so many parts of a count, from 0. Two parts never have a prime in common, whatever sizes they use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub index: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Share = Share { index: 0, of: 1 };

    /// Its primes with exactly so many bits, largest first.
    pub fn primes(self, bits: u32) -> impl Iterator<Item = u64> {
        let odd = ((1 << (bits - 1)) + 1..=u64::MAX >> (64 - bits)).rev().step_by(2);
        odd.filter(|&number| is_prime(number)).skip(self.index).step_by(self.of)
    }

    /// The primes to add to those of `known`, so that they multiply to more than 2 to the `wanted`. `None` if there
    /// are too few with so many `bits`.
    pub fn missing_primes(self, known: &[Residue], wanted: usize, bits: u32) -> Option<Vec<u64>> {
        let mut unused = self.primes(bits).filter(|&prime| known.iter().all(|residue| residue.prime != prime));
        let (mut product, mut primes) = (known.iter().map(|it| UBig::from(it.prime)).product::<UBig>(), Vec::new());
        let bound = UBig::ONE << wanted;
        while product <= bound {
            primes.push(unused.next()?);
            product *= primes[primes.len() - 1];
        }
        Some(primes)
    }

    /// Residues of `number` whose primes multiply to more than 2 to the `wanted`.
    pub fn residues_of(self, number: &UBig, wanted: usize) -> Vec<Residue> {
        let primes = self.missing_primes(&[], wanted, 64).expect("no count uses up the primes of 64 bits");
        primes.into_iter().map(|prime| Residue { prime, value: number % prime }).collect()
    }
}

/// The least number with these residues, and the product of their primes, which are distinct.
pub(crate) fn combine(residues: &[Residue]) -> (UBig, UBig) {
    residues.iter().fold((UBig::ZERO, UBig::ONE), |(number, product), &Residue { prime, value }| {
        let inverse = (&product % prime).powm(prime - 2, &prime);
        let steps = value.subm(&number % prime, &prime).mulm(inverse, &prime);
        (number + &product * steps, product * prime)
    })
}

/// Miller and Rabin's test, with bases that no composite number of 64 bits passes.
pub(crate) fn is_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < 2 || BASES.iter().any(|&base| number.is_multiple_of(base)) {
        return BASES.contains(&number);
    }
    let twos = (number - 1).trailing_zeros();
    BASES.into_iter().all(|base| {
        let first = base.powm((number - 1) >> twos, &number);
        let squares = std::iter::successors(Some(first), |&root| Some(root.mulm(root, &number)));
        first == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_those_of_trial_division() {
        let by_trial = |&number: &u64| (2..256).all(|divisor| number % divisor != 0);
        assert!(Share::WHOLE.primes(16).eq((1 << 15..1 << 16).rev().filter(by_trial)));
        assert_eq!(Share::WHOLE.primes(64).next(), Some(u64::MAX - 58));
        // It passes every base up to 23.
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
    }

    #[test]
    fn shares_of_any_sizes_give_the_number_back() {
        let number = UBig::from(3u8).pow(200);
        let shares = [16, 64, 32].into_iter().enumerate().map(|(index, bits)| (Share { index, of: 3 }, bits));
        let primes = shares.flat_map(|(share, bits)| share.missing_primes(&[], 106, bits).unwrap());
        assert_eq!(
            combine(&primes.map(|prime| Residue { prime, value: &number % prime }).collect::<Vec<_>>()).0,
            number
        );
        assert_eq!(Share::WHOLE.missing_primes(&[], 50_000, 16), None);
    }
}
