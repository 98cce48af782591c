#pragma once

#include "core/data/selection.h"

namespace coppice {

/// Something about a table that is likely to spoil a model or flatter its score.
struct Problem {
    enum class Kind : std::uint8_t {
        GivesAwayClass,
        Identifier,
        Placeholder,
        Constant,
        DuplicateRows,
        ContradictoryRows,
        OneClass,
        RareClass,
        RowsWithoutClass
    };

    Kind kind;
    std::string text;
    std::optional<ColumnIndex> column; ///< The one to blame, if any.
    Selection rows; ///< Those concerned, if it is about rows. Of duplicates, all but the first.
};

/// Looks at the class and the columns that are learned from. The gravest come first.
std::vector<Problem> findProblems(const Dataset &data, const Task &task = {});

} // namespace coppice
