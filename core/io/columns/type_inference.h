#pragma once

#include "core/io/columns/column_plan.h"
#include "core/io/columns/column_profile.h"

namespace coppice {

/// Decides what columns hold from the profiles of all their cells. Where the evidence is mixed or could go
/// either way it throws a ReadError that names the cell; whatever it decides on less than proof, it notes.
class TypeInference {
public:
    TypeInference(const TableSource &source, std::span<const ColumnProfile> profiles,
                  const ReadOptions &options, std::vector<Note> &notes);

    /// Numeric, date or nominal. Whether labels are really text shows only once they have been collected.
    ColumnType typeOf(std::size_t column) const;

    /// Works out the conventions for reading a column as this attribute.
    ColumnPlan planFor(std::size_t column, Attribute attribute) const;

private:
    DecimalMark decimalMarkOf(std::size_t column, const Spelling &earlier) const;
    DateOrder dateOrderOf(std::size_t column, const Spelling &earlier) const;
    void noteAboutNumbers(std::size_t column) const;
    void noteAboutDates(std::size_t column) const;
    std::string nameOf(std::size_t column) const;

    [[noreturn]] void failOnMixture(std::size_t column, const CellTally &one, const CellTally &other,
                                    std::string_view what) const;

    const TableSource &m_source;
    std::span<const ColumnProfile> m_profiles;
    const ReadOptions &m_options;
    std::vector<Note> &m_notes;
    bool m_onlyPointsElsewhere = false;
};

/// The error for a cell that is not what its column holds, with the ways round it.
[[noreturn]] void failOnCell(const TableSource &source, std::size_t column, ColumnType type,
                             std::string_view cell, std::size_t position);

} // namespace coppice
