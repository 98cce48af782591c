#pragma once

#include "core/data/schema.h"
#include "core/io/stored/json_fields.h"

namespace coppice {

Json schemaToJson(const Schema &schema);
Schema schemaFromJson(const Json &json);

} // namespace coppice
