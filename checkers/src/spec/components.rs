//! Which vertices are connected so far: a union-find.

#[derive(Debug, Clone)]
pub struct Components {
    /// A vertex's parent, or for a root, minus the size of its component.
    links: Vec<i32>,
    count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { links: vec![-1; vertices], count: vertices }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn vertices(&self) -> usize {
        self.links.len()
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.links[vertex]) {
            if self.links[parent] >= 0 {
                self.links[vertex] = self.links[parent];
            }
            vertex = parent;
        }
        vertex
    }

    /// Adds an edge, and returns whether it joined two components.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return false;
        }
        let (large, small) = if self.links[a] <= self.links[b] { (a, b) } else { (b, a) };
        self.links[large] += self.links[small];
        self.links[small] = large as i32;
        self.count -= 1;
        true
    }
}
