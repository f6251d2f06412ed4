//! The elements of PNML that are read, or that are known to be only a drawing, a note or a setting of some tool.

use crate::read::schema::Content;

/// Without guards, which are refused, the `variables` of ProM decide nothing. Nor does a `rate`, or the `definition`
/// of one, decide which markings can be reached.
pub(super) const SCHEMA: &[Content] = &[
    Content {
        of: "net page",
        attributes: "id type name",
        any: "net page place transition referencePlace referenceTransition arc declaration finalmarkings token \
              toolspecific name graphics description documentation comment label labels note definition stategroup \
              variables",
        ..Content::EMPTY
    },
    Content {
        of: "place",
        attributes: "id idref name",
        once: "type initialMarking hlinitialMarking finalMarking capacity text",
        any: "toolspecific name graphics description documentation comment",
        idle: "tagged delay interval time timed code",
    },
    Content {
        of: "transition",
        attributes: "id name invisible guard",
        once: "condition priority timed",
        any: "toolspecific name graphics description documentation comment orientation rate infiniteServer \
              readVariable writeVariable",
        idle: "tagged delay interval time capacity code",
    },
    Content {
        of: "referencePlace referenceTransition",
        attributes: "id ref",
        any: "toolspecific name graphics description documentation comment",
        ..Content::EMPTY
    },
    Content {
        of: "arc",
        attributes: "id source target type name",
        once: "inscription hlinscription type arctype",
        any: "toolspecific name graphics description documentation comment arcpath",
        idle: "tagged",
    },
    Content {
        of: "initialMarking finalMarking inscription capacity priority timed arctype",
        attributes: "value",
        once: "text value",
        any: "toolspecific graphics",
        ..Content::EMPTY
    },
    Content {
        of: "type hlinitialMarking hlinscription condition declaration",
        attributes: "value",
        once: "structure",
        any: "text value toolspecific graphics",
        ..Content::EMPTY
    },
    Content { of: "finalmarkings", any: "marking", ..Content::EMPTY },
    Content { of: "marking", any: "place", ..Content::EMPTY },
];
