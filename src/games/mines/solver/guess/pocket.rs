//! Pockets: regions of which nothing outside them can tell anything more.

use super::doubt::Doubt;
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::engine::{Engine, Total};

/// The doubtful cells, split where neither a cell nor a number touches both sides. Each region
/// has its safest cell first.
pub fn regions(doubt: &Doubt) -> Vec<Vec<usize>> {
    let mut linked = vec![Vec::new(); doubt.size.cells()];
    for equation in &doubt.equations {
        for cell in equation.cells.iter() {
            linked[cell].push(equation.cells);
        }
    }
    let mut is_taken = vec![false; doubt.size.cells()];
    let mut regions = Vec::new();
    for &first in &doubt.cells {
        let mut region = Vec::new();
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[cell], true) {
                region.push(cell);
                let near = linked[cell].iter().chain([&doubt.around[cell]]);
                waiting.extend(near.flat_map(|it| it.iter()).filter(|&it| !is_taken[it]));
            }
        }
        if !region.is_empty() {
            regions.push(region);
        }
    }
    regions
}

/// The mines in a region, if its numbers fix them. Only then is it a pocket, since otherwise
/// the mine total links it to the rest.
pub fn fixed_mines(
    doubt: &Doubt,
    region: &[usize],
    engine: &mut Engine,
    budget: &mut Budget,
) -> Result<Option<usize>, Stop> {
    if region.iter().any(|&cell| doubt.is_interior[cell]) {
        return Ok(None);
    }
    budget.spend(doubt.equations.len() * region.len())?;
    let equations = doubt.equations.iter();
    let inside = equations.filter(|it| it.cells.iter().any(|cell| region.contains(&cell)));
    engine.load(inside, &[], budget)?;
    let total = Total {
        mines: 0,
        cells: region.len(),
    };
    let (least, most) = engine.extremes(total, budget)?;
    Ok((least == most).then_some(least))
}
