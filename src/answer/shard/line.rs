//! A shard as a line of text.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use xxhash_rust::xxh3::xxh3_64;

use super::{Part, Shard, bits_each, share};
use crate::Error;
use crate::numbers::residue::{Residue, is_prime};

const MAGIC: &str = "ratmaze-shard";
const VERSION: u64 = 1;

fn checksum(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.as_bytes()))
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = match &self.part {
            Part::Residues { bound, residues } => {
                let pairs: Vec<_> = residues.iter().map(|it| format!("{}:{}", it.prime, it.value)).collect();
                format!("residues {bound} {}", pairs.join(","))
            }
            Part::Prefixes { split, paths } => format!("prefixes {split:016x} {paths}"),
        };
        let body = format!("{MAGIC} {VERSION} {:032x} {}/{} {part}", self.fingerprint, self.index(), self.of());
        write!(f, "{body} {}", checksum(&body))
    }
}

/// White space around the line is passed over. Fails with [`Error::Shards`].
impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let (line, damaged) = (text.trim(), || Error::shards("the shard is damaged"));
        if !line.starts_with(MAGIC) {
            return Err(Error::shards(format!("this is no shard, as it does not begin with \"{MAGIC}\"")));
        }
        let (body, _) = line.rsplit_once(' ').filter(|&(body, sum)| sum == checksum(body)).ok_or_else(damaged)?;
        let fields: Vec<_> = body.split(' ').collect();
        match fields.get(1).and_then(|version| version.parse::<u64>().ok()) {
            Some(VERSION) => parse(&fields).ok_or_else(damaged),
            Some(later) if later > VERSION => {
                Err(Error::shards(format!("the shard has format {later}, which needs a later ratmaze")))
            }
            _ => Err(damaged()),
        }
    }
}

fn parse(fields: &[&str]) -> Option<Shard> {
    let &[MAGIC, _, fingerprint, place, kind, split, payload] = fields else { return None };
    let (index, of) = place.split_once('/')?;
    let share = share(index.parse().ok()?, of.parse().ok()?)?;
    let part = match kind {
        "residues" => {
            let bound = split.parse().ok()?;
            Part::Residues { bound, residues: parse_residues(payload, bits_each(bound, share.of))? }
        }
        "prefixes" => Part::Prefixes { split: u64::from_str_radix(split, 16).ok()?, paths: payload.parse().ok()? },
        _ => return None,
    };
    Some(Shard { fingerprint: u128::from_str_radix(fingerprint, 16).ok()?, share, part })
}

/// `None` unless the primes are odd, distinct, and multiply to more than 2 to the `bits`. So no bound gets through
/// that is out of proportion to the text.
fn parse_residues(payload: &str, bits: usize) -> Option<Vec<Residue>> {
    let mut primes = BTreeSet::new();
    let residue = |pair: &str| {
        let (prime, value) = pair.split_once(':')?;
        let (prime, value) = (prime.parse().ok()?, value.parse().ok()?);
        (prime > 2 && value < prime && is_prime(prime) && primes.insert(prime)).then_some(Residue { prime, value })
    };
    let residues = payload.split(',').map(residue).collect::<Option<_>>()?;
    (primes.into_iter().map(UBig::from).product::<UBig>().bit_len() > bits).then_some(residues)
}
