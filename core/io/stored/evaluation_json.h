#pragma once

#include "core/evaluation/evaluation.h"
#include "core/io/stored/table_store.h"

namespace coppice {

Json planToJson(const TestPlan &plan, TableStoreWriter &tables);
TestPlan planFromJson(const Json &json, const TableStoreReader &tables);

Json evaluationToJson(const Evaluation &evaluation, TableStoreWriter &tables);
Evaluation evaluationFromJson(const Json &json, TableStoreReader &tables);

} // namespace coppice
