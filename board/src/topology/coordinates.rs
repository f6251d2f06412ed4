//! Rows, columns, layers and labels.
//!
//! Sites are sorted into bands along the slant that fits the board best. If that gives two sites
//! one label, each distinct `x` is a column instead, and each distinct `y` a row.

use std::f64::consts::PI;

use rustc_hash::FxHashMap;

use super::Topology;
use crate::geometry::{Bounds, Point, compare, sort_by_score};
use crate::graph::{Graph, SAME_PLACE, SiteType};

/// A site starts a new band when it is this share of the sites' spacing from the last band's mean.
const BAND_WIDTH: f64 = 0.6;

/// What each band adds to the misfit of a slant, so that few bands are preferred.
const BAND_COST: f64 = 0.01;

/// The slants tried for rows, in degrees from east.
const ROW_SLANTS: [f64; 5] = [0.0, 15.0, 30.0, 45.0, 60.0];

/// The slants tried for columns, in degrees from the rows.
const COLUMN_SLANTS: [f64; 3] = [90.0, 105.0, 120.0];

/// A division of the sites into numbered bands.
#[derive(Debug)]
struct Bands {
    of_site: Vec<i32>,
    members: Vec<Vec<u32>>,
}

impl Bands {
    fn band(&self, site: u32) -> i32 {
        self.of_site.get(site as usize).copied().unwrap_or(-1)
    }

    /// Groups sites whose offsets are close, and measures how badly they fit their bands.
    fn cluster(offsets: &[f64], width: f64) -> (Self, f64) {
        let mut order: Vec<u32> = (0..offsets.len() as u32).collect();
        sort_by_score(&mut order, |site| offsets[site as usize]);
        let mut groups: Vec<(Vec<u32>, f64)> = Vec::new();
        let mut of_site = vec![0; offsets.len()];
        for site in order {
            let offset = offsets[site as usize];
            match groups.last_mut() {
                Some((sites, sum)) if (offset - *sum / sites.len() as f64).abs() <= width => {
                    sites.push(site);
                    *sum += offset;
                }
                _ => groups.push((vec![site], offset)),
            }
            of_site[site as usize] = groups.len() as i32 - 1;
        }
        // Only the last site of each band counts towards the misfit, as in Ludii.
        let misfit_of = |(sites, sum): &(Vec<u32>, f64)| {
            let gap = sum / sites.len() as f64 - offsets[sites[sites.len() - 1] as usize];
            gap * gap / sites.len() as f64
        };
        let misfit = groups.iter().map(misfit_of).sum::<f64>() + BAND_COST * groups.len() as f64;
        let mut members: Vec<_> = groups.into_iter().map(|(sites, _)| sites).collect();
        members.iter_mut().for_each(|sites| sites.sort_unstable());
        (Self { of_site, members }, misfit)
    }

    /// Makes a band of each distinct `value` among the `defining` sites. A site that is in none of
    /// them keeps its number.
    fn regroup(&mut self, points: &[Point], value: fn(&Point) -> f64, defining: fn(&Point) -> bool) {
        let near = |levels: &[f64], target: f64| {
            let first = levels.partition_point(|level| target - level >= SAME_PLACE);
            first..levels.partition_point(|level| level - target < SAME_PLACE)
        };
        let mut levels = Vec::new();
        for target in points.iter().filter(|point| defining(point)).map(value) {
            let matching = near(&levels, target);
            if matching.is_empty() {
                levels.insert(matching.start, target);
            }
        }
        self.members = vec![Vec::new(); levels.len()];
        for (site, point) in (0..).zip(points) {
            for band in near(&levels, value(point)) {
                self.members[band].push(site);
                self.of_site[site as usize] = band as i32;
            }
        }
    }
}

/// The centres of the sites of one type.
struct Cloud {
    points: Vec<Point>,
    bounds: Bounds,
    band_width: f64,
}

impl Cloud {
    fn new(graph: &Graph, ty: SiteType) -> Self {
        let points: Vec<_> = graph.sites(ty).map(|site| graph.centre(ty, site)).collect();
        let bounds = Bounds::around(points.iter().copied());
        let spacing = (bounds.size().x + bounds.size().y) / 2.0 / (points.len() as f64).sqrt();
        Self { points, bounds, band_width: BAND_WIDTH * spacing }
    }

    /// Points below and to the left of the board, from which rows and columns are counted.
    fn anchors(&self) -> [Point; 2] {
        let (min, size, middle) = (self.bounds.min, self.bounds.size(), self.bounds.middle());
        [Point::new(middle.x, min.y - size.y), Point::new(min.x - size.x, middle.y)]
    }

    fn bands(&self, anchor: Point, slant: f64) -> (Bands, f64) {
        let along = anchor + Point::polar(self.bounds.size().x, slant);
        let offsets: Vec<_> = self.points.iter().map(|p| p.distance_to_line(anchor, along)).collect();
        Bands::cluster(&offsets, self.band_width)
    }

