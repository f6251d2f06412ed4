//! Game boards as graphs: tilings, operators, directions and tracks.
