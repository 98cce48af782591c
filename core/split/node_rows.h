#pragma once

#include "core/data/selection.h"
#include "core/model/predictor.h"
#include "core/model/split.h"
#include "core/split/contingency_table.h"
#include "core/split/measures.h"
#include "core/support/buffer.h"

namespace coppice {

/// The rows of one node, laid out once for the search through all its columns.
class NodeRows {
public:
    NodeRows() = default;
    NodeRows(const Dataset &data, RowSpan rows) { assign(data, rows, fitPredictor(data, rows)); }

    /// Reuses the memory. Every row must have a class, and `fitted` is their predictor.
    void assign(const Dataset &data, RowSpan rows, const Predictor &fitted);

    /// Adds the slot of squares, if the measure needs it.
    void prepareFor(Measure measure);
    /// With two slots: this class, and all the others.
    void assignAgainstRest(const Dataset &data, RowSpan rows, LabelIndex label);

    /// From now until the next assignment, counts that are made for a column are kept, and `remove` keeps
    /// them up to date. It suits a large node that is searched again and again as it loses a few rows.
    void keepCounts();

    /// Null if counts are not kept. Empty until the first search of that column fills them in.
    std::vector<std::uint32_t> *keptCounts(ColumnIndex column) const
    {
        return m_keptCounts.empty() ? nullptr : &m_keptCounts[column];
    }

    /// Takes out some of the rows, which come in the node's order. The weights must all be 1.
    void remove(RowSpan rows);

    const Dataset &data() const { return *m_data; }
    std::size_t size() const { return m_size; }
    double weight() const { return m_weight; }
    const RowIndex *rows() const { return m_rows.data(); }
    const double *weights() const { return m_weights.data(); }
    Selection inTableOrder() const;
    bool hasUnitWeights() const { return m_unitWeights; }
    bool hasWholeWeights() const { return m_wholeWeights; }

    /// A nominal class: each row's slot. Only the classes present have slots, in their declared order.
    const std::uint32_t *classSlots() const { return m_classSlots.data(); }
    const std::vector<LabelIndex> &classOfSlot() const { return m_classOfSlot; }

    /// A numeric class: each row's weight times its distance from the mean, in deviations.
    bool hasNumericClass() const { return m_numericClass; }
    const double *targets() const { return m_targets.data(); }
    const Constant &spread() const { return m_spread; }

    /// The node as one line of a ContingencyTable.
    std::span<const double> totals() const { return m_totals; }
    std::size_t slotCount() const { return m_totals.size(); }

    /// Calls `add(slot, amount)` for what the row at this position adds to a line of a table.
    template <class Add>
    void tally(std::size_t position, Add add) const
    {
        if (m_numericClass) {
            add(ContingencyTable::weightSlot, m_weights[position]);
            add(ContingencyTable::sumSlot, m_targets[position]);
            if (m_totals.size() > ContingencyTable::squaresSlot)
                add(ContingencyTable::squaresSlot, squareAt(position));
        } else {
            add(m_classSlots[position], m_weights[position]);
        }
    }

    std::size_t mostTallies() const { return m_size * (m_numericClass ? slotCount() : 1); }

    /// The rows by the branch that they take; those that take none count as missing.
    ContingencyTable tabulate(const Split &split) const;

private:
    double squareAt(std::size_t position) const
    {
        return m_targets[position] * m_targets[position] / m_weights[position];
    }
    void assignRows(const Dataset &data, RowSpan rows);
    void assignClasses(const ClassCounts &counts);
    void assignTargets(const Constant &spread);

    const Dataset *m_data = nullptr;
    std::size_t m_size = 0;
    double m_weight = 0;
    Buffer<RowIndex> m_rows;
    Buffer<double> m_weights;
    Buffer<std::uint32_t> m_classSlots;
    std::vector<std::uint32_t> m_slotOfCode;
    std::vector<LabelIndex> m_classOfSlot;
    Buffer<double> m_targets;
    std::vector<double> m_totals;
    mutable std::vector<std::vector<std::uint32_t>> m_keptCounts; ///< Codes × slots, for each column.
    Constant m_spread;
    bool m_numericClass = false;
    bool m_unitWeights = true;
    bool m_wholeWeights = true;
};

} // namespace coppice
