#pragma once

#include "core/model/condition.h"

namespace coppice {

/// One column of a filter's output, and how each cell of it follows from the same row of one input column.
/// A missing cell stays missing, unless it is Filled.
struct DerivedColumn {
    struct Copied {
        bool operator==(const Copied &) const = default;
    };

    /// A label for each range. A value on a threshold is in the lower one.
    struct Binned {
        std::vector<Threshold> thresholds;

        bool operator==(const Binned &) const = default;
    };

    /// These labels stay, in this order, and all the others become one.
    struct Grouped {
        std::vector<LabelIndex> kept;

        bool operator==(const Grouped &) const = default;
    };

    struct Filled {
        double cell = 0;

        bool operator==(const Filled &) const = default;
    };

    /// `zero` becomes 0 and `one` becomes 1. If they are equal, everything becomes 0.
    struct Rescaled {
        double zero = 0;
        double one = 1;

        bool operator==(const Rescaled &) const = default;
    };

    /// 1 for this label and 0 for the others.
    struct Indicated {
        LabelIndex label = 0;

        bool operator==(const Indicated &) const = default;
    };

    using Rule = std::variant<Copied, Binned, Grouped, Filled, Rescaled, Indicated>;

    ColumnIndex source = 0;
    Rule rule;

    bool operator==(const DerivedColumn &) const = default;
};

/// What a filter learned from the training rows, and now does to any row.
struct FittedFilter {
    std::string spec; ///< The line that would fit it again.

    /// The class is among them, copied. Empty for a filter that only acted on the training rows.
    std::vector<DerivedColumn> columns;

    Schema applyTo(const Schema &input) const;

    /// Columns past those that the filter knows are dropped.
    Dataset applyTo(const Dataset &input, const Task &task = {}) const;

    bool operator==(const FittedFilter &) const = default;
};

} // namespace coppice
