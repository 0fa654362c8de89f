//! Wall-following on a cube. `docs/cube.md` has the rules.

mod explain;
mod format;
mod maze;
mod net;
mod observe;
mod player;
mod situations;
mod surface;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use maze::{Hand, LARGEST_N, Maze, Move, Turn, Walk};
pub use surface::{Border, FACES, Heading, Place, Pose, Surface};

use crate::scene::Scene;
use crate::situation::Situation;
use crate::text::InputError;
use crate::{Facts, Rules, Solved};

#[derive(Debug, Clone, Copy)]
pub struct Cube;

impl Rules for Cube {
    type Input = Maze;

    const FACTS: Facts = Facts {
        name: "cube",
        title: "Follow a wall over the surface of a cube",
        size_means: "N, the side of the cube",
        time_limit: Duration::from_secs(2),
        memory_limit_mib: 768,
    };

    fn situations() -> &'static [Situation] {
        &situations::LIST
    }

    fn parse(text: &[u8]) -> Result<Maze, InputError> {
        format::parse(text)
    }

    fn print(maze: &Maze) -> Vec<u8> {
        format::print(maze)
    }

    fn size(maze: &Maze) -> u32 {
        maze.surface.n as u32
    }

    fn solve(maze: &Maze) -> Solved {
        observe::solve(maze)
    }

    fn ambiguity(maze: &Maze) -> Option<&'static str> {
        maze.has_open_start().then_some("the start has no wall on the followed side")
    }

    fn draw(maze: &Maze) -> String {
        net::draw(maze)
    }

    fn explain(maze: &Maze, output: &[u8]) -> Option<String> {
        explain::explain(maze, output)
    }

    fn scenes(maze: &Maze, output: Option<&[u8]>) -> Vec<Scene> {
        vec![player::scene(maze, output)]
    }
}
