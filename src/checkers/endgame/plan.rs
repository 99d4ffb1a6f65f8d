//! The order in which one kind of table is made, and how long each stays in memory.

use super::Error;
use super::file::{Kind, TableFile};
use super::index::Index;
use super::material::Material;
use super::retrograde::{self, Shelf};
use crate::runtime::Control;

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
pub(super) struct BuildOrder<K: Kind> {
    /// In the order of [`Material::through`].
    pub(super) files: Vec<Option<TableFile<K>>>,
    /// What is left to do, with the next step last.
    steps: Vec<Step>,
    shelf: Shelf<K>,
}

impl<K: Kind> BuildOrder<K> {
    /// Plans the tables through `pieces`, of which `find` gives those that are finished.
    pub(super) fn new(
        pieces: u32,
        find: impl FnMut(Material) -> Result<Option<TableFile<K>>, Error>,
    ) -> Result<Self, Error> {
        let materials = Material::through(pieces);
        let files: Vec<_> = materials.iter().copied().map(find).collect::<Result<_, _>>()?;
        let mut steps = Vec::<Step>::new();
        for (place, &material) in materials.iter().enumerate().rev() {
            let exists = files[place].is_some();
            if !exists || steps.iter().any(|later| later.needs(material)) {
                steps.push(Step { material, place, restored: exists && K::RESTORABLE });
            }
        }
        Ok(Self { files, steps, shelf: Shelf::new() })
    }

    /// The indices of the tables to be worked through, which is what progress counts.
    pub(super) fn work(&self) -> u64 {
        self.steps.iter().map(|step| Index::new(step.material).len()).sum()
    }

    /// The most memory that the work takes at once, in bytes.
    pub(super) fn memory(&self) -> u64 {
        let during = |(number, step): (usize, &Step)| {
            let (table, working) = retrograde::memory::<K>(step.material);
            let (left, done) = self.steps.split_at(number + 1);
            let live = done.iter().filter(|it| left.iter().any(|step| step.needs(it.material)));
            let live = live.map(|it| retrograde::memory::<K>(it.material).0);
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
        keep: impl Fn(Material, Vec<u8>) -> Result<TableFile<K>, Error>,
    ) -> Result<(), Error> {
        while let Some(step) = self.steps.pop_if(|step| step.material.pieces() <= pieces) {
            let file = &mut self.files[step.place];
            let table = {
                let unpacked = file.as_ref().filter(|_| step.restored).and_then(K::unpack);
                let known = unpacked.as_ref().map(|worth| worth as _);
                retrograde::solve(step.material, known, &self.shelf, control)?
            };
            let table = table.ok_or(Error::Stopped)?;
            if file.is_none() {
                *file = Some(keep(step.material, K::pack(&table))?);
            }
            self.shelf.insert(table);
            self.shelf.retain(|material| self.steps.iter().any(|step| step.needs(material)));
        }
        Ok(())
    }
}
