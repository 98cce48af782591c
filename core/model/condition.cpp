#include "core/model/condition.h"

#include "core/support/overloaded.h"

#include <algorithm>
#include <numeric>

namespace coppice {

Threshold thresholdBetween(double below, double above, TiesGo ties)
{
    double value = std::midpoint(below, above);
    if (ties == TiesGo::Below && value >= above)
        value = below;
    if (ties == TiesGo::Above && value <= below)
        value = above;
    return {value, below, above};
}

bool Condition::implies(const Condition &other) const
{
    if (column != other.column || test.index() != other.test.index())
        return false;
    if (const auto *set = std::get_if<AmongLabels>(&test); set && !negated)
        return std::ranges::all_of(set->labels,
                                   [&](LabelIndex label) { return other.holdsFor(label) == Truth::True; });
    const auto *range = std::get_if<InRange>(&test);
    if (!range || negated || other.negated)
        return *this == other;
    const auto isAsTight = [](const std::optional<Bound> &own, const std::optional<Bound> &others,
                              double inwards) {
        if (!own || !others)
            return !others;
        return own->threshold.value == others->threshold.value
                   ? others->inclusive || !own->inclusive
                   : inwards * own->threshold.value > inwards * others->threshold.value;
    };
    const auto &wider = std::get<InRange>(other.test);
    return isAsTight(range->lower, wider.lower, 1) && isAsTight(range->upper, wider.upper, -1);
}

bool InRegion::contains(double x, double y) const
{
    const auto sideOf = [=](const Corner &from, const Corner &to) {
        return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    };
    if (corners.size() == 2)
        return sideOf(corners[0], corners[1]) >= 0;
    bool isInside = false;
    for (const Corner *from = &corners.back(); const Corner &to : corners) {
        const double side = sideOf(*from, to);
        if (side == 0 && (x - from->x) * (x - to.x) <= 0 && (y - from->y) * (y - to.y) <= 0)
            return true;
        // Each edge that a ray to the right crosses takes the point in or out.
        if ((from->y > y) != (to.y > y) && (side > 0) == (to.y > from->y))
            isInside = !isInside;
        from = &to;
    }
    return isInside;
}

std::vector<ColumnIndex> Condition::columns() const
{
    if (plane())
        return plane()->sum.columns();
    return region() ? std::vector{column, region()->yColumn} : std::vector{column};
}

bool Condition::mayBeUnknown(const Dataset &data) const
{
    return data.column(column).ranks().hasMissing() ||
           (region() != nullptr && data.column(region()->yColumn).ranks().hasMissing());
}

Truth Condition::holdsFor(const Dataset &data, RowIndex row) const
{
    if (plane())
        return (plane()->sum.of(data, row) <= 0) != negated ? Truth::True : Truth::False;
    const double cell = data.cell(row, column);
    if (!region())
        return holdsFor(cell);
    const double y = data.cell(row, region()->yColumn);
    if (isMissing(cell) || isMissing(y))
        return Truth::Unknown;
    return region()->contains(cell, y) != negated ? Truth::True : Truth::False;
}

Truth Condition::holdsFor(double cell) const
{
    if (spansColumns() || (isMissing(cell) && !std::holds_alternative<IsMissing>(test)))
        return Truth::Unknown;
    const bool passes =
        std::visit(Overloaded{
                       [cell](const InRange &range) { return !range.isBelow(cell) && !range.isAbove(cell); },
                       [cell](const AmongLabels &set) {
                           return std::ranges::binary_search(set.labels, static_cast<LabelIndex>(cell));
                       },
                       [cell](const auto &) { return isMissing(cell); },
                   },
                   test);
    return passes != negated ? Truth::True : Truth::False;
}

} // namespace coppice
