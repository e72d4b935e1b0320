//! Two tables that are about to be joined.

use crate::engine::frontier::boundary::{Boundary, FarEnd, Gluing};
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::contract::layout::Layout;
use crate::engine::frontier::contract::products::enumeration::Enumeration;
use crate::engine::frontier::contract::products::recipe::{Recipe, Recipes, Shape};
use crate::engine::frontier::contract::run::Run;
use crate::engine::frontier::contract::table::Table;

/// Two tables that glue.
pub struct Joint<'a, W: Weights> {
    pub run: &'a Run<'a, W>,
    pub tables: [&'a Table<'a, W>; 2],
    gluing: Gluing,
    last_chances: u32,
    /// Those of their union, and of its stage.
    pub exits: [u32; 2],
    far_end: FarEnd,
}

impl<'a, W: Weights> Joint<'a, W> {
    pub fn new(run: &'a Run<W>, a: &'a Table<W>, b: &'a Table<W>) -> Self {
        let (exits, far_end) = ([a.exits + b.exits, a.stage_exits], FarEnd::of(a.exits + b.exits, a.stage_exits));
        let gluing = Gluing::of(&a.boundary, &b.boundary).expect("the plan joins only pieces that glue");
        Joint {
            run,
            tables: [a, b],
            gluing,
            last_chances: gluing.last_chances(&a.boundary, &b.boundary),
            exits,
            far_end,
        }
    }

    pub fn boundary(&self) -> Boundary {
        self.gluing.unite(&self.tables[0].boundary, &self.tables[1].boundary)
    }

    pub fn enumeration<'r>(&self, run: &'r Run<W>) -> Enumeration<'r> {
        let layouts =
            [self.tables[0].layout(), self.tables[1].layout(), Layout::new(&self.boundary(), None, self.far_end)];
        Enumeration::new(layouts, self.gluing, self.last_chances, run.maps, &run.caches.splits)
    }

    /// Whether a table closes on its own twin, so that a shared key gives as much as the one with the sides exchanged.
    pub fn is_symmetric(&self, enumeration: &Enumeration) -> bool {
        let (Gluing { a_start, b_start, shared, first, last }, [a, b]) = (self.gluing, self.tables);
        a.lanes.is_shared_with(&b.lanes)
            && (a_start, first, last) == (b_start, None, None)
            && (enumeration.a_keys.len(), enumeration.c.states) == (1, 1)
            && self.last_chances.reverse_bits() >> (32 - shared) == self.last_chances
    }

    /// Both tables are plain.
    pub fn recipe<'r>(&self, recipes: &'r mut Recipes) -> &'r Recipe {
        let [a, b] = self.tables;
        let far_ends = [a.far_end, b.far_end, self.far_end];
        let shape = Shape::new(&a.boundary, &b.boundary, &self.gluing, self.last_chances, far_ends);
        recipes.get(shape, || Recipe::new(&self.enumeration(self.run)))
    }
}
