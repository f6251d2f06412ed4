//! Coloured Petri nets as games.
