#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace coppice {

/// Branches × slots, with one more line for the rows whose value is missing. For a nominal class a slot is a
/// class's weight. A numeric class has two: the weight, and the weighted sum of the standardised values.
class ContingencyTable {
public:
    static constexpr std::size_t weightSlot = 0;
    static constexpr std::size_t sumSlot = 1;
    static constexpr std::size_t squaresSlot = 2; ///< Only for the one measure that needs it.

    ContingencyTable() = default;

    /// Class weights by branch, none missing.
    ContingencyTable(std::initializer_list<std::initializer_list<double>> branches)
    {
        reset(0, branches.begin()->size(), false);
        for (const auto &weights : branches)
            std::ranges::copy(weights, addBranch().begin());
    }

    /// All zeros, in the memory that the table already has.
    void reset(std::size_t branches, std::size_t width, bool numericClass)
    {
        m_branches = branches;
        m_slots = width;
        m_numericClass = numericClass;
        m_cells.assign((branches + 1) * width, 0);
    }

    std::span<double> addBranch()
    {
        m_cells.resize(m_cells.size() + m_slots);
        return branch(m_branches++);
    }

    std::size_t branchCount() const { return m_branches; }
    std::size_t slotCount() const { return m_slots; }
    bool hasNumericClass() const { return m_numericClass; }

    /// Line 0 is the missing values, and the branches follow: the order of a column's codes.
    std::span<double> cells() { return m_cells; }
    std::span<double> line(std::size_t index) { return {m_cells.data() + index * m_slots, m_slots}; }
    std::span<const double> line(std::size_t index) const
    {
        return {m_cells.data() + index * m_slots, m_slots};
    }
    std::span<double> missing() { return line(0); }
    std::span<const double> missing() const { return line(0); }
    std::span<double> branch(std::size_t index) { return line(index + 1); }
    std::span<const double> branch(std::size_t index) const { return line(index + 1); }

    double weightOf(std::span<const double> amounts) const
    {
        return m_numericClass ? amounts[weightSlot] : std::accumulate(amounts.begin(), amounts.end(), 0.0);
    }

private:
    std::vector<double> m_cells;
    std::size_t m_branches = 0;
    std::size_t m_slots = 0;
    bool m_numericClass = false;
};

} // namespace coppice
