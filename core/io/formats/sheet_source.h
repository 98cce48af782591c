#pragma once

#include "core/io/table_source.h"

#include <memory>

namespace coppice {

/// What is known of a sheet that holds new rows for a model.
struct ExpectedSheet {
    std::vector<std::string> names;

    /// A row of bare separators is then a row of missing values, so that the answers line up.
    bool keepsEmptyRows = false;
};

/// Finds the table in rows of cells that declare nothing, whichever format they came from.
std::unique_ptr<TableSource> openSheet(std::unique_ptr<RecordSource> records, const std::string &fileName,
                                       const ReadOptions &options, const ExpectedSheet &expected);

} // namespace coppice
