#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/condition.h"

namespace coppice {

Json conditionToJson(const Condition &condition);
Condition conditionFromJson(const Json &json, const Schema &schema);

} // namespace coppice
