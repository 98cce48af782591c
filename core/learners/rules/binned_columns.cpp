#include "core/learners/rules/binned_columns.h"

#include "core/filters/binning.h"
#include "core/model/split.h"
#include "core/support/parallel.h"

#include <algorithm>

namespace coppice {
namespace {

Split binsOf(const Dataset &data, const Selection &rows, ColumnIndex column, const Task &task)
{
    constexpr int equalWidths = 10;
    const Attribute &attribute = data.schema()[column];
    if (attribute.hasLabels())
        return Split::byEachLabel(column, std::max<std::size_t>(attribute.labels.size(), 1));
    return Split::byThresholds(column,
                               data.schema().hasNominalClass()
                                   ? byDescriptionLength(data, rows, column, CutNaming::AmongCuts, task)
                                   : atEqualWidths(weighValues(data, rows, column), equalWidths),
                               TiesGo::Below);
}

} // namespace

Terms BinnedColumn::termsExcluding(const std::vector<bool> &isExcluded) const
{
    Terms terms;
    AmongLabels labels;
    for (std::uint32_t bin = 0; bin < bins.size(); ++bin) {
        if (!isExcluded[bin])
            continue;
        const auto *range = std::get_if<InRange>(&bins[bin].test);
        if (!range)
            labels.labels.push_back(bin);
        else if (bin > 0 && isExcluded[bin - 1])
            std::get<InRange>(terms.back().condition.test).upper = range->upper;
        else
            terms.push_back({{column, *range, true}, 1});
    }
    if (!labels.labels.empty())
        terms.push_back({{column, std::move(labels), true}, 1});
    return terms;
}

std::vector<BinnedColumn> binColumns(const Dataset &data, RowSpan rows, std::span<const ColumnIndex> columns,
                                     const Task &task)
{
    Selection sorted(rows.begin(), rows.end());
    sortByRow(sorted);
    std::vector<BinnedColumn> binned(columns.size());
    forEachInParallel(columns.size(), task, [&](std::size_t i) {
        const Split split = binsOf(data, sorted, columns[i], task);
        const RankedColumn &ranks = data.column(columns[i]).ranks();
        std::vector<BranchIndex> binOfCode(ranks.codeCount());
        split.findBranches(ranks.values(), binOfCode);
        binned[i] = {columns[i], split.branches(), std::vector<std::uint32_t>(data.rowCount())};
        ranks.withCodes([&](const auto *codes) {
            std::transform(codes, codes + data.rowCount(), binned[i].binOfRow.begin(),
                           [&](Code code) { return std::min(binOfCode[code], split.branchCount()); });
        });
    });
    return binned;
}

} // namespace coppice
