//! Follows paths from the last table back to the links. Each state's weight is a sum of terms, and a path
//! picks one of them by their weights, which gives it a state in each table that the term came from.

use foldhash::HashMap;

use super::products::recipe::Product;
use super::run::Run;
use super::table::Making;
use super::table::Table;
use super::{join, sweep};
use crate::Error;
use crate::engine::frontier::common::tracer::{Place, Tracer};
use crate::engine::frontier::common::weights::Traceable;

impl<W: Traceable> Run<'_, W> {
    /// Gives each tracer the links of a path. `top` is the last table of a run that keeps origins. The paths are
    /// those counted at `degree` in its weight times `filter`, and there are some.
    pub fn trace(
        &self,
        top: &Table<W>,
        (filter, degree): (&[W::Lane], u32),
        tracers: &mut [Tracer<W::Lane>],
    ) -> Result<(), Error> {
        let total = self.product(top.weight(0, 0), filter);
        let enter = |tracer: &mut Tracer<W::Lane>| Place {
            state: 0,
            degree: tracer.divide(self.weights, (&total, degree), [top.weight(0, 0), filter])[0],
        };
        let mut todo: Vec<(_, Vec<Place>)> = vec![(top, tracers.iter_mut().map(enter).collect())];
        let mut ways = Default::default();
        while let Some((table, places)) = todo.pop() {
            self.monitor.check()?;
            let origin = table.origin.as_ref().expect("the run keeps origins");
            let inputs = &origin.inputs;
            let input_places: Vec<Vec<Place>> = match origin.making {
                Making::Link(index) => {
                    let users = tracers.iter_mut().zip(places).filter(|(_, at)| at.state == table.used_state());
                    users.for_each(|(tracer, _)| tracer.links.push(index));
                    continue;
                }
                Making::Product => self.trace_products(table, &[(0, 0, 0)], tracers, places),
                Making::Join { small } => {
                    let states = places.iter().map(|place| place.state);
                    let products = join::products(self, [&inputs[0], &inputs[1]], table, small, states);
                    self.trace_products(table, &products, tracers, places)
                }
                Making::Pass => {
                    let rewind = sweep::Rewind::new(self, inputs, table);
                    let picked: Vec<_> = tracers
                        .iter_mut()
                        .zip(places)
                        .map(|(tracer, place)| rewind.pick(tracer, place, &mut ways))
                        .collect();
                    (0..inputs.len()).map(|input| picked.iter().map(|places| places[input]).collect()).collect()
                }
            };
            todo.extend(inputs.iter().zip(input_places));
        }
        Ok(())
    }

    /// The places in the two inputs of `table`. `products` are sorted by their state of it.
    fn trace_products(
        &self,
        table: &Table<W>,
        products: &[Product],
        tracers: &mut [Tracer<W::Lane>],
        places: Vec<Place>,
    ) -> Vec<Vec<Place>> {
        let inputs = table.origin.as_ref().map_or(&[][..], |origin| &origin.inputs);
        let factors = |&(b, a, _): &Product| [inputs[0].weight(a, 0), inputs[1].weight(b, 0)];
        let terms: HashMap<usize, &[Product]> =
            products.chunk_by(|one, next| one.2 == next.2).map(|terms| (terms[0].2, terms)).collect();
        let pick = |(tracer, Place { state, degree }): (&mut Tracer<W::Lane>, Place)| {
            let (&(b, a, _), degrees) =
                tracer.pick(self.weights, (table.weight(state, 0), degree), terms[&state], factors);
            (Place { state: a, degree: degrees[0] }, Place { state: b, degree: degrees[1] })
        };
        let (a, b) = tracers.iter_mut().zip(places).map(pick).unzip();
        vec![a, b]
    }
}
