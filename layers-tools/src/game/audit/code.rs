//! The audit's stable codes. A finding that has to guess is only a note, whatever its code.

layers_compiler::internal::codes! {
    errors {
        UndeclaredFilter = "undeclared-filter",
        SensorMismatch = "sensor-mismatch",
        Unreadable = "unreadable",
    }
    warnings {
        OneSided = "one-sided",
        NoCategory = "no-category",
        SeveralBits = "several-bits",
        UnusedMaskBits = "unused-mask-bits",
        GroupOverridesMasks = "group-overrides-masks",
        Unfiltered = "unfiltered",
        BlindQuery = "blind-query",
        UndeclaredState = "undeclared-state",
        ValueForNumber = "value-for-number",
        DeadSignal = "dead-signal",
        Unmonitorable = "unmonitorable",
    }
    notes {
        NoDynamicBody = "no-dynamic-body",
        LeftOnLayer1 = "left-on-layer-1",
        UnnamedLayer = "unnamed-layer",
        UnusedLayer = "unused-layer",
        MeetsNothing = "meets-nothing",
        UnknownField = "unknown-field",
        UndeclaredQuery = "undeclared-query",
        InactivePair = "inactive-pair",
        NeverSeen = "never-seen",
    }
}
