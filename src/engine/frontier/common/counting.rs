//! The count: in whole numbers if they fit in memory, and otherwise in one round for each of some primes.

use dashu_int::UBig;

use crate::control::checkpoint::{Checkpoint, Content, Reader, Writer};
use crate::control::memory::Memory;
use crate::engine::solver::Forecast;
use crate::numbers::residue::{Residue, Share, combine};
use crate::{Error, Monitor};

/// The weights of a round, as a checkpoint names them.
#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    Whole,
    Residue {
        prime: u64,
    },
    /// With the moves that the degrees leave out, and the packing.
    ByLength([u64; 4]),
}

/// The two kinds of table. Each goes on only with its own checkpoints.
#[derive(Clone, Copy, PartialEq)]
pub enum Tables {
    Dense,
    Sparse,
}

impl Tables {
    /// The kind that `checkpoint` holds, if a round was under way.
    pub fn saved_in(checkpoint: Option<&Checkpoint>) -> Result<Option<Tables>, Error> {
        Ok(CountState::load(checkpoint)?.saved.map(|saved| saved.0))
    }
}

/// What a count has done so far.
pub struct CountState<'a> {
    pub checkpoint: Option<&'a Checkpoint>,
    residues: Vec<Residue>,
    /// The round that was under way at the last save, and the rest of that file.
    saved: Option<(Tables, Round, Reader<'a>)>,
}

impl<'a> CountState<'a> {
    pub fn load(checkpoint: Option<&'a Checkpoint>) -> Result<CountState<'a>, Error> {
        let mut progress = CountState { checkpoint, residues: Vec::new(), saved: None };
        let Some(mut reader) = checkpoint.map(|it| it.load(Content::Progress)).transpose()?.flatten() else {
            return Ok(progress);
        };
        for _ in 0..reader.number()? {
            progress.residues.push(Residue { prime: reader.number()?, value: reader.number()? });
        }
        let (tables, round) = match reader.number()? {
            0 => return Ok(progress),
            1 => (Tables::Dense, Round::Whole),
            2 => (Tables::Dense, Round::Residue { prime: reader.number()? }),
            3 => {
                let packing = [reader.number()?, reader.number()?, reader.number()?, reader.number()?];
                (Tables::Dense, Round::ByLength(packing))
            }
            4 => (Tables::Sparse, Round::Whole),
            5 => (Tables::Sparse, Round::Residue { prime: reader.number()? }),
            _ => return Err(reader.damaged()),
        };
        Ok(CountState { saved: Some((tables, round, reader)), ..progress })
    }

    /// Tests multiply the weights by random factors from a `seed`. A run that resumes would not know them, so with a
    /// checkpoint there are none.
    pub fn test_seed(&self, seed: u64) -> u64 {
        if self.checkpoint.is_some() { 0 } else { seed }
    }

    /// The tables of the last save, if they are of this kind and this round.
    pub fn take_saved(&mut self, tables: Tables, round: Round) -> Option<Reader<'a>> {
        self.saved.take().filter(|saved| (saved.0, saved.1) == (tables, round)).map(|saved| saved.2)
    }

    /// Saves the finished residues, and a round that has paused, whose tables `body` writes.
    pub fn save_round(
        &self,
        tables: Tables,
        round: Round,
        body: impl FnOnce(&mut Writer) -> std::io::Result<()>,
    ) -> Result<(), Error> {
        let name = match (tables, round) {
            (Tables::Dense, Round::Whole) => vec![1],
            (Tables::Dense, Round::Residue { prime }) => vec![2, prime],
            (_, Round::ByLength(packing)) => [3].into_iter().chain(packing).collect(),
            (Tables::Sparse, Round::Whole) => vec![4],
            (Tables::Sparse, Round::Residue { prime }) => vec![5, prime],
        };
        let checkpoint = self.checkpoint.expect("only a checkpoint pauses a round");
        checkpoint.save(Content::Progress, |writer| self.write(writer, &name).and_then(|()| body(writer)))
    }

    fn write(&self, writer: &mut Writer, round: &[u64]) -> std::io::Result<()> {
        writer.number(self.residues.len() as u64)?;
        let residues = self.residues.iter().flat_map(|residue| [residue.prime, residue.value]);
        residues.chain(round.iter().copied()).try_for_each(|number| writer.number(number))
    }
}

/// The count itself, or residues of it.
enum Found {
    Whole(UBig),
    Residues(Vec<Residue>),
}

/// A round for each of some primes.
struct Rounds {
    primes: Vec<u64>,
    forecast: Forecast,
}

/// A plan for tables of either kind, as far as a count must know it.
pub trait Counter: Sync {
    fn memory(&self) -> Memory;

    fn monitor(&self) -> &Monitor;

    fn cores(&self) -> usize;

    /// The forecast without residues, and whether that way may be taken at all.
    fn whole(&self) -> (Forecast, bool);

    /// The sizes of residue that may be taken, in bits, the fastest first.
    fn residue_sizes(&self) -> Vec<u32>;

    fn forecast_residues(&self, bits: u32, rounds: usize) -> Forecast;

    /// Whether a way with this forecast is worth trying in the memory that there is.
    fn may_fit(&self, forecast: Forecast) -> bool {
        forecast.fits(self.memory())
    }

    /// The count is at most 2 to this power.
    fn count_bits(&self) -> usize;

    fn count_whole(&self, progress: &mut CountState) -> Result<UBig, Error>;

