#pragma once

#include "core/model/model.h"

#include <map>

namespace coppice {

/// A model as the tables that the programs in resources/runtimes run, which say what each column is.
struct FlatModel {
    using Cell = std::variant<std::int64_t, double, std::string>;
    using Line = std::vector<Cell>;

    /// Throws an Error for a model that they cannot run.
    explicit FlatModel(const Model &model);

    /// By their names in lower case. A line of one cell stands for that cell.
    std::map<std::string, std::vector<Line>> tables;
};

} // namespace coppice