    /// The slants, in radians, at which rows and columns fit best.
    fn best_slants(&self) -> [f64; 2] {
        const HOPELESS: f64 = 1000.0;
        let best = |anchor, base: f64, degrees: &[f64]| {
            let slants = degrees.iter().map(|degrees| base + degrees / 180.0 * PI);
            let misfits = slants.map(|slant| (slant, self.bands(anchor, slant).1));
            let least = misfits.min_by(|a, b| compare(a.1, b.1));
            least.filter(|&(_, misfit)| misfit < HOPELESS).map_or(0.0, |(slant, _)| slant)
        };
        let [below, beside] = self.anchors();
        let rows = best(below, 0.0, &ROW_SLANTS);
        [rows, best(beside, rows, &COLUMN_SLANTS)]
    }
}

#[derive(Debug)]
pub(super) struct Coordinates {
    rows: Bands,
    columns: Bands,
    layers: Bands,
    labels: Vec<String>,
    by_label: FxHashMap<String, u32>,
}

impl Coordinates {
    fn new(graph: &Graph, ty: SiteType, three_dimensional: bool) -> Self {
        let cloud = Cloud::new(graph, ty);
        let slants = match ty {
            SiteType::Edge => Cloud::new(graph, SiteType::Vertex).best_slants(),
            _ => cloud.best_slants(),
        };
        let [rows, columns] = [0, 1].map(|axis| cloud.bands(cloud.anchors()[axis], slants[axis]).0);
        let heights: Vec<_> = cloud.points.iter().map(|point| point.z).collect();
        let layers = Bands::cluster(&heights, cloud.band_width).0;
        let mut this = Self { rows, columns, layers, labels: Vec::new(), by_label: <_>::default() };

        let is_layered = this.layers.members.len() > 1;
        this.relabel(|this, site| this.grid_label(site, is_layered));
        let is_ambiguous = this.by_label.len() < this.labels.len();
        if is_ambiguous || three_dimensional {
            this.rows.regroup(&cloud.points, |point| point.y, |point| point.z == 0.0);
            this.columns.regroup(&cloud.points, |point| point.x, |point| point.z == 0.0);
        }
        if is_ambiguous {
            this.layers.regroup(&cloud.points, |point| point.z, |_| true);
            this.relabel(|this, site| this.grid_label(site, false));
        }
        if ty == SiteType::Edge {
            this.relabel(|_, site| site.to_string());
        }
        this
    }

    fn relabel(&mut self, label: impl Fn(&Self, u32) -> String) {
        let sites = 0..self.rows.of_site.len() as u32;
        self.labels = sites.clone().map(|site| label(self, site)).collect();
        // Backwards, so that the first of several sites with one label is the one that is found.
        self.by_label = self.labels.iter().cloned().zip(sites).rev().collect();
    }

    /// Such as `C4`, `AB12` past the 26th column, and `C4/1` with the layer.
    fn grid_label(&self, site: u32, with_layer: bool) -> String {
        const LETTERS: i32 = 26;
        let mut label = (self.rows.band(site) + 1).to_string();
        let mut column = self.columns.band(site);
        while column >= 0 {
            label.insert(0, char::from(b'A' + (column % LETTERS) as u8));
            column = column / LETTERS - 1;
        }
        if with_layer { format!("{label}/{}", self.layers.band(site)) } else { label }
    }
}

impl Topology {
    /// The name of a site, such as `C4`. An edge is known by its number.
    pub fn label(&self, ty: SiteType, site: u32) -> &str {
        self.coordinates(ty).labels.get(site as usize).map_or("", String::as_str)
    }

    /// The first site with exactly this label.
    pub fn site_labelled(&self, ty: SiteType, label: &str) -> Option<u32> {
        self.coordinates(ty).by_label.get(label).copied()
    }

    /// The row of a site, counting from 0 at the bottom.
    #[inline]
    pub fn row(&self, ty: SiteType, site: u32) -> i32 {
        self.coordinates(ty).rows.band(site)
    }

    /// The column of a site, counting from 0 at the left.
    #[inline]
    pub fn column(&self, ty: SiteType, site: u32) -> i32 {
        self.coordinates(ty).columns.band(site)
    }

    /// The layer of a site, counting from 0 at the lowest.
    #[inline]
    pub fn layer(&self, ty: SiteType, site: u32) -> i32 {
        self.coordinates(ty).layers.band(site)
    }

    /// The sites of each row, in order of number.
    pub fn rows(&self, ty: SiteType) -> &[Vec<u32>] {
        &self.coordinates(ty).rows.members
    }

    /// The sites of each column, in order of number.
    pub fn columns(&self, ty: SiteType) -> &[Vec<u32>] {
        &self.coordinates(ty).columns.members
    }

    /// The sites of each layer, in order of number.
    pub fn layers(&self, ty: SiteType) -> &[Vec<u32>] {
        &self.coordinates(ty).layers.members
    }

    #[inline]
    fn coordinates(&self, ty: SiteType) -> &Coordinates {
        let measure = || Coordinates::new(&self.graph, ty, self.three_dimensional);
        self.tables(ty).coordinates.get_or_init(measure)
    }
}
