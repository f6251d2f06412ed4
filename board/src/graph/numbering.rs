//! Removing and renumbering sites.
//!
//! A removal unlinks a site and marks it, so that the others keep their numbers until
//! [`Graph::compacted`] closes all the gaps at once.

use super::{Graph, Ids, SiteType};
use crate::geometry::sort_by_score;

/// How much more a site's `y` counts towards its number than its `x`.
const ROW_WEIGHT: f64 = 100.0;

impl Graph {
    /// Numbers the sites of the given types from left to right and from bottom to top.
    pub fn renumber(mut self, types: &[SiteType]) -> Self {
        for &ty in types {
            let mut order: Vec<u32> = self.sites(ty).collect();
            sort_by_score(&mut order, |site| {
                let centre = self.centre(ty, site);
                centre.y * ROW_WEIGHT + centre.x
            });
            self.arrange(ty, &order);
        }
        self
    }

    /// Renumbers the sites of every type.
    pub fn in_reading_order(self) -> Self {
        self.renumber(&[SiteType::Vertex, SiteType::Edge, SiteType::Cell])
    }

    /// Drops the sites that were removed, keeping the others in order.
    pub(super) fn compacted(mut self) -> Self {
        for ty in [SiteType::Cell, SiteType::Edge, SiteType::Vertex] {
            let order = self.remaining(ty);
            if order.len() < self.count(ty) {
                self.arrange(ty, &order);
            }
        }
        self
    }

    pub(super) fn remaining(&self, ty: SiteType) -> Vec<u32> {
        let remains = |&site: &u32| match ty {
            SiteType::Cell => !self.face(site).removed,
            SiteType::Edge => !self.edge(site).removed,
            SiteType::Vertex => !self.vertex(site).removed,
        };
        self.sites(ty).filter(remains).collect()
    }

    /// Keeps only the sites in `order`, and numbers them as they come there.
    fn arrange(&mut self, ty: SiteType, order: &[u32]) {
        let mut numbers = vec![None; self.count(ty)];
        for (new, &old) in (0..).zip(order) {
            numbers[old as usize] = Some(new);
        }
        if ty == SiteType::Vertex {
            self.strand_pivots(|vertex| numbers[vertex as usize].is_none());
        }
        self.rewrite_references(ty, |old| numbers[old as usize].unwrap_or(old));
        match ty {
            SiteType::Cell => select(&mut self.faces, order),
            SiteType::Edge => select(&mut self.edges, order),
            SiteType::Vertex => {
                select(&mut self.vertices, order);
                self.reindex();
            }
        }
    }

    /// Lets vertices remember where their pivot was, if it is about to go.
    fn strand_pivots(&mut self, is_going: impl Fn(u32) -> bool) {
        for id in 0..self.vertices.len() {
            if let Some(mut pivot) = self.vertices[id].pivot
                && pivot.last_seen.is_none()
                && is_going(pivot.vertex)
            {
                pivot.last_seen = Some(self.at(pivot.vertex));
                self.vertices[id].pivot = Some(pivot);
            }
        }
    }

    /// Replaces every mention of a site of one type.
    pub(super) fn rewrite_references(&mut self, ty: SiteType, renumber: impl Fn(u32) -> u32) {
        let rewrite = |id: &mut u32| *id = renumber(*id);
        let vertices = self.vertices.iter_mut();
        let (edges, faces) = (self.edges.iter_mut(), self.faces.iter_mut());
        match ty {
            SiteType::Cell => {
                vertices.flat_map(|vertex| &mut vertex.faces).for_each(rewrite);
                edges.flat_map(|edge| &mut edge.sides).flatten().for_each(rewrite);
            }
            SiteType::Edge => {
                vertices.flat_map(|vertex| &mut vertex.edges).for_each(rewrite);
                faces.flat_map(|face| &mut face.edges).for_each(rewrite);
            }
            SiteType::Vertex => {
                let pivots = vertices.flat_map(|vertex| &mut vertex.pivot);
                let present = pivots.filter(|pivot| pivot.last_seen.is_none());
                present.map(|pivot| &mut pivot.vertex).for_each(rewrite);
                edges.flat_map(|edge| &mut edge.ends).for_each(rewrite);
                faces.flat_map(|face| &mut face.vertices).for_each(rewrite);
            }
        }
    }

    /// Removes a face and, if `trim_edges`, those of its edges that border no other.
    pub(super) fn remove_face(&mut self, id: u32, trim_edges: bool) {
        self.faces[id as usize].removed = true;
        let face = self.face(id).clone();
        for vertex in face.vertices {
            self.vertices[vertex as usize].faces.retain(|other| *other != id);
        }
        for edge in face.edges {
            let sides = &mut self.edges[edge as usize].sides;
            let before = *sides;
            *sides = before.map(|side| side.filter(|&other| other != id));
            if trim_edges && before.contains(&Some(id)) && *sides == [None; 2] {
                self.remove_edge(edge);
            }
        }
    }

    /// Removes an edge and the faces that it bounds.
    pub(super) fn remove_edge(&mut self, id: u32) {
        self.edges[id as usize].removed = true;
        let ends = self.edge(id).ends;
        let faces = self.vertex(ends[0]).faces.iter().copied();
        for face in faces.filter(|&face| self.face(face).edges.contains(&id)).collect::<Ids>() {
            self.remove_face(face, false);
        }
        for end in ends {
            self.vertices[end as usize].edges.retain(|other| *other != id);
        }
    }

    /// Removes a vertex with its edges and faces.
    pub(super) fn remove_vertex(&mut self, id: u32) {
        self.vertices[id as usize].removed = true;
        for edge in self.vertex(id).edges.clone() {
            self.remove_edge(edge);
        }
    }
}

fn select<T: Clone>(items: &mut Vec<T>, order: &[u32]) {
    *items = order.iter().map(|&index| items[index as usize].clone()).collect();
}
