#include "core/split/node_rows.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace coppice {

void NodeRows::assignRows(const Dataset &data, RowSpan rows)
{
    m_keptCounts.clear();
    m_data = &data;
    m_size = rows.size();
    RowIndex *indices = m_rows.room(m_size);
    double *weights = m_weights.room(m_size);
    // Adding 2^52 rounds a weight to a whole number. A difference of 0 has no bit set, so this needs no
    // branch.
    constexpr double rounder = 0x1p52;
    std::uint64_t unusual = 0;
    std::uint64_t fractional = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        indices[i] = rows[i].row;
        const double weight = weights[i] = rows[i].weight;
        unusual |= std::bit_cast<std::uint64_t>(weight - 1);
        fractional |= std::bit_cast<std::uint64_t>(weight + rounder - rounder - weight);
    }
    m_unitWeights = unusual == 0;
    m_wholeWeights = fractional == 0;
}

void NodeRows::assign(const Dataset &data, RowSpan rows, const Predictor &fitted)
{
    assignRows(data, rows);
    m_numericClass = std::holds_alternative<Constant>(fitted);
    if (m_numericClass)
        assignTargets(std::get<Constant>(fitted));
    else
        assignClasses(std::get<ClassCounts>(fitted));
}

void NodeRows::assignAgainstRest(const Dataset &data, RowSpan rows, LabelIndex label)
{
    assignRows(data, rows);
    m_numericClass = false;
    m_classOfSlot = {label, missingLabel};
    std::uint32_t *slots = m_classSlots.room(m_size);
    double own = 0;
    double others = 0;
    data.classColumn().ranks().withCodes([&](const auto *codes) {
        for (const WeightedRow &row : rows) {
            const auto slot = static_cast<std::uint32_t>(codes[row.row] != label + 1);
            *slots++ = slot;
            own += row.weight * (1 - slot);
            others += row.weight * slot;
        }
    });
    m_totals = {own, others};
    m_weight = own + others;
}

void NodeRows::prepareFor(Measure measure)
{
    if (measure != Measure::RootOfVariance)
        return;
    double squares = 0;
    for (std::size_t i = 0; i < m_size; ++i)
        squares += squareAt(i);
    m_totals.push_back(squares);
}

Selection NodeRows::inTableOrder() const
{
    Selection selection(m_size);
    for (std::size_t i = 0; i < m_size; ++i)
        selection[i] = {m_rows[i], m_weights[i]};
    sortByRow(selection);
    return selection;
}

void NodeRows::keepCounts()
{
    m_keptCounts.resize(m_data->columnCount());
}

void NodeRows::remove(RowSpan rows)
{
    RowIndex *const indices = m_rows.room(m_size);
    std::uint32_t *const slots = m_classSlots.room(m_size);
    std::vector<std::uint32_t> removedSlots;
    std::size_t next = 0;
    const auto closeUpTo = [&](std::size_t end) {
        if (removedSlots.empty())
            return;
        std::copy(indices + next, indices + end, indices + next - removedSlots.size());
        std::copy(slots + next, slots + end, slots + next - removedSlots.size());
    };
    for (const WeightedRow &row : rows) {
        const auto found =
            static_cast<std::size_t>(std::find(indices + next, indices + m_size, row.row) - indices);
        closeUpTo(found);
        --m_totals[removedSlots.emplace_back(slots[found])];
        next = found + 1;
    }
    closeUpTo(m_size);
    m_size -= rows.size();
    m_weight = static_cast<double>(m_size);
    for (ColumnIndex column = 0; column < m_keptCounts.size(); ++column) {
        if (m_keptCounts[column].empty())
            continue;
        m_data->column(column).ranks().withCodes([&](const auto *codes) {
            for (std::size_t i = 0; i < rows.size(); ++i)
                --m_keptCounts[column][codes[rows[i].row] * slotCount() + removedSlots[i]];
        });
    }
}

void NodeRows::assignClasses(const ClassCounts &counts)
{
    m_weight = counts.total();
    m_classOfSlot.clear();
    m_totals.clear();
    m_slotOfCode.assign(counts.weights().size() + 1, 0);
    for (LabelIndex label = 0; label < counts.weights().size(); ++label) {
        if (counts.weights()[label] > 0) {
            m_slotOfCode[label + 1] = static_cast<std::uint32_t>(m_classOfSlot.size());
            m_classOfSlot.push_back(label);
            m_totals.push_back(counts.weights()[label]);
        }
    }
    std::uint32_t *slots = m_classSlots.room(m_size);
    m_data->classColumn().ranks().withCodes([&](const auto *codes) {
        std::transform(rows(), rows() + m_size, slots,
                       [&](RowIndex row) { return m_slotOfCode[codes[row]]; });
    });
}

void NodeRows::assignTargets(const Constant &spread)
{
    m_spread = spread;
    m_classOfSlot.clear();
    m_totals.assign(2, 0);
    double *targets = m_targets.room(m_size);
    const Column &values = m_data->classColumn();
    for (std::size_t i = 0; i < m_size; ++i) {
        const long double distance = static_cast<long double>(values[m_rows[i]]) - spread.value;
        targets[i] =
            spread.deviation > 0 ? m_weights[i] * static_cast<double>(distance / spread.deviation) : 0;
        tally(i, [this](std::size_t slot, double amount) { m_totals[slot] += amount; });
    }
    m_weight = m_totals[ContingencyTable::weightSlot];
}

ContingencyTable NodeRows::tabulate(const Split &split) const
{
    ContingencyTable table;
    table.reset(split.branchCount(), slotCount(), m_numericClass);
    const RankedColumn &ranks = m_data->column(split.column()).ranks();
    ranks.withCodes([&](const auto *codes) {
        for (std::size_t i = 0; i < m_size; ++i) {
            const BranchIndex branch = split.spansColumns()
                                           ? split.branchOf(*m_data, m_rows[i])
                                           : split.branchOf(ranks.values()[codes[m_rows[i]]]);
            const std::span<double> line = branch == noBranch ? table.missing() : table.branch(branch);
            tally(i, [line](std::size_t slot, double amount) { line[slot] += amount; });
        }
    });
    return table;
}

} // namespace coppice
