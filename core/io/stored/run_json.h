#pragma once

#include "core/io/project.h"
#include "core/io/stored/table_store.h"

namespace coppice {

Json originToJson(const TableOrigin &origin);
TableOrigin originFromJson(const Json &json);

Json filtersToJson(std::span<const FilterSpec> filters);
std::vector<FilterSpec> filtersFromJson(const Json &json);

Json runToJson(const Run &run, TableStoreWriter &tables);
Run runFromJson(const Json &json, TableStoreReader &tables);

} // namespace coppice
