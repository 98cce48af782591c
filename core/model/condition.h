#pragma once

#include "core/data/dataset.h"
#include "core/model/linear_sum.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace coppice {

enum class Truth : std::uint8_t { False, True, Unknown };

/// A place on a numeric column, with the two neighbouring values that it parts.
struct Threshold {
    double value = 0;
    double below = 0; ///< These two only decide how many digits are shown.
    double above = 0;

    bool operator==(const Threshold &) const = default;
};

/// Which side a value equal to a threshold belongs to.
enum class TiesGo : std::uint8_t { Below, Above };

/// Midway between two different values, and sure to part them even where the midpoint would round or
/// overflow.
Threshold thresholdBetween(double below, double above, TiesGo ties);

/// At this very value, which is shown with all its digits.
inline Threshold thresholdAt(double value)
{
    return {value, value, value};
}

struct Bound {
    Threshold threshold;
    bool inclusive = false;

    bool operator==(const Bound &) const = default;
};

/// With one bound, this is any of <, ≤, > and ≥.
struct InRange {
    std::optional<Bound> lower;
    std::optional<Bound> upper;

    bool isAbove(double cell) const
    {
        return upper && (upper->inclusive ? cell > upper->threshold.value : cell >= upper->threshold.value);
    }
    bool isBelow(double cell) const
    {
        return lower && (lower->inclusive ? cell < lower->threshold.value : cell <= lower->threshold.value);
    }
    bool operator==(const InRange &) const = default;
};

struct AmongLabels {
    std::vector<LabelIndex> labels; ///< Ascending.

    bool operator==(const AmongLabels &) const = default;
};

struct IsMissing {
    bool operator==(const IsMissing &) const = default;
};

/// A polygon on the plane of the condition's column and another numeric one, with its edges. Two corners
/// stand for all that lies on the line through them, or to its left.
struct InRegion {
    struct Corner {
        double x = 0;
        double y = 0;

        bool operator==(const Corner &) const = default;
    };

    ColumnIndex yColumn = 0;
    std::vector<Corner> corners;

    bool contains(double x, double y) const;
    bool operator==(const InRegion &) const = default;
};

/// A sum of several numeric columns is at most 0.
struct BelowPlane {
    LinearSum sum;
    bool operator==(const BelowPlane &) const = default;
};

/// The one kind of test, for trees, rules, row filters and exports alike.
struct Condition {
    ColumnIndex column = 0;
    std::variant<InRange, AmongLabels, IsMissing, InRegion, BelowPlane> test;
    bool negated = false;

    /// Unknown for a missing cell, unless that is what is asked.
    /// One that spans columns is unknown by one cell alone.
    Truth holdsFor(double cell) const;
    Truth holdsFor(const Dataset &data, RowIndex row) const;

    const InRegion *region() const { return std::get_if<InRegion>(&test); }
    const BelowPlane *plane() const { return std::get_if<BelowPlane>(&test); }
    bool spansColumns() const { return region() != nullptr || plane() != nullptr; }
    std::vector<ColumnIndex> columns() const;
    bool mayBeUnknown(const Dataset &data) const;

    /// Whether every known value that passes this one passes the other too, as far as their forms show.
    bool implies(const Condition &other) const;

    bool operator==(const Condition &) const = default;
};

} // namespace coppice
