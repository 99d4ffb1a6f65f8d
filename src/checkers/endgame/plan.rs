//! The order in which one kind of table is made, and how long each stays in memory.

use super::Error;
use super::codec::{DistanceReader, pack_distances, pack_results};
use super::file::{Contents, ResultReaders, TableFile};
use super::index::Index;
use super::material::{Material, Pieces};
use super::retrograde::{self, Distances, Results, Row, Shelf, Solved};
use crate::checkers::Position;
use crate::game::Side;
use crate::runtime::Control;

/// A kind of row, with the kind of file that it is packed into.
pub(super) trait Packed: Row {
    type Contents: Contents;
    /// Whether a finished file gives the table back. If not, it is solved again when needed.
    const RESTORABLE: bool;

    fn pack(table: &Solved<Self>) -> Vec<u8>;

    /// What it is worth to move into each quiet position of a file.
    fn unpack(_: &TableFile<Self::Contents>) -> Option<impl Fn(&Position) -> u8 + Sync> {
        None::<fn(&Position) -> u8>
    }
}

impl Packed for Results {
    type Contents = ResultReaders;
    const RESTORABLE: bool = true;

    fn pack(table: &Solved<Self>) -> Vec<u8> {
        use rayon::prelude::*;
        let movers = table.layout.index.material.movers().par_iter();
        movers.map(|&side| pack_results(table, side)).collect::<Vec<_>>().concat()
    }

    fn unpack(file: &TableFile<ResultReaders>) -> Option<impl Fn(&Position) -> u8 + Sync> {
        let (readers, body) = file.contents()?;
        let planes = Vec::from_iter(readers.iter().map(|reader| reader.unpack(body)));
        Some(move |position: &Position| match planes.get(position.side as usize) {
            Some(planes) => planes.worth(file.index.of(Pieces::of(position))),
            None => {
                planes[Side::First as usize].worth(file.index.of(Pieces::of(position).mirrored()))
            }
        })
    }
}

impl Packed for Distances {
    type Contents = DistanceReader;
    const RESTORABLE: bool = false;

    fn pack(table: &Solved<Self>) -> Vec<u8> {
        pack_distances(table)
    }
}

struct Step {
    material: Material,
    /// The place of its file.
    place: usize,
    /// Whether its file is read back, which takes only the tables that captures lead to.
    restored: bool,
}

impl Step {
    fn needs(&self, other: Material) -> bool {
        self.material.leads_to(other) && (!self.restored || other.pieces() < self.material.pieces())
    }
}

/// The files of one kind, and the work that will complete them.
pub(super) struct BuildOrder<R: Packed> {
    /// In the order of [`Material::through`].
    pub(super) files: Vec<Option<TableFile<R::Contents>>>,
    steps: Vec<Step>,
    done: usize,
    shelf: Shelf<R>,
}

impl<R: Packed> BuildOrder<R> {
    /// Plans the tables through `pieces`, of which `find` gives those that are finished.
    pub(super) fn new(
        pieces: u32,
        find: impl FnMut(Material) -> Result<Option<TableFile<R::Contents>>, Error>,
    ) -> Result<Self, Error> {
        let materials = Material::through(pieces);
        let files: Vec<_> = materials.iter().copied().map(find).collect::<Result<_, _>>()?;
        let mut steps = Vec::<Step>::new();
        for (place, &material) in materials.iter().enumerate().rev() {
            let exists = files[place].is_some();
            if !exists || steps.iter().any(|later| later.needs(material)) {
                steps.push(Step { material, place, restored: exists && R::RESTORABLE });
            }
        }
        steps.reverse();
        Ok(Self { files, steps, done: 0, shelf: Shelf::new() })
    }

    /// The indices of the tables to be worked through, which is what progress counts.
    pub(super) fn work(&self) -> u64 {
        self.steps.iter().map(|step| Index::new(step.material).len()).sum()
    }

    /// The tables that are in memory before step number `next`.
    fn live(&self, next: usize) -> impl Iterator<Item = Material> {
        let (earlier, later) = self.steps.split_at(next);
        let materials = earlier.iter().map(|step| step.material);
        materials.filter(move |&material| later.iter().any(|step| step.needs(material)))
    }

    /// The most memory that the work takes at once, in bytes.
    pub(super) fn memory(&self) -> u64 {
        let during = |(number, step): (usize, &Step)| {
            let (table, working) = retrograde::memory::<R>(step.material);
            let live = self.live(number).map(|material| retrograde::memory::<R>(material).0);
            // A table is unpacked before it is packed, at no more than a byte an index.
            live.sum::<u64>() + table + working.max(Index::new(step.material).len())
        };
        self.steps.iter().enumerate().map(during).max().unwrap_or(0)
    }

    /// Makes the missing files through `pieces`. `keep` turns each body into a file.
    pub(super) fn run(
        &mut self,
        pieces: u32,
        control: &Control,
        keep: impl Fn(Material, Vec<u8>) -> Result<TableFile<R::Contents>, Error>,
    ) -> Result<(), Error> {
        while let Some(step) = self.steps.get(self.done).filter(|it| it.material.pieces() <= pieces)
        {
            let file = &mut self.files[step.place];
            let table = {
                let known = file.as_ref().filter(|_| step.restored).and_then(R::unpack);
                retrograde::solve(
                    step.material,
                    known.as_ref().map(|it| it as _),
                    &self.shelf,
                    control,
                )?
            };
            let table = table.ok_or(Error::Stopped)?;
            if file.is_none() {
                *file = Some(keep(step.material, R::pack(&table))?);
            }
            self.shelf.insert(table);
            self.done += 1;
            let later = &self.steps[self.done..];
            self.shelf.retain(|material| later.iter().any(|step| step.needs(material)));
        }
        Ok(())
    }
}
