#include "core/model/linear_sum.h"

#include <cmath>
#include <limits>

namespace coppice {

double LinearSum::of(const Dataset &data, RowIndex row) const
{
    constexpr double largest = std::numeric_limits<double>::max();
    double sum = constant;
    for (const auto &[feature, coefficient] : addends)
        sum += coefficient * feature.of(data.cell(row, feature.column));
    return std::isnan(sum) ? constant : std::clamp(sum, -largest, largest);
}

void LinearSum::add(const LinearSum &other, double factor)
{
    constant += factor * other.constant;
    for (const auto &[feature, coefficient] : other.addends) {
        auto place = std::ranges::lower_bound(addends, feature, {}, &Addend::feature);
        if (place == addends.end() || place->feature != feature)
            place = addends.insert(place, {feature});
        place->coefficient += factor * coefficient;
    }
}

bool LinearSum::isFinite() const
{
    return std::isfinite(constant) && std::ranges::all_of(addends, [](const Addend &addend) {
               return std::isfinite(addend.coefficient);
           });
}

std::vector<ColumnIndex> LinearSum::columns() const
{
    std::vector<ColumnIndex> used;
    for (const Addend &addend : addends)
        if (used.empty() || used.back() != addend.feature.column)
            used.push_back(addend.feature.column);
    return used;
}

} // namespace coppice
