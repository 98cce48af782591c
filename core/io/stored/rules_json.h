#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/associations.h"
#include "core/model/rule_set.h"

namespace coppice {

Json rulesToJson(const RuleSet &set);
RuleSet rulesFromJson(const Json &json, const Schema &schema);

Json associationsToJson(const Associations &found);
Associations associationsFromJson(const Json &json, const Schema &schema);

} // namespace coppice
