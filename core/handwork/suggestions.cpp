#include "core/handwork/suggestions.h"

#include "core/model/division.h"

namespace coppice {

Suggestions suggestionsAt(const TrainingTable &table, const Tree &tree, NodeIndex node, Measure measure,
                          const Task &task)
{
    Suggestions offered{rowsAtNode(table.data, labelledRows(table.data, table.rows), tree, node, task)};
    offered.ranking = rankSplits(table.data, offered.rows, SplitPolicy({.measure = measure}), task);
    return offered;
}

ColumnAtNode columnAtNode(const Dataset &data, RowSpan rows, ColumnIndex column, Measure measure)
{
    ColumnAtNode found;
    if (rows.empty())
        return found;
    const NodeRows node(data, rows);
    const SearchRules rules{.measure = measure, .twoWay = true, .groupsLabels = true};
    const Candidate best = bestSplit(node, column, rules);
    const Attribute &attribute = data.schema()[column];
    if (!attribute.hasLabels()) {
        found.curve = best.hasSplit() ? curveOfCuts(node, best, rules) : CutCurve();
        return found;
    }
    if (best.hasSplit())
        found.bestPair = makeSplit(node, best, rules);
    const bool hasClasses = data.schema().hasNominalClass();
    found.classesOfLabel.assign(attribute.labels.size(),
                                std::vector<double>(hasClasses ? data.schema().classCount() : 1));
    for (const WeightedRow &row : rows)
        if (const double cell = data.cell(row.row, column); !isMissing(cell))
            found.classesOfLabel[static_cast<std::size_t>(cell)]
                                [hasClasses ? static_cast<std::size_t>(data.classColumn()[row.row]) : 0] +=
                row.weight;
    return found;
}

} // namespace coppice
