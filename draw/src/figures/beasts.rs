//! The animals and people of hunting games, each about the origin and some 60 across.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Beast {
    pub(crate) outline: &'static str,
    /// The eyes and other lines on it.
    pub(crate) lines: &'static str,
}

/// The picture for a name in lower case, if we have one.
pub(crate) fn named(name: &str) -> Option<Beast> {
    let (outline, lines) = match name {
        "fox" | "wolf" | "coyote" | "jackal" | "hyena" => {
            ("M-24-26L-9-13H9L24-26L25-2L29 4L10 15L0 27L-10 15L-29 4L-25-2z", "M-14-2l6 3M14-2l-6 3M0 17v1")
        }
        "dog" | "hound" => (
            "M-13-21Q0-25 13-21Q26-22 29-4Q29 8 21 8L17-6V10Q14 26 0 26Q-14 26-17 10V-6L-21 8Q-29 8-29-4Q-26-22-13-21z",
            "M-8-6v1M8-6v1M-3 10h6M0 10v7",
        ),
        "tiger" | "leopard" | "jaguar" | "cat" | "puma" | "panther" => (
            "M-24-25L-9-17Q0-19 9-17L24-25L25-4C29 14 14 25 0 25C-14 25-29 14-25-4z",
            "M-14-2l6 2M14-2l-6 2M-3 9h6M0 9v5l-6 3M0 14l6 3M0-14v5",
        ),
        "lion" => (
            "M0-31l7 7l9-3l2 9l9 2l-3 10l7 6l-7 6l3 10l-9 2l-2 9l-9-3l-7 7l-7-7l-9 3l-2-9l-9-2l3-10l-7-6l7-6l-3-10l9-2l2-9l9 3z",
            "M-16-8Q0-24 16-8Q16 18 0 19Q-16 18-16-8M-7-4v1M7-4v1M-2 6h4M0 6v5",
        ),
        "goat" | "sheep" | "lamb" | "ram" => (
            "M-9-12C-10-22-16-26-22-26C-14-32-3-26-2-14H2C3-26 14-32 22-26C16-26 10-22 9-12L28-8Q22 1 12-2L7 18L0 30L-7 18L-12-2Q-22 1-28-8z",
            "M-5-3v1M5-3v1M-2 14h4",
        ),
        "cow" | "bull" | "ox" | "calf" => (
            "M-12-14Q-26-14-25-29Q-19-20-8-20H8Q19-20 25-29Q26-14 12-14L29-9Q23-1 14-4L12 9Q19 26 0 26Q-19 26-12 9L-14-4Q-23-1-29-9z",
            "M-6-5v1M6-5v1M-5 17v1M5 17v1",
        ),
        "hare" | "rabbit" => (
            "M-11-3C-22-22-16-33-10-31C-4-28-2-16-2-6H2C2-16 4-28 10-31C16-33 22-22 11-3C24 8 18 28 0 28C-18 28-24 8-11-3z",
            "M-7 9v1M7 9v1M-2 18h4",
        ),
        "goose" | "geese" | "hen" | "chicken" | "chick" | "duck" | "bird" | "dove" => (
            "M-29-17L-20-22C-16-30-5-27-6-17C-7-10-11-5-8 0C2-4 14 2 28-6C28 14 16 23 0 23C-18 23-24 10-19-2Q-15-10-18-15z",
            "M-13-20h.1M-4 8q10 8 21-1",
        ),
        "elephant" => (
            "M-11-19Q0-25 11-19C32-30 36 10 14 9L7 8V20Q8 25 14 23V29Q-5 33-6 18L-7 8L-14 9C-36 10-32-30-11-19z",
            "M-6-7v1M6-7v1M-14-15q-3 10 0 19M14-15q3 10 0 19",
        ),
        "bear" => (
            "M-22-9A9 9 0 1 1-9-20Q0-23 9-20A9 9 0 1 1 22-9C30 12 16 25 0 25C-16 25-30 12-22-9z",
            "M-9-3v1M9-3v1M-3 9h6M0 9v6",
        ),
        "human" | "hunter" => ("M0-28a11 11 0 0 1 0 22a11 11 0 0 1 0-22zM-21 21C-21-11 21-11 21 21Q0 28-21 21z", ""),
        _ => return None,
    };
    Some(Beast { outline, lines })
}
