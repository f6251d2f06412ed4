//! Where work that can be done again is kept between runs.

use etcetera::BaseStrategy;

/// Lets agents keep their studies of games in the user's cache folder, if there is one.
pub fn cache_studies() {
    if let Ok(folders) = etcetera::choose_base_strategy() {
        ludii_agents::remember_studies_in(folders.cache_dir().join("ludii-rs/studies"));
    }
}
