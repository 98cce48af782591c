#include "core/learners/trees/gap_filling.h"

#include "core/support/parallel.h"

namespace coppice {

GapFilling::GapFilling(const Dataset &data, RowSpan rows) : m_fillings(data.columnCount())
{
    data.prepareRanks({});
    const FilterSpec spec = FilterSpec::parse("ReplaceMissingValues");
    FittedFilter filter{
        .columns = spec.filter().deriveColumns({data, {rows.begin(), rows.end()}}, spec.settings(), {})};
    for (auto &[column, rule] : filter.columns) {
        if (const auto *filled = std::get_if<DerivedColumn::Filled>(&rule))
            m_fillings[column] = filled->cell;
        // A column without gaps keeps its ranks.
        if (std::holds_alternative<DerivedColumn::Filled>(rule) && !data.column(column).ranks().hasMissing())
            rule = DerivedColumn::Copied();
    }
    m_filled = filter.applyTo(data);
}

Feature GapFilling::featureOf(ColumnIndex column, std::vector<LabelIndex> labels) const
{
    Feature feature{column, std::move(labels)};
    feature.ifMissing = feature.of(m_fillings[column]);
    return feature;
}

} // namespace coppice
