//! The audit's stable codes. A finding that has to guess is only a note, whatever its code.

layers_compiler::internal::codes! {
    errors {
        UndeclaredFilter = "undeclared-filter",
        UndeclaredPair = "undeclared-pair",
        SensorMismatch =  "sensor-mismatch",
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
        UndeclaredGroup = "undeclared-group",
        InactivePair = "inactive-pair",
        UnknownField = "unknown-field",
        ValueForNumber =  "value-for-number",
        DeadSignal = "dead-signal",
        Unmonitorable = "unmonitorable",
    }
    notes {
        NoDynamicBody = "no-dynamic-body",
        LeftOnLayer1 = "left-on-layer-1",
        UnnamedLayer = "unnamed-layer",
        MeetsNothing = "meets-nothing",
        UndeclaredQuery = "undeclared-query",
        NeverSeen = "never-seen",
    }
}
