#pragma once

#include "core/data/schema.h"
#include "core/io/stored/json_fields.h"

namespace coppice {

/// In a column of labels, a cell is missing or the index of one.
bool canBeCellOf(const Attribute &attribute, double cell);

Json labelsToJson(std::span<const Label> labels);
std::vector<Label> labelsFromJson(const Json &json);

/// A column's labels are written in place, unless these keep them somewhere else.
using LabelsWriter = std::function<Json(const Labels &)>;
using LabelsReader = std::function<Labels(const Json &)>;

Json schemaToJson(const Schema &schema, const LabelsWriter &writeLabels = {});
Schema schemaFromJson(const Json &json, const LabelsReader &readLabels = {});

} // namespace coppice
