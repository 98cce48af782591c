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

Truth Condition::holdsFor(double cell) const
{
    if (isMissing(cell) && !std::holds_alternative<IsMissing>(test))
        return Truth::Unknown;
    const bool passes =
        std::visit(Overloaded{
                       [cell](const InRange &range) { return !range.isBelow(cell) && !range.isAbove(cell); },
                       [cell](const AmongLabels &set) {
                           return std::ranges::binary_search(set.labels, static_cast<LabelIndex>(cell));
                       },
                       [cell](const IsMissing &) { return isMissing(cell); },
                   },
                   test);
    return passes != negated ? Truth::True : Truth::False;
}

} // namespace coppice
