#pragma once

#include "core/learners/rules/binned_columns.h"

#include <algorithm>
#include <optional>

namespace coppice {

/// Training rows grouped by the cell of a decision table that they fall into.
class TableCells {
public:
    struct Member {
        std::uint32_t cell;
        std::uint32_t position; ///< Among the rows.
    };

    /// One cell with all the rows. They keep their order within every cell.
    explicit TableCells(RowSpan rows);

    /// The cells of the table with one more column, ordered first by that.
    TableCells with(const BinnedColumn &column) const;

    template <class Visit>
    void forEachCell(Visit visit) const
    {
        for (auto first = m_members.begin(); first != m_members.end();) {
            const auto end = std::find_if(first, m_members.end(),
                                          [&](const Member &member) { return member.cell != first->cell; });
            visit(std::span<const Member>(first, end));
            first = end;
        }
    }

private:
    TableCells() = default;

    RowSpan m_rows;
    std::vector<Member> m_members;
};

enum class TableMeasure : std::uint8_t { Accuracy, RootMeanSquaredError, MeanAbsoluteError, AreaUnderCurve };

/// Scores a table by predicting each row from its cell without the row's own fold. If that empties the cell,
/// all the other folds answer.
class TableMerit {
public:
    /// With no `folds`, each row is one of its own.
    TableMerit(const Dataset &data, Selection rows, TableMeasure measure, std::optional<std::size_t> folds);

    /// Fold by fold.
    const Selection &rows() const { return m_rows; }

    /// Higher is better: a percentage, an area, or minus an error, which for a numeric class is in
    /// deviations.
    double of(const TableCells &cells) const;

private:
    class CellTotals;
    struct Outcomes {
        std::vector<double> losses;
        std::vector<double> probabilities; ///< Row by row, and only for the area under the curve.
    };

    Outcomes predict(const TableCells &cells) const;
    void predictFold(const CellTotals &totals, std::span<const TableCells::Member> fold, bool hasOthers,
                     Outcomes &outcomes) const;
    double areaUnderCurve(std::span<const double> probabilities) const;

    Selection m_rows;
    TableMeasure m_measure;
    std::size_t m_classCount;
    std::vector<double> m_targets; ///< Classes, or standardised numbers.
    std::vector<std::uint32_t> m_foldOf;
    Outcomes m_alone; ///< Of the table without columns.
};

} // namespace coppice
