#pragma once

#include "core/edits/row_tests.h"
#include "core/evaluation/evaluation.h"
#include "core/handwork/handwork.h"
#include "core/io/read_options.h"

#include <memory>
#include <optional>
#include <set>

namespace coppice {

/// Where a table came from.
struct TableOrigin {
    std::string source; ///< A path or a sample's reference; empty if it was typed or pasted.
    ReadOptions reading;
    bool isExact = false; ///< Reading the source in this way gives just this table.

    bool operator==(const TableOrigin &) const = default;
};

/// All that undo takes back. It is cheap to copy.
struct TableState {
    Dataset data;
    TableOrigin origin;
    std::vector<FilterSpec> filters;
    std::vector<RowTest> rowTests; ///< Choose the rows that the grid shows, and nothing else.
};

inline bool isSameState(const TableState &one, const TableState &other)
{
    return one.data.isSameVersion(other.data) && one.filters == other.filters &&
           one.rowTests == other.rowTests;
}

/// One press of Learn. It keeps the version of the data that it was learned from.
struct Run {
    int id = 0;
    LearnerSpec spec;
    TestPlan plan;
    std::string testFile;
    Dataset data;
    TableOrigin origin;
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Evaluation> evaluation;
    std::vector<std::string> testNotes; ///< On how the test file was read.
    std::string whyUntested;            ///< Empty while the test is running, and once it has succeeded.
    /// For an edited model: the files whose rows its editor had seen by the last edit, and which cannot test
    /// it.
    std::set<std::string> seenFiles;
    std::optional<Handwork>
        handwork; ///< If the model was built as a tree by hand, this takes the plan's place.
};

struct Project {
    TableState table;
    std::vector<Run> runs;

    /// How the window stood, as a JSON object that only the window reads.
    std::string view = "{}";
};

} // namespace coppice
