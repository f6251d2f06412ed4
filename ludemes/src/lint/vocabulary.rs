//! The words of Ludii's metadata, whether or not anything here follows them. Each list is parted by spaces.

/// What may stand in `(metadata …)`.
pub(super) const SECTIONS: &str = "info graphics ai recon";
pub(super) const INFO: &str =
    "aliases author classification credit date description id mechanisms origin publisher rules source version";
pub(super) const AI: &str = "alphaBeta bestAgent featureTrees features heuristics evaluation mcts";
pub(super) const AI_LABELS: &str =
    "handcraftedFeatures heuristics trainedFeatureTrees trainedFeatures trainedHeuristics";

/// The colours that [`Colour::read`](crate::view::Colour::read) does not know.
pub(super) const RARE_COLOURS: &str = "BlackSabbath DeepPurple Hidden KingCrimson PinkFloyd TangerineDream";

/// A kind of entry in `(graphics …)`.
pub(super) struct Entry {
    pub(super) head: &'static str,
    /// One of these follows the head, if there are any.
    pub(super) keywords: &'static str,
    /// What else may stand bare, besides roles, types of site and truths.
    pub(super) words: &'static str,
    pub(super) labels: &'static str,
}

pub(super) const GRAPHICS: [Entry; 14] = [
    Entry {
        head: "board",
        keywords: "Background Checkered Colour Curvature Foreground Placement Style StyleThickness",
        words: "Backgammon Board Boardless Chess Connect4 ConnectiveGoal Deck Dice Futoshiki Go Graph Hand Hashi \
            HoundsAndJackals Isometric Janggi Kakuro Lasca Mancala PenAndPaper Puzzle Shibumi Shogi SnakesAndLadders \
            Spiral Sudoku Surakarta Table Tafl UltimateTicTacToe Xiangqi \
            InnerEdges InnerVertices OuterEdges OuterVertices Phase0 Phase1 Phase2 Phase3 Phase4 Phase5 Symbols",
        labels: "edgeColour fillColour image offsetX offsetY onlyEdges replaceComponentsWithFilledCells rotation scale \
            scaleX scaleY",
    },
    Entry { head: "hand", keywords: "Placement", words: "", labels: "offsetX offsetY scale vertical" },
    Entry {
        head: "no",
        keywords: "Animation Board Curves DicePips HandScale MaskedColour Sunken",
        words: "",
        labels: "",
    },
    Entry {
        head: "piece",
        keywords: "AddStateToName Background Colour ExtendName Families Foreground Reflect Rename Rotate Scale Style",
        words: "Card Die Domino ExtendedShogi ExtendedXiangqi LargePiece NativeAmericanDice Piece Text Tile",
        labels: "container degrees edgeColour fillColour horizontal image offsetX offsetY piece rotation scale scaleX \
            scaleY secondaryColour state strokeColour text value vertical",
    },
    Entry { head: "player", keywords: "Colour Name", words: "", labels: "" },
    Entry { head: "region", keywords: "Colour", words: "", labels: "regionSiteType scale" },
    Entry {
        head: "show",
        keywords: "AsHoles Check Cost CurvedEdges EdgeDirections Edges Line LocalStateHoles Piece Pits PlayerHoles \
            PossibleMoves RegionOwner Score SiteIndex StraightEdges Symbol",
        words: "Circle Oval Square Always AtEnd Never Bezier Spline State Value CornerLeft CornerRight Middle None Top \
            Inner Outer Adjacent Diagonal OffDiagonal Orthogonal \
            Hidden Thick ThickDashed ThickDotted Thin ThinDashed ThinDotted \
            InnerEdges InnerVertices OuterEdges OuterVertices Phase0 Phase1 Phase2 Phase3 Phase4 Phase5 Symbols",
        labels: "connection curve edgeColour fillColour offsetImage offsetX offsetY rotation scale scaleX scaleY text \
            valueOutline",
    },
    Entry {
        head: "stackType",
        keywords: "",
        words: "Backgammon Count CountColoured Default DefaultAndCount Fan FanAlternating Ground GroundDynamic None \
            Reverse Ring TowardsCenter",
        labels: "limit site sites state value",
    },
    Entry { head: "suitRanking", keywords: "", words: "Clubs Diamonds Hearts Spades", labels: "" },
    Entry { head: "drawHint", keywords: "", words: "Default NextTo None TopLeft", labels: "" },
    Entry { head: "hintLocation", keywords: "", words: "BetweenVertices Default", labels: "" },
    Entry { head: "adversarialPuzzle", keywords: "", words: "", labels: "" },
    Entry { head: "autoPass", keywords: "", words: "", labels: "" },
    Entry { head: "hiddenImage", keywords: "", words: "", labels: "" },
];