    /// The count modulo `prime`, which is that `share` of the progress.
    fn count_residue(&self, prime: u64, share: f64, progress: &mut CountState) -> Result<u64, Error>;
}

impl dyn Counter + '_ {
    /// The fastest way that fits or, if none does, the smallest.
    pub fn cheapest_way(&self) -> Forecast {
        if self.whole_fits() {
            return self.whole().0;
        }
        let choices = || self.choices(Share::WHOLE, &[], self.count_bits()).map(|rounds| rounds.forecast);
        let (whole, is_allowed) = self.whole();
        let all = || is_allowed.then_some(whole).into_iter().chain(choices());
        let smallest = || all().min_by(|one, other| one.bytes.total_cmp(&other.bytes));
        choices().find(|it| it.fits(self.memory())).or_else(smallest).unwrap_or(whole)
    }

    /// Into how many shards the count can be cut such that each has less to do, given the bits of them all.
    pub fn useful_shards(&self, bits: usize) -> usize {
        let rounds = self.rounds(Share::WHOLE, &[], bits).map(|rounds| rounds.forecast);
        let gains =
            |rounds: &Forecast| !self.whole_fits() || rounds.seconds / (rounds.rounds as f64) < self.whole().0.seconds;
        rounds.filter(gains).map_or(1, |rounds| rounds.rounds)
    }

    pub fn total(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error> {
        Ok(match self.find(Share::WHOLE, None, &mut CountState::load(checkpoint)?)? {
            Found::Whole(count) => count,
            Found::Residues(residues) => combine(&residues).0,
        })
    }

    /// Residues of the count by primes of `share` that multiply to more than 2 to the `bits`.
    pub fn residues(&self, share: Share, bits: usize, checkpoint: Option<&Checkpoint>) -> Result<Vec<Residue>, Error> {
        let mut progress = CountState::load(checkpoint)?;
        let residues = match self.find(share, Some(bits), &mut progress)? {
            Found::Whole(count) => share.residues_of(&count, bits),
            Found::Residues(residues) => residues,
        };
        progress.residues = residues;
        checkpoint.map(|it| it.save(Content::Progress, |writer| progress.write(writer, &[0]))).transpose()?;
        Ok(progress.residues)
    }

    fn whole_fits(&self) -> bool {
        let (whole, is_allowed) = self.whole();
        is_allowed && whole.fits(self.memory())
    }

    /// For each size of residue that has enough primes, the rounds that bring `known` to so many bits.
    fn choices(&self, share: Share, known: &[Residue], wanted: usize) -> impl Iterator<Item = Rounds> {
        self.residue_sizes().into_iter().filter_map(move |bits| {
            let primes = share.missing_primes(known, wanted, bits)?;
            Some(Rounds { forecast: self.forecast_residues(bits, primes.len()), primes })
        })
    }

    /// The fastest of the choices that fit.
    fn rounds(&self, share: Share, known: &[Residue], wanted: usize) -> Option<Rounds> {
        self.choices(share, known, wanted).find(|it| it.primes.is_empty() || self.may_fit(it.forecast))
    }

    /// `wanted` is the bits of residues that will do, if not those of the whole count.
    fn find(&self, share: Share, wanted: Option<usize>, progress: &mut CountState) -> Result<Found, Error> {
        let ((whole, is_allowed), monitor) = (self.whole(), self.monitor());
        let is_cheaper = |bits| self.rounds(share, &[], bits).is_some_and(|it| it.forecast.seconds < whole.seconds);
        let goes_whole = match progress.saved {
            Some((_, round, _)) => round == Round::Whole,
            None => {
                is_allowed && self.may_fit(whole) && progress.residues.is_empty() && !wanted.is_some_and(is_cheaper)
            }
        };
        let (mut refusal, is_shard) = (None, wanted.is_some());
        if goes_whole {
            if is_shard {
                monitor.expect(whole.on_cores(self.cores()).seconds);
            }
            let undo_progress = monitor.undo_point();
            match self.count_whole(progress) {
                // The tables have grown larger than was forecast.
                Err(error @ Error::Memory { .. }) => refusal = Some(error),
                outcome => return outcome.map(Found::Whole),
            }
            undo_progress();
        }

        let wanted = wanted.unwrap_or_else(|| self.count_bits());
        // The last prime may overshoot the bits that are wanted by nearly all its own.
        let share_of = |prime: u64| (prime as f64).log2() / (wanted + 64) as f64;
        let done = |progress: &CountState| progress.residues.iter().map(|residue| share_of(residue.prime)).sum::<f64>();
        monitor.advance(done(progress));
        if let Some((_, Round::Residue { prime }, _)) = progress.saved {
            match self.add_residue(prime, share_of(prime), progress) {
                // Its tables no longer fit, so narrower residues take its place.
                Ok(()) | Err(Error::Memory { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let Some(Rounds { primes, forecast }) = self.rounds(share, &progress.residues, wanted) else {
            return Err(refusal.unwrap_or_else(|| self.cheapest_way().refusal(self.memory())));
        };
        if is_shard {
            monitor.expect(forecast.on_cores(self.cores()).seconds);
        }
        let left = 1.0 - done(progress);
        primes.iter().try_for_each(|&prime| self.add_residue(prime, left / primes.len() as f64, progress))?;
        Ok(Found::Residues(std::mem::take(&mut progress.residues)))
    }

    fn add_residue(&self, prime: u64, share: f64, progress: &mut CountState) -> Result<(), Error> {
        let value = self.count_residue(prime, share, progress)?;
        progress.residues.push(Residue { prime, value });
        Ok(())
    }
}
