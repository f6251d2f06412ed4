//! The elements of a `.cpn` file that are read, or that are known to be only a drawing, a note or a setting of the tool.

use crate::read::schema::Content;

pub(super) const SCHEMA: &[Content] = &[
    Content {
        of: "cpnet",
        any: "globbox page fusion instances options binders monitorblock IndexNode group",
        ..Content::EMPTY
    },
    Content {
        of: "globbox block",
        attributes: "id",
        any: "id block color var ml globref use channel",
        ..Content::EMPTY
    },
    Content { of: "var", attributes: "id", once: "type", any: "id layout", ..Content::EMPTY },
    Content {
        of: "page",
        attributes: "id",
        any: "place trans arc pageattr constraints Aux label group hguideline vguideline ssnode ssarc",
        ..Content::EMPTY
    },
    Content { of: "pageattr", attributes: "name", ..Content::EMPTY },
    // The constraints of Declare, which limit the order in which transitions fire.
    Content { of: "constraints", ..Content::EMPTY },
    Content {
        of: "place",
        attributes: "id",
        once: "type initmark",
        any: "text port fusioninfo posattr fillattr lineattr textattr ellipse token marking snap",
        ..Content::EMPTY
    },
    Content {
        of: "trans",
        attributes: "id explicit",
        once: "cond priority subst time code channel",
        any: "text posattr fillattr lineattr textattr box binding code-key channel-key snap",
        ..Content::EMPTY
    },
    Content {
        of: "arc",
        attributes: "id orientation order",
        once: "annot placeend transend",
        any: "text posattr fillattr lineattr textattr arrowattr bendpoint snap",
        ..Content::EMPTY
    },
    Content {
        of: "type initmark cond priority time code annot",
        attributes: "id",
        once: "text id",
        any: "posattr fillattr lineattr textattr snap",
        ..Content::EMPTY
    },
    Content { of: "subst", attributes: "subpage portsock", any: "subpageinfo", ..Content::EMPTY },
    Content { of: "fusion", attributes: "id name", any: "fusion_elm", ..Content::EMPTY },
];
