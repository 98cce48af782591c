#pragma once

#include "core/data/chunked_array.h"
#include "core/data/ranked_column.h"
#include "core/data/types.h"

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <variant>

namespace coppice {

struct WeightedRow;

/// The cells of one column. Immutable, cheap to copy, and safe to read from any thread.
class Column {
public:
    using Numbers = ChunkedArray<double>;
    using LabelIndices = ChunkedArray<LabelIndex>;

    explicit Column(Numbers numbers);
    explicit Column(LabelIndices labels);

    static Column allMissing(std::size_t rows, bool holdsLabels);
    static Column ofCells(std::vector<double> cells, bool holdsLabels);

    std::size_t size() const;

    double operator[](std::size_t row) const
    {
        if (const auto *numbers = std::get_if<Numbers>(&m_shared->cells))
            return (*numbers)[row];
        return cellOf(std::get<LabelIndices>(m_shared->cells)[row]);
    }

    /// Calls `visit(cell)` for each row in order; much faster than indexing.
    template <class Visit>
    void forEach(Visit visit) const
    {
        std::visit([&](const auto &cells) { cells.forEach([&](auto stored) { visit(cellOf(stored)); }); },
                   m_shared->cells);
    }

    /// Writes these rows' cells, sooner than by indexing for each.
    void gather(std::span<const WeightedRow> rows, double *cells) const;

    /// Worked out on first use, and shared by every copy.
    const RankedColumn &ranks() const;

    /// A version in which `inserted` stands in place of the `removed` cells from `row` on.
    Column spliced(std::size_t row, std::size_t removed, std::span<const double> inserted) const;

    /// A version with these cells in these rows, which ascend.
    Column updated(std::span<const RowIndex> rows, std::span<const double> cells) const;

    /// The column that `rearrange` makes of the stored array, whichever kind that is.
    template <class Rearrange>
    Column rearranged(Rearrange rearrange) const
    {
        return std::visit([&](const auto &cells) { return Column(rearrange(cells)); }, stored());
    }

    /// For a column of labels: one in which each label has become `placeOf[label]`, which may be missing.
    Column relabelled(std::span<const LabelIndex> placeOf) const;

    /// For a column of labels: the number of rows that have each.
    std::vector<std::size_t> countLabels(std::size_t labelCount) const;

    const std::variant<Numbers, LabelIndices> &stored() const { return m_shared->cells; }

private:
    struct State {
        std::variant<Numbers, LabelIndices> cells;
        std::once_flag ranked;
        std::optional<RankedColumn> ranks;
    };

    static double cellOf(double number) { return number; }
    static double cellOf(LabelIndex label) { return label == missingLabel ? missingValue : label; }

    std::shared_ptr<State> m_shared = std::make_shared<State>();
};

} // namespace coppice
